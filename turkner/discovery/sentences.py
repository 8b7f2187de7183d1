"""Sentences with their entities under full names, and the pairs that they hold."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from turkner.doc import VALUE_LABELS, Doc, Entity, Relation
from turkner.errors import InputError
from turkner.formats.corpus.spans import without_overlaps
from turkner.lexicon.resources import Resources
from turkner.relations.candidates import REACH, entity_groups
from turkner.relations.facts import entity_names
from turkner.syntax.tree import SentenceParser, Tree

_TYPE_ORDER = {"PERSON": 0, "ORGANIZATION": 1, "LOCATION": 2}
_PARSED_AT_ONCE = 500
_SHOWN_AROUND = 300  # characters on each side of a pair, where a sentence never ends


class Pair(NamedTuple):
    """Two entities of a sentence, in the order that the method gives them."""

    sentence: Doc
    first: int
    second: int

    @property
    def entities(self) -> tuple[Entity, Entity]:
        return self.sentence.entities[self.first], self.sentence.entities[self.second]

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.entities
        return first.name or first.text, second.name or second.text

    @property
    def labels(self) -> tuple[str, str]:
        first, second = self.entities
        return first.label, second.label

    @property
    def could_relate(self) -> bool:
        """Not a name and its own repetition, nor two dates or amounts."""
        return len(set(self.names)) == 2 and not set(self.labels).issubset(VALUE_LABELS)

    def by_type(self) -> "Pair":
        """People before organizations before places, since Turkish word order is free."""
        first, second = ((_TYPE_ORDER.get(label, len(_TYPE_ORDER)), label) for label in self.labels)
        return self.reversed() if second < first else self

    def reversed(self) -> "Pair":
        return Pair(self.sentence, self.second, self.first)

    def example(self) -> Doc:
        return excerpt(self.sentence, self.entities)


def excerpt(sentence: Doc, entities: Iterable[Entity]) -> Doc:
    """The sentence with only these entities marked."""
    marked = list(entities)
    start = max(0, min(entity.start for entity in marked) - _SHOWN_AROUND)
    end = max(entity.end for entity in marked) + _SHOWN_AROUND
    moved = [replace(e, start=e.start - start, end=e.end - start) for e in marked]
    return Doc(sentence.text[start:end], moved)


def split_doc(doc: Doc, resources: Resources, least: int = 2) -> Iterator[Doc]:
    """The sentences that hold at least `least` entities, each under its full and main name."""
    if len(doc.entities) < least:
        return
    doc = without_overlaps(doc)
    names = entity_names(doc, resources.namer)
    by_head: dict[int, list[Relation]] = {}
    for relation in doc.relations or ():
        by_head.setdefault(relation.head, []).append(relation)
    for start, end, members in entity_groups(doc):
        if len(members) < least:
            continue
        places = {member: place for place, member in enumerate(members)}
        entities = [
            Entity(e.start - start, e.end - start, e.label, e.text, name=names[member])
            for member in members
            for e in [doc.entities[member]]
        ]
        relations = doc.relations and [
            Relation(places[member], places[relation.tail], relation.label)
            for member in members
            for relation in by_head.get(member, ())
            if relation.tail in places
        ]
        yield Doc(doc.text[start:end], entities, relations)


def pair_sentences(
    docs: Iterable[Doc], resources: Resources, distinct: bool = False
) -> Iterator[Doc]:
    """The sentences that hold two entities or more. With `distinct`, a copy is passed over."""
    seen: set[int] = set()
    for doc in docs:
        for sentence in split_doc(doc, resources):
            if not distinct or hash(sentence.text) not in seen:
                seen.add(hash(sentence.text))
                yield sentence
    if not seen:
        raise InputError(
            "no sentence holds two entities, so there is no pair to relate; "
            "give more text, and see what `turkner tag` finds in it"
        )


def with_trees(
    sentences: Iterable[Doc], parser: SentenceParser | None
) -> Iterator[tuple[Doc, Tree | None]]:
    """Each sentence with its parse, if there is a parser."""
    remaining = iter(sentences)
    while batch := list(islice(remaining, _PARSED_AT_ONCE)):
        trees = parser.sentences([s.text for s in batch]) if parser else [None] * len(batch)
        yield from zip(batch, trees, strict=True)


def entity_pairs(sentence: Doc) -> Iterator[Pair]:
    """In the order of the text."""
    count = len(sentence.entities)
    for first in range(count):
        for second in range(first + 1, min(count, first + 1 + REACH)):
            yield Pair(sentence, first, second)
