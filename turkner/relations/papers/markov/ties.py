"""Formulas that tie together two decisions about one entity, such as "one birthplace".

An entity's role is being the head, or the tail, of a relation. There is a formula for every two
roles; a negative weight says that they exclude each other.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from turkner.relations.candidates import Sentence, pair_places
from turkner.relations.schema import Schema
from turkner.store import Array


def role_table(schema: Schema) -> Array:
    """By side (left, right) and class, the roles that the class gives to that entity."""
    table = np.zeros((2, len(schema.classes), 2 * len(schema.labels)))
    for number, arcs in enumerate(schema.classes):
        for label, forward in arcs:
            head = 2 * schema.labels.index(label)
            table[0, number, head + (not forward)] = table[1, number, head + forward] = 1
    return table


def tie_formula(schema: Schema, role: int, other: int, weight: float) -> str:
    """The formula, turned so that its weight is positive."""
    first, second = (
        f"{schema.labels[number // 2]}({', '.join(('x', partner)[:: -1 if number % 2 else 1])})"
        for number, partner in ((other, "y"), (role, "z"))
    )
    if weight > 0:
        return f"{first} ∧ {second}"
    return f"{first} ∧ {second} ⇒ y = z" if role == other else f"{first} ⇒ ¬{second}"


class Ties:
    def __init__(self, sentences: Sequence[Sentence], schema: Schema) -> None:
        self.table = role_table(schema)
        self.ends = pair_places(sentences)
        count, shape = self.ends.shape[1], (int(self.ends.max()) + 1, self.ends.shape[1])
        self._members = [
            csr_array((np.ones(count), (end, np.arange(count))), shape) for end in self.ends
        ]

    def others(self, chances: Array) -> Array:
        """By side and pair, the roles that the entity is expected to have in its other pairs."""
        own = chances @ self.table
        totals = self._members[0] @ own[0] + self._members[1] @ own[1]
        others: Array = totals[self.ends] - own
        return others

    def logits(self, others: Array, weights: Array) -> Array:
        logits: Array = (others @ (weights @ self.table.mT)).sum(axis=0)
        return logits
