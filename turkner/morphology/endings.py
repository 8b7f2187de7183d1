"""The endings that names take, each spelled for every sound that a name can end in."""

from collections.abc import Iterator
from functools import cached_property

from turkner.morphology.automaton import Automaton, Start
from turkner.morphology.sounds import SOUNDS, possible_sounds
from turkner.store import Tables, pack_lines, unpack_lines
from turkner.text.casing import fold

_LONGEST = 16
_MAX_COST = 8
# How unusual each suffix is on a name. Those left out are not used on names.
_COSTS = {
    **dict.fromkeys("Gen Dat Loc Abl Acc Ins".split(), 1),
    **dict.fromkeys("With Rel A3pl Ord P3sg".split(), 2),
    **dict.fromkeys("Cop Past Ness".split(), 3),
    **dict.fromkeys("Agt Without Dist Narr While P1sg P1pl".split(), 4),
    **dict.fromkeys("Equ Cond A1sg A1pl P2sg P2pl A2sg A2pl Dim".split(), 5),
}


def _enumerate(automaton: Automaton, start: Start) -> Iterator[tuple[int, str, str]]:
    """The cost, tags and letters of every ending within the cost limit."""
    paths = [(*start, 0, "", "")]
    for state, bits, cost, tags, letters in paths:
        for arc in automaton.arcs(state):
            *silent, tag = ["", *arc.tags.split()]
            if bits & arc.tested != arc.needed or "P3sg" in (
                silent if arc.letters else [*silent, tag]
            ):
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
    def from_automaton(cls, automaton: Automaton, starts: list[Start]) -> "NameEndings":
        """`starts` holds a name's start for each of SOUNDS."""
        rows: dict[tuple[int, str], list[str]] = {}
        for column, start in enumerate(starts):
            for cost, tags, letters in _enumerate(automaton, start):
                if 0 < len(letters) <= _LONGEST:
                    rows.setdefault((cost, tags), [""] * len(SOUNDS))[column] = letters
        # `'i` is an accusative sooner than a possessive, and shorter tags are the plainer reading.
        usual = sorted(rows, key=lambda row: (row[0], row[1].count(" "), row[1]))
        distinct: dict[tuple[str, ...], str] = {}
        for row in usual:
            distinct.setdefault(tuple(rows[row]), row[1])
        return cls({"rows": pack_lines("\t".join([t, *row]) for row, t in distinct.items())})

    @cached_property
    def _rows(self) -> list[list[str]]:
        return [line.split("\t") for line in unpack_lines(self.tables["rows"])]

    @cached_property
    def _index(self) -> dict[str, dict[str, int]]:
        """From a folded ending to the first row that spells it so after each sound."""
        index: dict[str, dict[str, int]] = {}
        for row, line in enumerate(unpack_lines(self.tables["rows"])):
            for sound, ending in zip(
                SOUNDS, fold(line.partition("\t")[2]).split("\t"), strict=True
            ):
                if ending:
                    index.setdefault(ending, {}).setdefault(sound, row)
        return index

    def find(self, ending: str) -> int | None:
        """The most usual row that has this ending, after any sound."""
        rows = self._index.get(fold(ending))
        return min(rows.values()) if rows else None

    def tags(self, row: int) -> list[str]:
        return self._rows[row][0].split()

    def spell(self, row: int, sound: str) -> str:
        """Empty if the row has no form after this sound."""
        return self._rows[row][1 + SOUNDS.index(sound)]

    def cuts(self, word: str) -> Iterator[tuple[str, str, int]]:
        """Each stem, ending and row that a name with a suffix could be; the longest stem first."""
        tail = fold(word[-_LONGEST:])
        for size in range(1, min(len(word) - 2, _LONGEST) + 1):
            if rows := self._index.get(tail[-size:]):
                stem = word[:-size]
                if fitting := possible_sounds(stem).intersection(rows):
                    yield stem, word[-size:], min(map(rows.__getitem__, fitting))
