"""Spans that are tagged pieces of an entity, as Hugging Face's `pipeline("ner")` gives them."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from turkner.doc import Entity
from turkner.formats.corpus.records import Reading
from turkner.formats.corpus.tagging import NO_ENTITY, Tag, entity_runs, named_tag

_NUMBERED = "LABEL_"  # what a model without names for its tags calls them


def are_pieces(items: list[Any], spans: list[Entity]) -> bool:
    from_pipeline = all(isinstance(i, dict) and "entity" in i and "word" in i for i in items)
    return from_pipeline or all(span.label.startswith(("B-", "I-")) for span in spans)


def _joined(text: str, pieces: list[Entity], label: str) -> Entity:
    start, end = pieces[0].start, pieces[-1].end
    scores = [piece.score for piece in pieces if piece.score is not None]
    return Entity(start, end, label, text[start:end], fmean(scores) if scores else None)


def join_pieces(text: str, pieces: list[Entity], reading: Reading) -> list[Entity]:
    """A word has the tag of its first piece. An entity's score is the mean of its words'."""
    words: list[Entity] = []
    tags: list[Tag] = []
    for piece in sorted(pieces, key=lambda piece: piece.start):
        # SentencePiece counts the space before a word as a part of it.
        start = piece.end - len(piece.text.lstrip())
        if start == piece.end:
            continue
        if words and words[-1].end >= start and text[start - 1 : start + 1].isalnum():
            words[-1].end = max(words[-1].end, piece.end)
            continue
        if words and text[words[-1].end : start].strip():
            # The pipeline leaves out the words that it tagged O.
            words.append(replace(piece, start=words[-1].end, end=start))
            tags.append(NO_ENTITY)
        words.append(replace(piece, start=start))
        tags.append(named_tag(piece.label.removeprefix(_NUMBERED), reading.tag_names))
    runs = entity_runs(tags, reading)
    return [_joined(text, words[first : last + 1], label) for first, last, label in runs]
