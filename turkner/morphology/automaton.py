"""The automaton that reads an ending, one suffix an arc."""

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


# An arc's letters as they are matched, then the fields of the Arc.
_Step = tuple[str, str, str, int, int, int, int]


class Automaton:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._labels = unpack_json(tables["labels"])
        self._guards = unpack_json(tables["guards"])
        self._offsets = tables["offsets"].tolist()
        # Each state's arcs by first letter, as spelled and as folded; unpacked on first use.
        self._exact: list[dict[str, list[_Step]] | None] = [None] * (len(self._offsets) - 1)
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
        rows = self.tables["arcs"][self._offsets[state] : self._offsets[state + 1]].tolist()
        labels, guards = self._labels, self._guards
        return [Arc._make((*labels[label], to, *guards[guard])) for label, to, guard in rows]

    def _index(self, state: int, folded: bool) -> dict[str, list[_Step]]:
        index: dict[str, list[_Step]] = {}
        for arc in self.arcs(state):
            letters = fold(arc.letters) if folded else arc.letters
            index.setdefault(letters[:1], []).append((letters, *arc))
        (self._folded if folded else self._exact)[state] = index
        return index

    def read(
        self, start: Start, ending: str, live: list[int], folded: bool
    ) -> list[tuple[str, str]]:
        """The tags and the true spelling of each way to read an ending. `live` is Lookahead's."""
        indexes = self._folded if folded else self._exact
        found = []
        paths = [(*start, ending, "", "")]
        for state, bits, rest, tags, spelled in paths:
            steps = (indexes[state] or self._index(state, folded)).get(rest[:1], ())
            for matched, letters, tag, target, tested, needed, sets in steps:
                if rest.startswith(matched) and bits & tested == needed:
                    if not rest:
                        found.append((tags + tag, spelled))
                    elif live[len(after := rest[len(letters) :])] >> target & 1:
                        paths.append((target, bits | sets, after, tags + tag, spelled + letters))
        return found
