"""The CRF's feature weights and its network, learning from batches of runs.

Each learns to tag alone, and they share the transitions. Their mistakes then differ, so that their
mean is better than either, and than the two trained as one.
"""

import numpy as np

from turkner.learning.crf.hyperparameters import Hyperparameters
from turkner.learning.crf.layers import Backward, Distinct, EmbeddingBag, Perceptron, bags, thinned
from turkner.learning.crf.loss import Batch, expectations
from turkner.learning.crf.targets import Targets
from turkner.learning.examples import Examples
from turkner.learning.optimizers import Adam
from turkner.ner.decoding.tags import well_formed
from turkner.ner.features.stream import OFFSETS
from turkner.store import Array

ILL_FORMED = -10.0  # the score of a transition that BIO does not allow

_TRANSITION_LEARNING_RATE = 0.01
_MANY_TYPES = 1000


class NetworkHead:
    """Reads the summed feature vectors of each word in the window, and of the context."""

    def __init__(
        self, examples: Examples, tag_count: int, chosen: Hyperparameters, rng: np.random.Generator
    ) -> None:
        self._examples = examples
        self._width = width = chosen.vector_width
        # A rare feature starts at zero, so that it adds no noise where it has learned little.
        vectors = np.zeros((examples.key_count, width), np.float32)
        many = min(_MANY_TYPES, len(examples.type_keys) // 20)
        common = np.flatnonzero(np.bincount(examples.type_keys.ravel()) > many)
        vectors[common] = rng.normal(0, 0.05, (len(common), width))
        self.vectors = EmbeddingBag(
            vectors, chosen.vector_learning_rate, chosen.vector_dropout, chosen.stiffness
        )
        widths = [(len(OFFSETS) + 1) * width, chosen.hidden_width, tag_count]
        self.layers = Perceptron(widths, chosen.network_learning_rate, chosen.hidden_dropout, rng)
        self._distinct = Distinct(len(examples.type_keys))

    def __call__(self, positions: Array, rng: np.random.Generator) -> tuple[Array, Backward]:
        examples = self._examples
        windows = examples.stream.types.take(positions[:, None] + OFFSETS)  # (tokens, offsets)
        types, places = self._distinct(windows.ravel())
        words, words_backward = self.vectors(examples.type_keys.take(types, axis=0), rng)
        context, context_backward = self.vectors(examples.context_keys(positions), rng)
        # (tokens, offsets + 1): rows of the word vectors followed by the context vectors.
        own_rows = np.arange(len(types), len(types) + len(positions), dtype=np.int32)
        rows = np.column_stack([places.reshape(windows.shape), own_rows])
        summed = np.vstack([words, context])
        scores, layers_backward = self.layers(summed.take(rows, axis=0).reshape(len(rows), -1), rng)

        def backward(gradient: Array, rate_scale: float, items: Array | None = None) -> None:
            items = np.arange(len(positions)) if items is None else items
            by_input = layers_backward(gradient, rate_scale, items).reshape(-1, self._width)
            by_row = bags(rows[items].reshape(-1, 1), len(summed)).T @ by_input
            read = np.unique(rows[items, :-1])
            words_backward(by_row[read], rate_scale, read)
            context_backward(by_row[own_rows[items]], rate_scale, items)

        return scores, backward


class Learner:
    def __init__(
        self,
        examples: Examples,
        targets: Targets,
        chosen: Hyperparameters,
        rng: np.random.Generator,
    ) -> None:
        self.examples = examples
        self._targets = targets
        self._rng = rng
        tag_count = targets.tag_sets.shape[1]
        weights = np.zeros((examples.attribute_count, tag_count), np.float32)
        self.linear = EmbeddingBag(
            weights, chosen.weight_learning_rate, chosen.weight_dropout, chosen.stiffness
        )
        self.network = NetworkHead(examples, tag_count, chosen, rng) if chosen.network else None
        self._well_formed = well_formed(tag_count)
        transitions = np.where(self._well_formed, 0, ILL_FORMED).astype(np.float32)
        self.transitions = Adam(transitions, _TRANSITION_LEARNING_RATE)
        # By stream position: the chance of an entity, given the labels, when it was last read.
        self.entity_chances = (examples.tags > 0).astype(np.float32)

    def step(self, batch: Batch, rate_scale: float) -> None:
        positions, transitions = batch.positions, self.transitions.weights
        heads = [self.linear(self.examples.attributes(positions), self._rng)]
        if self.network:
            heads.append(self.network(positions, self._rng))
        scores = np.stack([scores for scores, _ in heads], axis=1)  # (tokens, heads, tags)
        free = expectations(scores, transitions, batch)
        allowed = expectations(scores, transitions, batch, self._targets.allowed(positions))
        for head, (_, backward) in enumerate(heads):
            gradient, items = thinned(free.tags[:, head] - allowed.tags[:, head], self._rng)
            backward(gradient, rate_scale, items)
        gradient = (free.transitions - allowed.transitions) * self._well_formed
        self.transitions.step(gradient, rate_scale)
        self.entity_chances[positions] = 1 - allowed.tags[:, :, 0].mean(axis=1)
