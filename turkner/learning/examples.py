"""Labelled texts as a CRF's training data: a tag and numbered attributes for each token."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from turkner.doc import Doc
from turkner.learning.labelled import NOT_ENTITY, tag_tokens
from turkner.lexicon.codes import KeyTable
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import WINDOW, Vocabulary
from turkner.ner.features.words import ADDRESS_HINT
from turkner.store import Array

# A feature must be seen once for every so many characters, and at most thrice.
_CHARACTERS_PER_COUNT = 1_500_000


def min_count_for(docs: Sequence[Doc]) -> int:
    return int(np.clip(sum(len(doc.text) for doc in docs) // _CHARACTERS_PER_COUNT, 1, 3))


class Examples:
    """Keys and attributes are numbered; an attribute is a key at an offset.

    Number 0 stands for a silent or too rare feature.
    """

    def __init__(
        self,
        docs: Sequence[Doc],
        labels: Sequence[str],
        features: Features,
        min_count: int = 1,
    ) -> None:
        self.features = features
        vocabulary = Vocabulary()
        self.stream, self.tags, self.owners, parts = tag_tokens(docs, labels, vocabulary)
        self.ruled_out = self.tags == NOT_ENTITY
        self.tags[self.ruled_out] = 0
        types = self.stream.types
        self.words = words = features.words(vocabulary.texts, vocabulary.kinds)
        self.hints = words["hints"][types]
        addresses = self.tags[self.hints & ADDRESS_HINT > 0]
        # A stray handle inside a name is a slip of the labeller, not a wish to find handles.
        self.tags_addresses = bool(np.count_nonzero(addresses) > 0.05 * len(addresses))
        kept = features.kept(words)
        context = np.zeros((len(features.context_group.templates), len(types)), np.uint64)
        shift = 0
        for part in parts:
            (tokens,) = part.types.nonzero()
            context[:, shift + tokens] = features.context_keys(features.columns(part, kept), tokens)
            shift += len(part.types) - WINDOW
        frequencies = np.bincount(types)
        word_keys = features.word_keys(words)
        self.tables = [
            *(_frequent(keys, min_count, frequencies) for keys in word_keys),
            _frequent(context, min_count),
        ]
        # For each group, the rows in its table: by type or stream position, and template.
        self._rows = [
            np.column_stack([table.rows(row).astype(np.int32) for row in keys])
            for table, keys in zip(self.tables, [*word_keys, context], strict=True)
        ]
        sizes = np.array([len(table) for table in self.tables])
        self._first_keys = np.append(0, sizes.cumsum()) + 1
        self._widths = [2 * group.reach + 1 for group in features.groups]
        self._first_attributes = np.append(0, (sizes * self._widths).cumsum()) + 1

    @property
    def key_count(self) -> int:
        return int(self._first_keys[-1])

    @property
    def attribute_count(self) -> int:
        return int(self._first_attributes[-1])

    @property
    def bias_attribute(self) -> int:
        """The attribute that every token has."""
        names = [template.name for template in self.features.word_groups[0].templates]
        return int(self._rows[0][0, names.index("bias")])

    @cached_property
    def attributes_by_offset(self) -> dict[int, Array]:
        """By type: the attributes that it gives a token that it is so far from."""
        parts = defaultdict(list)
        for rows, first, width in zip(
            self._rows[:-1], self._first_attributes.tolist(), self._widths, strict=False
        ):
            for shift in range(width):
                parts[shift - width // 2].append((first + (rows - 1) * width + shift) * (rows > 0))
        return {offset: np.hstack(columns) for offset, columns in parts.items()}

    @cached_property
    def type_keys(self) -> Array:
        """The key numbers of each word type."""
        pairs = zip(self._rows[:-1], self._first_keys.tolist(), strict=False)
        return np.hstack([(first - 1 + rows) * (rows > 0) for rows, first in pairs])

    def context_keys(self, positions: Array) -> Array:
        return self._context_numbers(positions, self._first_keys)

    def _context_numbers(self, positions: Array, firsts: Array) -> Array:
        rows = self._rows[-1].take(positions, axis=0)
        numbers: Array = (firsts.item(-2) - 1 + rows) * (rows > 0)
        return numbers

    def word_attributes(self, positions: Array) -> Array:
        types, by_offset = self.stream.types, self.attributes_by_offset
        return np.hstack([by_offset[o].take(types[positions + o], axis=0) for o in by_offset])

    def attributes(self, positions: Array) -> Array:
        """A row of attribute numbers for each stream position."""
        context = self._context_numbers(positions, self._first_attributes)
        return np.hstack([self.word_attributes(positions), context])

    def by_group(self, weights: Array) -> list[Array]:
        """Weights by attribute and tag, as each group's weights by key, offset and tag."""
        parts = np.split(weights, self._first_attributes)[1:-1]
        return [
            part.reshape(-1, width, weights.shape[1])
            for part, width in zip(parts, self._widths, strict=True)
        ]

    def keys_by_group(self, values: Array) -> list[Array]:
        return np.split(values, self._first_keys)[1:-1]


def _frequent(keys: Array, min_count: int, frequencies: Array | None = None) -> KeyTable:
    """`keys` are by template and column; `frequencies` say how often each column counts."""
    frequent = []
    for row in keys:
        if frequencies is None:
            distinct, counts = np.unique(row, return_counts=True)
        else:
            distinct, places = np.unique(row, return_inverse=True)
            counts = np.bincount(places, frequencies)
        frequent.append(distinct[(counts >= min_count) & (distinct != 0)])
    return KeyTable(np.unique(np.concatenate(frequent)))
