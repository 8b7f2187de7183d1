"""Bringing a corpus's spans to the tagger's conventions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.formats.corpus.labels import OUTSIDE
from turkner.text.casing import APOSTROPHES, fold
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


def check_offsets(name: str, docs: Sequence[Doc]) -> None:
    """Refuse spans that miss their words. One that only leaves a suffix out grows to the word."""
    spans = [(n, doc.text, e) for n, doc in enumerate(docs, 1) for e in doc.entities]
    shifted = [
        (n, text, e)
        for n, text, e in spans
        if e.start and text[e.start - 1 : e.start + 1].isalpha()
    ]
    short = [
        (n, text, e)
        for n, text, e in spans
        if text[e.end - 1 : e.end + 1].isalnum()
        and e.end < len(text)
        and not text[e.end + 1 : e.end + 2].isalnum()
    ]
    are_suffixes = all(fold(text[e.end]) in "aeiumn" for _, text, e in short)
    if len(shifted) > max(1, len(spans) / 4):
        wrong, cause = shifted, "start inside a word; count offsets in characters, from 0"
    elif len(short) > max(1, len(spans) / 2) and not are_suffixes:
        wrong, cause = short, "stop one letter short, so the ends look inclusive; add 1 to each end"
    else:
        return
    number, text, entity = wrong[0]
    raise InputError(
        f"{name}: text {number} labels {text[entity.start : entity.end]!r}, and "
        f"{len(wrong):,} of {len(spans):,} spans {cause}"
    )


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
