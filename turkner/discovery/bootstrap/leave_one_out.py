"""The paper's evaluation: find each known pair again from all the others."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from turkner.discovery.bootstrap.corpora import Corpus
from turkner.discovery.bootstrap.growing import mask_of
from turkner.discovery.bootstrap.patterns import BootstrapSettings, run_round
from turkner.errors import InputError
from turkner.store import Array

WINDOWS = (1, 2, 3, 5)


class Curve(NamedTuple):
    window: int
    right: Array  # whether each pair that was found is a known one, best first
    ideal: int  # the known pairs that occur in the text

    @property
    def precision(self) -> Array:
        """After each pair."""
        return np.asarray(self.right.cumsum() / np.arange(1, len(self.right) + 1))

    @property
    def recall(self) -> Array:
        return np.asarray(self.right.cumsum() / self.ideal)

    @property
    def best_f1(self) -> float:
        found = np.arange(1, len(self.right) + 1)
        return float((2 * self.right.cumsum() / (found + self.ideal)).max(initial=0))


def _curve(corpus: Corpus, settings: BootstrapSettings, progress: bool) -> Curve:
    firsts = sorted({first for first, _ in corpus.seeds})
    contexts = corpus.contexts(settings.window, settings.paper, set(firsts))
    ideal = mask_of(contexts, corpus.seeds)
    first_of = np.array([first for first, _ in contexts.pairs], object)
    scores = np.zeros(len(ideal))
    for first in tqdm(
        firsts, f"window {settings.window}", leave=False, disable=not progress, delay=1
    ):
        held_out = first_of == first
        if (known := ideal & ~held_out).any():
            scores[held_out] = run_round(contexts, known, settings).pair_scores[held_out]
    # Of equal scores the wrong pairs come first, so that no tie flatters the curve.
    order = np.lexsort((ideal, -scores.round(6)))[: np.count_nonzero(scores)]
    return Curve(settings.window, ideal[order], len(corpus.seeds))


def leave_one_out(
    corpus: Corpus,
    settings: BootstrapSettings,
    windows: Iterable[int] = WINDOWS,
    progress: bool = False,
) -> list[Curve]:
    """Hide each first name's seeds in turn, and rank all that one round finds for those names."""
    if len({first for first, _ in corpus.seeds}) < 2:
        raise InputError("leaving one out needs two seeds or more that occur in the text; add some")
    return [_curve(corpus, replace(settings, window=window), progress) for window in windows]
