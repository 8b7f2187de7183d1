"""The automaton that reads an ending, one suffix an arc."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from turkner.store import Tables, pack_json, unpack_json
from turkner.text.casing import fold


class Start(NamedTuple):
    state: int
    bits: int  # facts about the root


class Arc(NamedTuple):
    letters: str  # none if the word ends here
    tags: str  # each after a space
    target: int
    tested: int  # the arc is open if bits & tested == needed
    needed: int
    sets: int


# By first letter: the letters to match, and the arcs that have them. Plain tuples unpack fastest.
_Index = dict[str, list[tuple[str, int, list[tuple[str, str, int, int, int, int]]]]]


class Automaton:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._letters, self._tags = zip(*unpack_json(tables["labels"]), strict=True)
        self._guards = unpack_json(tables["guards"])
        self._offsets = tables["offsets"].tolist()
        # Each state's arcs by first letter, as spelled and as folded; unpacked on first use.
        self._exact: list[_Index | None] = [None] * (len(self._offsets) - 1)
        self._folded = self._exact.copy()

    @classmethod
    def from_arcs(cls, states: list[list[Arc]]) -> "Automaton":
        labels: dict[tuple[str, str], int] = {}
        guards: dict[tuple[int, int, int], int] = {}
        rows = [
            (
                labels.setdefault((arc.letters, arc.tags), len(labels)),
                arc.target,
                guards.setdefault((arc.tested, arc.needed, arc.sets), len(guards)),
            )
            for arcs in states
            for arc in arcs
        ]
        return cls(
            {
                "labels": pack_json(list(labels)),
                "guards": pack_json(list(guards)),
                "arcs": np.array(rows, np.uint16),
                "offsets": np.cumsum([0, *map(len, states)], dtype=np.int32),
            }
        )

    def __len__(self) -> int:
        return len(self._exact)

    def arcs(self, state: int) -> list[Arc]:
        return list(map(Arc._make, self._unpack(state)))

    def _unpack(self, state: int) -> list[tuple[str, str, int, int, int, int]]:
        rows = self.tables["arcs"][self._offsets[state] : self._offsets[state + 1]].tolist()
        letters, tags, guards = self._letters, self._tags, self._guards
        return [(letters[label], tags[label], to, *guards[guard]) for label, to, guard in rows]

    def _index(self, state: int, folded: bool) -> _Index:
        alike = defaultdict(list)
        for arc in self._unpack(state):
            alike[fold(arc[0]) if folded else arc[0]].append(arc)
        index: _Index = {}
        for letters, arcs in alike.items():
            index.setdefault(letters[:1], []).append((letters, len(letters), arcs))
        (self._folded if folded else self._exact)[state] = index
        return index

    def read(
        self, start: Start, ending: str, live: list[bytes], folded: bool
    ) -> list[tuple[str, str]]:
        """The tags and the true spelling of each way to read an ending. `live` is Lookahead's."""
        indexes = self._folded if folded else self._exact
        found = []
        paths = [(*start, ending, "", "")]
        for state, bits, rest, tags, spelled in paths:
            index = indexes[state] or self._index(state, folded)
            left = len(rest)
            for matched, size, arcs in index.get(rest[:1], ()):
                if not size:
                    for _, tag, _, tested, needed, _ in arcs:
                        if bits & tested == needed:
                            found.append((tags + tag, spelled))
                elif size <= left and (states := live[left - size]) and rest[:size] == matched:
                    for letters, tag, to, tested, needed, sets in arcs:
                        if states[to] and bits & tested == needed:
                            path = to, bits | sets, rest[size:], tags + tag, spelled + letters
                            paths.append(path)
        return found
