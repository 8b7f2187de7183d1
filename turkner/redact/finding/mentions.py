"""Once a name is found, every other form of it in the same record is a mention too."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from turkner.redact.finding.extents import extend
from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.redact.finding.people import People
from turkner.redact.finding.vocabulary import FUNCTION_WORD, HONORIFIC, NUMBER, ROLES
from turkner.redact.finding.words import LOWER, NAME_ENDING, WordType, unstretched
from turkner.text.casing import fold, lower

_SHORTEST_MISTYPED = 5
_LONGEST_NAME = 30
_FREQUENT = 3000
_UNSURE = 0.35  # a word that is hidden on so little says nothing of its other uses
_PARTICLES = frozenset("al el bin van von der de la le da di".split())
_LIGHT_VERB = re.compile(
    r"(?:e[dt]|ol|yag|ver|duy|sik|kal)(?:[aeiu][ycbrnl]|m[aeiu]|[dt][iu]|s[iu]n)"
)
_PUNCTUATION_OF_NAME = re.compile(r"\.{3}|…|\*+|\.")


class KnownNames:
    """The words of the names that were found in a record's texts."""

    def __init__(self, texts: Sequence[People]) -> None:
        self.scores: dict[str, float] = {}
        self._in_lower_case: set[str] = set()
        for people in texts:
            words = people.words
            for index, score in people.scores.items():
                word = words.words[index]
                is_whole = word.has_suffix or index + 1 in people.scores
                name = word.text if is_whole else words.lexicon.cut(word.text)[0]
                key = fold(name)
                if 1 < len(key) <= _LONGEST_NAME and key not in _PARTICLES and score > _UNSURE:
                    self.scores[key] = max(score, self.scores.get(key, 0))
                    if word.case == LOWER:
                        self._in_lower_case.add(key)
        self._openings = {key[:2] for key in self.scores}
        self._unstretched = {unstretched(key): key for key in self.scores}
        self._by_opening: dict[str, list[str]] = {}
        for key in self.scores:
            self._by_opening.setdefault(key[:3], []).append(key)

    def spread(self, people: People) -> None:
        openings, words = self._openings, people.words
        for index in [n for n, word in enumerate(words.words) if word.key[:2] in openings]:
            if index not in people.scores and index not in people.taken:
                name = self._name_in(words.words[index], people)
                if name and self._is_meant(people, index, name):
                    people.add([index], min(self.scores[name], 0.9))
                    if words.words[index].case != LOWER:
                        extend(people, index)

    def _name_in(self, word: WordType, people: People) -> str:
        key, lexicon = word.key, people.words.lexicon
        if key in self.scores:
            return key
        similar = self._by_opening.get(key[:3], ())
        if not similar or len(key) > 2 * _LONGEST_NAME:
            return ""
        for name in lexicon.suffixes.names_in(lower(word.text), self.scores, key):
            if NAME_ENDING.fullmatch(key, len(name)):
                return name
        if lexicon.profile(word.text).is_ordinary or word.given == key:
            return ""
        if name := self._unstretched.get(unstretched(key), ""):
            return name
        for name in similar:
            rest = key.removeprefix(name)
            # `ahmetbey`, `ahmetyilmaz`, `ahmetcim`, or a suffix that does not agree.
            if rest != key and (
                rest in self.scores
                or ROLES.get(rest, 0) & HONORIFIC
                or lexicon.suffixes.is_ending(rest)
                or NAME_ENDING.fullmatch(rest)
            ):
                return name
            if len(name) >= _SHORTEST_MISTYPED and OSA.distance(name, key, score_cutoff=1) <= 1:
                return name
        return ""

    def _is_meant(self, people: People, index: int, name: str) -> bool:
        """False for an ordinary use of a name's word: `umut ediyorum`, `deniz manzaralı`."""
        words = people.words
        word, after, profile = words.words[index], words.at(index + 1), words.profile(index)
        entity = people.entity_at.get(index)
        if entity and entity.label != "ORGANIZATION" and entity.end > words.end(index) + 1:
            return False
        if people.is_idiom(index):
            return False
        if word.has_suffix or people.stands_out(index):
            return True
        if word.roles & (FUNCTION_WORD | NUMBER):
            return False
        if not profile.is_ordinary or profile.is_mainly_name:
            return True
        if word.key != name:
            return profile.count < _FREQUENT / (10 if profile.is_verb else 1) or word.case != LOWER
        is_next = after.case == LOWER and words.gaps[index + 1] == " "
        if is_next and _LIGHT_VERB.match(after.key):
            return False
        if word.case != LOWER or name in self._in_lower_case:
            return True
        # The writer gives this name a capital elsewhere.
        is_compound = is_next and words.lexicon.resources.analyze(after.text).features.count("P3sg")
        return profile.capital_share > 0.1 and not is_compound

    def mentions(self, people: People) -> list[PersonalSpan]:
        words, found = people.words, []
        for name in people.names():
            last = words.words[name[-1]]
            start, end = words.starts[name[0]], words.end(name[-1])
            stem, ending = (last.text, "") if last.has_suffix else self._cut(last, people)
            bare = words.text[start : words.starts[name[-1]]] + stem
            mark = _PUNCTUATION_OF_NAME.match(words.text, end)
            if mark and (len(last.key) == 1 or "*" in mark[0] and len(last.key) == 2):
                end, bare = mark.end(), bare + mark[0]
            score = max(people.scores[index] for index in name)
            found.append(PersonalSpan(start, end, PERSON, score, bare, ending))
        return found

    def _cut(self, word: WordType, people: People) -> tuple[str, str]:
        lexicon = people.words.lexicon
        if word.key not in self.scores:
            for cut in lexicon.suffixes.cuts(word.text[: 2 * _LONGEST_NAME]):
                if fold(cut.name) in self.scores:
                    return cut.name, cut.ending
        return lexicon.cut(word.text)
