"""The endings that names take, each spelled for every sound that a name can end in."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from turkner.morphology.automaton import Automaton, Start
from turkner.morphology.sounds import SOUNDS, possible_sounds
from turkner.store import Tables, pack_json, pack_lines, unpack_json, unpack_lines
from turkner.text.casing import fold

_LONGEST = 16
_MAX_COST = 8
_COST_ODDS = 2.0  # log odds lost for each unit of cost
# How unusual each suffix is on a name. Those left out are not used on names.
_COSTS = {
    **dict.fromkeys("Gen Dat Loc Abl Acc Ins".split(), 1),
    **dict.fromkeys("With Rel A3pl Ord P3sg".split(), 2),
    **dict.fromkeys("Cop Past Ness".split(), 3),
    **dict.fromkeys("Agt Without Dist Narr While P1sg P1pl".split(), 4),
    **dict.fromkeys("Equ Cond A1sg A1pl P2sg P2pl A2sg A2pl Dim".split(), 5),
}


# A row, the sounds after which it has the ending (joined), and the log odds of a suffix against
# a bare name that happens to end so.
EndingReading = tuple[int, str, float]


def _enumerate(automaton: Automaton, start: Start) -> Iterator[tuple[int, str, str]]:
    """The cost, tags and letters of every ending within the cost limit."""
    paths = [(*start, 0, "", "")]
    for state, bits, cost, tags, letters in paths:
        for arc in automaton.arcs(state):
            *silent, tag = arc.tags.split() if arc.letters else [*arc.tags.split(), ""]
            # A silent possessive would give `Beyoğlu'na` other tags than `Ankara'ya`.
            if bits & arc.tested != arc.needed or "P3sg" in silent:
                continue
            total = cost + _COSTS.get(tag, _MAX_COST + 1)
            if not arc.letters:
                yield cost, tags + arc.tags, letters
            elif total <= _MAX_COST:
                step = (total, tags + arc.tags, letters + arc.letters)
                paths.append((arc.target, bits | arc.sets, *step))


class NameEndings:
    """Rows go from the most usual to the least: tags, then a spelling for each of SOUNDS."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @classmethod
    def from_automaton(
        cls, automaton: Automaton, starts: list[Start], names: set[str]
    ) -> "NameEndings":
        """`starts` holds a name's start for each of SOUNDS; `names` shows how bare names end."""
        spellings: dict[tuple[int, str], list[str]] = {}
        for column, start in enumerate(starts):
            for cost, tags, letters in _enumerate(automaton, start):
                if 0 < len(letters) <= _LONGEST:
                    spellings.setdefault((cost, tags), [""] * len(SOUNDS))[column] = letters
        rows: dict[tuple[str, ...], tuple[int, str]] = {}
        for cost, tags in sorted(spellings, key=lambda key: (key[0], key[1].count(" "), key[1])):
            rows.setdefault(tuple(spellings[cost, tags]), (cost, tags))
        tails = Counter(fold(name[-n:]) for name in names for n in range(1, len(name) - 1))
        cuts: dict[str, dict[int, EndingReading]] = {}
        for number, (row, (cost, _)) in enumerate(rows.items()):
            for ending in dict.fromkeys(map(fold, filter(None, row))):
                odds = -_COST_ODDS * cost - math.log((tails[ending] + 1) / len(names))
                after = "".join(s for s, e in zip(SOUNDS, row, strict=True) if fold(e) == ending)
                cuts.setdefault(ending, {})[number] = (number, after, round(odds, 1))
        return cls(
            {
                "rows": pack_lines("\t".join([tags, *row]) for row, (_, tags) in rows.items()),
                "cuts": pack_json({ending: list(cut.values()) for ending, cut in cuts.items()}),
            }
        )

    @cached_property
    def _rows(self) -> list[str]:
        return unpack_lines(self.tables["rows"])

    @cached_property
    def by_ending(self) -> dict[str, list[EndingReading]]:
        """By folded ending."""
        cuts: dict[str, list[EndingReading]] = unpack_json(self.tables["cuts"])
        return cuts

    def readings(self, ending: str) -> list[EndingReading] | None:
        return self.by_ending.get(fold(ending))

    def find(self, ending: str) -> int | None:
        """The most usual row that has this ending, after any sound."""
        cuts = self.readings(ending)
        return cuts[0][0] if cuts else None

    def tags(self, row: int) -> str:
        return self._rows[row].partition("\t")[0]

    def spell(self, row: int, sound: str) -> str:
        """Empty if the row has no form after this sound."""
        return self._rows[row].split("\t")[1 + SOUNDS.index(sound)]

    def cuts(self, word: str) -> Iterator[tuple[str, str, list[EndingReading]]]:
        """Each stem and ending that a word splits into, fitting or not; the longest stem first."""
        tail, by_ending = fold(word[-_LONGEST:]), self.by_ending
        for size in range(1, min(len(word) - 2, _LONGEST) + 1):
            if cuts := by_ending.get(tail[-size:]):
                yield word[:-size], word[-size:], cuts


def first_fit(stem: str, cuts: list[EndingReading]) -> EndingReading | None:
    """The most usual reading of an ending whose letters can follow this stem."""
    sounds = possible_sounds(stem)
    for cut in cuts:
        for sound in sounds:
            if sound in cut[1]:
                return cut
    return None
