"""The people of one text: those that the tagger found, and those that the words around show.

Each doubtful word gets log odds of being a name: a prior from the lexicon, plus each piece of
evidence. The weights were set on benchmarks/personal-data/dev.txt.
"""

import re
from collections.abc import Iterable, Sequence
from math import exp

from turkner.doc import Entity
from turkner.redact.finding.findings import PERSON, Finding
from turkner.redact.finding.headings import Heading, read_heading
from turkner.redact.finding.vocabulary import (
    BUILDING,
    DOOR,
    FAMILIAR,
    FILLER,
    FORM_LABEL,
    FUNCTION_WORD,
    GIVEN_NAME,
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
from turkner.redact.finding.words import CAPITALIZED, DIGITS, LOWER, UPPER, Word, Words

_BEFORE = NAMING | TITLE | RELATION | FORM_LABEL
_AFTER = HONORIFIC | FAMILIAR | NAMED
_NO_NAME = _BEFORE | _AFTER | FUNCTION_WORD | INSTITUTION | STREET | DOOR | RESIDENCE | NUMBER
_MOST_WORDS = 5
_SURE = 0.9  # of a score of the tagger
_RARE = 1500  # occurrences in the model's raw text

_CAPITAL = "[A-ZÇĞİÖŞÜ]"
_INITIALS = re.compile(
    rf"{_CAPITAL}(?<![\w.*/-].)(?:(?:\.{{1,3}}|…|[^\W\d]?\*{{2,}}+) ?{_CAPITAL}){{1,3}}"
    rf"(?:\.{{3}}|\.|…|[^\W\d]?\*{{2,}}+|(?=['’ ,]|$))(?!\w)"
)
_ABBREVIATIONS = frozenset(
    "TC AŞ AS TAŞ AO TAO VD MÖ MS ABD EK DT PK TL RG KDV TCK TMK TBK HMK CMK İİK TTK HD CD HGK "
    "SS TBMM RG "
    "AB BM NO SGK OSB LTD MAH CV PS NB İÖ İS YY DNA TV PC US USA UK AM PM SA NV BV".split()
)
_SENTENCE_BREAK = re.compile(r"[.!?\n:…\"“(•*|>\t–-]")
_LIGHT_GAP = re.compile(r"[ \t]*+[.,:]?[ \t]*+")
_LABEL_GAP = re.compile(r"[ \t.)*\"]*+[:=\t][\s*\"]*+")
_FIELD_GAP = re.compile(r" {1,2}|-|\. ?|, ")


class People:
    """`scores[n]` is the chance that word n is part of a name, for the words that are hidden."""

    def __init__(
        self, words: Words, entities: Sequence[Entity], others: Sequence[Finding], heading: Heading
    ) -> None:
        """`entities` are the tagger's, and `others` the addresses and identifiers."""
        self.words = words
        self.scores: dict[int, float] = {}
        self.entity_at: dict[int, Entity] = {}
        self.taken = {n for other in others for n in words.within(other.start, other.end)}
        self._heading = heading
        self._is_cased = not words.text.isupper()
        self._joined: set[int] = set()  # words that go on the name of the word before them
        self._suspects: set[int] = set()  # plain words that the tagger took for names
        self._answers: set[int] = set()  # words that follow a question for a name
        for entity in entities:
            if entity.label == PERSON:
                self._add_tagged(entity)
            else:
                self.entity_at.update(dict.fromkeys(words.within(entity.start, entity.end), entity))
        self._add_fields()
        self._add_initials()
        for index in sorted(self.scores):
            self.extend(index)
        for index in self._candidates():
            if index not in self.scores and (odds := self._odds(index)) > 0:
                self.scores[index] = round(1 / (1 + exp(-odds)), 2)
                self.extend(index)

    def add(self, indexes: Iterable[int], score: float) -> None:
        """The words of one name."""
        for place, index in enumerate(n for n in indexes if n not in self.taken):
            self.scores[index] = max(score, self.scores.get(index, 0))
            if place:
                self._joined.add(index)

    def _add_tagged(self, entity: Entity) -> None:
        words, score = self.words, entity.score or 0.5
        indexes = list(words.within(entity.start, entity.end))
        while indexes and self._is_before_name(indexes[0], len(indexes)):
            del indexes[0]
        while len(indexes) > 1 and self._is_after_name(indexes[-1], len(indexes)):
            del indexes[-1]
        if not indexes or self.is_idiom(indexes[0]):
            return
        if score < _SURE and self._names_institution(indexes[-1]):
            return
        if score < _SURE and all(map(self._is_plain_word, indexes)):
            self._suspects.update(indexes)
        else:
            self.add(indexes, score)

    def _is_plain_word(self, index: int) -> bool:
        """One that needs more than the tagger's leaning to be taken for a name."""
        word, profile = self.words.words[index], self.words.profile(index)
        is_listed = word.given or profile.is_surname or profile.is_given
        return len(word.key) == 1 or (profile.is_ordinary and not is_listed)

    def _is_before_name(self, index: int, size: int) -> bool:
        word = self.words.words[index]
        if self._is_cue(word):
            return True
        return self._is_no_name(word) and (size > 1 or not self.words.profile(index).is_surname)

    def _is_after_name(self, index: int, size: int) -> bool:
        words = self.words
        word, profile = words.words[index], words.profile(index)
        if word.roles & (HONORIFIC | TITLE | NAMING) or word.case == DIGITS:
            return True
        if word.roles & (FAMILIAR | FILLER) and word.given != word.key:
            return True
        if profile.is_surname or word.given == word.key:
            return False
        is_label = words.gaps[index + 1].lstrip(" ")[:1] == ":" and profile.is_ordinary
        if size > 2 and (is_label or self._is_no_name(word)):
            return True
        if word.case != LOWER or not profile.is_ordinary or word.has_suffix:
            return False
        is_inflected = not profile.is_root and not words.lexicon.cut(word.text)[1]
        return words.words[index - 1].case != LOWER or (is_inflected and profile.count > _RARE / 5)

    def is_idiom(self, index: int) -> bool:
        """`güler yüzlü`, `umut ediyorum`."""
        word, after = self.words.words[index], self.words.at(index + 1)
        if word.key not in IDIOMS or word.has_suffix or self.words.gaps[index + 1] != " ":
            return False
        is_prose = after.case == LOWER or not self._is_cased
        return is_prose and after.key.startswith(IDIOMS[word.key]) and not after.given

    @staticmethod
    def _is_cue(word: Word) -> bool:
        return bool(word.roles & (TITLE | NAMING | HONORIFIC)) and word.given != word.key

    def _add_fields(self) -> None:
        """All of a short value under `Ad Soyad`, whatever its words."""
        words = self.words
        if self._heading == (PERSON, True) and len(words.words) <= _MOST_WORDS + 2:
            for index, word in enumerate(words.words):
                is_cue = len(words.words) > 1 and self._is_cue(word)
                if word.case != DIGITS and not is_cue and word.key not in ("ve", "yok"):
                    self.add([index], 0.95)
        for index in words.having(NAMING):
            if self._label_before(index + 1) == (PERSON, True):
                self.add(self._field(index + 1), 0.95)

    def _label_before(self, index: int) -> Heading:
        """What the form's label says that ends just before a word."""
        words = self.words
        if index >= len(words.words) or not _LABEL_GAP.fullmatch(words.gaps[index]):
            return Heading()
        first = index - 1
        if first > 0 and words.gaps[first] in (" ", "-", "_") and first - 1 not in self.scores:
            first -= words.at(first - 1).case != DIGITS
        return read_heading(words.text[words.starts[first] : words.end(index - 1)])

    def _field(self, first: int) -> Iterable[int]:
        words = self.words
        for index in range(first, min(first + _MOST_WORDS - 1, len(words.words))):
            word = words.words[index]
            if word.case == DIGITS or words.gaps[index + 1].lstrip(" .")[:1] == ":":
                return
            if index > first:
                is_other_case = (word.case == LOWER) != (words.words[first].case == LOWER)
                is_label = words.gaps[index + 1] == " " and self._label_before(index + 2).label
                if words.gaps[index] not in (" ", "-") or is_other_case or self._is_no_name(word):
                    return
                if is_label and index > first + 1:
                    return
            if word.roles & TITLE == 0:
                yield index

    def _add_initials(self) -> None:
        words = self.words
        for match in _INITIALS.finditer(words.text):
            indexes = words.within(*match.span())
            letters = "".join(filter(str.isalpha, match[0]))
            is_cued = words.at(indexes[0] - 1).roles & _BEFORE
            if letters not in _ABBREVIATIONS and (is_cued or indexes[0] not in self.entity_at):
                self.add(indexes, 0.8 if is_cued else 0.55)

    def _candidates(self) -> list[int]:
        words = self.words
        found = set(self._suspects)
        for index in words.having(GIVEN_NAME | _BEFORE | _AFTER):
            roles = words.words[index].roles
            if roles & GIVEN_NAME:
                found.add(index)
            if roles & _BEFORE:
                found.add(index + 1)
            if roles & NAMING:
                found.add(self._past_fillers(index + 1))
            if roles & _AFTER:
                found.add(index - 1)
        for index in self.scores:
            found.update((index + 1, index + 2))  # the next of a list
        for index in self.taken:
            found.update((index - 2, index + 1))
        if self._heading.label == PERSON:
            found.add(0)
        return sorted(n for n in found - self.taken if 0 <= n < len(words.words))

    def _past_fillers(self, index: int) -> int:
        """`isminiz neydi, eee …`."""
        after = range(index, index + _MOST_WORDS + 2)
        answer = next((n for n in after if not self.words.at(n).roles & FILLER), index)
        if answer > index:
            self._answers.add(answer)
        return answer

    @staticmethod
    def _is_no_name(word: Word) -> bool:
        is_listed = word.roles & _NO_NAME and word.given != word.key
        return word.case == DIGITS or bool(is_listed)

    def _odds(self, index: int) -> float:
        word = self.words.words[index]
        if self._is_no_name(word) or len(word.key) < 2 or self.is_idiom(index):
            return -1
        context = self._case_odds(index) + self._odds_before(index) + self._odds_after(index)
        context += 2.5 * (index in self._suspects)
        if context <= 0 and not word.given:
            return -1
        if self._names_institution(index):
            return -1
        if entity := self.entity_at.get(index):
            is_first = entity.start >= self.words.starts[index]
            context -= (1 + 2.5 * (entity.score or 0)) * (1 if is_first else 1.5)
        return context + self._prior(index)

    def _prior(self, index: int) -> float:
        word, profile = self.words.words[index], self.words.profile(index)
        if word.given and word.given != word.key:
            name = self.words.lexicon.profile_of_given(word)
            is_town = profile.is_place and profile.count > _RARE / 30
            if profile.is_verb and name.is_ordinary:  # `ulaşın`
                return -4.5
            if not profile.is_ordinary and profile.count < _RARE and not is_town:
                return 1 if name.is_mainly_name and not name.is_district else -1.5
            if name.is_mainly_name and profile.count < _RARE and not is_town:
                return 0.5 if profile.capital_share > 0.5 or profile.count < 60 else -2
            return -4.5
        if word.given:
            if profile.is_mainly_name and not profile.is_district:
                return 0.5 if profile.is_other_name else 2
            return -1.8 if profile.capital_share > 0.15 else -2.4 - (profile.count > 2 * _RARE)
        if profile.is_other_name or profile.is_district:
            return -4 if profile.is_surname or profile.is_given else -6
        if not profile.is_ordinary:
            if profile.is_given or profile.is_surname:
                return -1 if profile.is_mainly_name else -4
            return -3 if profile.count < 100 and len(word.key) > 2 else -6
        if profile.is_surname or (profile.is_given and profile.capital_share > 0.1):
            return -3.2 if profile.capital_share > 0.15 else -4.4
        return -5.2 if profile.is_root else -7.5

    def stands_out(self, index: int) -> bool:
        """Whether a word has a capital that its place does not explain."""
        words = self.words
        if words.words[index].case not in (CAPITALIZED, UPPER) or not self._is_cased or not index:
            return False
        before = words.words[index - 1]
        if before.roles & TITLE or (before.roles & _BEFORE and before.case != UPPER):
            return True
        is_heading = before.case in (CAPITALIZED, UPPER) and index - 1 not in self.scores
        return not is_heading and not _SENTENCE_BREAK.search(words.gaps[index])

    def _case_odds(self, index: int) -> float:
        words = self.words
        word, gaps = words.words[index], words.gaps
        odds = 2.5 * self.stands_out(index) + 2 * word.has_suffix
        starts_line = index == 0 or "\n" in gaps[index]
        ends_line = index == len(words.words) - 1 or "\n" in gaps[index + 1]
        if word.given and starts_line and (ends_line or gaps[index + 1][:1] in (":", ",")):
            odds += 2.5 if word.case != LOWER or gaps[index + 1][:1] == ":" else 1.5
        return odds

    def _odds_before(self, index: int) -> float:
        words = self.words
        word, before, gap = words.words[index], words.at(index - 1), words.gaps[index]
        if index == 0:
            return 4.2 * (self._heading.label == PERSON)
        if index in self._answers:
            return 3.3
        is_listed = index - 1 in self.scores and gap == ", "
        if is_listed or (before.key in ("ve", "ile") and index - 2 in self.scores):
            return 2.2 if word.given or word.case != LOWER else 0
        if index - 1 in self.taken:
            return 1
        if not before.roles & _BEFORE or before.has_suffix:
            return 0
        if self._label_before(index).label == PERSON:
            return 2.7
        if before.roles & _BEFORE == FORM_LABEL:
            return 1.2 * (gap == " ")
        if not _LIGHT_GAP.fullmatch(gap) and not (before.roles & RELATION and word.case != LOWER):
            return 0
        if before.roles & TITLE:
            return 3.3 if "," not in gap else 0
        if before.roles & NAMING:
            is_own = before.key.startswith("soy") or before.key in ("ismim", "lakabi")
            is_listing = words.gaps[index - 1] == ", " and before.key == "soyadi"
            return 0 if "." in gap or is_listing else 5.5 if is_own else 3.3
        if word.case == LOWER and (gap != " " or not word.given):
            return 1.2 * (gap == " ")
        return 2.5 if word.given else 1.2

    def _odds_after(self, index: int) -> float:
        words = self.words
        word, after = words.words[index], words.at(index + 1)
        if word.has_suffix or not after.text:
            return 0
        if index + 1 in self.taken:
            return 1
        if words.gaps[index + 1] != " ":
            return 0
        if after.roles & HONORIFIC:
            is_brain = after.key.startswith("beyin") and after.case == LOWER and not word.given
            return 0 if is_brain else 5.4 if word.case != LOWER else 4.6
        if after.roles & FAMILIAR:
            return 3.3 if word.given == word.key else 1.5 + 2 * (after.case == CAPITALIZED)
        if after.roles & NAMED:
            return 2.5 if word.given == word.key else 1.2 * after.key.startswith(("ai", "so", "is"))
        if after.key in ("ve", "ile"):
            return 2.2 * (index + 2 in self.scores and word.given == word.key)
        if self._is_no_name(after) or (after.case == LOWER) != (word.case == LOWER):
            return 0
        is_capitals = after.case == CAPITALIZED or (
            after.case == UPPER and word.case == CAPITALIZED
        )
        odds = 1.2 * (index + 2 in self.taken) + (word.given == word.key) * is_capitals
        if words.at(index + 2).roles & (HONORIFIC | NAMED) and word.given == word.key:
            odds += 1
        if not word.given and not is_capitals:
            return odds
        profile = words.profile(index + 1)
        if profile.is_surname or after.given == after.key:
            odds += 3 if profile.is_mainly_name else 2.2 if profile.capital_share > 0.25 else 1.2
        return odds * (word.given in ("", word.key))

    def _names_institution(self, index: int) -> bool:
        """`Mehmet Akif Ersoy Ortaokulu`, `Yılmaz İnşaat`, `Fevzi Çakmak Caddesi`."""
        words = self.words
        entity = self.entity_at.get(index)
        for following in range(index + 1, index + _MOST_WORDS + 2):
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

    def extend(self, index: int) -> None:
        """Take in the rest of a name, on both sides of one of its words."""
        score = self.scores[index]
        for following in range(index + 1, index + _MOST_WORDS - 1):
            if following in self.scores or not self._goes_on(following):
                break
            self.add((following - 1, following), score)
        for before in range(index - 1, index - 3, -1):
            if before in self.scores or not self._leads(before):
                break
            self.add((before, before + 1), score)

    def _is_free(self, index: int) -> bool:
        return index not in self.taken and not self._is_no_name(self.words.at(index))

    def _goes_on(self, index: int) -> bool:
        words = self.words
        word, before = words.at(index), words.words[index - 1]
        if not word.text or before.has_suffix or index in self.taken:
            return False
        if words.text.startswith("T.C", words.starts[index]):
            return False
        gap, is_initial = words.gaps[index], len(before.key) == 1
        if gap not in (" ", "  ", "-") and not (is_initial and gap in (".", ". ")):
            is_wrapped = (
                gap == "\n" and before.given == before.key and index - 1 not in self._joined
            )
            return is_wrapped and self._is_free(index) and self._is_plain_surname(index)
        if len(word.key) == 1:
            is_marked = words.gaps[index + 1][:1] in (".", "*") and words.gaps[index + 1] != "."
            is_marked = is_marked or words.gaps[index + 1] == "." and index + 1 == len(words.words)
            is_marked = (
                is_marked
                or words.gaps[index + 1] == "."
                and words.at(index + 1).case == CAPITALIZED
            )
            return is_marked and (word.case == UPPER or before.case == LOWER) and not is_initial
        lacks_surname = before.given == before.key or (is_initial and index - 1 not in self._joined)
        if not self._is_free(index):
            # `Ayşe Usta` and `Ali Koca` may be full names, but `Ali Bey` is none.
            is_surname = word.roles & (RELATION | FUNCTION_WORD) and word.case == CAPITALIZED
            is_surname = is_surname and not word.roles & _AFTER and words.profile(index).is_surname
            return bool(is_surname and lacks_surname and index - 1 not in self._joined)
        if words.gaps[index + 1].lstrip(" ")[:1] == ":" and index - 1 in self._joined:
            return False
        profile, entity = words.profile(index), self.entity_at.get(index)
        if entity and entity.label not in ("LOCATION", "ORGANIZATION", "PRODUCT", "NORP"):
            return lacks_surname and self._is_plain_surname(index)
        if self._names_institution(index) and index - 1 in self._joined:
            return False
        if word.case != LOWER and self._is_cased and (before.case, word.case) != (UPPER, UPPER):
            if before.case == UPPER and not is_initial:
                return word.given == word.key
            is_name = not profile.is_ordinary or profile.is_surname or bool(word.given)
            if lacks_surname and gap != "-":
                return is_name or not (index - 1 in self._joined and profile.count > _RARE)
            return is_name and not is_initial and not (entity and not profile.is_surname)
        if before.case != word.case and (word.case != LOWER or not self._is_plain_surname(index)):
            return False
        if not lacks_surname or gap == "-" or is_initial:
            return gap == " " and not is_initial and self._follows_surname(index)
        return self._could_be_surname(index)

    def _follows_surname(self, index: int) -> bool:
        """A second surname, a given name after its surname, or the surname of an unlisted name."""
        words = self.words
        if words.lexicon.cut(words.words[index - 1].text)[1]:
            return False
        return self._is_plain_surname(index)

    def _is_plain_surname(self, index: int) -> bool:
        word, profile = self.words.words[index], self.words.profile(index)
        is_listed = profile.is_surname or word.given == word.key
        return is_listed and (profile.is_mainly_name or profile.capital_share > 0.4)

    def _could_be_surname(self, index: int) -> bool:
        """After a given name, where capitals tell nothing."""
        words = self.words
        word, profile = words.words[index], words.profile(index)
        is_first = index - 1 not in self._joined
        if profile.is_surname or word.given == word.key:
            return profile.capital_share > 0.03 and (is_first or profile.capital_share > 0.15)
        name, ending = words.lexicon.cut(word.text)
        if ending and (stem := words.lexicon.profile(name)).is_surname:
            return stem.capital_share > 0.4
        if not profile.is_ordinary:
            return len(word.key) > 2 and (
                profile.count < 20 or profile.capital_share > 0.7 * is_first
            )
        is_closed = words.at(index + 1).roles & (HONORIFIC | NAMED) or index + 1 in self.taken
        is_usual = profile.count < _RARE or profile.capital_share > 0.2 or bool(is_closed)
        return is_first and (word.has_suffix or (profile.is_root and is_usual))

    def _leads(self, index: int) -> bool:
        words = self.words
        word, after = words.at(index), words.words[index + 1]
        if not word.text or word.has_suffix or not self._is_free(index):
            return False
        gap = words.gaps[index + 1]
        if len(word.key) == 1:
            is_alone = not words.gaps[index].endswith(".")
            return word.case == UPPER and gap in (".", ". ") and is_alone
        if gap not in (" ", "-") or (word.case == LOWER) != (after.case == LOWER):
            return False
        profile = words.profile(index)
        if word.given == word.key:
            return profile.capital_share > 0.1 or profile.is_mainly_name or word.case != LOWER
        if index in self.entity_at or word.given:
            return False
        is_unknown = (
            not profile.is_ordinary and not profile.is_other_name and not profile.is_district
        )
        if word.case == CAPITALIZED:
            return is_unknown or (profile.is_surname and self.stands_out(index))
        is_listed = profile.is_given or profile.is_surname
        return is_listed and (is_unknown or profile.capital_share > 0.6)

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
        if index in self._joined and gap != ", ":
            return True
        return gap == " " and not self.words.lexicon.cut(before.text)[1]
