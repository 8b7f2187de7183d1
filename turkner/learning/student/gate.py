"""The gate: one cheap score that rules out most tokens before any tag is scored."""

import numpy as np
from scipy.special import expit

from turkner.learning.examples import Examples
from turkner.learning.student.layers import Rows
from turkner.store import Array

LEAST_ODDS = -4.5  # a token with less than a chance in 90 is ruled out

_BATCH = 2048
_RATE, _DROPOUT = 0.1, 0.1


def fit_gate(examples: Examples, rng: np.random.Generator, removed: Array | None = None) -> Rows:
    """A logistic regression of whether a token is part of an entity, on its window's words."""
    gate = Rows(np.zeros((examples.attribute_count, 1), np.float32), _RATE, _DROPOUT)
    if removed is not None:
        gate.remove(removed)
    tokens = examples.stream.types.nonzero()[0]
    # Neighbours stay together in fours, since they read the same types.
    tokens = rng.permutation(tokens[: len(tokens) // 4 * 4].reshape(-1, 4)).ravel()
    for first in range(0, len(tokens), _BATCH):
        positions = tokens[first : first + _BATCH]
        scores, learn = gate(examples.word_attributes(positions), rng)
        errors = expit(scores) - (examples.tags[positions, None] > 0)
        learn(errors, min(1, 2 - 2 * first / len(tokens)))
    return gate


def entity_odds(gate: Rows, examples: Examples) -> Array:
    """By stream position, as logarithms."""
    odds = np.full(len(examples.tags), -np.inf, np.float32)
    tokens = examples.stream.types.nonzero()[0]
    for positions in np.array_split(tokens, len(tokens) // _BATCH + 1):
        odds[positions] = gate.sums(examples.word_attributes(positions))[:, 0]
    return odds
