"""Hash tables kept as plain arrays, so that they are ready as soon as the model file is read."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from turkner.lexicon.codes import code
from turkner.store import Array, Tables

Number = TypeVar("Number", int, Array)

_ROW_BITS = 19
_BUCKET_BITS = 17
_PAIR_BITS = 21  # of a new table; a stored one shows its own by its length
_COUNT_BITS = 5

MAX_ROWS = 1 << _ROW_BITS
_BUCKETS = 1 << _BUCKET_BITS
_COUNTS = [0.0, *(2 ** (level / 2) for level in range(1, 1 << _COUNT_BITS))]


class RowIndex:
    """From a key to rows of the word counts. Hash collisions add rows, so check them."""

    def __init__(self, tables: Tables) -> None:
        self._starts = np.cumsum(np.append(np.int32(0), tables["sizes"]), dtype=np.int32).data
        self._entries = tables["entries"].data

    def rows(self, key: str) -> list[int]:
        hashed = code(key)
        bucket = hashed % _BUCKETS
        mark = hashed >> _ROW_BITS
        entries = self._entries[self._starts[bucket] : self._starts[bucket + 1]]
        return [entry % MAX_ROWS for entry in entries if entry >> _ROW_BITS == mark]

    @staticmethod
    def pack(keyed_rows: Iterable[tuple[str, int]]) -> Tables:
        codes, rows = np.array([(code(key), row) for key, row in keyed_rows]).T
        buckets = codes % _BUCKETS
        entries = codes >> _ROW_BITS << _ROW_BITS | rows
        return {
            "sizes": np.bincount(buckets, minlength=_BUCKETS).astype(np.uint16),
            "entries": entries[np.lexsort((rows, buckets))].astype(np.uint32),
        }


def _pair_code(first: Number, second: Number) -> Number:
    """31 well-mixed bits, the same for Python's integers and for int64 arrays."""
    code = (first * 0x5BD1E995 + second * 0x27D4EB2F) & 0x7FFFFFFF
    code = ((code ^ code >> 15) * 0x2C1B3C6D + first) & 0x7FFFFFFF
    mixed: Number = code ^ code >> 13
    return mixed


class PairCounts:
    """Rough counts of pairs of numbers. Of two pairs that want a slot, the rarer is forgotten."""

    def __init__(self, slots: Array) -> None:
        self._slots = slots.data
        self._bits = len(slots).bit_length() - 1

    def count(self, first: int, second: int) -> float:
        code = _pair_code(first, second)
        slot = self._slots[code % (1 << self._bits)]
        return _COUNTS[slot % len(_COUNTS)] if slot >> _COUNT_BITS == code >> self._bits else 0.0

    @staticmethod
    def pack(firsts: Array, seconds: Array, counts: Array) -> Array:
        order = np.argsort(-counts, kind="stable")
        codes = _pair_code(firsts, seconds)[order]
        levels = np.minimum(np.round(2 * np.log2(counts[order])), len(_COUNTS) - 1).astype(int)
        taken, winners = np.unique(codes % (1 << _PAIR_BITS), return_index=True)
        slots = np.zeros(1 << _PAIR_BITS, np.uint16)
        slots[taken] = (codes >> _PAIR_BITS << _COUNT_BITS | levels)[winners]
        return slots
