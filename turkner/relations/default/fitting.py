"""Training of the default classifier's two parts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from turkner.relations.classifier import Training, softmax
from turkner.relations.default.embeddings import Embeddings
from turkner.relations.default.features import ABSENT, Features
from turkner.relations.default.sequence import SEGMENTS, Lstm, snap
from turkner.relations.schema import NO_RELATION
from turkner.store import Array

EPOCHS = 9
MIN_STEPS = 40  # in an epoch, so that a small corpus is learned too
MIN_COUNT = 6
MAX_FEATURES = 62_000

PAIR_BATCH = 256
PAIR_DROPOUT = 0.4
PAIR_RATE = 0.012

WORD_WIDTH = 48
STATE = 48
WORD_BATCH = 64
WORD_DROPOUT = 0.15
STATE_DROPOUT = 0.2
WORD_RATE = 0.08
LSTM_RATE = 0.007
NEGATIVES_KEPT = 0.6


class Examples(NamedTuple):
    features: Features
    allowed: Array
    gold: Array


class _Learner:
    """A vector for each common feature, trained by Adagrad."""

    def __init__(self, hashes: Array, width: int, rate: float, seed: int) -> None:
        """`hashes` has a column of features for each item."""
        self.random = np.random.default_rng(seed)
        items = hashes.shape[1]
        keys, columns, counts = np.unique(hashes.T, return_inverse=True, return_counts=True)
        counts[keys == ABSENT] = 0
        commonest = np.argsort(-counts, kind="stable")[:MAX_FEATURES]
        kept = np.sort(commonest[counts[commonest] >= min(MIN_COUNT, 1 + items // 2000)])
        ones, bounds = np.ones(hashes.size, np.float32), np.arange(items + 1) * len(hashes)
        self.keys, self.matrix = keys[kept], csr_array((ones, columns.ravel(), bounds))[:, kept]
        self.vectors = np.zeros((len(kept), width), np.float32)
        self._squares = np.ones(len(kept), np.float32)
        self._rate = rate

    def drawn(self, *shape: int, scale: float | None = None) -> Array:
        return self.random.standard_normal(shape, np.float32) * (scale or shape[-2] ** -0.5)

    def mask(self, shape: Sequence[int], dropout: float) -> Array:
        return (self.random.random(shape, np.float32) > dropout) / np.float32(1 - dropout)

    def features(self, items: Array, dropout: float) -> csr_array:
        batch = self.matrix[items]
        batch.data *= self.mask([batch.nnz], dropout)
        batch.eliminate_zeros()
        return batch

    def learn(self, batch: csr_array, to_sums: Array, pace: float) -> None:
        is_used = np.bincount(batch.indices, minlength=len(self.keys)) > 0
        used, columns = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[batch.indices]
        gradient = (
            csr_array((batch.data, columns, batch.indptr), (len(to_sums), len(used))).T @ to_sums
        )
        self._squares[used] += (gradient**2).mean(axis=1)
        gradient *= (pace * self._rate / np.sqrt(self._squares[used]))[:, None]
        self.vectors[used] -= gradient

    def embeddings(self) -> Embeddings:
        return Embeddings.of(self.keys, self.vectors)


class _Adam:
    def __init__(self, layers: Sequence[Array]) -> None:
        self._layers = [(w, np.zeros_like(w), np.zeros_like(w)) for w in layers]
        self._steps = 0

    def learn(self, gradients: Sequence[Array], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5
        for (weights, mean, square), gradient in zip(self._layers, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)


def _errors(logits: Array, examples: Examples, pairs: Array) -> Array:
    """The gradient of the log loss."""
    errors = softmax(logits, examples.allowed[pairs])
    errors[np.arange(len(pairs)), examples.gold[pairs]] -= 1
    return errors


def _batches(pairs: Array, size: int) -> list[Array]:
    return np.array_split(pairs, min(len(pairs), max(len(pairs) // size, MIN_STEPS)))


def _pace(progress: float) -> float:
    return min(1.0, 2 * (1 - progress))


def fit_pairs(examples: Examples, training: Training) -> Embeddings:
    """Logistic regression: a feature's vector holds its weight for each class."""
    count, classes = examples.allowed.shape
    learner = _Learner(examples.features.of_pairs, classes, PAIR_RATE, training.seed)
    epochs = training.epochs or EPOCHS
    for epoch in range(epochs):
        for pairs in _batches(learner.random.permutation(count), PAIR_BATCH):
            batch = learner.features(pairs, PAIR_DROPOUT)
            errors = _errors(batch @ learner.vectors, examples, pairs)
            learner.learn(batch, errors, _pace(epoch / epochs))
    return learner.embeddings()


def fit_sequences(examples: Examples, training: Training) -> tuple[Embeddings, Lstm]:
    learner = _Learner(examples.features.of_words, WORD_WIDTH, WORD_RATE, training.seed)
    learner.vectors += learner.drawn(*learner.vectors.shape, scale=0.05)
    random, windows = learner.random, examples.features.windows
    classes = examples.allowed.shape[1]
    lstm = Lstm(
        learner.drawn(SEGMENTS, WORD_WIDTH, scale=0.4),
        learner.drawn(4, 2, WORD_WIDTH, STATE),
        learner.drawn(4, 2, STATE, STATE) * 0.7,
        np.zeros((4, 2, 1, STATE), np.float32),
        learner.drawn(6 * STATE, classes),
        np.zeros(classes, np.float32),
    )
    lstm.bias[1] = 0.7
    adam = _Adam(lstm)
    related = examples.gold != NO_RELATION
    kept = NEGATIVES_KEPT if 3 * related.sum() < len(related) > 5000 else 1.0
    epochs = training.epochs or EPOCHS
    for epoch in range(epochs):
        chosen = np.flatnonzero(related | (random.random(len(related)) < kept))
        chosen = chosen[np.argsort(windows.lengths()[chosen] + 3 * random.random(len(chosen)))]
        batches = _batches(chosen, WORD_BATCH)
        for turn, number in enumerate(random.permutation(len(batches))):
            pairs = batches[number]
            steps = windows.batch(pairs)
            batch = learner.features(steps.places.ravel(), WORD_DROPOUT)
            word_mask = learner.mask((len(pairs), WORD_WIDTH), STATE_DROPOUT)
            words = (batch @ learner.vectors).reshape(*steps.places.shape, -1) * word_mask
            trace = lstm.forward(words, steps)
            mask = learner.mask(trace.summary.shape, STATE_DROPOUT)
            summary = trace.summary * mask
            errors = _errors(lstm.logits(summary), examples, pairs)
            to_words, gradients = lstm.backward(steps, trace, errors @ lstm.output.T * mask)
            pace = _pace((epoch + turn / len(batches)) / epochs)
            adam.learn([*gradients, summary.T @ errors, errors.sum(axis=0)], pace * LSTM_RATE)
            learner.learn(batch, (to_words * word_mask).reshape(-1, WORD_WIDTH), pace)
    lstm.output_bias[NO_RELATION] -= np.log(kept)
    return learner.embeddings(), Lstm(*map(snap, lstm))
