"""A small bidirectional LSTM that reads the words around a pair, to second-guess the features."""

from typing import NamedTuple

import numpy as np

from turkner.store import Array

SEGMENTS = 5  # before, left entity, between, right entity, after
_GRID = np.float32(256)


def snap(values: Array) -> Array:
    """On this grid a product of matrices is exact, and so cannot depend on the batch."""
    snapped: Array = values * _GRID
    np.rint(snapped, out=snapped)
    snapped *= 1 / _GRID
    return snapped


class Windows(NamedTuple):
    """For each pair, three stretches of tokens: around each entity, and the sentence's end."""

    left: Array
    right: Array
    starts: Array
    sizes: Array

    @classmethod
    def of(cls, start: Array, left: Array, right: Array, end: Array) -> "Windows":
        stops = np.array([np.minimum(left + 9, right), np.minimum(right + 9, end), end])
        starts = np.maximum([left - 4, right - 10, end - 3], [start, stops[0], stops[1]])
        return cls(left, right, starts, stops - starts)

    def lengths(self) -> Array:
        total: Array = self.sizes.sum(axis=0)
        return total

    def batch(self, pairs: Array) -> "Steps":
        starts, sizes = self.starts[:, pairs], self.sizes[:, pairs]
        ends = np.cumsum(sizes, axis=0)
        step = np.arange(ends[2].max())[:, None]
        valid = step < ends[2]
        places = np.select(
            [step < end for end in ends], list(step + (starts - ends + sizes)[:, None])
        )
        segments = 2 + np.sign(places - self.left[pairs]) + np.sign(places - self.right[pairs])
        mirror = np.where(valid, ends[2] - 1 - step, step), np.arange(len(pairs))
        return Steps(places, segments, valid, mirror)


class Steps(NamedTuple):
    """A row for each step, a column for each pair."""

    places: Array
    segments: Array
    valid: Array
    mirror: tuple[Array, Array]  # indexes that reverse each pair's steps

    def entities(self) -> list[tuple[Array, Array]]:
        return [((self.segments == segment).argmax(axis=0), self.mirror[1]) for segment in (1, 3)]


class Trace(NamedTuple):
    """What the forward pass leaves for the backward one. Both directions run side by side."""

    inputs: Array
    gates: list[Array]
    cells: Array
    states: Array
    joined: Array
    summary: Array


def _advance(gates: Array, cell: Array, next_cell: Array, next_state: Array) -> None:
    """One step, from the gates' sums. It squashes them in place, and fills the last two."""
    np.tanh(gates, out=gates)
    gates[:3] += 1
    gates[:3] *= 0.5
    np.multiply(gates[1], cell, out=next_cell)
    next_cell += gates[0] * gates[3]
    state = np.tanh(next_cell)
    state *= gates[2]
    next_state[:] = snap(state)


class Lstm(NamedTuple):
    segments: Array
    entry: Array  # by gate (input, forget, output, candidate) and direction
    recurrence: Array
    bias: Array
    output: Array  # the states at both entities, and the largest states -> classes
    output_bias: Array

    def forward(self, words: Array, steps: Steps) -> Trace:
        length, count, width = words.shape
        size = self.recurrence.shape[-1]
        marked = words + self.segments[steps.segments]
        inputs = np.stack([marked, marked[steps.mirror]])
        cells, states = np.zeros((2, length + 1, 2, count, size), np.float32)
        all_gates = []
        for step in range(length):
            gates = inputs[:, step] @ self.entry
            gates += states[step] @ self.recurrence
            gates += self.bias
            _advance(gates, cells[step], cells[step + 1], states[step + 1])
            all_gates.append(gates)
        joined = np.concatenate([states[1:, 0], states[1:, 1][steps.mirror]], axis=2)
        joined[~steps.valid] = -1
        summary = np.hstack([*(joined[at] for at in steps.entities()), joined.max(axis=0)])
        return Trace(inputs, all_gates, cells, states, joined, summary)

    def project(self, words: Array, segments: Array) -> Array:
        """What each word, in its segment, adds to the gates."""
        projected: Array = (words + self.segments[segments]) @ self.entry
        projected += self.bias
        return projected

    def summarize(self, projected: Array, rows: Array, steps: Steps) -> Array:
        """The summary of `forward`, in less time: no trace is kept, and no padding is read.

        `rows` holds each step's row in `projected`. The pairs come longest first.
        """
        length, count = rows.shape
        _, _, words, size = projected.shape
        table = projected.reshape(-1, size)
        both_ways = np.stack([rows, rows[steps.mirror]], axis=1)
        blocks = words * np.arange(8).reshape(4, 2, 1)  # where each gate and direction starts
        cells = np.zeros((2, count, size), np.float32)
        states = np.full((length, 2, count, size), -1, np.float32)
        for step, active in enumerate(steps.valid.sum(axis=1).tolist()):
            gates = table.take(blocks + both_ways[step, :, :active], axis=0)
            if step:
                gates += states[step - 1, :, :active] @ self.recurrence
            _advance(gates, cells[:, :active], cells[:, :active], states[step, :, :active])
        parts: list[Array] = []
        for at, pairs in steps.entities():
            parts += states[at, 0, pairs], states[steps.mirror[0][at, pairs], 1, pairs]
        return np.hstack([*parts, *states.max(axis=0)])

    def logits(self, summary: Array) -> Array:
        logits: Array = summary @ self.output + self.output_bias
        return logits

    def backward(self, steps: Steps, trace: Trace, to_summary: Array) -> tuple[Array, list[Array]]:
        """The gradient of the words, and those of the weights before the output layer."""
        *to_entities, to_largest = np.split(to_summary, 3, axis=1)
        to_joined = np.zeros_like(trace.joined)
        np.put_along_axis(to_joined, trace.joined.argmax(axis=0)[None], to_largest[None], axis=0)
        for at, gradient in zip(steps.entities(), to_entities, strict=True):
            to_joined[at] += gradient
        ahead, behind = np.split(to_joined, 2, axis=2)
        to_states = np.stack([ahead, behind[steps.mirror]], axis=1)
        length, _, count, size = to_states.shape
        to_gates = np.empty((4, 2, length, count, size), np.float32)
        to_cell, carried = np.zeros((2, 2, count, size), np.float32)
        back = np.ascontiguousarray(self.recurrence.mT)
        for step in reversed(range(length)):
            gates, squashed = trace.gates[step], np.tanh(trace.cells[step + 1])
            to_state = to_states[step] + carried
            to_cell = to_cell + to_state * gates[2] * (1 - squashed**2)
            slopes = 2 * gates[:3] * (1 - gates[:3])
            to_gates[0, :, step] = to_cell * gates[3] * slopes[0]
            to_gates[1, :, step] = to_cell * trace.cells[step] * slopes[1]
            to_gates[2, :, step] = to_state * squashed * slopes[2]
            to_gates[3, :, step] = to_cell * gates[0] * (1 - gates[3] ** 2)
            to_cell = to_cell * gates[1]
            carried = (to_gates[:, :, step] @ back).sum(axis=0)
        flat = to_gates.reshape(4, 2, -1, size)
        to_inputs = (flat @ self.entry.mT).sum(axis=0).reshape(trace.inputs.shape)
        to_words = to_inputs[0] + to_inputs[1][steps.mirror]
        in_segment = np.eye(SEGMENTS, dtype=np.float32)[steps.segments.ravel()]
        return to_words, [
            in_segment.T @ to_words.reshape(length * count, -1),
            trace.inputs.reshape(2, length * count, -1).mT @ flat,
            trace.states[:-1].swapaxes(0, 1).reshape(2, -1, size).mT @ flat,
            flat.sum(axis=2, keepdims=True),
        ]
