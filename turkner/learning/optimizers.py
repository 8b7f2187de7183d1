"""The optimizers and the dropout that every trained part shares. They change weights in place."""

import numpy as np

from turkner.store import Array

_WARM_UP_STEPS = 50


def dropout_flags(shape: tuple[int, ...], dropout: float, rng: np.random.Generator) -> Array:
    """True for the values that stay."""
    count = int(np.prod(shape))
    # Raw bytes are several times cheaper than floats, and a rate needs no finer steps.
    draws = rng.bit_generator.random_raw(count // 8 + 1).view(np.uint8)[:count]
    flags: Array = draws.reshape(shape) >= round(256 * dropout)
    return flags


def dropout_mask(shape: tuple[int, ...], dropout: float, rng: np.random.Generator) -> Array:
    """Factors that zero a share of the values and leave their expected sum unchanged."""
    return dropout_flags(shape, dropout, rng) * np.float32(1 / (1 - dropout))


class Adagrad:
    """For a table of which a batch uses few rows. Each row has one sum of squared gradients."""

    def __init__(
        self, weights: Array, learning_rate: float, initial_squares: float | Array = 1.0
    ) -> None:
        self.weights = weights  # (rows, width), contiguous
        self.learning_rate = learning_rate
        self._initial_squares = np.clip(initial_squares, 1e-6, 1e30)
        self._squares = np.full(len(weights), self._initial_squares, np.float32)
        # Writing a row as one opaque item is much quicker than writing it by a fancy index.
        self._row_type = np.dtype((np.void, weights.shape[1] * weights.itemsize))

    def step(self, rows: Array, gradient: Array, rate_scale: float = 1.0) -> None:
        """`rows` are distinct. `gradient` has a row for each, and is overwritten."""
        gradient = np.ascontiguousarray(gradient, self.weights.dtype)
        squares = self._squares.take(rows) + np.einsum("ij,ij->i", gradient, gradient)
        self._squares[rows] = squares
        gradient *= (np.float32(-rate_scale * self.learning_rate) / np.sqrt(squares))[:, None]
        gradient += self.weights.take(rows, axis=0)
        self.weights.view(self._row_type).put(rows, gradient.view(self._row_type))

    def prune(self, rows: Array) -> None:
        """Set rows to zero for good."""
        self.weights[rows] = 0
        self._squares[rows] = np.inf

    def shrink(self, l1: float) -> None:
        """The proximal step of an L1 penalty: weights move towards zero, or reach it."""
        steps = (l1 * self.learning_rate / np.sqrt(self._squares))[:, None]
        self.weights -= self.weights.clip(-steps, steps)

    def decay_history(self, share: float) -> None:
        """Keep this share of the past squared gradients, so that steps grow again."""
        self._squares[:] = self._initial_squares + (self._squares - self._initial_squares) * share

    def saliences(self) -> Array:
        """Roughly, what the loss would rise by without each row."""
        squares = np.where(np.isfinite(self._squares), self._squares - self._initial_squares, 0)
        saliences: Array = squares * np.einsum("ij,ij->i", self.weights, self.weights)
        return saliences


class Adam:
    """For a dense array. A linear warm-up stands in for the bias correction."""

    def __init__(self, weights: Array, learning_rate: float) -> None:
        self.weights = weights
        self.learning_rate = learning_rate
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, gradient: Array, rate_scale: float = 1.0) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient * gradient - self._square)
        rate = rate_scale * self.learning_rate * min(1, self._steps / _WARM_UP_STEPS)
        self.weights -= rate * self._mean / (np.sqrt(self._square) + 1e-6)
