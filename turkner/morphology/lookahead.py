"""Reads a word backwards, to learn at each letter which states could finish it.

Most roots that begin a word do not fit its ending. This rules them out without a walk. It works
on folded letters and ignores the arcs' bits, so it may keep a bad state but never drops a good one.
"""

from collections import defaultdict

import numpy as np

from turkner.morphology.automaton import Automaton
from turkner.store import Tables
from turkner.text.casing import fold

_COLUMNS = 32  # a letter's column is the low five bits of its ASCII code

# The unread beginnings of suffixes, each with the states that it leaves from, one bit a state.
# The states of the empty beginning are those that can read all the letters so far.
_Position = frozenset[tuple[str, int]]


class Lookahead:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._moves = tables["moves"].reshape(-1).data
        flags = np.unpackbits(tables["state_sets"], axis=1, bitorder="little")  # (set, state)
        sets = [row if 1 in row else b"" for row in map(np.ndarray.tobytes, flags)]
        self._state_sets = [sets[number] for number in tables["set_numbers"].tolist()]

    @classmethod
    def from_automaton(cls, automaton: Automaton) -> "Lookahead":
        """The subset construction of the reversed automaton. Row 0 is a dead end."""
        entering: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        final = 0
        for state in range(len(automaton)):
            for arc in automaton.arcs(state):
                if arc.letters:
                    entering[arc.target][fold(arc.letters)] |= 1 << state
                else:
                    final |= 1 << state
        positions: list[_Position] = [frozenset(), frozenset({("", final)})]
        rows = {position: row for row, position in enumerate(positions)}
        moves, sets, set_numbers = [], {0: 0}, []
        for position in positions:
            unread = defaultdict(int, position)
            live = unread.pop("", 0)
            set_numbers.append(sets.setdefault(live, len(sets)))
            for target, suffixes in entering.items():
                if live >> target & 1:
                    for letters, sources in suffixes.items():
                        unread[letters] |= sources
            by_letter = defaultdict(list)
            for letters, sources in unread.items():
                by_letter[ord(letters[-1]) % _COLUMNS].append((letters[:-1], sources))
            row = [0] * _COLUMNS
            for column in sorted(by_letter):
                reached = frozenset(by_letter[column])
                row[column] = rows.setdefault(reached, len(rows))
                if row[column] == len(positions):
                    positions.append(reached)
            moves.append(row)
        width = len(automaton) // 8 + 1
        return cls(
            {
                "moves": np.array(moves, np.uint16),
                "set_numbers": np.array(set_numbers, np.uint16),
                "state_sets": np.array([list(s.to_bytes(width, "little")) for s in sets], np.uint8),
            }
        )

    def live_states(self, folded: str) -> list[bytes]:
        """Item n flags each state that may read the last n letters; it is empty if none may."""
        moves, state_sets = self._moves, self._state_sets
        row, live = 1, [state_sets[1]]
        for code in folded.encode("ascii", "replace")[:0:-1]:
            if not (row := moves[row * _COLUMNS + code % _COLUMNS]):
                break
            live.append(state_sets[row])
        return live
