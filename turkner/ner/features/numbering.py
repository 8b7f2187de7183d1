"""Numbers strings by their hashes, a list at a time.

Keeping no string, it takes a third of a dict's memory, and is faster once it outgrows the
processor's cache. Two of a million strings share their 63 bits about once in 20 million tries.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from turkner.store import Array

_SLOTS_PER_STRING = 2
_FEWEST_SLOTS = 2**18  # so that a short text seldom has to look past a first slot
_BASE = 0x9E3779B97F4A7C15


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

    def __call__(self, hashes: Array) -> tuple[Array, Array]:
        """Each string's number, and one index of each new string, in the order of their numbers."""
        self._make_room(self.size + len(hashes))
        slots = self._slots(hashes)
        numbers = self._numbers[slots]
        (unseen,) = (numbers < 0).nonzero()
        if not len(unseen):
            return numbers, unseen
        self._numbers[slots[unseen]] = unseen
        new = unseen[self._numbers[slots[unseen]] == unseen]
        self._numbers[slots[new]] = self.size + np.arange(len(new))
        self.size += len(new)
        return self._numbers[slots], new


@lru_cache(8)
def _powers(count: int) -> tuple[Array, int]:
    """The base's powers from 1 to `count`, modulo 2**64, and the inverse of the last."""
    return np.full(count, _BASE, np.uint64).cumprod(), pow(_BASE, -count, 2**64)


def hash_chunks(text: str) -> tuple[Array, Array, Array]:
    """The start, end and hash of what stands before each space. The text must end with one.

    The hash is a polynomial in the code points, so that no chunk has to become a Python string.
    """
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    (ends,) = (points == ord(" ")).nonzero()
    starts = np.zeros_like(ends)
    starts[1:] = ends[:-1] + 1
    powers, inverse = _powers(max(4096, 2 ** len(points).bit_length()))
    hashes = np.add.reduceat(points * powers[: len(points)], starts)
    hashes *= powers[-1 - starts] * np.uint64(inverse)  # as if each chunk began the text
    return starts, ends, hashes.view(np.int64) | 1  # 0 marks a free slot


def hash_strings(strings: Sequence[str]) -> Array:
    """Of strings that hold no space."""
    return hash_chunks(" ".join([*strings, ""]) or " ")[2][: len(strings)]


def lengths_of(strings: Sequence[str]) -> Array:
    return np.fromiter(map(len, strings), np.intp, len(strings))
