"""Each token's tag scores. A word type's share of them is computed once, and cached."""

from typing import NamedTuple

import numpy as np

from turkner.ner.model import Model
from turkner.ner.network import LARGEST_INPUT
from turkner.ner.own_names import COLUMNS, OwnNames
from turkner.ner.runs import Runs
from turkner.ner.stream import OFFSETS, PADDING, WINDOW, Growing, Sentences, Stream, Vocabulary
from turkner.ner.tags import token_edges
from turkner.ner.weights import GATE
from turkner.ner.words import ADDRESS_HINT
from turkner.store import Array

# The cache starts over once it holds this much, which keeps memory flat on endless input.
_CACHE_BYTES = 46_000_000
_BYTES_PER_PIECE = 40
_OTHER_BYTES_PER_TYPE = 80  # besides its scores and its vector
_AT_ONCE = 512  # so many rows stay in the processor's cache


class Scored(NamedTuple):
    stream: Stream
    is_open: Array  # by stream position: whether an entity could be there
    runs: Runs  # of the open tokens
    emissions: Array  # by stream position and tag; only for open tokens
    columns: dict[str, Array]  # by stream position
    edges: Array  # by type; see `token_edges`


def _summed(values: Array, rows: Array) -> Array:
    """The sum of a table's rows over the first axis of `rows`."""
    taken = values.take(rows, axis=0).astype(np.int16, copy=False)
    total: Array = np.add.reduce(taken, dtype=np.int16)
    return total


class Scorer:
    """Not thread-safe."""

    def __init__(
        self, model: Model, normalize: bool = True, own_names: OwnNames | None = None
    ) -> None:
        self._own_names = own_names
        self._model = model
        self._normalize = normalize
        self._width = len(model.weights.transitions) + 1
        self._vector_width = model.weights.tables[0].vectors.shape[1]
        self._reach = max(group.reach for group in model.features.groups)
        self._shifts = np.arange(2 * self._reach + 1)[:, None]
        by_type = 2 * (self._width * len(self._shifts) + self._vector_width)
        self._bytes_per_type: int = _OTHER_BYTES_PER_TYPE + by_type
        self._reset()

    def _reset(self) -> None:
        room = _CACHE_BYTES // self._bytes_per_type
        kept_count = len(self._model.features.kept_columns)
        self._vocabulary = Vocabulary()
        self._edges = Growing(token_edges([], []), 1, room)
        self._kept = Growing(np.zeros((kept_count, 0), np.uint32), 1, room)
        self._own = Growing(np.zeros((len(COLUMNS), 0), np.uint32), 1)
        # By type, offset and tag: what the type adds to the token that it is that far from.
        self._scores = Growing(np.zeros((0, len(self._shifts), self._width), np.int16), 0, room)
        self._gates = Growing(np.zeros((len(self._shifts), 0), np.int16), 1, room)
        self._vectors = Growing(np.zeros((0, self._vector_width), np.int16), 0, room)

    def _is_full(self) -> bool:
        pieces = self._vocabulary.piece_count * _BYTES_PER_PIECE
        return pieces + self._edges.size * self._bytes_per_type > _CACHE_BYTES

    def _learn_new_types(self) -> None:
        features = self._model.features
        texts, kinds = self._vocabulary.take_new()
        words = features.words(texts, kinds, self._normalize)
        scores = np.zeros((len(texts), len(self._shifts), self._width), np.int16)
        vectors = np.zeros((len(texts), self._vector_width), np.int16)
        groups = zip(features.word_groups, self._model.weights.tables, strict=False)
        for (group, table), keys in zip(groups, features.word_keys(words), strict=True):
            rows = table.keys.rows(keys)
            reached = scores[:, self._reach - group.reach : self._reach + group.reach + 1]
            for first in range(0, len(texts), _AT_ONCE):
                some = slice(first, first + _AT_ONCE)
                reached[some] += _summed(table.values, rows[:, some])
                vectors[some] += _summed(table.vectors, rows[:, some])
        self._scores.extend(scores)
        self._gates.extend(scores[:, :, GATE].T)
        self._vectors.extend(vectors.clip(-LARGEST_INPUT, LARGEST_INPUT))
        self._kept.extend(features.kept(words))
        if self._own_names:
            self._own.extend(self._own_names.columns(words))
        self._edges.extend(token_edges(texts, kinds))

    def _encode(self, sentences: Sentences) -> Stream:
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

    def _open_tokens(self, types: Array, hints: Array) -> Array:
        is_open: Array = types != PADDING
        if not self._model.tags_addresses:
            is_open &= hints & ADDRESS_HINT == 0
        if self._model.weights.gate is not None:
            count = len(types) - 2 * self._reach
            shares = [gates.take(types[n : n + count]) for n, gates in enumerate(self._gates.array)]
            is_open[self._reach : self._reach + count] &= (
                np.add.reduce(shares, dtype=np.int16) > self._model.weights.gate
            )
        return is_open

    def _tag_scores(self, windows: Array, context_rows: Array) -> Array:
        """What the features and the network give tokens, from their windows of types by offset."""
        weights = self._model.weights
        context = weights.tables[-1]
        reached = windows[WINDOW - self._reach : WINDOW + self._reach + 1]
        cells = reached * len(self._shifts) + self._shifts
        scores = _summed(self._scores.array.reshape(-1, self._width), cells)
        scores += _summed(context.values[:, 0], context_rows)
        scores = scores[:, :GATE].astype(np.int32)
        if weights.network:
            inputs = np.empty((len(scores), len(OFFSETS) + 1, self._vector_width), np.int16)
            inputs[:, :-1] = self._vectors.array.take(windows.T, axis=0)
            inputs[:, -1] = _summed(context.vectors, context_rows).clip(
                -LARGEST_INPUT, LARGEST_INPUT
            )
            scores += np.rint(
                weights.network(inputs.reshape(len(inputs), -1)) / weights.unit
            ).astype(np.int32)
        return scores

    def score(self, sentences: Sentences) -> Scored:
        stream = self._encode(sentences)
        features, weights = self._model.features, self._model.weights
        columns = features.columns(stream, self._kept.array)
        if self._own_names:
            columns.update(zip(COLUMNS, self._own.array.take(stream.types, axis=1), strict=True))
        is_open = self._open_tokens(stream.types, columns["hints"])
        (positions,) = is_open.nonzero()
        emissions = np.empty((len(is_open), len(weights.transitions)), np.int32)
        runs = Runs.of(is_open)
        if len(positions):
            rows = weights.tables[-1].keys.rows(features.context_keys(columns, positions))
            windows = stream.types.take(positions + OFFSETS[:, None])
            for first in range(0, len(positions), _AT_ONCE):
                some = slice(first, first + _AT_ONCE)
                emissions[positions[some]] = self._tag_scores(windows[:, some], rows[:, some])
            # A token next to a run is outside any entity, so add the moves from it and to it.
            has_before, has_after = runs.neighbours(stream)
            emissions[runs.starts[has_before]] += weights.transitions[0]
            emissions[runs.lasts()[has_after]] += weights.transitions[:, 0]
        return Scored(stream, is_open, runs, emissions, columns, self._edges.array)
