"""The words of one text that are people's names, and what every stage asks of a word."""

import re
from collections.abc import Iterable, Sequence

from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.redact.finding.headings import Heading, read_heading
from turkner.redact.finding.tagging import TaggerView
from turkner.redact.finding.vocabulary import (
    BUILDING,
    DOOR,
    FAMILIAR,
    FILLER,
    FORM_LABEL,
    FUNCTION_WORD,
    HONORIFIC,
    IDIOMS,
    INSTITUTION,
    NAMED,
    NAMING,
    NUMBER,
    RELATION,
    RESIDENCE,
    STREET,
    TITLE,
)
from turkner.redact.finding.words import CAPITALIZED, DIGITS, LOWER, UPPER, TextWords, WordType

BEFORE = NAMING | TITLE | RELATION | FORM_LABEL
AFTER = HONORIFIC | FAMILIAR | NAMED
NO_NAME = BEFORE | AFTER | FUNCTION_WORD | INSTITUTION | STREET | DOOR | RESIDENCE | NUMBER
MOST_WORDS = 5
SURE = 0.75  # of a score of the tagger
RARE = 1500  # occurrences in the model's raw text
_SENTENCE_BREAK = re.compile(r"[.!?\n:…\"“(•*|>\t–-]")
_LABEL_GAP = re.compile(r"[ \t.)*\"]*+[:=\t][\s*\"]*+")


class People:
    """`scores[n]` is the chance that word n is part of a name, for the words that are hidden."""

    def __init__(
        self, words: TextWords, tagged: TaggerView, others: Sequence[PersonalSpan], heading: Heading
    ) -> None:
        """`others` are the addresses and identifiers."""
        self.words = words
        self.scores: dict[int, float] = {}
        self.entity_at: dict[int, PersonalSpan] = {}
        self.taken = {n for other in others for n in words.within(other.start, other.end)}
        self.heading = heading
        self.is_cased = not words.text.isupper()
        self.joined: set[int] = set()  # words that go on the name of the word before them
        self.chances = {
            index: token.score
            for token in tagged.chances
            for index in words.within(token.start, token.end)
        }
        self.answers: set[int] = set()  # words that follow a question for a name
        for entity in tagged.entities:
            if entity.label != PERSON:
                self.entity_at.update(dict.fromkeys(words.within(entity.start, entity.end), entity))

    def add(self, indexes: Iterable[int], score: float) -> None:
        """The words of one name."""
        own = {index for index in indexes if index not in self.taken}
        for index in own:
            self.scores[index] = max(score, self.scores.get(index, 0))
        self.joined.update(index for index in own if index - 1 in own)

    def is_after_name(self, index: int, size: int) -> bool:
        words = self.words
        word = words.words[index]
        if size > 2 and word.has_suffix and self.is_city(index):  # `Ali Kaya Ankara'da`
            return True
        if word.case == CAPITALIZED and not word.roles and not self.is_label(index):
            return False
        profile = words.profile(index)
        if word.roles & (HONORIFIC | TITLE | NAMING) or word.case == DIGITS:
            return True
        if word.case == LOWER and self.is_no_name(word) and not profile.is_surname:
            return True
        if word.roles & (FAMILIAR | FILLER | INSTITUTION) and word.given != word.key:
            return True
        if word.roles & BEFORE and self.is_label(index) and word.given != word.key:
            return True
        if profile.is_surname or word.given == word.key:
            return False
        is_label = self.is_label(index) and profile.is_ordinary
        if size > 2 and (is_label or self.is_no_name(word)):
            return True
        if word.case != LOWER or not profile.is_ordinary or word.has_suffix:
            return False
        name = words.lexicon.cut(word.text)[0]
        is_inflected = not profile.is_root and (
            profile.is_verb or not words.lexicon.profile(name).is_surname
        )
        return words.words[index - 1].case != LOWER or (is_inflected and profile.count > RARE / 5)

    def is_city(self, index: int) -> bool:
        profile = self.words.profile(index)
        is_place = profile.is_district and not profile.is_given and profile.count > RARE / 3
        return is_place and not profile.is_ordinary

    def is_acronym(self, index: int) -> bool:
        word = self.words.words[index]
        if word.case != UPPER or not 1 < len(word.key) <= 4 or word.given or not self.is_cased:
            return False
        if self.chances.get(index, 0) > 0.9:
            return False
        before, after = self.words.at(index - 1), self.words.at(index + 1)
        return not self.words.profile(index).is_surname and not (before.given or after.given)

    def is_label(self, index: int) -> bool:
        return self.words.gaps[index + 1].lstrip(" ")[:1] == ":"

    def is_idiom(self, index: int) -> bool:
        """`güler yüzlü`, `umut ediyorum`."""
        word, after = self.words.words[index], self.words.at(index + 1)
        if word.key not in IDIOMS or word.has_suffix or self.words.gaps[index + 1] != " ":
            return False
        is_prose = after.case == LOWER or not self.is_cased
        return is_prose and after.key.startswith(IDIOMS[word.key]) and not after.given

    def label_before(self, index: int) -> Heading:
        """What the form's label says that ends just before a word."""
        words = self.words
        if index >= len(words.words) or not _LABEL_GAP.fullmatch(words.gaps[index]):
            return Heading()
        first = index - 1
        if first > 0 and words.gaps[first] in (" ", "-", "_") and first - 1 not in self.scores:
            first -= words.at(first - 1).case != DIGITS
        return read_heading(words.text[words.starts[first] : words.end(index - 1)])

    @staticmethod
    def is_no_name(word: WordType) -> bool:
        is_listed = word.roles & NO_NAME and word.given != word.key
        return word.case == DIGITS or bool(is_listed)

    def stands_out(self, index: int) -> bool:
        """Whether a word has a capital that its place does not explain."""
        words = self.words
        if words.words[index].case not in (CAPITALIZED, UPPER) or not self.is_cased or not index:
            return False
        before = words.words[index - 1]
        if before.roles & TITLE or (before.roles & BEFORE and before.case != UPPER):
            return True
        is_heading = before.case in (CAPITALIZED, UPPER) and index - 1 not in self.scores
        return not is_heading and not _SENTENCE_BREAK.search(words.gaps[index])

    def names_institution(self, index: int) -> bool:
        """`Mehmet Akif Ersoy Ortaokulu`, `Yılmaz İnşaat`, `Fevzi Çakmak Caddesi`."""
        words = self.words
        entity = self.entity_at.get(index)
        for following in range(index + 1, index + MOST_WORDS + 2):
            word = words.at(following)
            if not word.text or words.gaps[following] != " " or words.at(following - 1).has_suffix:
                return False
            is_inside = entity is not None and self.entity_at.get(following) is entity
            if word.roles & (INSTITUTION | STREET | BUILDING) and word.given != word.key:
                is_possessed = word.key[-1] in "iu" and following == index + 1
                return is_inside or word.case == CAPITALIZED or is_possessed
            if not is_inside and word.case != CAPITALIZED:
                return False
        return False

    def names(self) -> list[range]:
        """The words of each mention."""
        words, names = self.words, list[range]()
        for index in sorted(self.scores):
            if names and names[-1].stop == index and self._is_same_name(index):
                names[-1] = range(names[-1].start, index + 1)
            else:
                names.append(range(index, index + 1))
        return [name for name in names if words.at(name.start).case != DIGITS]

    def _is_same_name(self, index: int) -> bool:
        before, gap = self.words.words[index - 1], self.words.gaps[index]
        if before.has_suffix or before.key == self.words.words[index].key and len(before.key) > 1:
            return False
        if index in self.joined and gap != ", ":
            return True
        return gap == " " and not self.words.lexicon.cut(before.text)[1]
