"""Bootstrapping: each round trusts the surest new pairs, and learns again from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from tqdm import trange

from turkner.discovery.bootstrap.contexts import Contexts, PairMention, describe
from turkner.discovery.bootstrap.corpora import Corpus
from turkner.discovery.bootstrap.patterns import BootstrapSettings, Round, run_round
from turkner.discovery.bootstrap.seeds import Names
from turkner.store import Array

ROUNDS = 4
EVIDENCE = 3
LEAST_SCORE = 0.5

_TRUSTED_SCORE = 0.6
_GROWTH = 3  # the known pairs at most treble in a round


class Pattern(NamedTuple):
    text: str
    confidence: float
    support: int  # the known pairs that it matches
    pairs: int  # the new pairs that it is the best evidence for


@dataclass(slots=True)
class Found:
    names: Names
    score: float  # as a share of the best pair's, which may be a seed
    count: int  # of the mentions that match a pattern
    pattern: str  # that its best mention matches
    evidence: list[PairMention]  # the best first


class Progress(NamedTuple):
    """Of one round."""

    known: int
    candidates: int
    patterns: int
    found: int


class Harvest(NamedTuple):
    pairs: list[Found]  # the new ones, best first
    patterns: list[Pattern]
    rounds: list[Progress]


def _ranked(scores: Array) -> Array:
    """The pairs that have a score, best first."""
    order = np.argsort(-scores.round(6), kind="stable")
    return order[: np.count_nonzero(scores > 0)]


def mask_of(contexts: Contexts, keys: Iterable[Names]) -> Array:
    mask = np.zeros(len(contexts.pairs), bool)
    mask[[contexts.pairs[pair] for pair in keys if pair in contexts.pairs]] = True
    return mask


def _harvest(
    contexts: Contexts, last: Round, new: Array, evidence: int
) -> tuple[list[Found], list[Pattern]]:
    texts = [describe(last.patterns[[row]], contexts.features) for row in range(len(last.supports))]
    rows_of = defaultdict(list)
    for row in np.flatnonzero(last.mention_scores).tolist():
        rows_of[contexts.pair_of[row]].append(row)
    pairs, yields = [], Counter[int]()
    for pair in new:
        rows = sorted(
            rows_of[pair],
            key=lambda row: (
                -round(float(last.mention_scores[row]), 4),
                contexts.mentions[row].sentence.text,
            ),
        )
        mentions = [contexts.mentions[row] for row in rows]
        names = Counter(mention.names for mention in mentions).most_common(1)[0][0]
        best = last.best_patterns[rows[0]]
        yields[best] += 1
        score = round(float(last.pair_scores[pair]), 4)
        pairs.append(Found(names, score, len(rows), texts[best], mentions[:evidence]))
    patterns = [
        Pattern(text, round(float(last.confidences[row]), 4), int(last.supports[row]), yields[row])
        for row, text in enumerate(texts)
    ]
    return pairs, sorted(patterns, key=lambda pattern: (-pattern.pairs, -pattern.confidence))


def grow(
    contexts: Contexts,
    seeds: Iterable[Names],
    settings: BootstrapSettings,
    rounds: int | None = None,
    least_score: float = LEAST_SCORE,
    evidence: int = EVIDENCE,
    progress: bool = False,
) -> Harvest:
    """`seeds` are name keys. The paper stops after one round, unless `rounds` says otherwise."""
    given = known = mask_of(contexts, seeds)
    history: list[Progress] = []
    if not given.any():
        return Harvest([], [], history)
    rounds = rounds or (1 if settings.paper else ROUNDS)
    for _ in trange(rounds, desc="rounds", leave=False, disable=not progress, delay=1):
        last = run_round(contexts, known, settings)
        last.pair_scores[:] /= last.pair_scores.max() or 1
        new = _ranked(last.pair_scores * ~given * (last.pair_scores >= least_score))
        history.append(Progress(int(known.sum()), last.candidates, len(last.supports), len(new)))
        # The choice starts again from the seeds, so a pair that has lost its evidence drops out.
        best = new[: _GROWTH * known.sum() - given.sum()]
        trusted = given.copy()
        trusted[best[last.pair_scores[best] >= _TRUSTED_SCORE]] = True
        if (trusted == known).all():
            break
        known = trusted
    return Harvest(*_harvest(contexts, last, new, evidence), history)


def bootstrap(
    corpus: Corpus,
    settings: BootstrapSettings | None = None,
    rounds: int | None = None,
    least_score: float = LEAST_SCORE,
    evidence: int = EVIDENCE,
    progress: bool = False,
) -> Harvest:
    """The pairs like the corpus's seeds, each with up to `evidence` sentences."""
    settings = settings or BootstrapSettings()
    contexts = corpus.contexts(settings.window, settings.paper, progress=progress)
    return grow(contexts, corpus.seeds, settings, rounds, least_score, evidence, progress)
