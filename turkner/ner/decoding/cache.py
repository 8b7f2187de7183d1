"""What each word type adds to the tokens around it, computed when it is first met."""

import numpy as np

from turkner.ner.decoding.network import bounded
from turkner.ner.decoding.tags import token_edges
from turkner.ner.features.stream import Growing, Sentences, Stream, Vocabulary
from turkner.ner.model import Model
from turkner.ner.own_names import COLUMNS, OwnNames
from turkner.store import Array

AT_ONCE = 512  # so many rows stay in the processor's cache

# The cache starts over once it holds this much, which keeps memory flat on endless input.
_CACHE_BYTES = 62_000_000
_BYTES_PER_PIECE = 40
_OTHER_BYTES_PER_TYPE = 80  # besides its scores and its vector


def summed(values: Array, rows: Array) -> Array:
    """The sum of a table's rows over the first axis of `rows`."""
    total: Array = np.add.reduce(values.take(rows, axis=0), dtype=np.int16)
    return total


class TypeCache:
    """Its arrays hold the types of the stream that `encode` last gave. Not thread-safe."""

    def __init__(self, model: Model, normalize: bool, own_names: OwnNames | None) -> None:
        self._model = model
        self._normalize = normalize
        self._own_names = own_names
        self.reach = max(group.reach for group in model.features.groups)
        self._shape = 2 * self.reach + 1, model.weights.tables[0].values.shape[2]
        self._tag_count = len(model.weights.transitions)
        self._vector_width = model.weights.tables[0].vectors.shape[1]
        numbers: int = self._shape[0] * self._shape[1] + self._vector_width
        self._bytes_per_type = _OTHER_BYTES_PER_TYPE + 2 * numbers
        room = _CACHE_BYTES // self._bytes_per_type
        self.kept = Growing(np.zeros((len(model.features.kept_columns), 0), np.uint32), 1, room)
        self.own = Growing(np.zeros((len(COLUMNS), 0), np.uint32), 1)
        # By type, offset and tag: what the type adds to the token that it is that far from.
        self.scores = Growing(np.zeros((0, *self._shape), np.int16), 0, room)
        # By gate, offset and type.
        gates = self._shape[1] - self._tag_count
        self.gates = Growing(np.zeros((gates, self._shape[0], 0), np.int16), 2, room)
        self.term_ends = Growing(np.zeros(0, np.uint32))
        self.vectors = Growing(np.zeros((0, self._vector_width), np.int16), 0, room)
        self._reset()

    def _reset(self) -> None:
        self._vocabulary = Vocabulary()
        # Another thread may still be reading the edges. The rest is reused, or the heap would grow.
        self.edges = Growing(token_edges([], []), 1)
        for part in (self.kept, self.own, self.scores, self.gates, self.vectors, self.term_ends):
            part.size = 0

    def _is_full(self) -> bool:
        pieces = self._vocabulary.piece_count * _BYTES_PER_PIECE
        return pieces + self.edges.size * self._bytes_per_type > _CACHE_BYTES

    def _learn_new_types(self) -> None:
        features = self._model.features
        texts, kinds = self._vocabulary.take_new()
        words = features.words(texts, kinds, self._normalize)
        scores = np.zeros((len(texts), *self._shape), np.int16)
        vectors = np.zeros((len(texts), self._vector_width), np.int16)
        groups = zip(features.word_groups, self._model.weights.tables, strict=False)
        for (group, table), keys in zip(groups, features.word_keys(words), strict=True):
            rows = table.keys.rows(keys)
            reached = scores[:, self.reach - group.reach : self.reach + group.reach + 1]
            for first in range(0, len(texts), AT_ONCE):
                some = slice(first, first + AT_ONCE)
                reached[some] += summed(table.values, rows[:, some])
                vectors[some] += summed(table.vectors, rows[:, some])
        self.scores.extend(scores)
        self.gates.extend(scores[:, :, self._tag_count :].T)
        self.vectors.extend(bounded(vectors))
        self.kept.extend(features.kept(words))
        if self._own_names:
            self.own.extend(self._own_names.columns(words))
        if self._model.terms:
            self.term_ends.extend(self._model.terms.column(words))
        self.edges.extend(token_edges(texts, kinds))

    def encode(self, sentences: Sentences) -> Stream:
        if self._is_full():
            self._reset()
        try:
            stream = self._vocabulary.encode(sentences)
            if self._vocabulary.texts:
                self._learn_new_types()
        except BaseException:
            # Half-learned words, after Ctrl-C in a notebook, would spoil later answers.
            self._reset()
            raise
        return stream
