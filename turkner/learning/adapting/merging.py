"""Adds what adapting learned to the base's weights, so that tagging stays one sum."""

import numpy as np

from turkner.learning.adapting.adapter import Adapter
from turkner.learning.adapting.opening import AddedGate
from turkner.learning.crf.export import GATE_UNIT
from turkner.ner.decoding.stacking import STACK_UNIT
from turkner.ner.decoding.weights import Weights, WeightTable, finest_unit
from turkner.ner.model import Model
from turkner.store import Array


def _narrowest(values: Array) -> Array:
    return values.astype(np.int8) if max(values.max(), -values.min()) < 2**7 else values


def merge(base: Model, adapter: Adapter, gate: AddedGate | None) -> Weights:
    old, transitions = base.weights, adapter.transitions.weights
    known, tag_count = len(old.transitions), len(transitions)
    gates_end = tag_count + old.tables[0].values.shape[2] - known
    learned = [(addition, tags, old.unit) for addition, tags in adapter.additions()]
    if gate:
        learned += [(addition, np.array([gates_end]), GATE_UNIT) for addition in gate.weights]
    all_keys, all_values = [], []
    for group, table in enumerate(old.tables):
        here = [part for part in learned if part[0].group == group]
        keys = np.unique(np.concatenate([table.keys.keys, *(part[0].keys for part in here)]))
        before = table.values[table.keys.rows(keys)]
        values = np.zeros((*before.shape[:2], gates_end + bool(gate)), np.int32)
        values[:, :, :known], values[:, :, tag_count:gates_end] = np.split(before, [known], axis=2)
        for addition, columns, unit in here:
            places = np.ix_(keys.searchsorted(addition.keys), np.arange(values.shape[1]), columns)
            values[places] += np.rint(addition.values / unit).astype(np.int32)
        all_keys.append(keys)
        all_values.append(values)
    by_tag = [values[:, :, :tag_count] for values in all_values]
    sizes = [len(group.templates) for group in base.features.groups]
    # The base's unit keeps its weights exactly as they are, unless sums could overflow with it.
    coarser = max(1, finest_unit(by_tag, transitions / old.unit, sizes))
    for values in by_tag if coarser > 1 else ():
        values[:] = np.rint(values / coarser)
    tables = [
        WeightTable.of_used(
            keys, _narrowest(values.astype(np.int16)), table.vectors[table.keys.rows(keys)]
        )
        for keys, values, table in zip(all_keys, all_values, old.tables, strict=True)
    ]
    stack = np.rint(adapter.stack.weights / STACK_UNIT).astype(np.int16)
    return Weights(
        tables,
        np.rint(transitions / (old.unit * coarser)).astype(np.int32),
        old.unit * coarser,
        old.network.widened(tag_count) if old.network else None,
        old.gate,
        (*old.added_gates, round(gate.threshold / GATE_UNIT)) if gate else old.added_gates,
        (*old.stacks, stack) if stack.size else old.stacks,
    )
