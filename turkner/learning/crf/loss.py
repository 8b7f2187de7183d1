"""The loss on partial labels: minus the log of the total probability of the allowed paths.

Its gradient is what the model expects over all paths, less what it expects over the allowed ones.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from turkner.ner.decoding.runs import Runs
from turkner.ner.features.stream import Stream
from turkner.store import Array

_LOWEST_SCORE = -20.0  # below the best tag's; keeps products within the range of float32
_FORBIDDEN = -1e4


class Batch(NamedTuple):
    """Runs side by side, longest first: step t holds token t of each that is long enough."""

    positions: Array  # the stream position of each token
    steps: list[tuple[int, int]]  # where each step starts among the tokens, and its width
    # The tokens at a run's ends whose neighbour in the sentence is left out, and so is outside.
    after_outside: Array
    before_outside: Array

    @classmethod
    def of(cls, runs: Runs, stream: Stream) -> "Batch":
        runs = runs.some(np.argsort(-runs.lengths, kind="stable"))
        widths = len(runs.starts) - np.bincount(runs.lengths).cumsum()[:-1]
        starts = widths.cumsum() - widths
        step = np.repeat(np.arange(len(widths)), widths)
        positions = runs.starts[np.arange(len(step)) - starts[step]] + step
        has_before, has_after = runs.neighbours(stream)
        lasts = starts[runs.lengths - 1] + np.arange(len(runs.starts))
        steps = list(zip(starts.tolist(), widths.tolist(), strict=True))
        return cls(positions, steps, has_before.nonzero()[0], lasts[has_after])


class Expectations(NamedTuple):
    tags: Array  # (tokens, heads, tags): the probability of each tag
    transitions: Array  # (tags, tags): how often each is taken, over all tokens and heads


def _forward_backward(potentials: Array, moves: Array, batch: Batch) -> Expectations:
    """`potentials` are (tokens, heads, tags), and are overwritten."""
    _, heads, tag_count = potentials.shape
    local = potentials.reshape(-1, tag_count)
    ones = np.ones(tag_count, np.float32)
    steps = [(start * heads, width * heads) for start, width in batch.steps]
    pairs = [
        (slice(before, before + width), slice(start, start + width))
        for (before, _), (start, width) in pairwise(steps)
    ]
    forward = np.empty_like(local)
    opening = slice(steps[0][1])
    forward[opening] = local[opening] / (local[opening] @ ones)[:, None]
    for before, here in pairs:
        arriving = forward[before] @ moves
        local[here] /= np.einsum("ij,ij->i", arriving, local[here])[:, None]
        np.multiply(arriving, local[here], out=forward[here])
    backward = np.ones_like(local)
    taken = np.zeros_like(moves)
    for before, here in reversed(pairs):
        onward = local[here] * backward[here]
        np.matmul(onward, moves.T, out=backward[before])
        taken += forward[before].T @ onward
    forward *= backward
    return Expectations(forward.reshape(potentials.shape), taken * moves)


def expectations(
    scores: Array, transitions: Array, batch: Batch, allowed: Array | None = None
) -> Expectations:
    """Over all paths, or over those within `allowed`, which is (tokens, tags).

    `scores` are (tokens, heads, tags), in nats. Each head is a tagger of its own.
    """
    scores = scores.astype(np.float32)
    scores[batch.after_outside] += transitions[0]
    scores[batch.before_outside] += transitions[:, 0]
    if allowed is not None:
        mask = allowed[:, None].astype(np.float32)
        mask[: batch.steps[0][1], :, 2::2] = 0  # no entity goes on from before its run
        scores += _FORBIDDEN * (1 - mask)
    # numpy finds the largest much faster along the first axis than along a short last one.
    scores -= np.ascontiguousarray(scores.transpose(2, 0, 1)).max(axis=0)[:, :, None]
    potentials = np.exp(np.maximum(scores, _LOWEST_SCORE, out=scores), out=scores)
    if allowed is not None:
        potentials *= mask
    tags, taken = _forward_backward(potentials, np.exp(transitions, dtype=np.float32), batch)
    taken[0] += tags[batch.after_outside].sum(axis=(0, 1))
    taken[:, 0] += tags[batch.before_outside].sum(axis=(0, 1))
    return Expectations(tags, taken)
