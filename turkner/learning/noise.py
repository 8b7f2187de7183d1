"""Copies of labelled texts as people type them carelessly, with the spans kept right."""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.text.casing import APOSTROPHES, asciify, capitalize, lower, upper

# A text as alternating parts: outside, entity, outside, ..., outside.
Parts = list[str]

_SUFFIX = re.compile(rf"[{APOSTROPHES}]([^\W\d]+)")
_INNER_APOSTROPHE = re.compile(rf"(?<=\w)[{APOSTROPHES}](?=\w)")
_PUNCTUATION = re.compile(r"""[,;"“”()!?]|[.:](?!\w)""")
_WORD_START = re.compile(rf"(?<![\w{APOSTROPHES}])\w")


def _split(doc: Doc) -> Parts:
    cuts = [
        0,
        *(cut for entity in doc.entities for cut in (entity.start, entity.end)),
        len(doc.text),
    ]
    return [doc.text[start:end] for start, end in pairwise(cuts)]


def _join(parts: Parts, source: Doc) -> Doc:
    entities, position = [], 0
    for before, text, entity in zip(parts[::2], parts[1::2], source.entities, strict=False):
        position += len(before)
        entities.append(Entity(position, position + len(text), entity.label, text))
        position += len(text)
    # Stretches that are no entity are given by offsets, which the copy does not keep.
    meta = {key: value for key, value in source.meta.items() if key != "not_entities"}
    return Doc("".join(parts), entities, meta=meta)


def _glue_suffixes(parts: Parts) -> Parts:
    """`[İzmir]'de` → `[İzmirde]`."""
    parts = list(parts)
    for index in range(1, len(parts), 2):
        if suffix := _SUFFIX.match(parts[index + 1]):
            parts[index] += suffix[1]
            parts[index + 1] = parts[index + 1][suffix.end() :]
    return [_INNER_APOSTROPHE.sub("", part) for part in parts]


def _each(parts: Parts, change: Callable[[str], str]) -> Parts:
    return [change(part) for part in parts]


def _title_case(parts: Parts) -> Parts:
    return _each(parts, lambda part: _WORD_START.sub(lambda letter: upper(letter[0]), part))


def stripped(doc: Doc) -> Doc:
    """In lower case, without apostrophes or Turkish letters."""
    return _join(_each(_each(_glue_suffixes(_split(doc)), lower), asciify), doc)


def in_capitals(doc: Doc) -> Doc:
    return _join(_each(_split(doc), upper), doc)


def in_lower_case(doc: Doc) -> Doc:
    return _join(_each(_split(doc), lower), doc)


def as_headline(doc: Doc, in_capitals: bool) -> Doc:
    parts = _split(doc)
    parts[-1] = parts[-1].removesuffix(".")
    return _join(_each(parts, upper) if in_capitals else _title_case(parts), doc)


def careless(doc: Doc, rng: random.Random) -> Doc:
    """One random way of typing the text."""
    parts = _split(doc)
    if rng.random() < 0.6:
        parts = _glue_suffixes(parts)
    if rng.random() < 0.3:
        parts[::2] = _each(parts[::2], lambda part: _PUNCTUATION.sub("", part))
    if rng.random() < 0.1 and doc.entities:
        index = 1 + 2 * rng.randrange(len(doc.entities))
        if parts[index][-1].isalpha():
            parts[index] += parts[index][-1] * rng.randint(1, 3)
    casing = rng.random()
    if casing < 0.15:
        parts = _each(parts, upper)
    elif casing < 0.22:
        parts = _title_case(parts)
    elif casing < 0.9:
        parts = _each(parts, lower)
        if casing < 0.4:
            opening = 0 if parts[0] else 1
            parts[opening] = capitalize(parts[opening])
    if rng.random() < 0.3:
        parts = _each(parts, asciify)
    return _join(parts, doc)


def noisy_copies(docs: Iterable[Doc], share: float, seed: int = 0) -> Iterator[Doc]:
    """A careless copy of about `share` of the texts that hold a name."""
    rng = random.Random(seed)
    for doc in docs:
        if any(entity.label in NAME_LABELS for entity in doc.entities) and rng.random() < share:
            yield careless(doc, rng)
