"""Sentences that name both ends of a fact, and sentences that name two entities without one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from turkner.doc import Doc, Entity
from turkner.names.namer import Namer
from turkner.relations.candidates import REACH, entity_groups
from turkner.relations.facts import SYMMETRIC, entity_names
from turkner.relations.papers.distant.table import FactTable
from turkner.relations.schema import Schema

_MOST_ENTITIES = REACH + 1  # a sentence with more is a list, which states little

Bag = tuple[str, str, str]  # head, label and tail; the label of a negative is ""


class FactMention(NamedTuple):
    bag: Bag
    sentence: Doc
    head: int
    tail: int
    is_right: bool | None  # by the input's own relations, if it has them


class _Named(NamedTuple):
    name: str  # in the table
    entity: Entity
    place: int  # in the sentence


def _sentence(doc: Doc, start: int, end: int, members: list[int]) -> Doc:
    entities = [doc.entities[member] for member in members]
    return Doc(
        doc.text[start:end],
        [replace(e, start=e.start - start, end=e.end - start) for e in entities],
    )


class Matcher:
    """A relation of the `known` schema must have its entity types; any other takes all types."""

    def __init__(self, table: FactTable, namer: Namer, known: Schema) -> None:
        self._table, self._namer, self._known = table, namer, frozenset(known.labels)
        self._signatures = {
            (arc.label, *(types if arc.forward else types[::-1]))
            for types, classes in known.joins.items()
            for number in classes
            for arc in known.classes[number]
        }

    def _fitting(self, labels: Iterable[str], head: _Named, tail: _Named) -> list[str]:
        types = head.entity.label, tail.entity.label
        fits = {x for x in labels if x not in self._known or (x, *types) in self._signatures}
        return sorted(fits - {""} - ({"located_in"} if "capital_of" in fits else set()))

    def _bags(self, left: _Named, right: _Named) -> list[tuple[Bag, _Named, _Named]]:
        labels, heads = self._table.labels, self._table.heads
        both_ways = (left, right), (right, left)
        found = [
            (
                (head.name, label, tail.name),
                *((left, right) if label in SYMMETRIC else (head, tail)),
            )
            for head, tail in both_ways
            for label in self._fitting(labels.get((head.name, tail.name), ()), head, tail)
        ]
        # Only where the table knows the head's true tail is another tail a negative.
        if not found and any(self._fitting(heads.get(a.name, ()), a, b) for a, b in both_ways):
            return [((left.name, "", right.name), left, right)]
        return found

    def _name(self, entity: Entity, linked: str) -> str | None:
        year = linked[:4] if entity.label == "DATE" else ""
        return self._table.find(entity.name or entity.text, linked, year)

    def mentions(self, doc: Doc) -> Iterator[FactMention]:
        if len(doc.entities) < 2:
            return
        names = list(map(self._name, doc.entities, entity_names(doc, self._namer)))
        gold = {(r.head, r.tail, r.label) for r in doc.relations or ()}
        for start, end, members in entity_groups(doc) if sum(map(bool, names)) > 1 else ():
            named = [
                _Named(name, doc.entities[member], place)
                for place, member in enumerate(members)
                if (name := names[member]) and len(members) <= _MOST_ENTITIES
            ]
            sentence = None
            for left, right in combinations(named, 2):
                are_apart = left.name != right.name and left.entity.end <= right.entity.start
                for bag, head, tail in self._bags(left, right) if are_apart else ():
                    sentence = sentence or _sentence(doc, start, end, members)
                    is_right = (members[head.place], members[tail.place], bag[1]) in gold
                    verdict = None if doc.relations is None else is_right
                    yield FactMention(bag, sentence, head.place, tail.place, verdict)
