"""Labelled texts as streams of tokens, each with its tag."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.ner.decoding.weights import MAX_LABELS
from turkner.ner.features.numbering import lengths_of
from turkner.ner.features.stream import WINDOW, Stream, Vocabulary, batch_sentences
from turkner.store import Array
from turkner.text.cleaning import Cleaned, clean
from turkner.text.tokens import Kind

NOT_ENTITY = -1  # in place of tag 0, in a stretch that a text's `not_entities` lists


class Labelled(NamedTuple):
    stream: Stream
    tags: Array  # by stream position
    owners: Array  # which text each sentence comes from
    parts: list[Stream]  # the stream in pieces that are small enough to work on


def model_labels(docs: Sequence[Doc], known: Sequence[str] = ()) -> tuple[str, ...]:
    """The `known` labels, then the others that the texts have."""
    found = {entity.label for doc in docs for entity in doc.entities if entity.text.strip()}
    if not found and not known:
        raise InputError("the training data has no entities; give a corpus with labelled spans")
    labels = (*known, *sorted(found - set(known)))
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"there are {len(labels)} labels, and the limit is {MAX_LABELS}; merge some with --map"
        )
    return labels


def _gold_tags(
    stream: Stream,
    sources: Sequence[tuple[Doc, Cleaned]],
    labels: Sequence[str],
    lengths: Array,
    kinds: Sequence[Kind],
) -> Array:
    """The tag at each position. `sources` are by sentence; `lengths` and `kinds`, by type."""
    tags = [0] * len(stream.types)
    starts = stream.offsets.tolist()
    ends = (stream.offsets + lengths[stream.types]).tolist()
    stops = (stream.starts + stream.lengths).tolist()
    for first, stop, (doc, cleaned) in zip(stream.starts.tolist(), stops, sources, strict=True):
        if cleaned.edit_ends:
            for i in range(first, stop):
                starts[i], ends[i] = cleaned.original_span(starts[i], ends[i])
        for entity in doc.entities:
            if entity.end <= starts[first] or entity.start >= ends[stop - 1]:
                continue
            low = bisect_right(ends, entity.start, first, stop)
            high = bisect_left(starts, entity.end, first, stop)
            if low < high and kinds[stream.types[high - 1]] is Kind.SUFFIX:
                high -= 1
            if low < high and not any(tags[low:high]):
                begins = 2 * labels.index(entity.label) + 1
                tags[low:high] = [begins, *[begins + 1] * (high - low - 1)]
        for stretch in doc.meta.get("not_entities", ()):
            low = bisect_right(ends, stretch["start"], first, stop)
            high = bisect_left(starts, stretch["end"], first, stop)
            tags[low:high] = [tag or NOT_ENTITY for tag in tags[low:high]]
    return np.array(tags, np.int16)


def tag_tokens(docs: Sequence[Doc], labels: Sequence[str], vocabulary: Vocabulary) -> Labelled:
    cleaned = [clean(doc.text) for doc in docs]
    encoded = [(vocabulary.encode(s), s.owners) for s in batch_sentences([c.text for c in cleaned])]
    lengths = lengths_of(vocabulary.texts)
    tags = [np.zeros(WINDOW, np.int16)]
    for stream, owners in encoded:
        sources = [(docs[owner], cleaned[owner]) for owner in owners]
        tags.append(_gold_tags(stream, sources, labels, lengths, vocabulary.kinds)[WINDOW:])
    parts = [stream for stream, _ in encoded]
    all_owners = np.concatenate([owners for _, owners in encoded])
    return Labelled(Stream.joined(parts), np.concatenate(tags), all_owners, parts)
