"""Scores for a few tags or for a gate, from a token's features and from word vectors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from turkner.learning.crf.layers import Backward
from turkner.learning.examples import Examples
from turkner.learning.optimizers import Adam, dropout_mask
from turkner.learning.similarity import ColumnVectors
from turkner.lexicon.codes import mix
from turkner.store import Array

_LEARNING_RATE, _DROPOUT = 0.05, 0.2


class Addition(NamedTuple):
    """Weights to add to one of a model's tables."""

    group: int
    keys: Array  # distinct
    values: Array  # (keys, offsets, scores)


def additions(examples: Examples, by_attribute: Array) -> Iterator[Addition]:
    for group, values in enumerate(examples.by_group(by_attribute)):
        yield Addition(group, examples.tables[group].keys, values)


class VectorHead:
    """A linear function of the vectors of a token and its neighbours.

    A model has no use for the vectors later: each word's product is stored as its own weights.
    """

    def __init__(self, examples: Examples, tables: Sequence[ColumnVectors], width: int) -> None:
        self._examples = examples
        self._parts = []
        for table in tables:
            for number, group in enumerate(examples.features.word_groups):
                names = [template.name for template in group.templates]
                if table.column in names and group.reach >= table.reach:
                    self._parts.append((table, number, names.index(table.column)))
                    break
        self._by_type = [
            (table.vectors[examples.words[table.column]], np.arange(-table.reach, table.reach + 1))
            for table, _, _ in self._parts
        ]
        inputs = sum(vectors.shape[1] * len(offsets) for vectors, offsets in self._by_type)
        self._layer = Adam(np.zeros((inputs, width), np.float32), _LEARNING_RATE)

    def _inputs(self, positions: Array) -> Array:
        types = self._examples.stream.types
        windows = [np.zeros((len(positions), 0), np.float32)]
        for vectors, offsets in self._by_type:
            window = vectors.take(types[positions[:, None] + offsets], axis=0)
            windows.append(window.reshape(len(positions), -1))
        return np.hstack(windows)

    def scores(self, positions: Array) -> Array:
        scores: Array = self._inputs(positions) @ self._layer.weights
        return scores

    def __call__(self, positions: Array, rng: np.random.Generator) -> tuple[Array, Backward]:
        inputs = self._inputs(positions)
        inputs *= dropout_mask(inputs.shape, _DROPOUT, rng)

        def backward(gradient: Array, rate_scale: float, items: Array | None = None) -> None:
            self._layer.step((inputs if items is None else inputs[items]).T @ gradient, rate_scale)

        return inputs @ self._layer.weights, backward

    def additions(self) -> Iterator[Addition]:
        weights = self._layer.weights
        for table, number, template in self._parts:
            group, matrix = self._examples.features.word_groups[number], table.vectors.values[1:]
            values = np.zeros((len(matrix), 2 * group.reach + 1, weights.shape[1]), np.float32)
            for offset in range(-table.reach, table.reach + 1):
                own, weights = np.split(weights, [matrix.shape[1]])
                values[:, group.reach + offset] = matrix @ own
            yield Addition(number, mix(group.salts[template], table.vectors.table.keys), values)
