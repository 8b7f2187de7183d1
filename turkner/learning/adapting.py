"""Builds on a trained model without its training data.

CRFsuite cannot start from given weights, so this fits a correction to them directly: new weights
for the features of the user's texts, and, for each new tag, a mixing of the base's tag scores.
Both are held near zero, which keeps whatever the new texts do not contradict.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from tqdm import tqdm

from turkner.doc import Doc
from turkner.learning.examples import Examples
from turkner.learning.training import model_labels
from turkner.ner.decoding.lattice import likelihood
from turkner.ner.decoding.runs import Runs
from turkner.ner.decoding.scoring import Scorer
from turkner.ner.decoding.weights import Weights
from turkner.ner.features.stream import batch_sentences
from turkner.ner.model import Model
from turkner.store import Array
from turkner.text.cleaning import clean

_MIXING_SCALE = 0.3  # a step in the mixing moves every score, so its steps are small
_NEW_LABEL_HANDICAP = 3.0  # a new tag starts this far behind "outside"


def _design_matrix(examples: Examples, tokens: Array) -> csr_array:
    """A row for each token."""
    attributes = examples.attributes(tokens)
    active = attributes > 0
    bounds = np.append(0, active.sum(axis=1).cumsum())
    ones = np.ones(bounds[-1], np.float32)
    return csr_array((ones, attributes[active], bounds), (len(tokens), examples.attribute_count))


def _base_scores(base: Model, docs: Sequence[Doc]) -> Array:
    """By token and tag, in nats."""
    scorer = Scorer(replace(base, weights=replace(base.weights, gate=None), tags_addresses=True))
    batches = map(scorer.score, batch_sentences([clean(doc.text).text for doc in docs]))
    scores: Array = np.vstack([scored.emissions[scored.is_open] for scored in batches])
    return scores * np.float64(base.weights.unit)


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

    def __init__(self, base: Model, docs: Sequence[Doc], c2: float) -> None:
        self.labels = model_labels(docs, base.labels)
        self.examples = examples = Examples(docs, self.labels, base.features)
        tag_count = 2 * len(self.labels) + 1
        sentences = Runs(examples.stream.starts, examples.stream.lengths)
        self.sentences = sentences.packed()
        self.tags = examples.tags[sentences.positions()].astype(np.intp)
        self.design = _design_matrix(examples, sentences.positions())
        self.base_scores = _base_scores(base, docs)
        self.mixing, self.transitions = _starting_point(base, tag_count)
        is_new = np.arange(tag_count) >= len(self.mixing)
        self.handicap = _NEW_LABEL_HANDICAP * is_new
        self.mixing_scale = _MIXING_SCALE * is_new
        self.c2 = c2
        # As in CRFsuite, a feature gets a weight only for the tags that it was seen with.
        count = len(self.tags)
        gold = csr_array((np.ones(count), (np.arange(count), self.tags)), (count, tag_count))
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
        loss, errors, moves = likelihood(emissions, transitions, *self.sentences, self.tags)
        gradient = np.concatenate(
            [
                (self.design.T @ errors)[self.free],
                (self.base_scores.T @ errors * self.mixing_scale).ravel(),
                moves.ravel(),
            ]
        )
        return loss + self.c2 * float(vector @ vector), gradient + 2 * self.c2 * vector


def _merge(
    base: Model, examples: Examples, added: Array, mixing: Array, transitions: Array
) -> Weights:
    all_keys, all_values, all_vectors = [], [], []
    for table, new_keys, new_values in zip(
        base.weights.tables, examples.tables, examples.by_group(added), strict=True
    ):
        keys = np.union1d(table.keys.keys, new_keys.keys)
        rows = table.keys.rows(keys)
        old = table.values[rows, :, : len(mixing)]
        values = old @ (mixing * base.weights.unit).astype(np.float32)
        values[keys.searchsorted(new_keys.keys)] += new_values
        all_keys.append(keys)
        all_values.append(values)
        all_vectors.append(table.vectors[rows])
    sizes = [len(group.templates) for group in base.features.groups]
    weights = Weights.rounded(all_keys, all_values, all_vectors, transitions, sizes)
    # The base's gate knows nothing of the new texts and labels, so it stays behind.
    network = base.weights.network
    return replace(weights, network=network.mixed(mixing) if network else None)


def adapt_model(
    base: Model, docs: Sequence[Doc], c2: float, iterations: int, progress: bool = False
) -> Model:
    """`docs` must mark every label of the base that occurs in them; see `complete_labels`."""
    objective = _Objective(base, docs, c2)
    examples = objective.examples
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
        labels=objective.labels,
        weights=weights,
        tags_addresses=base.tags_addresses or examples.tags_addresses,
    )
