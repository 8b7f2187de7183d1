"""Vectors for hashed features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from turkner.lexicon.codes import KeyTable
from turkner.store import Array, Tables, checked

_LEVELS = 127
_HASHES_AT_ONCE = 50_000  # more would leave the processor's cache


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
    def _lookup(self) -> tuple[KeyTable, Array]:
        """A first row of zeros stands for every unknown feature."""
        return KeyTable(self.keys), np.pad(self.levels, ((1, 0), (0, 0))).astype(np.int16)

    def sum(self, hashes: Array) -> Array:
        """The sum of the vectors in each column."""
        keys, levels = self._lookup
        total = np.zeros((hashes.shape[1], levels.shape[1]), np.int16)
        for block in np.array_split(hashes, 1 + hashes.size // _HASHES_AT_ONCE):
            for rows in keys.rows(block):
                total += levels.take(rows, axis=0)
        return total * np.float32(self.step)

    def to_tables(self) -> Tables:
        return {"keys": self.keys, "levels": self.levels, "step": np.array([self.step])}

    @classmethod
    def from_tables(cls, tables: Tables) -> "Embeddings":
        keys = checked(tables["keys"], "u", None)
        return cls(keys, checked(tables["levels"], "i", len(keys), None), float(tables["step"][0]))
