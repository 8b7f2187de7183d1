"""Training of the default classifier's two parts."""

from typing import NamedTuple

import numpy as np

from turkner.learning.crf.layers import EmbeddingBag, thinned
from turkner.learning.optimizers import Adam, dropout_mask
from turkner.lexicon.codes import KeyTable
from turkner.relations.classifier import Training, softmax
from turkner.relations.default.embeddings import Embeddings
from turkner.relations.default.features import ABSENT, Features
from turkner.relations.default.sequence import SEGMENTS, Lstm, snap
from turkner.store import Array

EPOCHS = 8
MIN_STEPS = 40  # in an epoch, so that a small corpus is learned too
MIN_COUNT = 6
MAX_FEATURES = 120_000

PAIR_BATCH = 256
PAIR_DROPOUT = 0.4
PAIR_RATE = 0.05

WORD_WIDTH = 48
STATE = 48
WORD_BATCH = 64
WORD_DROPOUT = 0.15
STATE_DROPOUT = 0.2
WORD_RATE = 0.2
LSTM_RATE = 0.007
EASY_SHARE = 0.1  # of the pairs that the linear model is sure to be unrelated, in an LSTM's epoch
EASY_CHANCE = 0.97


class PairExamples(NamedTuple):
    features: Features
    allowed: Array  # (pairs, classes): what the entity types allow
    possible: Array  # (pairs, classes): what the labels allow; one class, unless they are partial

    def gradient(self, logits: Array, pairs: Array) -> Array:
        """Of the negative log of the possible classes' total probability."""
        allowed = self.allowed[pairs]
        gradient: Array = softmax(logits, allowed) - softmax(logits, allowed & self.possible[pairs])
        return gradient


def _numbered(hashes: Array) -> tuple[Array, Array]:
    """The common features of (features, items), and (items, features) as their rows, or 0."""
    keys, counts = np.unique(hashes, return_counts=True)
    counts[keys == ABSENT] = 0
    commonest = np.argsort(-counts, kind="stable")[:MAX_FEATURES]
    least = min(MIN_COUNT, 1 + hashes.shape[1] // 2000)
    table = KeyTable(keys[np.sort(commonest[counts[commonest] >= least])])
    return table.keys, np.stack([table.rows(row).astype(np.int32) for row in hashes], axis=1)


def _batches(pairs: Array, size: int) -> list[Array]:
    return np.array_split(pairs, min(len(pairs), max(len(pairs) // size, MIN_STEPS)))


def _rate_scale(progress: float) -> float:
    """Constant for the first half of training, then falling to zero."""
    return min(1.0, 2 * (1 - progress))


def fit_pairs(examples: PairExamples, membership: Array, training: Training) -> Embeddings:
    """Logistic regression. A feature has a weight for each relation, and a class scores the sum of
    its relations, so `joined` beside `leads` learns from `joined` beside `works_for`."""
    rng = np.random.default_rng(training.seed)
    keys, numbers = _numbered(examples.features.of_pairs)
    weights = np.zeros((1 + len(keys), len(membership)), np.float32)
    bag = EmbeddingBag(weights, PAIR_RATE, PAIR_DROPOUT)
    epochs = training.epochs or EPOCHS
    for epoch in range(epochs):
        for pairs in _batches(rng.permutation(len(numbers)), PAIR_BATCH):
            sums, backward = bag(numbers[pairs], rng)
            gradient, items = thinned(examples.gradient(sums @ membership, pairs), rng)
            backward(gradient @ membership.T, _rate_scale(epoch / epochs), items)
    return Embeddings.of(keys, weights[1:])


def fit_sequences(
    examples: PairExamples, is_easy: Array, training: Training
) -> tuple[Embeddings, Lstm]:
    """Most pairs are plainly unrelated (`is_easy`) and never reach an LSTM, so it sees few."""
    rng = np.random.default_rng(training.seed)

    def drawn(*shape: int, scale: float | None = None) -> Array:
        return rng.standard_normal(shape, np.float32) * (scale or shape[-2] ** -0.5)

    keys, numbers = _numbered(examples.features.of_words)
    bag = EmbeddingBag(drawn(1 + len(keys), WORD_WIDTH, scale=0.05), WORD_RATE, WORD_DROPOUT)
    windows, classes = examples.features.windows, examples.allowed.shape[1]
    lstm = Lstm(
        drawn(SEGMENTS, WORD_WIDTH, scale=0.4),
        drawn(4, 2, WORD_WIDTH, STATE),
        drawn(4, 2, STATE, STATE) * 0.7,
        np.zeros((4, 2, 1, STATE), np.float32),
        drawn(6 * STATE, classes),
        np.zeros(classes, np.float32),
    )
    lstm.bias[1] = 0.7  # forget little at first
    optimizers = [Adam(weights, LSTM_RATE) for weights in lstm]
    easy_share = EASY_SHARE if len(is_easy) > 5000 else 1.0
    lengths = windows.lengths()
    epochs = training.epochs or EPOCHS
    for epoch in range(epochs):
        chosen = np.flatnonzero(~is_easy | (rng.random(len(is_easy)) < easy_share))
        chosen = chosen[np.argsort(lengths[chosen] + 3 * rng.random(len(chosen)))]
        batches = _batches(chosen, WORD_BATCH)
        for turn, number in enumerate(rng.permutation(len(batches))):
            pairs = batches[number]
            steps = windows.batch(pairs)
            sums, backward = bag(numbers[steps.places.ravel()], rng)
            word_mask = dropout_mask((len(pairs), WORD_WIDTH), STATE_DROPOUT, rng)
            trace = lstm.forward(sums.reshape(*steps.places.shape, -1) * word_mask, steps)
            mask = dropout_mask(trace.summary.shape, STATE_DROPOUT, rng)
            summary = trace.summary * mask
            gradient = examples.gradient(lstm.logits(summary), pairs)
            to_words, gradients = lstm.backward(steps, trace, gradient @ lstm.output.T * mask)
            gradients += summary.T @ gradient, gradient.sum(axis=0)
            rate_scale = _rate_scale((epoch + turn / len(batches)) / epochs)
            for optimizer, own in zip(optimizers, gradients, strict=True):
                optimizer.step(own, rate_scale)
            backward((to_words * word_mask).reshape(-1, WORD_WIDTH), rate_scale)
    return Embeddings.of(keys, bag.weights[1:]), Lstm(*map(snap, lstm))
