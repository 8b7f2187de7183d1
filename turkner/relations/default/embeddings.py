"""Vectors for hashed features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from turkner.store import Array, Tables

_LEVELS = 127
_SLOT_BITS = 20


@dataclass(frozen=True, eq=False)
class Embeddings:
    """Small integers times a power of two: a sum of them is exact, in any order and any batch."""

    keys: Array  # sorted
    levels: Array
    step: float

    @classmethod
    def of(cls, keys: Array, vectors: Array) -> "Embeddings":
        step = 2.0 ** np.ceil(np.log2(max(np.abs(vectors).max(initial=0), 1) / _LEVELS))
        return cls(keys, np.rint(vectors / step).astype(np.int8), float(step))

    @cached_property
    def _slots(self) -> Array:
        """By a hash's first bits, the first key that could be it: much faster than a search."""
        counts = np.bincount(self.keys >> (32 - _SLOT_BITS), minlength=2**_SLOT_BITS)
        return (np.cumsum(counts) - counts).astype(np.int32)

    @cached_property
    def _padded(self) -> tuple[Array, Array]:
        """A last row of zeros stands for every unknown feature."""
        keys = np.append(self.keys, np.uint32(2**32 - 1))
        return keys, np.pad(self.levels, ((0, 1), (0, 0))).astype(np.int16)

    def _rows(self, hashes: Array) -> Array:
        keys = self._padded[0]
        rows = self._slots.take(hashes >> (32 - _SLOT_BITS))
        found = keys.take(rows)
        behind = np.flatnonzero(found < hashes)
        while len(behind):
            rows[behind] += 1
            found[behind] = keys[rows[behind]]
            behind = behind[found[behind] < hashes[behind]]
        return np.where(found == hashes, rows, len(self.keys))

    def sum(self, hashes: Array) -> Array:
        """The sum of the vectors in each column."""
        levels = self._padded[1]
        total = np.zeros((hashes.shape[1], levels.shape[1]), np.int16)
        for rows in self._rows(hashes.ravel()).reshape(hashes.shape):
            total += levels.take(rows, axis=0)
        return total * np.float32(self.step)

    def to_tables(self) -> Tables:
        return {"keys": self.keys, "levels": self.levels, "step": np.array([self.step])}

    @classmethod
    def from_tables(cls, tables: Tables) -> "Embeddings":
        return cls(tables["keys"], tables["levels"], float(tables["step"][0]))
