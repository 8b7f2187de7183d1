"""Each token's tag scores. A word type's share of them is computed once, and cached."""

from typing import NamedTuple

import numpy as np

from turkner.ner.model import Model
from turkner.ner.own_names import COLUMNS, OwnNames
from turkner.ner.stream import WINDOW, Growing, Sentences, Stream, Vocabulary
from turkner.ner.tags import token_edges
from turkner.ner.weights import padded
from turkner.ner.words import ADDRESS_HINT
from turkner.store import Array

# The cache starts over once it holds this much, which keeps memory flat on endless input.
_CACHE_BYTES = 60_000_000
_BYTES_PER_CHUNK = 150
_BYTES_PER_TYPE = 200
_TYPES_AT_ONCE = 1024


class Scored(NamedTuple):
    stream: Stream
    emissions: Array  # by stream position and tag
    columns: dict[str, Array]  # by stream position
    edges: Array  # by type; see `token_edges`


class Scorer:
    """Not thread-safe."""

    def __init__(self, model: Model, normalize: bool, own_names: OwnNames | None) -> None:
        self._own_names = own_names
        self._model = model
        self._normalize = normalize
        self._width = padded(len(model.weights.transitions))
        self._outside = np.array([2**15 - 1, *[-(2**15)] * (self._width - 1)], np.int16)
        self._reset()

    def _reset(self) -> None:
        self._vocabulary = Vocabulary()
        self._edges = Growing(token_edges([], []), 1)
        self._kept = Growing(np.zeros((len(self._model.features.kept_columns), 0), np.uint32), 1)
        self._own = Growing(np.zeros((len(COLUMNS), 0), np.uint32), 1)
        # By offset, type and tag: what the type adds to the token that it is that far from.
        self._scores = Growing(np.zeros((2 * WINDOW + 1, 0, self._width), np.int16), 1)

    def _is_full(self) -> bool:
        by_type = _BYTES_PER_TYPE + 2 * self._width * (2 * WINDOW + 1)
        held = len(self._vocabulary) * _BYTES_PER_CHUNK + self._edges.size * by_type
        return held + 4 * self._vocabulary.characters > _CACHE_BYTES

    def _learn_new_types(self) -> None:
        features, known = self._model.features, self._edges.size
        texts = self._vocabulary.texts[known:]
        words = features.words(texts, self._vocabulary.kinds[known:], self._normalize)
        scores = np.zeros((len(texts), 2 * WINDOW + 1, self._width), np.int16)
        groups = zip(features.word_groups, self._model.weights.tables, strict=False)
        for (group, table), keys in zip(groups, features.word_keys(words), strict=True):
            rows = table.keys.rows(keys)
            reached = scores[:, WINDOW - group.reach : WINDOW + group.reach + 1]
            for first in range(0, len(texts), _TYPES_AT_ONCE):
                some = slice(first, first + _TYPES_AT_ONCE)
                reached[some] += table.values.take(rows[:, some], axis=0).sum(
                    axis=0, dtype=np.int16
                )
        self._scores.extend(scores.swapaxes(0, 1))
        self._kept.extend(features.kept(words))
        if self._own_names:
            self._own.extend(self._own_names.columns(words))
        self._edges.extend(token_edges(texts, words.kinds))

    def _encode(self, sentences: Sentences) -> Stream:
        if self._is_full():
            self._reset()
        try:
            stream = self._vocabulary.encode(sentences)
            if len(self._vocabulary.texts) > self._edges.size:
                self._learn_new_types()
        except BaseException:
            # Half-learned words, after Ctrl-C in a notebook, would spoil later answers.
            self._reset()
            raise
        return stream

    def score(self, sentences: Sentences) -> Scored:
        stream = self._encode(sentences)
        features, table = self._model.features, self._model.weights.tables[-1]
        columns = features.columns(stream, self._kept.array)
        if self._own_names:
            columns.update(zip(COLUMNS, self._own.array.take(stream.types, axis=1), strict=True))
        count = len(stream.types) - 2 * WINDOW
        emissions = np.zeros((len(stream.types), self._width), np.int16)
        inner = emissions[WINDOW:-WINDOW]
        for shift, scores in enumerate(self._scores.array):
            inner += scores.take(stream.types[shift : shift + count], axis=0)
        for rows in table.keys.rows(features.context_keys(columns)):
            inner += table.values[:, 0].take(rows, axis=0)
        if not self._model.tags_addresses:
            emissions[(columns["hints"] & ADDRESS_HINT).nonzero()[0]] = self._outside
        return Scored(stream, emissions, columns, self._edges.array)
