"""Builds on a trained model without its training data.

CRFsuite cannot start from given weights, so this fits a correction to them directly: new weights
for the features of the user's texts, and, for each new tag, a mixing of the base's tag scores.
Both are held near zero, which keeps whatever the new texts do not contradict.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from tqdm import tqdm

from turkner.doc import Doc
from turkner.ner.decoding import forward_backward
from turkner.ner.examples import Examples
from turkner.ner.model import Model
from turkner.ner.stream import PADDING
from turkner.ner.training import labels_of
from turkner.ner.weights import Weights
from turkner.store import Array

_MIXING_SCALE = 0.3  # a step in the mixing moves every score, so its steps are small
_NEW_LABEL_HANDICAP = 3.0  # a new tag starts this far behind "outside"


def _design_matrix(examples: Examples) -> csr_array:
    parts = []
    for batch in examples.batches:
        attributes = examples.attributes(batch.stream)
        active = (attributes > 0) & (batch.stream.types != PADDING)[:, None]
        bounds = np.append(0, active.sum(axis=1).cumsum())
        ones = np.ones(bounds[-1], np.float32)
        parts.append(
            csr_array((ones, attributes[active], bounds), (len(active), examples.attribute_count))
        )
    return vstack(parts, format="csr")


def _base_weights(base: Model, examples: Examples) -> Array:
    """The base's weights by attribute of `examples` and tag."""
    tag_count = len(base.weights.transitions)
    parts = [np.zeros((1, tag_count))]
    for table, keys in zip(base.weights.tables, examples.tables, strict=True):
        parts.append(table.values[table.keys.rows(keys.keys), :, :tag_count].reshape(-1, tag_count))
    return np.vstack(parts) * base.weights.unit


def _starting_point(base: Model, tag_count: int) -> tuple[Array, Array]:
    """The mixing that gives new tags the score of "outside", and the transitions to start from."""
    known = len(base.weights.transitions)
    like = np.where(np.arange(tag_count) < known, np.arange(tag_count), 0)
    transitions = (base.weights.transitions * base.weights.unit)[np.ix_(like, like)]
    for going_on in range(known + 1, tag_count, 2):
        transitions[:, going_on] -= 10
        transitions[going_on - 1 : going_on + 1, going_on] += 10
    return np.eye(known)[:, like], transitions


class _Objective:
    """The penalized negative log-likelihood of a correction, and its gradient."""

    def __init__(self, base: Model, examples: Examples, tag_count: int, c2: float) -> None:
        self.design = _design_matrix(examples)
        self.base_scores = self.design @ _base_weights(base, examples)
        self.mixing, self.transitions = _starting_point(base, tag_count)
        is_new = np.arange(tag_count) >= len(self.mixing)
        self.handicap = _NEW_LABEL_HANDICAP * is_new
        self.mixing_scale = _MIXING_SCALE * is_new
        self.c2 = c2
        streams = [batch.stream for batch in examples.batches]
        shifts = np.cumsum([0, *(len(stream.types) for stream in streams)])
        self.starts = np.concatenate(
            [s.starts + shift for s, shift in zip(streams, shifts, strict=False)]
        )
        self.lengths = np.concatenate([stream.lengths for stream in streams])
        is_token = np.concatenate([stream.types for stream in streams]) != PADDING
        self.tokens = np.flatnonzero(is_token)
        self.later = self.tokens[is_token[self.tokens - 1]]
        self.tags = examples.tags.astype(np.intp)
        # As in CRFsuite, a feature gets a weight only for the tags that it was seen with.
        gold = csr_array(
            (np.ones(len(self.tokens)), (self.tokens, self.tags[self.tokens])),
            (len(is_token), tag_count),
        )
        self.free = (self.design.T @ gold).nonzero()
        self.cuts = np.cumsum([len(self.free[0]), self.mixing.size, self.transitions.size])

    def unpack(self, vector: Array) -> tuple[Array, Array, Array]:
        """The new weights by attribute and tag, the mixing, and the transitions."""
        added, mixing, transitions = np.split(vector, self.cuts[:2])
        weights = np.zeros((self.design.shape[1], len(self.transitions)), np.float32)
        weights[self.free] = added
        return (
            weights,
            self.mixing + self.mixing_scale * mixing.reshape(self.mixing.shape),
            self.transitions + transitions.reshape(self.transitions.shape),
        )

    def __call__(self, vector: Array) -> tuple[float, Array]:
        weights, mixing, transitions = self.unpack(vector)
        emissions = self.design @ weights + self.base_scores @ mixing - self.handicap
        lattice = forward_backward(emissions, transitions, self.starts, self.lengths)
        tags, later = self.tags, self.later
        errors = np.zeros(emissions.shape, np.float32)
        errors[self.tokens] = lattice.marginals(self.tokens)
        chances = np.concatenate(
            [
                lattice.marginals(self.starts)[np.arange(len(self.starts)), tags[self.starts]],
                lattice.next_tags(later, tags[later - 1])[np.arange(len(later)), tags[later]],
            ]
        )
        onward = lattice.backward[later]
        moves = (errors[later - 1] / (onward @ lattice.moves.T)).T @ onward * lattice.moves
        np.subtract.at(moves, (tags[later - 1], tags[later]), 1)
        errors[self.tokens, tags[self.tokens]] -= 1
        gradient = np.concatenate(
            [
                (self.design.T @ errors)[self.free],
                (self.base_scores.T @ errors * self.mixing_scale).ravel(),
                moves.ravel(),
            ]
        )
        loss = -np.log(chances + 1e-300).sum() + self.c2 * vector @ vector
        return loss, gradient + 2 * self.c2 * vector


def _merge(
    base: Model, examples: Examples, added: Array, mixing: Array, transitions: Array
) -> Weights:
    all_keys, all_values = [], []
    for table, new_keys, new_values in zip(
        base.weights.tables, examples.tables, examples.by_group(added), strict=True
    ):
        keys = np.union1d(table.keys.keys, new_keys.keys)
        old = table.values[table.keys.rows(keys), :, : len(mixing)]
        values = old @ (mixing * base.weights.unit).astype(np.float32)
        values[keys.searchsorted(new_keys.keys)] += new_values
        all_keys.append(keys)
        all_values.append(values)
    return Weights.rounded(
        all_keys, all_values, transitions, [len(g.templates) for g in base.features.groups]
    )


def adapt_model(
    base: Model, docs: Sequence[Doc], c2: float, iterations: int, progress: bool = False
) -> Model:
    """`docs` must mark every label of the base that occurs in them; see `complete_labels`."""
    labels = labels_of(docs, base.labels)
    examples = Examples(docs, labels, base.features)
    objective = _Objective(base, examples, 2 * len(labels) + 1, c2)
    with tqdm(
        desc="adapting", total=iterations, unit="pass", disable=not progress, leave=False
    ) as bar:
        result = minimize(
            objective,
            np.zeros(objective.cuts[-1]),
            jac=True,
            method="L-BFGS-B",
            callback=lambda _: bar.update(),
            options={"maxiter": iterations},
        )
    added, mixing, transitions = objective.unpack(result.x)
    added[examples.bias_attribute] -= objective.handicap
    weights = _merge(base, examples, added, mixing, transitions)
    return replace(
        base,
        labels=labels,
        weights=weights,
        tags_addresses=base.tags_addresses or examples.tags_addresses,
    )
