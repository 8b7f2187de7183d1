"""The CRF's feature weights and its network, learning from batches of runs.

Each learns to tag alone, and they share the transitions. Their mistakes then differ, so that their
mean is better than either, and than the two trained as one.
"""

import numpy as np

from turkner.learning.examples import Examples
from turkner.learning.student.layers import Dense, Perceptron, Rows, bags
from turkner.ner.decoding.lattice import likelihood
from turkner.ner.decoding.runs import Runs
from turkner.ner.decoding.tags import well_formed
from turkner.ner.features.stream import OFFSETS
from turkner.store import Array

_VECTOR_WIDTH, _HIDDEN_WIDTH = 32, 128
_MANY_TYPES = 1000


class Student:
    def __init__(self, examples: Examples, tag_count: int, rng: np.random.Generator) -> None:
        self.examples = examples
        self._rng = rng
        weights = np.zeros((examples.attribute_count, tag_count), np.float32)
        self.weights = Rows(weights, rate=0.1, dropout=0.15)
        # A rare feature starts at zero, so that it adds no noise where it has learned little.
        vectors = np.zeros((examples.key_count, _VECTOR_WIDTH), np.float32)
        common = np.flatnonzero(np.bincount(examples.type_keys.ravel()) > _MANY_TYPES)
        vectors[common] = rng.normal(0, 0.05, (len(common), _VECTOR_WIDTH))
        self.vectors = Rows(vectors, rate=1.2, dropout=0.25)
        widths = [(len(OFFSETS) + 1) * _VECTOR_WIDTH, _HIDDEN_WIDTH, tag_count]
        self.network = Perceptron(widths, rate=0.003, dropout=0.1, rng=rng)
        self.transitions = Dense(np.where(well_formed(tag_count), 0.0, -10.0), rate=0.01)

    def _errors(self, scores: Array, runs: Runs, tags: Array) -> tuple[Array, Array]:
        """The gradient of the runs' loss by score and by transition."""
        transitions, packed = self.transitions.values, runs.packed()
        has_before, has_after = runs.neighbours(self.examples.stream)
        firsts, lasts = packed.starts[has_before], packed.lasts()[has_after]
        emissions = scores.astype(np.float64)
        emissions[firsts] += transitions[0]
        emissions[lasts] += transitions[:, 0]
        _, errors, moves = likelihood(emissions, transitions, *packed, tags)
        moves[0] += errors[firsts].sum(axis=0)
        moves[:, 0] += errors[lasts].sum(axis=0)
        return errors, moves

    def learn(self, runs: Runs, pace: float) -> None:
        examples, rng = self.examples, self._rng
        positions = runs.positions()
        tags = examples.tags[positions].astype(np.intp)

        scores, learn_weights = self.weights(examples.attributes(positions), rng)
        errors, moves = self._errors(scores, runs, tags)
        learn_weights(errors, pace)

        seen, places = np.unique(positions[:, None] + OFFSETS, return_inverse=True)
        keys = examples.type_keys.take(examples.stream.types[seen], axis=0)
        words, learn_words = self.vectors(keys, rng)
        context, learn_context = self.vectors(examples.context_keys(positions), rng)
        inputs = np.hstack([words.take(places, axis=0).reshape(len(positions), -1), context])
        scores, learn_network = self.network(inputs, rng)
        errors, more_moves = self._errors(scores, runs, tags)
        to_words, to_context = np.hsplit(learn_network(errors, pace), [-_VECTOR_WIDTH])
        spread = bags(places.reshape(-1, 1).astype(np.int32), len(seen))
        learn_words(spread.T @ to_words.reshape(-1, _VECTOR_WIDTH), pace)
        learn_context(to_context, pace)

        self.transitions.learn(moves + more_moves, pace)
