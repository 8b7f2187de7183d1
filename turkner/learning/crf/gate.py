"""The gate: one cheap score that rules out most tokens before any tag is scored."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from turkner.learning.crf.layers import EmbeddingBag, thinned
from turkner.learning.crf.targets import Targets
from turkner.learning.examples import Examples
from turkner.store import Array

_BATCH_TOKENS, _FEWEST_BATCHES = 2048, 200
_LEARNING_RATE, _DROPOUT = 0.1, 0.1
_FIRST_SAMPLE = 1_500_000
# Tokens that are plainly outside teach little, so a sample of them stands for the rest.
_PLAINLY_OUTSIDE, _PLAIN_SHARE = -5.5, 0.1

# From stream positions and their scores, the gradient of the scores.
Gradient = Callable[[Array, Array], Array]


def new_gate(examples: Examples, width: int = 1) -> EmbeddingBag:
    weights = np.zeros((examples.attribute_count, width), np.float32)
    return EmbeddingBag(weights, _LEARNING_RATE, _DROPOUT)


def gate_scores(gate: EmbeddingBag, examples: Examples) -> Array:
    """(stream positions, width). Each word type is summed once, however often it occurs."""
    types = examples.stream.types
    scores = np.zeros((len(types), gate.weights.shape[1]), np.float32)
    for offset, attributes in examples.attributes_by_offset.items():
        scores += gate.sums(attributes).take(np.roll(types, -offset), axis=0)
    return scores


def _odds(scores: Array) -> Array:
    """The log-odds of any entity, from those of each group of labels."""
    odds: Array = np.log(np.exp(scores.clip(-40, 40)) @ np.ones(scores.shape[1], np.float32))
    return odds


def sample(times: Array, rng: np.random.Generator) -> Array:
    """Each position about so many times, shuffled."""
    counts = (times + rng.random(len(times), np.float32)).astype(np.intp)
    return rng.permutation(np.arange(len(times)).repeat(counts))


def _read(
    gate: EmbeddingBag,
    examples: Examples,
    tokens: Array,
    gradient: Gradient,
    rate_scales: tuple[float, float],
    rng: np.random.Generator,
) -> None:
    count = min(len(tokens), max(_FEWEST_BATCHES, len(tokens) // _BATCH_TOKENS))
    batches = np.array_split(tokens, count) if count else []
    for positions, rate_scale in zip(batches, np.linspace(*rate_scales, count), strict=True):
        scores, backward = gate(examples.word_attributes(positions), rng)
        by_token, items = thinned(gradient(positions, scores), rng)
        backward(by_token, float(rate_scale), items)


def _read_hard_tokens(
    gate: EmbeddingBag,
    examples: Examples,
    times: Array,
    odds: Array,
    gradient: Gradient,
    rng: np.random.Generator,
) -> None:
    is_plain = (odds < _PLAINLY_OUTSIDE) & (examples.tags == 0)
    shares = np.where(is_plain, np.float32(_PLAIN_SHARE), np.float32(1))

    def weighted(positions: Array, scores: Array) -> Array:
        by_token: Array = gradient(positions, scores) / shares[positions, None]
        return by_token

    _read(gate, examples, sample(times * shares, rng), weighted, (1, 0.1), rng)


def _class_sets(targets: Targets) -> Array:
    """(sets, 1 + groups): the tag sets as sets of "outside" and of groups of labels.

    Labels form a group if they are unmarked in the same texts.
    """
    labels = targets.tag_sets[:, 1::2] | targets.tag_sets[:, 2::2]
    outside = targets.tag_sets[:, 0]
    _, groups = np.unique(labels[outside], axis=1, return_inverse=True)
    members = groups.reshape(-1, 1) == np.arange(groups.max() + 1)
    return np.column_stack([outside, labels @ members]).astype(np.float32)


def entity_odds(
    examples: Examples, targets: Targets, times: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The log-odds that each position is in an entity, and the salience of each attribute for it.

    It is a softmax over groups of labels, so that a token counts against only the labels that its
    text marks. `times` says how often to read each position.
    """
    class_sets = _class_sets(targets)
    gate = new_gate(examples, class_sets.shape[1] - 1)

    def gradient(positions: Array, scores: Array) -> Array:
        free = np.exp(np.column_stack([np.zeros(len(scores), np.float32), scores.clip(-40, 40)]))
        allowed = free * class_sets[targets.set_numbers[positions]]
        free /= free.sum(axis=1, keepdims=True)
        allowed /= allowed.sum(axis=1, keepdims=True)
        by_class: Array = free - allowed
        return by_class[:, 1:]

    # Texts that mark everything come first, as they alone say how rare the other labels are.
    certain = times * ~examples.stream.spread(
        np.logical_or.reduceat(targets.is_uncertain(), examples.stream.starts)
    )
    opening = np.maximum(certain, times * min(1, _FIRST_SAMPLE / times.sum()))
    _read(gate, examples, sample(opening, rng)[: 2 * _FIRST_SAMPLE], gradient, (1, 1), rng)
    _read_hard_tokens(gate, examples, times, _odds(gate_scores(gate, examples)), gradient, rng)
    odds = _odds(gate_scores(gate, examples))
    odds[examples.stream.types == 0] = -np.inf
    return odds, gate.optimizer.saliences()


def fit_gate(
    gate: EmbeddingBag,
    examples: Examples,
    chances: Array,
    times: Array,
    odds: Array,
    rng: np.random.Generator,
) -> None:
    """A logistic regression of each position's chance to be in an entity, on its window's words.

    `odds` are an earlier estimate, which says where most of the work is.
    """

    def gradient(positions: Array, scores: Array) -> Array:
        by_token: Array = expit(scores) - chances[positions, None]
        return by_token

    _read_hard_tokens(gate, examples, times, odds, gradient, rng)
