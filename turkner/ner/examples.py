"""Labelled texts as a CRF's training data: a tag and numbered attributes for each token."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from turkner.doc import Doc
from turkner.lexicon.codes import KeyTable
from turkner.ner.features import Features
from turkner.ner.stream import WINDOW, Stream, Vocabulary, batch_sentences
from turkner.ner.words import ADDRESS_HINT, SUFFIX_HINT
from turkner.store import Array
from turkner.text.cleaning import Cleaned, clean


class Batch(NamedTuple):
    stream: Stream
    tags: Array  # by stream position


def _gold_tags(
    stream: Stream,
    sources: Sequence[tuple[Doc, Cleaned]],
    labels: Sequence[str],
    lengths: Array,
    is_suffix: Array,
) -> Array:
    """The tag at each position. `sources` are by sentence; `lengths` and `is_suffix`, by type."""
    tags = np.zeros(len(stream.types), np.int16)
    starts = stream.offsets.tolist()
    ends = (stream.offsets + lengths[stream.types]).tolist()
    stops = (stream.starts + stream.lengths).tolist()
    for first, stop, (doc, cleaned) in zip(stream.starts.tolist(), stops, sources, strict=True):
        if cleaned.edit_ends:
            for i in range(first, stop):
                starts[i], ends[i] = cleaned.original_span(starts[i], ends[i])
        for entity in doc.entities:
            low = bisect_right(ends, entity.start, first, stop)
            high = bisect_left(starts, entity.end, first, stop)
            if low < high and is_suffix[stream.types[high - 1]]:
                high -= 1
            if low < high and not tags[low:high].any():
                tags[low:high] = 2 * labels.index(entity.label) + 2
                tags[low] -= 1
    return tags


class Examples:
    """An attribute is a key at an offset. Number 0 stands for a silent or too rare feature."""

    def __init__(
        self,
        docs: Sequence[Doc],
        labels: Sequence[str],
        features: Features,
        min_count: int = 1,
    ) -> None:
        self.features = features
        vocabulary = Vocabulary()
        cleaned = [clean(doc.text) for doc in docs]
        encoded = [
            (vocabulary.encode(s), s.owners) for s in batch_sentences([c.text for c in cleaned])
        ]
        words = features.words(vocabulary.texts, vocabulary.kinds)
        lengths = np.fromiter(map(len, vocabulary.texts), np.intp)
        is_suffix = (words["hints"] & SUFFIX_HINT) > 0
        self.batches = []
        for stream, owners in encoded:
            sources = [(docs[owner], cleaned[owner]) for owner in owners]
            self.batches.append(
                Batch(stream, _gold_tags(stream, sources, labels, lengths, is_suffix))
            )
        self._kept = features.kept(words)
        types = np.concatenate([batch.stream.types for batch in self.batches])
        self.tags = np.concatenate([batch.tags for batch in self.batches])
        addresses = self.tags[(words["hints"][types] & ADDRESS_HINT) > 0]
        # A stray handle inside a name is a slip of the labeller, not a wish to find handles.
        self.tags_addresses = bool(np.count_nonzero(addresses) > 0.05 * len(addresses))
        self._number_keys(features.word_keys(words), np.bincount(types), min_count)

    def _context_keys(self, stream: Stream) -> Array:
        keys = self.features.context_keys(self.features.columns(stream, self._kept))
        silenced: Array = keys * (stream.types[WINDOW:-WINDOW] > 0)
        return silenced

    def _number_keys(self, word_keys: list[Array], frequencies: Array, min_count: int) -> None:
        """Find each group's keys that are frequent enough."""
        context = np.hstack([self._context_keys(batch.stream) for batch in self.batches])
        self.tables = []
        for keys in (*word_keys, context):
            frequent = []
            for row in keys:
                distinct, places, counts = np.unique(row, return_inverse=True, return_counts=True)
                if keys is not context:
                    counts = np.bincount(places, frequencies)
                frequent.append(distinct[(counts >= min_count) & (distinct != 0)])
            self.tables.append(KeyTable(np.unique(np.concatenate(frequent))))
        self._word_rows = [
            t.rows(k).astype(np.int32) for t, k in zip(self.tables, word_keys, strict=False)
        ]
        groups = zip(self.tables, self.features.groups, strict=True)
        self._firsts = np.cumsum(
            [1, *(len(table) * (2 * group.reach + 1) for table, group in groups)]
        )

    @property
    def attribute_count(self) -> int:
        return int(self._firsts[-1])

    @property
    def bias_attribute(self) -> int:
        """The attribute that every token has."""
        names = [template.name for template in self.features.word_groups[0].templates]
        return int(self._word_rows[0][names.index("bias"), 0])

    def attributes(self, stream: Stream) -> Array:
        """The attribute numbers at each stream position."""
        count = len(stream.types) - 2 * WINDOW
        parts = []
        for group, rows, first in zip(
            self.features.word_groups, self._word_rows, self._firsts, strict=False
        ):
            width = 2 * group.reach + 1
            for shift in range(width):
                start = WINDOW - group.reach + shift
                found = rows.take(stream.types[start : start + count], axis=1)
                parts.append((int(first) + (found - 1) * width + shift) * (found > 0))
        found = self.tables[-1].rows(self._context_keys(stream)).astype(np.int32)
        parts.append((int(self._firsts[-2]) + found - 1) * (found > 0))
        return np.pad(np.vstack(parts).T, ((WINDOW, WINDOW), (0, 0)))

    def by_group(self, weights: Array) -> Iterator[Array]:
        """Weights by attribute and tag, as each group's weights by key, offset and tag."""
        for group, start, stop in zip(
            self.features.groups, self._firsts, self._firsts[1:], strict=False
        ):
            yield weights[start:stop].reshape(-1, 2 * group.reach + 1, weights.shape[1])
