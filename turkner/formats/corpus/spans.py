"""Bringing a corpus's spans to the tagger's conventions."""

import re
from collections.abc import Callable
from dataclasses import replace

from turkner.doc import Doc, Entity
from turkner.formats.corpus.labels import OUTSIDE
from turkner.text.casing import APOSTROPHES
from turkner.text.tokens import Kind, tokenize

_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_LONGEST_WORD = 200


def _keeping(doc: Doc, kept: list[int]) -> Doc:
    """A copy with the entities at these indexes, and the relations between them."""
    place = {old: new for new, old in enumerate(kept)}
    relations = doc.relations and [
        replace(
            relation,
            head=place[relation.head],
            tail=place[relation.tail],
            role=None if relation.role is None else place.get(relation.role),
        )
        for relation in doc.relations
        if relation.head in place and relation.tail in place
    ]
    return Doc(doc.text, [doc.entities[index] for index in kept], relations, doc.meta)


def without_overlaps(doc: Doc, *, keep_nested: bool = False) -> Doc:
    """Sort the entities. Of two that overlap, the outer or else the earlier one stays."""
    entities = doc.entities
    if len(entities) < 2:
        return doc
    kept = []
    open_ends: list[int] = []
    for index in sorted(range(len(entities)), key=lambda n: (entities[n].start, -entities[n].end)):
        entity = entities[index]
        while open_ends and open_ends[-1] <= entity.start:
            open_ends.pop()
        if not open_ends or (keep_nested and entity.end <= open_ends[-1]):
            kept.append(index)
            open_ends.append(entity.end)
    return _keeping(doc, kept)


def cuts_a_word(text: str, entity: Entity) -> bool:
    edges = (edge for edge in (entity.start, entity.end) if 0 < edge < len(text))
    return any(text[edge - 1 : edge + 1].isalnum() for edge in edges)


def trimmed(entity: Entity) -> Entity:
    """The entity without surrounding spaces or a final apostrophe suffix. It may be empty."""
    text = entity.text.strip()
    if _APOSTROPHE.search(text):
        word = text.rsplit(None, 1)[-1][-_LONGEST_WORD:]
        tokens = tokenize(word)
        cut = len(word)
        # In `Ali'nin` the tokenizer sees a suffix, and in `O'Neill` or `Kur'an` it does not.
        while len(tokens) > 1 and tokens[-1].kind is Kind.SUFFIX:
            cut = tokens.pop().start
        text = text[: len(text) - len(word) + cut]
    if text == entity.text:
        return entity
    start = entity.end - len(entity.text.lstrip())
    return replace(entity, start=start, end=start + len(text), text=text)


def relabelled(doc: Doc, rename: Callable[[str], str], *, trim: bool) -> Doc:
    """A copy with renamed labels. An entity renamed to `O`, or trimmed to nothing, is dropped."""
    entities = [trimmed(entity) for entity in doc.entities] if trim else doc.entities
    entities = [
        e if rename(e.label) == e.label else replace(e, label=rename(e.label)) for e in entities
    ]
    kept = [index for index, e in enumerate(entities) if e.text and e.label != OUTSIDE]
    renamed = Doc(doc.text, entities, doc.relations, doc.meta)
    return renamed if len(kept) == len(entities) else _keeping(renamed, kept)
