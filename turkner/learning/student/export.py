"""Turns a trained student into weights of one byte each, which keeps the model small and quick."""

import numpy as np

from turkner.learning.student.gate import LEAST_ODDS
from turkner.learning.student.layers import Rows
from turkner.learning.student.student import Student
from turkner.ner.decoding.network import Network, to_bytes
from turkner.ner.decoding.weights import Weights, WeightTable

_NETWORK_SHARE = 0.45  # of a tag's score; the features give the rest
_UNIT, _GATE_UNIT, _VECTOR_UNIT = 0.012, 0.025, 0.014


def export(student: Student, gate: Rows) -> Weights:
    examples = student.examples
    scores = student.weights.values * (1 - _NETWORK_SHARE)
    # Only differences between tags matter, and zeros take no room in the file.
    scores -= np.median(scores, axis=1, keepdims=True)
    values = np.hstack([to_bytes(scores, _UNIT), to_bytes(gate.values, _GATE_UNIT)])
    tables = map(
        WeightTable.of_used,
        [table.keys for table in examples.tables],
        examples.by_group(values),
        examples.keys_by_group(to_bytes(student.vectors.values, _VECTOR_UNIT)),
    )
    *hidden, output = (layer.values for layer in student.network.layers)
    return Weights(
        list(tables),
        np.rint(student.transitions.values / _UNIT).astype(np.int32),
        _UNIT,
        Network.rounded([*hidden, output * _NETWORK_SHARE], _VECTOR_UNIT),
        round(LEAST_ODDS / _GATE_UNIT),
    )
