"""Rows of weighted words, gathered one at a time into a sparse matrix."""

from array import array
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array

Key = TypeVar("Key", bound=Hashable)


class Bags(Generic[Key]):
    def __init__(self) -> None:
        self.columns: dict[Key, int] = {}
        self._ends = array("q", [0])
        self._indexes = array("i")
        self._weights = array("f")

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, weighted: Iterable[tuple[Key, float]]) -> None:
        for key, weight in weighted:
            self._indexes.append(self.columns.setdefault(key, len(self.columns)))
            self._weights.append(weight)
        self._ends.append(len(self._indexes))

    def add_mean(self, keys: list[Key]) -> None:
        self.add((key, 1 / len(keys)) for key in keys)

    def matrix(self) -> csr_array:
        """A key that a row has twice has the sum of its weights."""
        parts = (np.array(part) for part in (self._weights, self._indexes, self._ends))
        matrix = csr_array(tuple(parts), shape=(len(self), len(self.columns)))
        matrix.sum_duplicates()
        return matrix
