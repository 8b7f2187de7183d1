"""The analyzer that runs when tagging. It needs only its own tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any, NamedTuple

from turkner.morphology.analysis import Analysis, Inflection, describe, drop_circumflex
from turkner.morphology.automaton import Automaton, Start
from turkner.morphology.endings import NameEndings
from turkner.morphology.lookahead import Lookahead
from turkner.morphology.stems import WEIGHT_UNIT, StemTable
from turkner.morphology.suffixes import Suffixes
from turkner.store import Tables, section, unpack_json
from turkner.text.casing import fold

MAX_WORD_LETTERS = 72

_MOST_STATES = 5000  # Turkish takes about 600
_MAX_CACHED_ENDINGS = 16_000
# A guess cuts a suffix off if the log odds pass a bar, which is higher for a word with a capital:
# those who write the capital mostly write the apostrophe too.
_ODDS_NEEDED = (4.0, 5.5)


class Paradigm(NamedTuple):
    """What the roots that inflect alike have in common."""

    start: Start
    pos: str
    kind: str  # the part of speech with its subtype, such as NounProp or PronPers
    proper: bool
    known: bool  # False for a name that is in the raw text but not in the dictionary


# These are plain tuples because they are made several times a word.
Parse = tuple[int, Inflection, str]  # weight, inflection, the ending's true spelling
Reading = tuple[int, str, str, Paradigm, Parse]  # weight, the root's surface, stem, ...


def to_analysis(word: str, reading: Reading) -> Analysis:
    _, surface, stem, (_, root_pos, _, proper, known), (_, (pos, case, features), _) = reading
    return Analysis(stem, pos, case, proper, features, word[len(surface) :], known, root_pos)


def tag_pairs(kind: str, features: str) -> Iterator[str]:
    """The neighbouring tags of a reading, whose weights add up to the weight of its ending."""
    return map(" ".join, pairwise([kind, *features.replace("+", " ").split(), "End"]))


class Morphology:
    """Words, names and endings are given in Turkish lower case, without apostrophes."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._automaton = Automaton(section("automaton", tables))
        self._stems = StemTable(section("stems", tables))
        self._endings = NameEndings(section("endings", tables))
        self.suffixes = Suffixes(self, self._endings, tables.get("pronunciations"))
        self._pair_weights: dict[str, int] = unpack_json(tables["pair_weights"])
        self._lookahead = Lookahead(section("lookahead", tables))
        self._paradigms = [
            Paradigm(Start(*start), *rest) for start, *rest in unpack_json(tables["paradigms"])
        ]
        if any(paradigm.start.state > _MOST_STATES for paradigm in self._paradigms):
            raise ValueError("a paradigm starts at a state that is out of range")
        self._start_states = [paradigm.start.state for paradigm in self._paradigms]
        self._parses: dict[tuple[int, str, bool], tuple[Parse, ...]] = {}
        self._inflection = lru_cache(1 << 13)(self._weigh_tags)
        # The normalizer asks whether a rare word is one, and then the tagger asks for its stem.
        self._recent_readings = lru_cache(16)(self._find_readings)

    @classmethod
    def from_tables(cls, tables: Tables) -> "Morphology":
        return cls(tables)

    def to_tables(self) -> Tables:
        return self._tables

    def __reduce__(self) -> tuple[Callable[[Tables], "Morphology"], tuple[Any, ...]]:
        return Morphology, (self._tables,)

    def analyses(self, word: str) -> list[Analysis]:
        """Every reading in the dictionary, the likeliest first."""
        readings = sorted(self.readings(word), reverse=True)
        return list({to_analysis(word, r): None for r in readings if r[3].known})

    def is_word(self, word: str, common: bool = False) -> bool:
        """With `common`, a proper noun or an abbreviation does not count."""
        return any(_is_listed(paradigm, common) for _, _, _, paradigm, _ in self.readings(word))

    def best(self, word: str, as_name: bool = False) -> Analysis:
        """The likeliest reading out of context. `as_name` says that the word had a capital."""
        if readings := self.readings(word, as_name):
            return to_analysis(word, max(readings))
        return self._guess(word, as_name)

    def restore(self, word: str, common: bool = False) -> list[str]:
        """The words that this could be if its Turkish letters were dropped, the likeliest first."""
        return list(self.restore_with_odds(word, common))

    def restore_with_odds(self, word: str, common: bool = False) -> dict[str, float]:
        """The words of `restore`, with log odds that compare them with each other."""
        spellings: dict[str, float] = {}
        for reading in sorted(self.readings(word, folded=True), reverse=True):
            weight, surface, _, paradigm, (_, _, ending) = reading
            if _is_listed(paradigm, common):
                spellings.setdefault(surface + ending, weight * WEIGHT_UNIT)
        typed = [(n, letter) for n, letter in enumerate(word) if letter in "çğıöşü"]
        return {
            text: odds
            for text, odds in spellings.items()
            if all(text[n] == letter for n, letter in typed)
        }

    def suffix(self, ending: str) -> Analysis:
        """The reading of what follows a name's apostrophe."""
        row = self._endings.find(ending)
        if row is None:
            return Analysis("", "Unk", "", False, "", ending, False, "Unk")
        pos, case, features = describe("Noun", self._endings.tags(row).split())
        return Analysis("", pos, case, False, features, ending, True, "Noun")

    def name_splits(self, word: str) -> list[tuple[str, str]]:
        """Each way to cut a word into a name and a suffix that fits it, the longest name first."""
        return [(cut.name, cut.ending) for cut in self.suffixes.cuts(word) if not cut.softened]

    def harmonize(self, ending: str, name: str) -> str:
        """An apostrophe suffix, spelled for another name: `ya` and `izmir` give `e`."""
        return self.suffixes.harmonize(ending, name)

    def readings(self, word: str, as_name: bool = False, folded: bool = False) -> Sequence[Reading]:
        """Every root and parse, with its weight. With `folded`, Turkish letters do not matter."""
        return self._recent_readings(word, as_name, folded)

    def _find_readings(self, word: str, as_name: bool, folded: bool) -> list[Reading]:
        size = len(word)
        if size > MAX_WORD_LETTERS:
            return []
        key = fold(word)
        word = key if folded else drop_circumflex(word)
        rows, entries, starts = self._stems.rows, self._stems.entries, self._start_states
        live = self._lookahead.live_states(key)
        found = []
        cut = size + 1
        for states in live:
            cut -= 1
            if states and (prefix := key[:cut]) in rows:
                for surface, stem, number, weights in entries(prefix):
                    if states[starts[number]] and (folded or word.startswith(surface)):
                        asked = number, word[cut:], folded
                        if (parses := self._parses.get(asked)) is None:
                            parses = self._parse_ending(asked, live)
                        weight = weights[2 * as_name + (cut == size)]
                        paradigm = self._paradigms[number]
                        for parse in parses:
                            found.append((weight + parse[0], surface, stem, paradigm, parse))
        return found

    def _parse_ending(self, asked: tuple[int, str, bool], live: list[bytes]) -> tuple[Parse, ...]:
        number, ending, folded = asked
        start, pos, kind, _, _ = self._paradigms[number]
        parses: tuple[Parse, ...] = ()
        for tags, spelling in self._automaton.read(start, ending, live, folded):
            weight, inflection = self._inflection(pos, kind, tags)
            parses += ((weight, inflection, spelling),)
        if len(self._parses) >= _MAX_CACHED_ENDINGS:
            self._parses.clear()
        self._parses[asked] = parses
        return parses

    def _weigh_tags(self, pos: str, kind: str, tags: str) -> tuple[int, Inflection]:
        inflection = describe(pos, tags.split())
        pairs = tag_pairs(kind, inflection[2])
        return sum(map(self._pair_weights.get, pairs, repeat(0))), inflection

    def _guess(self, word: str, as_name: bool) -> Analysis:
        """Read an unknown word as a name, with a suffix if it seems to have one."""
        if len(word) > MAX_WORD_LETTERS or not word.isalpha():
            return Analysis(word, "Unk", "", False, "", "", False, "Unk")
        cut = self.suffixes.likeliest_cut(word, _ODDS_NEEDED[as_name])
        if cut is None or self.is_name(word):
            return Analysis(word, "Noun", "Nom", True, "A3sg", "", False, "Noun")
        stem, ending, tags = cut
        pos, case, features = self._inflection("Noun", "NounProp", tags)[1]
        return Analysis(stem, pos, case, True, features, ending, False, "Noun")

    def is_name(self, word: str) -> bool:
        """Whether some name has this spelling, Turkish letters aside."""
        key = fold(word)
        return key in self._stems.rows and any(
            self._paradigms[number].proper for _, _, number, _ in self._stems.entries(key)
        )

    def has_root(self, word: str, root: str, proper: bool) -> bool:
        """Whether a word reads as this root with some ending."""
        return any(
            surface == root != word and paradigm.proper == proper
            for _, surface, _, paradigm, _ in self.readings(word)
        )


def _is_listed(paradigm: Paradigm, common: bool) -> bool:
    return not paradigm.proper if common else paradigm.known
