"""One round: learn patterns from the known pairs, prune them, and score what they match."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from turkner.discovery.bootstrap.contexts import BETWEEN, Contexts
from turkner.errors import InputError
from turkner.store import Array

MOST_PATTERNS = 300
MAX_WINDOW = 50

_FAINT = 0.2  # a pattern drops the words that weigh less in its unit vector
_STRAY = 0.6  # the least term frequency of a word between the two entities
_WIDE = 0.9  # the best pattern matches at least this share of the most known pairs that any does
_SPECIFIC = 0.7  # a pattern loses confidence under this share of the best one's density
_UNSEEN_PAIRS = 50  # added to a pattern's matches, so that a few lucky ones do not make it dense
_ONE_PARTNER = 0.7
_SHARPNESS = 3  # the power of the cosine in a mention's score
_ONCE = 0.25  # the doubt of a single mention
_MATCHED_AT_ONCE = 20_000


@dataclass(frozen=True)
class BootstrapSettings:
    window: int = 3  # words on each side
    similarity: float = 0.75  # the least cosine of a pattern and a context that it matches
    confidence: float = 0.3  # the least that a pattern must have
    paper: bool = False

    def __post_init__(self) -> None:
        if not (
            1 <= self.window <= MAX_WINDOW
            and 0 < self.similarity <= 1
            and 0 <= self.confidence <= 1
        ):
            raise InputError(
                f"give a window from 1 to {MAX_WINDOW}, and a similarity and a confidence up to 1"
            )


class Round(NamedTuple):
    patterns: csr_array  # those that were kept, by features
    confidences: Array
    supports: Array  # the known pairs that each matches
    candidates: int  # patterns before pruning
    best_patterns: Array  # for each mention
    mention_scores: Array
    pair_scores: Array


def _ones(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """How often each cell is named."""
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return diags_array(1 / lengths.clip(1e-12)).tocsr() @ matrix


def _weigh(contexts: Contexts, rows: Array, paper: bool) -> csr_array:
    """Every context as a unit vector of tf-idf weights. `rows` are the known pairs' mentions."""
    matrix = contexts.matrix
    idf = np.log(
        (1 + matrix.shape[0]) / np.bincount(matrix.indices, minlength=matrix.shape[1]).clip(1)
    )
    if paper:
        frequency = matrix[rows].sum(axis=0)
    else:
        # By pairs, not mentions: one famous pair must not teach its own affairs.
        owners = np.unique(contexts.pair_of[rows], return_inverse=True)[1]
        by_pair = _ones(owners, rows, (owners.max() + 1, matrix.shape[0])) @ matrix
        pairs = (by_pair > 0).sum(axis=0)
        frequency = (pairs - 1).clip(0) / owners.max() if owners.max() else pairs
        # Words between the two count against a match even where no known pair has them.
        is_between = np.array([feature.slot == BETWEEN for feature in contexts.features])
        frequency = np.maximum(frequency, _STRAY * is_between)
    return _unit_rows(matrix @ diags_array((frequency * idf).astype(np.float32)))


def _propose(vectors: csr_array, owners: Array, paper: bool) -> csr_array:
    """The distinct patterns among the known pairs' contexts, those of the most pairs first."""
    vectors = vectors.multiply(vectors >= (1e-6 if paper else _FAINT)).tocsr()
    vectors.eliminate_zeros()
    vectors.sort_indices()
    alike = defaultdict(list)
    for row in range(vectors.shape[0]):
        alike[
            tuple(vectors.indices[vectors.indptr[row] : vectors.indptr[row + 1]].tolist())
        ].append(row)
    order = sorted(
        filter(None, alike), key=lambda key: (-len(set(owners[alike[key]])), len(key), key)
    )
    groups = [alike[key] for key in order[:MOST_PATTERNS]]
    numbers = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    members = np.array([row for group in groups for row in group], np.intp)
    sums = _ones(numbers, members, (len(groups), vectors.shape[0])) @ vectors
    return _unit_rows(sums) if groups else sums


def _match(vectors: csr_array, patterns: csr_array, least: float) -> csr_array:
    """Contexts by patterns: their cosine where it is high enough."""
    used = np.unique(patterns.indices)
    vectors, dense = vectors[:, used], patterns[:, used].toarray().T
    parts = []
    for start in range(0, vectors.shape[0], _MATCHED_AT_ONCE):
        cosines = vectors[start : start + _MATCHED_AT_ONCE] @ dense
        rows, columns = np.nonzero(cosines >= least - 1e-6)
        parts.append(csr_array((cosines[rows, columns], (rows, columns)), shape=cosines.shape))
    return vstack(parts, format="csr")


def _rivals(contexts: Contexts, known: Array, sides: list[int]) -> Array:
    """The pairs that give a known name of these sides another partner."""
    has_known = np.any([np.isin(names, names[known]) for names in contexts.ends.T[sides]], axis=0)
    rivals: Array = has_known & ~known
    return rivals


def _strongest(groups: Array, values: Array, size: int) -> Array:
    """The highest value of each group, or 0."""
    strongest = np.zeros(size)
    np.maximum.at(strongest, groups, values)
    return strongest


def _unique_sides(contexts: Contexts, counts: Array) -> list[int]:
    """The sides whose names have one partner, by the mentions that the best pattern matches.

    Both do for countries and capitals; for districts and provinces, only the districts'.
    """
    shares = []
    for names in contexts.ends.T:
        # A name that is mentioned once has one partner by necessity.
        once = np.count_nonzero(np.bincount(names, counts))
        agreeing = _strongest(names, counts, names.max() + 1).sum()
        shares.append((agreeing - once + 1) / (counts.sum() - once + 1))
    return [side for side in (0, 1) if shares[side] >= min(_ONE_PARTNER, max(shares))]


def _confidences(
    contexts: Contexts, known: Array, counts: csr_array, supports: Array
) -> tuple[Array, list[int]]:
    """Each pattern's confidence, and the sides whose names have one partner."""
    # A pattern always matches the pair that it came from, which proves nothing.
    proven = (supports - (known.sum() > 1)).clip(0)
    # A pattern that fits far more pairs than the best one does states something broader.
    density = proven / ((counts > 0).sum(axis=0) + _UNSEEN_PAIRS)
    best = np.argmax(density * (proven >= _WIDE * proven.max()))
    specificity = (density / (_SPECIFIC * density[best] + 1e-9)).clip(max=1)
    sides = _unique_sides(contexts, counts[:, [best]].toarray().ravel())
    votes = counts.sqrt()
    right, wrong = known @ votes, _rivals(contexts, known, sides) @ votes
    return right / (right + wrong).clip(1) * specificity * proven / (proven + 0.5), sides


def _best_matches(strengths: csr_array) -> tuple[Array, Array]:
    """Each row's highest value, and the first column that has it."""
    cells = strengths.tocoo()
    scores = _strongest(cells.row, cells.data, strengths.shape[0])
    best = np.full(len(scores), strengths.shape[1])
    is_best = cells.data == scores[cells.row]
    np.minimum.at(best, cells.row[is_best], cells.col[is_best])
    return scores, best


def run_round(contexts: Contexts, known: Array, settings: BootstrapSettings) -> Round:
    """`known` says of each pair whether it is taken as true. At least one must be."""
    paper, pair_of = settings.paper, contexts.pair_of
    rows = np.flatnonzero(known[pair_of])
    vectors = _weigh(contexts, rows, paper)
    patterns = _propose(vectors[rows], pair_of[rows], paper)
    candidates = patterns.shape[0]
    if not candidates:
        nothing = np.zeros(len(pair_of))
        return Round(patterns, nothing[:0], nothing[:0], 0, nothing, nothing, 0.0 * known)
    matches = _match(vectors, patterns, settings.similarity)
    membership = _ones(pair_of, np.arange(len(pair_of)), (len(known), len(pair_of)))
    counts = membership @ (matches > 0)
    supports = known.astype(int) @ (counts > 0)
    if paper:
        right, wrong = known @ counts, _rivals(contexts, known, [0]) @ counts
        confidences, sides = right / (right + wrong).clip(1), list[int]()
    else:
        confidences, sides = _confidences(contexts, known, counts, supports)
        matches = matches.power(_SHARPNESS) @ diags_array(confidences)
    kept = np.flatnonzero(confidences >= max(settings.confidence, 1e-9))
    mention_scores, best = _best_matches(matches[:, kept])
    scores = _strongest(pair_of, mention_scores, len(known))
    if not paper:
        # The best mention sets the score. Repeats only remove the doubt of a single one.
        evidence = membership @ mention_scores**2
        scores *= 1 - _ONCE * scores**2 / evidence.clip(1e-9)
        for names in contexts.ends.T[sides]:
            scores *= evidence / _strongest(names, evidence, names.max() + 1)[names].clip(1e-9)
    return Round(
        patterns[kept], confidences[kept], supports[kept], candidates, best, mention_scores, scores
    )
