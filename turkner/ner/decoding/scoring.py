"""Which tokens could be in an entity, and their tag scores."""

from typing import NamedTuple

import numpy as np

from turkner.ner.decoding.cache import AT_ONCE, TypeCache, summed
from turkner.ner.decoding.network import bounded
from turkner.ner.decoding.runs import Runs
from turkner.ner.decoding.stacking import stack
from turkner.ner.features.stream import OFFSETS, PADDING, WINDOW, Sentences, Stream
from turkner.ner.features.words import ADDRESS_HINT
from turkner.ner.model import Model
from turkner.ner.own_names import COLUMNS, OwnNames
from turkner.ner.terms import COLUMN as TERM_COLUMN
from turkner.store import Array


class Scored(NamedTuple):
    stream: Stream
    is_open: Array  # by stream position: whether an entity could be there
    runs: Runs  # of the open tokens
    emissions: Array  # by stream position and tag; only for open tokens
    columns: dict[str, Array]  # by stream position
    edges: Array  # by type; see `token_edges`


class Scorer:
    """Not thread-safe."""

    def __init__(
        self, model: Model, normalize: bool = True, own_names: OwnNames | None = None
    ) -> None:
        self._model = model
        self._has_own_names = own_names is not None
        self._cache = TypeCache(model, normalize, own_names)
        self._shifts = np.arange(2 * self._cache.reach + 1)[:, None]
        # Side by side, a feature's scores and its vector take one read from memory.
        context = model.weights.tables[-1]
        self._context = np.hstack([context.values[:, 0], context.vectors])

    def _open_tokens(self, types: Array, hints: Array) -> Array:
        is_open: Array = types != PADDING
        if not self._model.tags_addresses:
            is_open &= hints & ADDRESS_HINT == 0
        if thresholds := self._model.weights.thresholds:
            reach = self._cache.reach
            count = len(types) - 2 * reach
            passes = np.zeros(count, bool)
            for gate, least in zip(self._cache.gates.array, thresholds, strict=True):
                shares = [gate[n].take(types[n : n + count]) for n in range(len(gate))]
                passes |= np.add.reduce(shares, dtype=np.int16) > least
            is_open[reach : reach + count] &= passes
        return is_open

    def _tag_scores(self, windows: Array, context_rows: Array) -> Array:
        """What the features and the network give tokens, from their windows of types by offset."""
        cache, weights = self._cache, self._model.weights
        by_type = cache.scores.array
        width = by_type.shape[-1]
        context = summed(self._context, context_rows)
        reached = windows[WINDOW - cache.reach : WINDOW + cache.reach + 1]
        cells = reached * len(self._shifts) + self._shifts
        sums = summed(by_type.reshape(-1, width), cells)
        sums += context[:, :width]
        scores = sums[:, : len(weights.transitions)].astype(np.int32)
        if weights.network:
            words = cache.vectors.array.take(windows.T, axis=0).reshape(len(scores), -1)
            around = bounded(context[:, width:])
            nats = weights.network(np.concatenate([words, around], axis=1, dtype=np.float32))
            scores += np.rint(nats / weights.unit).astype(np.int32)
        if weights.stacks:
            stack(scores, weights.stacks, weights.unit)
        return scores

    def score(self, sentences: Sentences) -> Scored:
        cache, features, weights = self._cache, self._model.features, self._model.weights
        stream = cache.encode(sentences)
        columns = features.columns(stream, cache.kept.array)
        if self._has_own_names:
            columns.update(zip(COLUMNS, cache.own.array.take(stream.types, axis=1), strict=True))
        if self._model.terms:
            columns[TERM_COLUMN] = cache.term_ends.array.take(stream.types)
        is_open = self._open_tokens(stream.types, columns["hints"])
        (positions,) = is_open.nonzero()
        emissions = np.empty((len(is_open), len(weights.transitions)), np.int32)
        runs = Runs.of(is_open)
        if len(positions):
            rows = weights.tables[-1].keys.rows(features.context_keys(columns, positions))
            windows = stream.types.take(positions + OFFSETS[:, None])
            for first in range(0, len(positions), AT_ONCE):
                some = slice(first, first + AT_ONCE)
                emissions[positions[some]] = self._tag_scores(windows[:, some], rows[:, some])
            # A token next to a run is outside any entity, so add the moves from it and to it.
            has_before, has_after = runs.neighbours(stream)
            emissions[runs.starts[has_before]] += weights.transitions[0]
            emissions[runs.lasts()[has_after]] += weights.transitions[:, 0]
        return Scored(stream, is_open, runs, emissions, columns, cache.edges.array)
