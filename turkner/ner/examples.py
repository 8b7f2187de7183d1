"""Labelled texts as a CRF's training data: a tag and numbered attributes for each token."""

from collections.abc import Iterator, Sequence

import numpy as np

from turkner.doc import Doc
from turkner.lexicon.codes import KeyTable
from turkner.ner.features import Features
from turkner.ner.labelled import tag_tokens
from turkner.ner.stream import WINDOW, Stream, Vocabulary
from turkner.ner.words import ADDRESS_HINT
from turkner.store import Array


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
        self.batches = tag_tokens(docs, labels, vocabulary)
        words = features.words(vocabulary.texts, vocabulary.kinds)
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
