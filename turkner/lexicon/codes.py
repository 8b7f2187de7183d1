"""Strings as numbers, and tables that look up a whole array of them at once.

Clusters, gazetteers and weights hold only these hashes. They load without building a dict, and no
word of a user's corpus is stored as text. The hashes are part of the model format.
"""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from turkner.store import Array

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FEW = 400


def code(text: str) -> int:
    """The empty string has code 0, which means "absent" everywhere."""
    return crc32(text.encode())


def codes(texts: Iterable[str]) -> Array:
    return np.fromiter(map(crc32, map(str.encode, texts)), np.uint32)


def mix(keys: Array, parts: Array | np.uint64) -> Array:
    """Extend 64-bit keys by one more code each."""
    return (keys ^ parts) * _MULTIPLIER


class KeyTable:
    """A set of well-spread unsigned integers. A key's row is its rank, counted from 1."""

    def __init__(self, keys: Array) -> None:
        if keys.ndim != 1 or keys.dtype.kind != "u" or not (keys[1:] > keys[:-1]).all():
            raise ValueError("keys must be unsigned, sorted and distinct")
        self.keys = keys
        bits = (3 * len(keys) // 2 + 1).bit_length()
        self._shift = keys.dtype.type(8 * keys.itemsize - bits)
        # The top bits of a key lead to the first stored key that could equal it.
        widths = np.diff((keys >> self._shift).astype(np.intp), prepend=-1, append=2**bits - 1)
        self._first = np.arange(len(keys) + 1, dtype=np.int32).repeat(widths)

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, queries: Array) -> Array:
        """The row of each query, or 0."""
        keys = self.keys
        if not len(keys):
            return np.zeros(queries.shape, np.intp)
        flat = queries.ravel()
        if flat.size < _FEW:
            ranks = keys.searchsorted(flat)
            found = keys.take(ranks, mode="clip")
        else:
            ranks = self._first.take((flat >> self._shift).astype(np.intp)).astype(np.intp)
            found = keys.take(ranks, mode="clip")
            (behind,) = (found < flat).nonzero()
            wanted, moved = flat[behind], ranks[behind] + 1
            (further,) = (keys.take(moved, mode="clip") < wanted).nonzero()
            moved[further] = keys.searchsorted(wanted[further])
            ranks[behind], found[behind] = moved, keys.take(moved, mode="clip")
        rows: Array = ((ranks + 1) * (found == flat)).reshape(queries.shape)
        return rows


class CodeMap:
    """From codes to numbers, or to rows of numbers. An unknown code gives zeros."""

    def __init__(self, keys: Array, values: Array) -> None:
        if len(values) != len(keys) + 1:
            raise ValueError("a map needs a value for each key, after the one for unknown keys")
        self.table = KeyTable(keys)
        self.values = values

    @classmethod
    def build(cls, keys: Array, values: Array) -> "CodeMap":
        """Of equal keys, the first one counts."""
        distinct, first = np.unique(keys, return_index=True)
        unknown = np.zeros((1, *values.shape[1:]), values.dtype)
        return cls(distinct, np.concatenate([unknown, values[first]]))

    def __getitem__(self, queries: Array) -> Array:
        return self.values.take(self.table.rows(queries), axis=0)

    def to_tables(self) -> dict[str, Array]:
        return {"keys": self.table.keys, "values": self.values}

    @classmethod
    def from_tables(cls, tables: dict[str, Array]) -> "CodeMap":
        return cls(tables["keys"], tables["values"])
