"""Sentences that name both ends of a fact, and sentences that name two entities without one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from turkner.doc import Doc
from turkner.names.namer import Namer
from turkner.relations.candidates import REACH, entity_groups
from turkner.relations.distant.table import FactTable
from turkner.relations.facts import SYMMETRIC, entity_names
from turkner.relations.schema import Schema

MAX_ENTITIES = REACH + 1  # a sentence with more is a list, which states little

Bag = tuple[str, str, str]  # head, label and tail; the label of a negative is ""


class Mention(NamedTuple):
    bag: Bag
    sentence: Doc
    head: int
    tail: int
    is_right: bool | None  # by the input's own relations, if it has them


def _sentence(doc: Doc, start: int, end: int, members: list[int]) -> Doc:
    entities = [doc.entities[member] for member in members]
    return Doc(
        doc.text[start:end],
        [replace(e, start=e.start - start, end=e.end - start) for e in entities],
    )


def find_mentions(
    docs: Iterable[Doc], table: FactTable, namer: Namer, known: Schema
) -> Iterator[Mention]:
    """A relation of the `known` schema must have its entity types; any other takes all types."""
    signatures = {
        (arc.label, *(types if arc.forward else types[::-1]))
        for types, classes in known.joins.items()
        for number in classes
        for arc in known.classes[number]
    }

    def fitting(labels: Iterable[str], head_type: str, tail_type: str) -> list[str]:
        fits = {
            x for x in labels if x not in known.labels or (x, head_type, tail_type) in signatures
        }
        return sorted(fits - {""} - ({"located_in"} if "capital_of" in fits else set()))

    for doc in docs:
        if len(doc.entities) < 2:
            continue
        spellings = zip(doc.entities, entity_names(doc, namer), strict=True)
        names = [
            table.find(e.name or e.text, name, name[:4] * (e.label == "DATE"))
            for e, name in spellings
        ]
        gold = {(r.head, r.tail, r.label) for r in doc.relations or ()}
        for start, end, members in entity_groups(doc) if sum(map(bool, names)) > 1 else ():
            sentence = None
            listed = [(at, name) for at, member in enumerate(members) if (name := names[member])]
            for left, right in combinations(listed, 2) if len(members) <= MAX_ENTITIES else ():
                first, second = doc.entities[members[left[0]]], doc.entities[members[right[0]]]
                if left[1] == right[1] or first.end > second.start:
                    continue
                found, could_hold = [], False
                for (head, name), (tail, other) in ((left, right), (right, left)):
                    types = doc.entities[members[head]].label, doc.entities[members[tail]].label
                    labels = fitting(table.labels.get((name, other), ()), *types)
                    for label in labels:
                        ends = sorted((head, tail)) if label in SYMMETRIC else [head, tail]
                        found.append(((name, label, other), *ends))
                    # Only where the table knows the head's true tail is another tail a negative.
                    could_hold |= bool(fitting(table.heads.get(name, ()), *types))
                if not found and could_hold:
                    found.append(((left[1], "", right[1]), left[0], right[0]))
                for bag, head, tail in found:
                    sentence = sentence or _sentence(doc, start, end, members)
                    is_right = (members[head], members[tail], bag[1]) in gold
                    yield Mention(
                        bag, sentence, head, tail, None if doc.relations is None else is_right
                    )
