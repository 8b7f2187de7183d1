"""Turns trained weights into one byte each, which keeps a model small and quick."""

import numpy as np

from turkner.learning.crf.hyperparameters import Hyperparameters
from turkner.learning.crf.learner import Learner
from turkner.ner.decoding.network import Network, to_bytes
from turkner.ner.decoding.weights import Weights, WeightTable
from turkner.store import Array

GATE_UNIT = 0.025
_UNIT, _VECTOR_UNIT = 0.012, 0.014


def export(learner: Learner, gate: Array | None, chosen: Hyperparameters) -> Weights:
    """`gate` is (attributes, 1)."""
    examples, head = learner.examples, learner.network
    linear_share = 1 - chosen.network_share if head else 1
    unit = _UNIT if head else 2 * _UNIT
    scores = learner.linear.weights * linear_share
    # Only differences between tags matter, and zeros take no room in the file.
    used = np.flatnonzero(scores.any(axis=1))
    scores[used] -= np.median(scores[used], axis=1, keepdims=True)
    gate_bytes = np.zeros((len(scores), 1), np.int8) if gate is None else to_bytes(gate, GATE_UNIT)
    vectors, network = np.zeros((examples.key_count, 0), np.int8), None
    if head:
        vectors = to_bytes(head.vectors.weights, _VECTOR_UNIT)
        *hidden, output = (layer.weights for layer in head.layers.layers)
        network = Network.rounded([*hidden, output * chosen.network_share], _VECTOR_UNIT)
    tables = map(
        WeightTable.of_used,
        [table.keys for table in examples.tables],
        examples.by_group(np.hstack([to_bytes(scores, unit), gate_bytes])),
        examples.keys_by_group(vectors),
    )
    transitions = np.rint(learner.transitions.weights / unit).astype(np.int32)
    threshold = None if gate is None else round(chosen.least_odds / GATE_UNIT)
    return Weights(list(tables), transitions, unit, network, threshold)
