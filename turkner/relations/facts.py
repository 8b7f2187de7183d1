"""Relations as facts between names, counted over many texts."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import turkner
from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.names.linking import linked_names
from turkner.names.namer import Namer
from turkner.names.values import value
from turkner.text.casing import APOSTROPHES

SENTENCES = 10  # kept for each fact, by default
SYMMETRIC = frozenset({"family_of"})


class Triple(NamedTuple):
    head: str
    label: str
    tail: str
    head_type: str
    tail_type: str


class Statement(NamedTuple):
    """One place where a text states a fact."""

    triple: Triple
    score: float | None
    sentence: str


@dataclass(slots=True)
class Fact:
    head: str
    label: str
    tail: str
    head_type: str
    tail_type: str
    count: int  # of the sentences that state it, repeats included
    score: float | None  # the highest
    sentences: list[str]  # the first distinct ones


def _named(entity: Entity, text: str, namer: Namer) -> Entity:
    name = entity.name
    if entity.label == "DATE":
        day = entity.value or value(entity.text, entity.label)
        name = day if isinstance(day, str) else entity.text
    elif name is None and entity.label in NAME_LABELS:
        suffixed = text.startswith(tuple(APOSTROPHES), entity.end)
        name = namer.name(entity.text, entity.label, suffixed)
    return Entity(entity.start, entity.end, entity.label, entity.text, name=name)


def entity_names(doc: Doc, namer: Namer) -> list[str]:
    """What a fact calls each entity: its full and main name, or a date's ISO form."""
    return linked_names([_named(entity, doc.text, namer) for entity in doc.entities], namer)


def statements(doc: Doc, namer: Namer) -> Iterator[Statement]:
    """A document's relations by name, once for each sentence that states one."""
    if not doc.relations:
        return
    names, spans = entity_names(doc, namer), doc.sentences() or [(0, 0)]
    starts = [start for start, _ in spans]
    told = set()
    for relation in doc.relations:
        head, tail = doc.entities[relation.head], doc.entities[relation.tail]
        triple = Triple(
            names[relation.head], relation.label, names[relation.tail], head.label, tail.label
        )
        start, end = spans[max(0, bisect_right(starts, max(head.start, tail.start)) - 1)]
        is_circular = (triple.head, head.label) == (triple.tail, tail.label)
        if not is_circular and (triple, start) not in told:
            told.add((triple, start))
            yield Statement(triple, relation.score, doc.text[start:end])


def count_facts(stated: Iterable[Statement], sentences: int = SENTENCES) -> list[Fact]:
    """The most frequent first."""
    facts: dict[Triple, Fact] = {}
    for triple, score, sentence in stated:
        if triple.label in SYMMETRIC and triple.tail < triple.head:
            triple = Triple(
                triple.tail, triple.label, triple.head, triple.tail_type, triple.head_type
            )
        fact = facts.setdefault(triple, Fact(*triple, 0, score, []))
        fact.count += 1
        if score is not None:
            fact.score = max(score, fact.score or 0)
        if len(fact.sentences) < sentences and sentence not in fact.sentences:
            fact.sentences.append(sentence)
    return [facts[triple] for triple in sorted(facts, key=lambda t: (-facts[t].count, t))]


def collect_facts(
    docs: Iterable[Doc], namer: Namer | None = None, sentences: int = SENTENCES
) -> list[Fact]:
    """The facts of documents that have relations. The namer defaults to the bundled tagger's."""
    namer = namer or turkner.load().resources.namer
    return count_facts((found for doc in docs for found in statements(doc, namer)), sentences)
