"""The formulas' weights, by maximum pseudo-likelihood with a Gaussian prior."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from turkner.relations.classifier import softmax
from turkner.relations.papers.markov.ties import Ties
from turkner.store import Array

ITERATIONS = 60
PRIOR = 1.5
# Pseudo-likelihood sees the true labels of the other pairs, and would trust the ties too much.
TIE_PRIOR = 15.0


def learn(
    evidence: csr_array, ties: Ties, allowed: Array, gold: Array, iterations: int
) -> tuple[csr_array, Array]:
    """A weight for each atom and each relation that it was seen with, and one for each tie."""
    truth = np.eye(allowed.shape[1])[gold]
    others = ties.others(truth)
    seen = evidence.T @ truth[:, 1:]
    rows, columns = np.nonzero(seen > 0)
    roles = ties.table.shape[2]
    shrink = (PRIOR / TIE_PRIOR) ** 0.5

    def unpack(vector: Array) -> tuple[Array, Array]:
        weights = np.zeros((evidence.shape[1], allowed.shape[1]))
        weights[rows, columns + 1] = vector[: len(rows)]
        half = vector[len(rows) :].reshape(roles, roles)
        return weights, shrink * (half + half.T)

    def loss(vector: Array) -> tuple[float, Array]:
        weights, tie_weights = unpack(vector)
        chances = softmax(evidence @ weights + ties.logits(others, tie_weights), allowed)
        errors = chances - truth
        to_ties = (others.mT @ errors @ ties.table).sum(axis=0)
        gradient = np.append(
            (evidence.T @ errors)[rows, columns + 1], shrink * (to_ties + to_ties.T)
        )
        value = -np.log(chances[np.arange(len(gold)), gold] + 1e-300).sum()
        return value + PRIOR * (vector @ vector) / 2, gradient + PRIOR * vector

    start = np.zeros(len(rows) + roles**2)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": iterations})
    weights, tie_weights = unpack(best.x)
    return csr_array(weights), tie_weights
