"""Cross-validation, and choosing c1 and c2 by it or by a dev corpus."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.entities import Scores, score_entities
from turkner.learning.train import Settings, train
from turkner.pipeline import Tagger

_FROM_NOTHING = [(0.05, 0.3), (0.0, 0.05), (0.05, 0.02), (0.3, 0.05), (0.3, 0.3), (0.0, 2.0)]
_ADAPTING = [(0.0, 0.5), (0.0, 0.1), (0.0, 1.5), (0.0, 5.0)]
_TUNING_FOLDS = 3


def _predict(
    training: Sequence[Doc], held_out: Sequence[Doc], settings: Settings, progress: bool
) -> list[Doc]:
    tagger = Tagger(train(training, settings, progress=progress))
    return list(tagger.pipe(doc.text for doc in held_out))


def cross_validate(
    docs: Sequence[Doc], settings: Settings, folds: int = 5, progress: bool = False
) -> Scores:
    """Score each text with a model that did not see it. Repeats of a text share a fold."""
    texts = sorted({doc.text for doc in docs})
    if not 2 <= folds <= len(texts):
        raise InputError(
            f"cannot cut {len(texts)} texts into {folds} folds; use from 2 to that many"
        )
    random.Random(0).shuffle(texts)
    fold_of = {text: number % folds for number, text in enumerate(texts)}
    gold, predicted = [], []
    for fold in range(folds):
        held_out = [doc for doc in docs if fold_of[doc.text] == fold]
        gold += held_out
        predicted += _predict(
            [d for d in docs if fold_of[d.text] != fold], held_out, settings, progress
        )
    return score_entities(gold, predicted)


def try_penalties(
    docs: Sequence[Doc],
    settings: Settings,
    dev: Sequence[Doc] = (),
    folds: int = 0,
    progress: bool = False,
) -> Iterator[tuple[Settings, Scores]]:
    """Each candidate pair of c1 and c2 with its scores: on `dev`, or else cross-validated."""
    for c1, c2 in _ADAPTING if settings.base else _FROM_NOTHING:
        trial = replace(settings, c1=c1, c2=c2)
        if dev:
            yield trial, score_entities(dev, _predict(docs, dev, trial, progress))
        else:
            yield trial, cross_validate(docs, trial, folds or _TUNING_FOLDS, progress)
