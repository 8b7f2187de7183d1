"""The trainable parts. Each call returns its output, and a function that learns from the errors."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from turkner.store import Array

_WARM_UP_STEPS = 50


def bags(numbers: Array, count: int, weights: Array | None = None) -> csr_array:
    """A matrix with a row for each row of `numbers`, which are its columns."""
    values = np.ones(numbers.size, np.float32) if weights is None else weights.ravel()
    bounds = np.arange(0, numbers.size + 1, numbers.shape[1], dtype=np.int32)
    return csr_array((values, numbers.ravel(), bounds), (len(numbers), count))


def _kept(shape: tuple[int, ...], dropout: float, rng: np.random.Generator) -> Array:
    kept: Array = rng.integers(0, 256, shape, np.uint8) >= int(256 * dropout)
    return kept


class Rows:
    """A table of which each token sums a few rows, trained by Adagrad. Row 0 stays zero."""

    def __init__(self, values: Array, rate: float, dropout: float) -> None:
        self.values = values
        self._rate = rate
        self._dropout = dropout
        self._squares = np.ones(len(values), np.float32)
        self._slots = np.zeros(len(values), np.int32)
        self.remove(np.array([0]))

    def remove(self, rows: Array) -> None:
        self.values[rows] = 0
        self._squares[rows] = np.inf

    def loosen(self, share: float) -> None:
        """Keep this share of the past gradients, so that steps grow again."""
        self._squares[:] = 1 + (self._squares - 1) * share

    def saliences(self) -> Array:
        """Roughly, what the loss would rise by without each row."""
        squares = np.where(np.isfinite(self._squares), self._squares - 1, 0)
        saliences: Array = squares * np.einsum("ij,ij->i", self.values, self.values)
        return saliences

    def sums(self, numbers: Array) -> Array:
        sums: Array = bags(numbers, len(self.values)) @ self.values
        return sums

    def __call__(
        self, numbers: Array, rng: np.random.Generator
    ) -> tuple[Array, Callable[[Array, float], None]]:
        # Number the distinct rows without sorting: of equal ones, the last keeps its slot.
        flat, order = numbers.ravel().astype(np.intp), np.arange(numbers.size, dtype=np.int32)
        self._slots[flat] = order
        distinct = flat[self._slots.take(flat) == order]
        self._slots[distinct] = order[: len(distinct)]
        weights = _kept(numbers.shape, self._dropout, rng) * np.float32(1 / (1 - self._dropout))
        matrix = bags(self._slots.take(flat).reshape(numbers.shape), len(distinct), weights)
        values = self.values.take(distinct, axis=0)

        def learn(errors: Array, pace: float) -> None:
            gradient = matrix.T @ errors
            squares = self._squares.take(distinct) + np.einsum("ij,ij->i", gradient, gradient)
            self._squares[distinct] = squares
            gradient *= (np.float32(pace * self._rate) / np.sqrt(squares))[:, None]
            self.values[distinct] = values - gradient

        return matrix @ values, learn


class Dense:
    """A matrix trained by Adam."""

    def __init__(self, values: Array, rate: float) -> None:
        self.values = values
        self._rate = rate
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)
        self._steps = 0

    def learn(self, gradient: Array, pace: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient * gradient - self._square)
        rate = pace * self._rate * min(1, self._steps / _WARM_UP_STEPS)
        self.values -= rate * self._mean / (np.sqrt(self._square) + 1e-6)


class Perceptron:
    """Layers with rectifiers between them. The `bias` feature stands in for biases."""

    def __init__(
        self, widths: Sequence[int], rate: float, dropout: float, rng: np.random.Generator
    ) -> None:
        self.layers = [
            Dense(rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32), rate)
            for inputs, outputs in zip(widths, widths[1:], strict=False)
        ]
        self._dropout = dropout

    def __call__(
        self, inputs: Array, rng: np.random.Generator
    ) -> tuple[Array, Callable[[Array, float], Array]]:
        levels, slopes = [inputs], []
        for layer in self.layers[:-1]:
            sums = levels[-1] @ layer.values
            active = (sums > 0) & _kept(sums.shape, self._dropout, rng)
            slopes.append(active * np.float32(1 / (1 - self._dropout)))
            levels.append(sums * slopes[-1])

        def learn(errors: Array, pace: float) -> Array:
            """Returns the errors of the inputs."""
            for layer, level in zip(self.layers[::-1], levels[::-1], strict=True):
                gradient, errors = level.T @ errors, errors @ layer.values.T
                layer.learn(gradient, pace)
                if slopes:
                    errors *= slopes.pop()
            return errors

        return levels[-1] @ self.layers[-1].values, learn
