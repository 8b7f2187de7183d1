"""The gate that adapting adds, for the tokens of entities that the base's gates would rule out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from turkner.learning.adapting.heads import Addition, VectorHead, additions
from turkner.learning.crf.gate import new_gate, sample
from turkner.learning.crf.layers import thinned
from turkner.learning.examples import Examples
from turkner.learning.similarity import ColumnVectors
from turkner.ner.model import Model
from turkner.store import Array

_BATCH_TOKENS = 512
_PRIOR_ODDS = -3.0
_OPENED_ELSEWHERE = 0.02  # of the tokens of other text, at most; this is what costs speed
_LEAST_ODDS = -6.5
_SLACK = 0.5  # for rounding


class AddedGate(NamedTuple):
    weights: list[Addition]
    threshold: float


def passes_gates(base: Model, examples: Examples) -> Array:
    """By stream position: whether one of the base's gates lets it through."""
    features, weights, types = base.features, base.weights, examples.stream.types
    sums = np.zeros((len(types), len(weights.thresholds)), np.int32)
    for group, table, keys in zip(
        features.word_groups, weights.tables, features.word_keys(examples.words), strict=False
    ):
        gates = table.values[:, :, len(weights.transitions) :][:, :, : sums.shape[1]]
        by_type = gates[table.keys.rows(keys)].sum(axis=0)  # (types, offsets, gates)
        for shift in range(2 * group.reach + 1):
            sums += by_type[np.roll(types, group.reach - shift), shift]
    return np.asarray((sums > weights.thresholds).any(axis=1))


def fit_added_gate(
    examples: Examples,
    wanted: Array,
    times: Array,
    elsewhere: Array,
    vectors: Sequence[ColumnVectors],
    rng: np.random.Generator,
) -> AddedGate:
    """A gate that the `wanted` stream positions pass, and others that are like them.

    `times` says how often to read each position, and `elsewhere` which are of other text.
    """
    features, similar = new_gate(examples), VectorHead(examples, vectors, 1)
    features.weights[examples.bias_attribute] = _PRIOR_ODDS
    tokens = sample(times, rng)
    batches = np.array_split(tokens, len(tokens) // _BATCH_TOKENS + 1)
    for number, positions in enumerate(batches):
        heads = features(examples.word_attributes(positions), rng), similar(positions, rng)
        chances = expit(heads[0][0] + heads[1][0])
        gradient, items = thinned(chances - wanted[positions, None], rng)
        for _, backward in heads:
            backward(gradient, 1 - number / len(batches), items)

    def odds(flags: Array) -> Array:
        (positions,) = flags.nonzero()
        parts = np.array_split(positions, len(positions) // 10_000 + 1)
        return np.vstack(
            [features.sums(examples.word_attributes(p)) + similar.scores(p) for p in parts]
        )

    generous = max(_LEAST_ODDS, np.quantile(odds(elsewhere), 1 - _OPENED_ELSEWHERE))
    # In a large corpus, a few mislabelled tokens must not open the gate to everything.
    needed = np.quantile(odds(wanted), 0.002, method="lower") - _SLACK
    weights = [*additions(examples, features.weights), *similar.additions()]
    return AddedGate(weights, float(min(generous, needed)))
