"""Viterbi and forward-backward over many sentences at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from turkner.store import Array

# Sentences are decoded in groups whose tag-by-tag table stays in the processor's cache.
_CELLS_PER_GROUP = 2**18
_STEPS_BETWEEN_RESCALING = 4


class _Packed(NamedTuple):
    """Sentences side by side, longest first: step t holds token t of each that is long enough."""

    positions: Array  # the stream position of each packed token
    steps: list[tuple[int, int]]  # where each step starts among the packed tokens, and its width


def _pack(starts: Array, lengths: Array, tag_count: int) -> Iterator[_Packed]:
    if len(starts) == 1:
        start, length = int(starts[0]), int(lengths[0])
        yield _Packed(np.arange(start, start + length), [(step, 1) for step in range(length)])
        return
    order = np.argsort(-lengths, kind="stable")
    group_size = max(64, _CELLS_PER_GROUP // tag_count**2)
    for first in range(0, len(order), group_size):
        group = order[first : first + group_size]
        widths = len(group) - np.bincount(lengths[group]).cumsum()[:-1]
        offsets = widths.cumsum() - widths
        step = np.repeat(np.arange(len(widths)), widths)
        positions = starts[group][np.arange(len(step)) - offsets[step]] + step
        yield _Packed(positions, list(zip(offsets.tolist(), widths.tolist(), strict=True)))


def viterbi(emissions: Array, transitions: Array, starts: Array, lengths: Array) -> Array:
    """The best tag at each stream position, 0 between sentences. Scores are integers."""
    tags = np.zeros(len(emissions), np.intp)
    tag_count = len(transitions)
    moves = transitions[:, :, None]
    for positions, steps in _pack(starts, lengths, tag_count):
        best = np.ascontiguousarray(emissions.take(positions, axis=0).T, np.int32)
        for (before, _), (start, width) in pairwise(steps):
            arriving = best[:, None, before : before + width] + moves
            best[:, start : start + width] += np.maximum.reduce(arriving)
        # Going back, add the move to the tag already chosen; no back-pointers are needed.
        path = []
        following = tags[:0]
        for start, width in reversed(steps):
            best[:, start : start + len(following)] += transitions.take(following, axis=1)
            following = best[:, start : start + width].argmax(axis=0)
            path.append(following)
        tags[positions] = np.concatenate(path[::-1])
    return tags


class Lattice(NamedTuple):
    """Forward and backward sums, a row for each token. Each row has a scale of its own."""

    rows: Array  # by stream position; only for the tokens of the sentences that were summed
    forward: Array  # the paths that lead up to a tag, without its own emission
    backward: Array  # the paths from a tag on, with its own emission
    moves: Array

    def marginals(self, positions: Array) -> Array:
        """The probability of each tag at each position."""
        rows = self.rows[positions]
        joint = self.forward.take(rows, axis=0) * self.backward.take(rows, axis=0)
        marginals: Array = joint / joint.sum(axis=1, keepdims=True)
        return marginals

    def next_tags(self, positions: Array, previous: Array) -> Array:
        """The probability of each tag at each position, given the tag before it."""
        joint = self.moves.take(previous, axis=0) * self.backward.take(self.rows[positions], axis=0)
        conditionals: Array = joint / joint.sum(axis=1, keepdims=True)
        return conditionals


def forward_backward(
    emissions: Array, transitions: Array, starts: Array, lengths: Array, unit: float = 1.0
) -> Lattice:
    """Sum over the paths of the given sentences. `unit` is the worth of a score of 1, in nats."""
    tag_count = len(transitions)
    moves = np.exp(transitions * unit)
    shape = int(lengths.sum()), tag_count
    lattice = Lattice(np.zeros(len(emissions), np.intp), np.ones(shape), np.empty(shape), moves)
    end = 0
    for positions, steps in _pack(starts, lengths, tag_count):
        first, end = end, end + len(positions)
        lattice.rows[positions] = np.arange(first, end)
        forward, backward = lattice.forward[first:end], lattice.backward[first:end]
        scores = emissions.take(positions, axis=0) * unit
        scores -= scores.max(axis=1, keepdims=True)
        local = np.exp(scores, out=scores)
        backward[:] = local
        pairs = list(enumerate(pairwise(steps), 1))
        for step, ((before, _), (start, width)) in pairs:
            reached = forward[before : before + width] * local[before : before + width]
            if step % _STEPS_BETWEEN_RESCALING == 0:
                reached /= reached.sum(axis=1, keepdims=True)
            np.dot(reached, moves, out=forward[start : start + width])
        for step, ((before, _), (start, width)) in reversed(pairs):
            onward = backward[start : start + width].dot(moves.T)
            if step % _STEPS_BETWEEN_RESCALING == 0:
                onward /= onward.sum(axis=1, keepdims=True)
            backward[before : before + width] *= onward
    return lattice
