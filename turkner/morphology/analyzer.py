"""The analyzer that runs when tagging. It needs only its own tables."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from turkner.morphology.analysis import Analysis, Inflection, describe, drop_circumflex
from turkner.morphology.automaton import Automaton, Start
from turkner.morphology.endings import NameEndings
from turkner.morphology.sounds import POSSESSIVE, SOUNDS, spelled_sound
from turkner.morphology.stems import StemTable
from turkner.store import Tables, section, unpack_json
from turkner.text.casing import fold

MAX_WORD_LETTERS = 72
SEEN_NAME = "Seen"  # the subtype of a name that is in the raw text but not in the dictionary

_MAX_ROOT_LETTERS = 28
_NO_ENDING = Inflection("Noun", "Nom", "A3sg")


class Paradigm(NamedTuple):
    """What the roots that inflect alike have in common."""

    start: Start
    pos: str
    subtype: str

    @property
    def proper(self) -> bool:
        return self.subtype in ("Prop", "Abbrv", SEEN_NAME)


class Parse(NamedTuple):
    """One way to read an ending."""

    weight: int
    inflection: Inflection
    spelling: str


class Reading(NamedTuple):
    weight: int
    surface: str  # of the root
    stem: str
    paradigm: Paradigm
    parse: Parse

    def analysis(self, word: str) -> Analysis:
        _, surface, stem, paradigm, (_, (pos, case, features), _) = self
        known = paradigm.subtype != SEEN_NAME
        ending = word[len(surface) :]
        return Analysis(stem, pos, case, paradigm.proper, features, ending, known, paradigm.pos)


def tag_pairs(paradigm: Paradigm, features: str) -> list[str]:
    """The neighbouring tags of a reading, whose weights add up to the weight of its ending."""
    tags = [paradigm.pos + paradigm.subtype, *filter(None, features.split("+")), "End"]
    return [f"{first} {second}" for first, second in pairwise(tags)]


class Morphology:
    """Words, names and endings are given in Turkish lower case, without apostrophes."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._automaton = Automaton(section("automaton", tables))
        self._stems = StemTable(section("stems", tables))
        self._endings = NameEndings(section("endings", tables))
        self._pair_weights: dict[str, int] = unpack_json(tables["pair_weights"])
        self._paradigms = [
            Paradigm(Start(*start), pos, subtype)
            for start, pos, subtype in unpack_json(tables["paradigms"])
        ]
        self._parses = lru_cache(1 << 15)(self._parse_ending)
        self._inflection = lru_cache(1 << 13)(self._weigh_tags)

    @classmethod
    def from_tables(cls, tables: Tables) -> "Morphology":
        return cls(tables)

    def to_tables(self) -> Tables:
        return self._tables

    def __reduce__(self) -> tuple[Callable[[Tables], "Morphology"], tuple[Any, ...]]:
        return Morphology, (self._tables,)

    def analyses(self, word: str) -> list[Analysis]:
        """Every reading in the dictionary, the likeliest first."""
        analyses = (reading.analysis(word) for reading in _by_weight(self.readings(word)))
        return list(dict.fromkeys(analysis for analysis in analyses if analysis.known))

    def is_word(self, word: str, common: bool = False) -> bool:
        """With `common`, a proper noun or an abbreviation does not count."""
        return any(_counts(reading.paradigm, common) for reading in self.readings(word))

    def best(self, word: str, as_name: bool = False) -> Analysis:
        """The likeliest reading out of context. `as_name` says that the word had a capital."""
        if readings := self.readings(word, as_name):
            return max(readings).analysis(word)
        return self._guess(word, as_name)

    def restore(self, word: str, common: bool = False) -> list[str]:
        """The words that this could be if its Turkish letters were dropped, the likeliest first."""
        spellings = dict.fromkeys(
            reading.surface + reading.parse.spelling
            for reading in _by_weight(self.readings(word, folded=True))
            if _counts(reading.paradigm, common)
        )
        typed = [(n, letter) for n, letter in enumerate(word) if letter in "çğıöşü"]
        return [text for text in spellings if all(text[n] == letter for n, letter in typed)]

    def suffix(self, ending: str) -> Analysis:
        """The reading of what follows a name's apostrophe."""
        row = self._endings.find(ending)
        if row is None:
            return Analysis("", "Unk", "", False, "", ending, False, "Unk")
        pos, case, features = describe("Noun", self._endings.tags(row))
        return Analysis("", pos, case, False, features, ending, True, "Noun")

    def name_splits(self, word: str) -> list[tuple[str, str]]:
        """Each way to cut a word into a name and a suffix that fits it, the longest name first."""
        return [(stem, ending) for stem, ending, _ in self._endings.cuts(word)]

    def harmonize(self, ending: str, name: str) -> str:
        """An apostrophe suffix, spelled for another name: `ya` and `izmir` give `e`."""
        row = self._endings.find(ending)
        words = name.replace("-", " ").split()
        if row is None or not words:
            return ending
        return self._endings.spell(row, self._sound(words)) or ending

    def readings(self, word: str, as_name: bool = False, folded: bool = False) -> list[Reading]:
        """Every root and parse, with its weight. With `folded`, Turkish letters do not matter."""
        size = len(word)
        if size > MAX_WORD_LETTERS:
            return []
        key = fold(word)
        word = key if folded else drop_circumflex(word)
        rows, entries, parses = self._stems.rows, self._stems.entries, self._parses
        found = []
        for cut in range(1, min(size, _MAX_ROOT_LETTERS) + 1):
            if key[:cut] in rows:
                root, ending = word[:cut], word[cut:]
                column = 2 * as_name + (cut == size)
                for surface, stem, number, weights in entries(key[:cut]):
                    if folded or surface == root:
                        for parse in parses(number, ending, folded):
                            weight = weights[column] + parse.weight
                            found.append(
                                Reading(weight, surface, stem, self._paradigms[number], parse)
                            )
        return found

    def _parse_ending(self, number: int, ending: str, folded: bool) -> list[Parse]:
        start = self._paradigms[number].start
        return [
            Parse(*self._inflection(number, tags), spelling)
            for tags, spelling in self._automaton.read(start, ending, folded)
        ]

    def _weigh_tags(self, number: int, tags: str) -> tuple[int, Inflection]:
        paradigm = self._paradigms[number]
        inflection = describe(paradigm.pos, tags.split())
        pairs = tag_pairs(paradigm, inflection.features)
        return sum(self._pair_weights.get(pair, 0) for pair in pairs), inflection

    def _guess(self, word: str, as_name: bool) -> Analysis:
        """Read an unknown word as a name, with a suffix if it seems to have one."""
        if len(word) > MAX_WORD_LETTERS or not word.isalpha():
            return Analysis(word, "Unk", "", False, "", "", False, "Unk")
        stem, ending, inflection, surest = word, "", _NO_ENDING, 0.0
        if not self._is_name(word):
            for start, rest, row in self._endings.cuts(word):
                evidence = self._evidence(start, rest, row, as_name)
                if evidence > surest:
                    stem, ending, surest = start, rest, evidence
                    inflection = describe("Noun", self._endings.tags(row))
        pos, case, features = inflection
        return Analysis(stem, pos, case, True, features, ending, False, "Noun")

    def _evidence(self, stem: str, ending: str, row: int, as_name: bool) -> float:
        if len(stem) > 2 and self._is_name(stem):
            return 100 + len(stem)
        if len(stem) < 4:
            return 0
        return len(ending) - row.bit_length() / 2 - (1.6 if as_name else -0.6)

    def _is_name(self, word: str) -> bool:
        """Whether some name has this spelling, Turkish letters aside."""
        key = fold(word)
        return key in self._stems.rows and any(
            self._paradigms[number].proper for _, _, number, _ in self._stems.entries(key)
        )

    def _sound(self, words: list[str]) -> str:
        """How a name ends when spoken: as the dictionary inflects its last word, or as spelled."""
        last = words[-1]
        spelled = spelled_sound(last)
        if last.endswith("oğlu"):
            return spelled[0] + POSSESSIVE
        readings = self.readings(last, as_name=True)
        owned = any(r.parse.inflection.features.endswith("P3sg") for r in readings)
        bare = [reading for reading in readings if reading.surface == last]
        if len(words) > 1 and owned and not (bare and max(readings).paradigm.proper):
            return spelled[0] + POSSESSIVE
        probes = [self._endings.find(ending) or 0 for ending in ("de", "siz", "le")]
        for reading in _by_weight(bare):
            for sound in (spelled, *SOUNDS):
                endings = (self._endings.spell(row, sound) for row in probes)
                if all(self._automaton.read(reading.paradigm.start, e) for e in endings):
                    return sound
        return spelled


def _by_weight(readings: list[Reading]) -> list[Reading]:
    return sorted(readings, reverse=True)


def _counts(paradigm: Paradigm, common: bool) -> bool:
    return not paradigm.proper if common else paradigm.subtype != SEEN_NAME
