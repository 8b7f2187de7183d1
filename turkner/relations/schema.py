"""What a relation model can say: its classes, and the entity types that each one joins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from turkner.doc import FURTHER_LABELS, FURTHER_VALUE_LABELS, Doc
from turkner.errors import InputError
from turkner.store import Array, Tables, pack_json, unpack_json

NO_RELATION = 0
MAX_CLASSES = 500
FURTHER_RELATIONS = frozenset(
    {"joined", "left", "met_with", "acquired", "partner_of", "created", "alias_of"}
)
OFFICES = frozenset({"works_for", "leads"})  # the relations that have a role

TypePair = tuple[str, str]


class Arc(NamedTuple):
    label: str
    forward: bool  # the head stands before the tail

    def __str__(self) -> str:
        """As in a formula, where `a` is the left entity."""
        return f"{self.label}({'a, b' if self.forward else 'b, a'})"


Arcs = tuple[Arc, ...]


def text_order(doc: Doc) -> list[int]:
    """The indexes of a document's entities, from left to right."""
    spans = [(entity.start, entity.end, entity.label) for entity in doc.entities]
    return sorted(range(len(spans)), key=spans.__getitem__)


def arcs_by_pair(doc: Doc) -> dict[tuple[int, int], Arcs]:
    """The relations of each related pair, which is named by its left and its right entity."""
    rank = {index: place for place, index in enumerate(text_order(doc))}
    found = defaultdict(set)
    for relation in doc.relations or ():
        head, tail = relation.head, relation.tail
        forward = rank[head] < rank[tail]
        found[(head, tail) if forward else (tail, head)].add(Arc(relation.label, forward))
    return {pair: tuple(sorted(arcs)) for pair, arcs in found.items()}


@dataclass(frozen=True)
class Schema:
    """A class is all that holds for one pair: nothing (class 0), one relation, or several."""

    classes: list[Arcs]
    joins: dict[TypePair, list[int]]  # the classes seen between a left and a right entity type
    # Labels that a tagger reports only on request, and that the corpus never had. Their words are
    # read as plain words, as in training, so that asking for them changes no relation.
    ignored: tuple[str, ...] = ()

    @classmethod
    def of(cls, docs: Iterable[Doc]) -> "Schema":
        seen = defaultdict(set)
        entity_labels: set[str] = set()
        for doc in docs:
            entity_labels.update(entity.label for entity in doc.entities)
            for (left, right), arcs in arcs_by_pair(doc).items():
                seen[doc.entities[left].label, doc.entities[right].label].add(arcs)
        classes: list[Arcs] = [(), *sorted(set().union(*seen.values()))]
        if len(classes) == 1:
            raise InputError('the corpus has no relations; give records with a "relations" list')
        if len(classes) > MAX_CLASSES:
            raise InputError(
                f"the corpus has {len(classes) - 1} relations, counting each direction and "
                f"combination; merge labels to stay under {MAX_CLASSES}"
            )
        joins = {pair: sorted(map(classes.index, seen[pair])) for pair in sorted(seen)}
        optional = {*FURTHER_LABELS, *FURTHER_VALUE_LABELS} - {"PRODUCT"}  # else an ORGANIZATION
        return cls(classes, joins, tuple(sorted(optional - entity_labels)))

    @cached_property
    def entity_labels(self) -> frozenset[str]:
        return frozenset(label for pair in self.joins for label in pair)

    @cached_property
    def arcs(self) -> list[Arc]:
        return sorted({arc for arcs in self.classes for arc in arcs})

    @cached_property
    def membership(self) -> Array:
        """(1 + arcs, classes): whether each class holds each arc. Row 0 is "no relation"."""
        rows = [[arc in arcs for arcs in self.classes] for arc in self.arcs]
        return np.array([[not arcs for arcs in self.classes], *rows], np.float32)

    @cached_property
    def labels(self) -> list[str]:
        return sorted({arc.label for arcs in self.classes for arc in arcs})

    @cached_property
    def _masks(self) -> tuple[dict[TypePair, int], Array]:
        masks = np.zeros((len(self.joins), len(self.classes)), bool)
        for row, classes in enumerate(self.joins.values()):
            masks[row, [NO_RELATION, *classes]] = True
        return {pair: row for row, pair in enumerate(self.joins)}, masks

    def allowed(self, types: Sequence[TypePair]) -> Array:
        """For each pair of types, whether each class can hold."""
        rows, masks = self._masks
        return masks[[rows[pair] for pair in types]]

    def to_tables(self) -> Tables:
        return {
            "classes": pack_json(self.classes),
            "joins": pack_json(list(self.joins.items())),
            "ignored": pack_json(self.ignored),
        }

    @classmethod
    def from_tables(cls, tables: Tables) -> "Schema":
        classes = [tuple(Arc(*arc) for arc in arcs) for arcs in unpack_json(tables["classes"])]
        joins = {(left, right): seen for (left, right), seen in unpack_json(tables["joins"])}
        numbers = set(range(len(classes)))
        if not 1 < len(classes) <= MAX_CLASSES or not all(map(numbers.issuperset, joins.values())):
            raise ValueError("classes out of range")
        ignored = unpack_json(tables["ignored"]) if "ignored" in tables else ()
        return cls(classes, joins, tuple(ignored))
