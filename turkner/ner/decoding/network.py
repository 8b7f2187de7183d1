"""A small network that adds to the CRF's tag scores what no single feature can say.

It reads the sum of the feature vectors of each token in the window, and of the context features.
All its numbers are whole and small enough for float32 to add exactly, in any order or batch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from turkner.store import Array, Tables, checked

_LARGEST_INPUT = 511
_MOST_INPUTS = 2**24 // (_LARGEST_INPUT * 128)
_HIDDEN_STEP = 0.04


def bounded(inputs: Array) -> Array:
    """As `clip`, which takes longer than all the arithmetic on a few rows."""
    within: Array = np.maximum(np.minimum(inputs, _LARGEST_INPUT), -_LARGEST_INPUT)
    return within


def to_bytes(values: Array, step: float) -> Array:
    whole: Array = np.rint(values / step).clip(-127, 127).astype(np.int8)
    return whole


@dataclass(frozen=True, eq=False)
class Network:
    layers: Sequence[Array]
    scales: Array  # from each layer's sums to the next one's inputs; for the last, to nats

    @classmethod
    def rounded(cls, layers: Sequence[Array], input_step: float) -> "Network":
        steps = np.array([np.abs(layer).max() / 127 for layer in layers])
        hidden = [_HIDDEN_STEP] * (len(layers) - 1)
        scales = steps * [input_step, *hidden] / [*hidden, 1]
        return cls(list(map(to_bytes, layers, steps)), scales.astype(np.float32))

    def widened(self, tag_count: int) -> "Network":
        """With further tags, to which it adds nothing."""
        *hidden, output = self.layers
        padding = (0, 0), (0, tag_count - output.shape[1])
        return Network([*hidden, np.pad(output, padding)], self.scales)

    @cached_property
    def _matrices(self) -> list[Array]:
        return [layer.astype(np.float32) for layer in self.layers]

    def __call__(self, inputs: Array) -> Array:
        """Tag scores in nats, from a row of summed vectors for each token."""
        values = inputs.astype(np.float32, copy=False)
        for matrix, scale in zip(self._matrices[:-1], self.scales, strict=False):
            values = values @ matrix
            values *= scale
            np.rint(values, out=values)
            np.minimum(np.maximum(values, 0, out=values), _LARGEST_INPUT, out=values)
        scores: Array = values @ self._matrices[-1] * self.scales[-1]
        return scores

    def to_tables(self) -> Tables:
        return {"scales": self.scales} | {str(n): layer for n, layer in enumerate(self.layers)}

    @classmethod
    def from_tables(cls, tables: Tables, inputs: int, tag_count: int) -> "Network":
        layers = [tables[str(number)] for number in range(len(tables["scales"]))]
        widths = [inputs, *(layer.shape[1] for layer in layers[:-1]), tag_count]
        shapes = list(zip(widths, widths[1:], strict=False))
        if [layer.shape for layer in layers] != shapes or max(widths[:-1]) > _MOST_INPUTS:
            raise ValueError("the network's layers do not fit each other")
        return cls(layers, checked(tables["scales"], "f", None))
