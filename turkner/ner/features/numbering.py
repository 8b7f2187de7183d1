"""Numbers strings by their hashes, a list at a time.

Keeping no string, it takes a third of a dict's memory, and is faster once it outgrows the
processor's cache. Two of a million strings share their 63 bits about once in 20 million tries.
"""

from collections.abc import Sequence

import numpy as np

from turkner.store import Array

_SLOTS_PER_STRING = 2
_FEWEST_SLOTS = 2**18  # so that a short text seldom has to look past a first slot


class Numbering:
    def __init__(self) -> None:
        self.size = 0
        self._empty(_FEWEST_SLOTS)

    def _empty(self, slots: int) -> None:
        self._hashes = np.zeros(slots, np.int64)
        self._numbers = np.full(slots, -1, np.int32)

    def _slots(self, hashes: Array) -> Array:
        """Where each hash is kept: at its own slot, or the next one that was free."""
        mask = len(self._hashes) - 1
        slots = hashes >> 8 & mask
        (moving,) = (self._hashes[slots] != hashes).nonzero()
        while len(moving):
            tried, wanted = slots[moving], hashes[moving]
            free = self._hashes[tried] == 0
            self._hashes[tried[free]] = wanted[free]
            moving = moving[self._hashes[tried] != wanted]
            slots[moving] = (slots[moving] + 1) & mask
        return slots

    def _make_room(self, count: int) -> None:
        if _SLOTS_PER_STRING * count > len(self._hashes):
            (used,) = self._hashes.nonzero()
            hashes, numbers = self._hashes[used], self._numbers[used]
            self._empty(2 ** (_SLOTS_PER_STRING * count).bit_length())
            self._numbers[self._slots(hashes)] = numbers

    def __call__(self, strings: Sequence[str], lengths: Array) -> tuple[Array, list[int]]:
        """Each string's number, and one index of each new string, in the order of their numbers."""
        # Python hashes a string's bytes in memory, which `ab` shares with one Chinese letter.
        hashes = np.fromiter(map(hash, strings), np.int64, len(strings)) + 2 * lengths | 1
        self._make_room(self.size + len(strings))
        slots = self._slots(hashes)
        numbers = self._numbers[slots]
        (unseen,) = (numbers < 0).nonzero()
        if not len(unseen):
            return numbers, []
        self._numbers[slots[unseen]] = unseen
        new = unseen[self._numbers[slots[unseen]] == unseen]
        self._numbers[slots[new]] = self.size + np.arange(len(new))
        self.size += len(new)
        return self._numbers[slots], new.tolist()


def lengths_of(strings: Sequence[str]) -> Array:
    return np.fromiter(map(len, strings), np.intp, len(strings))
