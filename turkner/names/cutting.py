"""Cuts off a suffix that was typed without its apostrophe.

Each way to read the last word as a name and an ending gets a weight: how often that name
stands whole, times how usual that ending is after it. The heaviest reading wins.
"""

import re
from collections.abc import Iterator

from turkner.morphology.analyzer import Morphology
from turkner.morphology.sounds import VOWEL
from turkner.morphology.suffixes import cuts, derives
from turkner.names.lexicon import FIRST_NAME, PERSON, WRITTEN, Entry, NameLexicon
from turkner.names.shapes import NameShapes
from turkner.text.casing import fold, lower

# Weights are in occurrences before an apostrophe: the one sure sign that a word is a whole name.
_CAPITAL = 0.1
_MOST_UNLISTED_CAPITALS = 5
_UNKNOWN = 50_000  # shared among all unknown names, by their letters
_COMPOUND_HEAD = 3  # `Marangozhanesi` after other words

# These multiply a weight.
_WHOLE_NAME_LISTED = 20
_SOFTENED = 0.7
_FAMILIAR_FIRST_NAME = 100  # `Aydınlara`: to Aydın and his family; `Ayşeciğim`: my dear Ayşe
_DERIVED_FROM_PERSON = 0.02  # `Sakallı` is a surname, while `AKPli` means AKP
_AFTER_CAPITALS = 1000  # `CHPye`
_GLUED_TO_CASED = 0.02  # those who write the capital mostly write the apostrophe too

_LAST_WORD = re.compile(r"(?<!\w)\w+$")
_FAMILIAR = re.compile(r"(?:l[ae]r|c[iu](?:g[iu])?m)(?:[aeiu]n?|d[ae]n?|l[ae])?")


def _weight(entry: Entry, label: int) -> float:
    if not entry.lists:
        # `Bakanlığına` often has a capital, but that does not make it a whole name.
        return entry.apostrophe + _CAPITAL * min(entry.capitalized, _MOST_UNLISTED_CAPITALS)
    return (entry.apostrophe + _CAPITAL * entry.capitalized + entry.list_weight) * entry.fit(label)


class SuffixCutter:
    def __init__(self, lexicon: NameLexicon, shapes: NameShapes, morphology: Morphology) -> None:
        self._lexicon = lexicon
        self._shapes = shapes
        self._morphology = morphology

    def cut(self, text: str, label: int, is_cased: bool) -> str:
        """`zeynebe` → `zeynep`. The letters that remain are as typed."""
        match = _LAST_WORD.search(text)
        if match is None:
            return text
        head, word = text[: match.start()], match[0]
        # `kanal dde` ends in one letter and a suffix, but `Galaxy S4 Mini` does not.
        shortest = 1 if head and not self._morphology.is_word(lower(word), common=True) else 2
        readings = list(self._readings(word, shortest, is_cased))
        if len(readings) == 1:
            return text
        stem, _, _ = max(
            readings, key=lambda cut: cut[2] * self._weigh(head, cut[0], cut[1], label)
        )
        return head + stem

    def _readings(
        self, word: str, shortest: int, is_cased: bool
    ) -> Iterator[tuple[str, str, float]]:
        """Each stem, its folded ending, and the odds of a word being typed so."""
        yield word, "", 1
        for stem, ending, softened, silent_e in cuts(word, self._is_ending, shortest, True):
            if silent_e and not self._has_silent_e(stem, ending):
                continue
            odds = _GLUED_TO_CASED if is_cased and not word.islower() else 1
            if stem.isupper() and ending.islower():
                odds = _AFTER_CAPITALS
            yield stem, fold(ending), odds * _SOFTENED if softened else odds

    def _has_silent_e(self, name: str, ending: str) -> bool:
        """Whether `vodafona` can be `Vodafone` and `a`."""
        if not any(entry.lists & WRITTEN for entry in self._lexicon.entries(name)):
            return False
        suffixes = self._morphology.suffixes
        is_silent = not suffixes.sound(name).endswith(VOWEL)
        return is_silent and fold(suffixes.harmonize(ending, name)) == fold(ending)

    def _is_ending(self, key: str) -> bool:
        return key in self._shapes.endings or (key[0] in "lc" and bool(_FAMILIAR.fullmatch(key)))

    def _weigh(self, head: str, stem: str, ending: str, label: int) -> float:
        spelling, weight, lists = stem, 0.0, 0
        for entry in self._lexicon.entries(stem):
            if (entry_weight := _weight(entry, label)) > weight:
                spelling, weight, lists = entry.spelling, entry_weight, entry.lists
        weight += _UNKNOWN * self._shapes.of_name(fold(stem))
        if head and label != PERSON and self._is_possessed(stem):
            weight += _COMPOUND_HEAD
        if head and self._lexicon.entries(head + stem):
            weight *= _WHOLE_NAME_LISTED
        if label == PERSON and not head and lists & FIRST_NAME and _FAMILIAR.fullmatch(ending):
            weight *= _FAMILIAR_FIRST_NAME
        if label == PERSON and derives(ending) and not lists & FIRST_NAME:
            weight *= _DERIVED_FROM_PERSON
        return weight * self._shapes.of_ending(ending, lower(spelling)) if ending else weight

    def _is_possessed(self, word: str) -> bool:
        if fold(word[-1]) not in "iu":
            return False
        best = self._morphology.best(lower(word))
        return best.known and not best.proper and best.features.endswith(("P3sg", "P3pl"))
