"""Runs of tokens that are decoded together: whole sentences, or what the gate lets through."""

from typing import NamedTuple

import numpy as np

from turkner.ner.features.stream import PADDING, Stream
from turkner.store import Array


class Runs(NamedTuple):
    starts: Array  # stream positions
    lengths: Array

    @classmethod
    def of(cls, flags: Array) -> "Runs":
        """Of the flagged positions; the first and the last must not be."""
        (changes,) = (flags[1:] != flags[:-1]).nonzero()
        return cls(changes[::2] + 1, changes[1::2] - changes[::2])

    def some(self, chosen: Array | slice) -> "Runs":
        return Runs(self.starts[chosen], self.lengths[chosen])

    def packed(self) -> "Runs":
        """The same runs, as they lie in `positions`."""
        return Runs(self.lengths.cumsum() - self.lengths, self.lengths)

    def positions(self) -> Array:
        shifts = (self.starts - self.packed().starts).repeat(self.lengths)
        positions: Array = shifts + np.arange(len(shifts))
        return positions

    def lasts(self) -> Array:
        lasts: Array = self.starts + self.lengths - 1
        return lasts

    def neighbours(self, stream: Stream) -> tuple[Array, Array]:
        """Whether each run has a token of its sentence before it, and one after it."""
        types = stream.types
        return types[self.starts - 1] != PADDING, types[self.starts + self.lengths] != PADDING
