"""The trainable parts. Each call returns its output, and a function that takes its gradient."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np
from scipy.sparse import csc_array, csr_array

from turkner.learning.optimizers import Adagrad, Adam, dropout_flags, dropout_mask
from turkner.store import Array

_SMALL_GRADIENT = 0.2


class Backward(Protocol):
    def __call__(self, gradient: Array, rate_scale: float, items: Array | None = None) -> None:
        """Learn from the gradient of the output, or of only those `items` of it."""


def thinned(gradient: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """A sample of the rows of a gradient, scaled so that it is unbiased, and which rows they are.

    Most tokens are soon tagged right and teach next to nothing, but cost as much as the others.
    """
    sizes = np.abs(gradient) @ np.ones(gradient.shape[1], np.float32)
    chances = np.minimum(sizes / _SMALL_GRADIENT, 1)
    (items,) = (rng.random(len(chances), np.float32) < chances).nonzero()
    return gradient[items] / chances[items, None], items


def _sparse(numbers: Array) -> tuple[Array, Array]:
    """The numbers other than 0, and where each row begins among them."""
    (places,) = (numbers.ravel() != 0).nonzero()
    bounds = places.searchsorted(np.arange(0, numbers.size + 1, numbers.shape[1]))
    return numbers.take(places), bounds.astype(np.int32)


def bags(numbers: Array, count: int) -> csr_array:
    """A matrix of `count` columns, with a row of ones for each row of `numbers`."""
    bounds = np.arange(0, numbers.size + 1, numbers.shape[1], dtype=np.int32)
    ones = np.ones(numbers.size, np.float32)
    return csr_array((ones, numbers.ravel(), bounds), (len(numbers), count))


class Distinct:
    """Finds the distinct ones among numbers below a limit, without sorting."""

    def __init__(self, limit: int) -> None:
        self._slots = np.zeros(limit, np.int32)

    def __call__(self, numbers: Array) -> tuple[Array, Array]:
        """The distinct numbers, and the place of each of `numbers` among them."""
        numbers = numbers.astype(np.intp, copy=False)
        order = np.arange(len(numbers), dtype=np.int32)
        self._slots[numbers] = order  # of equal numbers, the last keeps the slot
        distinct = numbers.compress(self._slots.take(numbers) == order)
        self._slots[distinct] = order[: len(distinct)]
        return distinct, self._slots.take(numbers)


class EmbeddingBag:
    """A table of which each item sums a few rows. Row 0 stands for no feature, and stays zero."""

    def __init__(
        self, weights: Array, learning_rate: float, dropout: float, stiffness: float | Array = 1.0
    ) -> None:
        """`stiffness` holds rows near where they start: it is Adagrad's first sum of squares."""
        self.weights = weights  # (rows, width)
        self.optimizer = Adagrad(weights, learning_rate, stiffness)
        self._dropout = dropout
        self._distinct = Distinct(len(weights))
        self.weights[0] = 0

    def sums(self, numbers: Array) -> Array:
        """(items, features) -> (items, width), without dropout."""
        sums: Array = bags(numbers, len(self.weights)) @ self.weights
        return sums

    def __call__(self, numbers: Array, rng: np.random.Generator) -> tuple[Array, Backward]:
        numbers = numbers * dropout_flags(numbers.shape, self._dropout, rng)
        factor = np.float32(1 / (1 - self._dropout))

        def backward(gradient: Array, rate_scale: float, items: Array | None = None) -> None:
            rows, bounds = _sparse(numbers if items is None else numbers.take(items, axis=0))
            distinct, columns = self._distinct(rows)
            by_row = csc_array(
                (np.full(len(rows), factor), columns, bounds), (len(distinct), len(gradient))
            )
            self.optimizer.step(distinct, by_row @ gradient, rate_scale)

        rows, bounds = _sparse(numbers)
        shape = len(numbers), len(self.weights)
        return csr_array((np.full(len(rows), factor), rows, bounds), shape) @ self.weights, backward


class Perceptron:
    """Layers with rectifiers between them. The `bias` feature stands in for biases."""

    def __init__(
        self, widths: Sequence[int], learning_rate: float, dropout: float, rng: np.random.Generator
    ) -> None:
        drawn = (rng.normal(0, shape[0] ** -0.5, shape) for shape in pairwise(widths))
        self.layers = [Adam(weights.astype(np.float32), learning_rate) for weights in drawn]
        self._dropout = dropout

    def __call__(
        self, inputs: Array, rng: np.random.Generator
    ) -> tuple[Array, Callable[[Array, float, Array], Array]]:
        activations, slopes = [inputs], []
        for layer in self.layers[:-1]:
            sums = activations[-1] @ layer.weights
            slopes.append((sums > 0) * dropout_mask(sums.shape, self._dropout, rng))
            activations.append(sums * slopes[-1])

        def backward(gradient: Array, rate_scale: float, items: Array) -> Array:
            """From the gradient of those `items` of the output, that of their inputs."""
            for layer, activation in zip(self.layers[::-1], activations[::-1], strict=True):
                by_weight = activation.take(items, axis=0).T @ gradient
                gradient = gradient @ layer.weights.T
                layer.step(by_weight, rate_scale)
                if slopes:
                    gradient *= slopes.pop().take(items, axis=0)
            return gradient

        return activations[-1] @ self.layers[-1].weights, backward
