"""The table of roots, by their spelling without Turkish letters."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from turkner.store import Tables, pack_lines, unpack_lines
from turkner.text.casing import fold

WEIGHT_UNIT = 0.05  # weights are stored as multiples of this


class Entry(NamedTuple):
    surface: str  # kitab
    stem: str  # kitap
    paradigm: int
    # With an ending or bare, in lower case; then the same two with a capital.
    weights: tuple[int, ...] = (0, 0, 0, 0)


class StemTable:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        keys = unpack_lines(tables["keys"])
        self.rows = dict(zip(keys, range(1, len(keys) + 1), strict=True))
        self._text = tables["spellings"].tobytes()
        self._text_ends = tables["spelling_ends"].data
        self._number_ends = tables["entry_ends"].data
        self._paradigms = tables["paradigms"].data
        self._weights = tables["weights"].reshape(-1).data
        self.entries = lru_cache(10_000)(self._unpack)

    @classmethod
    def from_entries(cls, entries: list[Entry]) -> "StemTable":
        ordered = sorted((fold(entry.surface), entry) for entry in set(entries))
        groups = {key: [e for _, e in pairs] for key, pairs in groupby(ordered, lambda p: p[0])}
        texts = [
            "\t".join(
                f"{'' if e.surface == key else e.surface}\t{'' if e.stem == e.surface else e.stem}"
                for e in group
            ).encode()
            for key, group in groups.items()
        ]
        return cls(
            {
                "keys": pack_lines(groups),
                "spellings": np.frombuffer(b"".join(texts), np.uint8),
                "spelling_ends": np.cumsum([0, *map(len, texts)], dtype=np.int32),
                "entry_ends": np.cumsum([0, *map(len, groups.values())], dtype=np.int32),
                "paradigms": np.array([entry.paradigm for _, entry in ordered], np.int16),
                "weights": np.array([entry.weights for _, entry in ordered], np.int16),
            }
        )

    def _unpack(self, key: str) -> tuple[tuple[str, str, int, tuple[int, ...]], ...]:
        """The fields of each Entry under a key of `rows`."""
        row = self.rows[key]
        text = self._text[self._text_ends[row - 1] : self._text_ends[row]]
        spellings = iter(text.decode().split("\t"))
        entries = []
        for n in range(self._number_ends[row - 1], self._number_ends[row]):
            surface = next(spellings) or key
            weights = tuple(self._weights[4 * n : 4 * n + 4])
            entries.append((surface, next(spellings) or surface, self._paradigms[n], weights))
        return tuple(entries)
