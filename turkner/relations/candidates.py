"""The entity pairs that a classifier is asked about."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from turkner.doc import Doc, Entity
from turkner.relations.schema import NO_RELATION, Arcs, Schema, TypePair, arcs_by_pair, text_order
from turkner.store import Array

# An entity is paired with this many after it, which keeps the work linear in a long list.
REACH = 12
MAX_ENTITIES = 1000  # a sentence with more is read in parts, which keeps the memory flat
# The type of SemEval's two marked nouns. Such a record asks about its pair, wherever they stand.
NOMINAL = "NOMINAL"
# The field of a partly labelled record: each labelled pair, as the starts of its two entities.
LABELLED_PAIRS = "labelled_pairs"
# The field of a record that was labelled for some relations only: their names.
LABELLED_RELATIONS = "labelled_relations"


class Sentence(NamedTuple):
    """`doc.text[start:end]`. The offsets of the entities count from the start of `doc.text`."""

    doc: Doc
    start: int
    end: int
    indexes: list[int]  # of `entities` in `doc.entities`
    entities: list[Entity]  # from left to right
    pairs: list[tuple[int, int]]  # a left and a right place in `entities`; they never overlap


def entity_groups(doc: Doc, ignored: Collection[str] = ()) -> Iterator[tuple[int, int, list[int]]]:
    """The start, end and entities of each sentence. No break falls inside an entity."""
    entities = doc.entities
    order = [index for index in text_order(doc) if entities[index].label not in ignored]
    if order and entities[0].label == NOMINAL:
        yield 0, len(doc.text), order
        return
    spans = doc.sentences()
    taken = reached = 0
    opened: tuple[int, int] | None = None
    for number, (start, end) in enumerate(spans, 1):
        start, first = opened or (start, taken)
        following = spans[number][0] if number < len(spans) else len(doc.text)
        while taken < len(order) and entities[order[taken]].start < following:
            reached = max(reached, entities[order[taken]].end)
            taken += 1
        opened = (start, first) if reached > following else None
        if not opened:
            yield start, max(end, reached), order[first:taken]


def _bounded_groups(doc: Doc, ignored: Collection[str]) -> Iterator[tuple[int, int, list[int]]]:
    for start, end, indexes in entity_groups(doc, ignored):
        if len(indexes) > MAX_ENTITIES:
            for first in range(0, len(indexes), MAX_ENTITIES):
                run = indexes[first : first + MAX_ENTITIES]
                yield doc.entities[run[0]].start, max(doc.entities[i].end for i in run), run
        elif len(indexes) > 1:
            yield start, end, indexes


def candidates(docs: Iterable[Doc], schema: Schema) -> list[Sentence]:
    """The sentences that hold a pair of entities whose types some relation joins."""
    joins = schema.joins
    sentences = []
    for doc in docs:
        if len(doc.entities) < 2:
            continue
        for start, end, indexes in _bounded_groups(doc, schema.ignored):
            entities = [doc.entities[index] for index in indexes]
            pairs = [
                (left, right)
                for left, first in enumerate(entities)
                for right, second in enumerate(entities[left + 1 : left + 1 + REACH], left + 1)
                if (first.label, second.label) in joins and first.end <= second.start
            ]
            if pairs:
                sentences.append(Sentence(doc, start, end, indexes, entities, pairs))
    return sentences


def labelled_candidates(docs: Iterable[Doc], schema: Schema) -> list[Sentence]:
    """The candidates to learn from: all, unless a record lists the pairs that it has labelled."""
    sentences = []
    for sentence in candidates(docs, schema):
        listed = sentence.doc.meta.get(LABELLED_PAIRS)
        if isinstance(listed, list):
            starts = [entity.start for entity in sentence.entities]
            pairs = [(a, b) for a, b in sentence.pairs if [starts[a], starts[b]] in listed]
            sentence = sentence._replace(pairs=pairs)
        if sentence.pairs:
            sentences.append(sentence)
    return sentences


def pair_places(sentences: Sequence[Sentence]) -> Array:
    """The left and the right of each pair, as places among all the entities of the batch."""
    sizes = np.array([len(sentence.entities) for sentence in sentences], np.int64)
    firsts = np.repeat(np.cumsum(sizes) - sizes, [len(s.pairs) for s in sentences])
    places = chain.from_iterable(chain.from_iterable(s.pairs for s in sentences))
    return np.fromiter(places, np.int64).reshape(-1, 2).T + firsts


def pair_types(sentences: Iterable[Sentence]) -> list[TypePair]:
    return [
        (sentence.entities[left].label, sentence.entities[right].label)
        for sentence in sentences
        for left, right in sentence.pairs
    ]


def gold_arcs(sentences: Sequence[Sentence]) -> list[Arcs]:
    """What holds for each pair, by its document's own relations."""
    docs = {id(sentence.doc): sentence.doc for sentence in sentences}
    gold = {key: arcs_by_pair(doc) for key, doc in docs.items()}
    return [
        gold[id(doc)].get((indexes[left], indexes[right]), ())
        for doc, _, _, indexes, _, pairs in sentences
        for left, right in pairs
    ]


def gold_classes(sentences: Sequence[Sentence], schema: Schema) -> Array:
    numbers = {arcs: number for number, arcs in enumerate(schema.classes)}
    return np.array([numbers.get(arcs, NO_RELATION) for arcs in gold_arcs(sentences)], np.int64)


def possible_classes(sentences: Sequence[Sentence], gold: Array, schema: Schema) -> Array:
    """(pairs, classes): the gold class, and those that differ from it only in relations that the
    pair's record was not labelled for."""

    @cache
    def alike(labelled: tuple[str, ...]) -> Array:
        visible = [{arc for arc in arcs if arc.label in labelled} for arcs in schema.classes]
        return np.array([[one == other for other in visible] for one in visible])

    by_sentence = np.split(gold, np.cumsum([len(sentence.pairs) for sentence in sentences])[:-1])
    rows = []
    for sentence, classes in zip(sentences, by_sentence, strict=True):
        listed = sentence.doc.meta.get(LABELLED_RELATIONS)
        labelled = map(str, listed) if isinstance(listed, list) else schema.labels
        rows.append(alike(tuple(labelled))[classes])
    possible: Array = np.concatenate(rows) | np.eye(len(schema.classes), dtype=bool)[gold]
    return possible
