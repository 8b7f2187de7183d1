"""Held-out scores, what adapting changed, and choosing c1 and c2."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.entities import Scores, labels_of, score_entities
from turkner.evaluation.partial_labels import judgeable
from turkner.learning.adapting.rehearsal import held_out_texts
from turkner.learning.train import (
    Settings,
    fit,
    prepare,
    score_model,
    tag_as_labelled,
    word_total,
)
from turkner.ner.model import Model

_FROM_NOTHING = [(0.05, 0.3), (0.0, 0.05), (0.05, 0.02), (0.3, 0.05), (0.3, 0.3), (0.0, 2.0)]
_ADAPTING = [(0.0, 0.5), (0.0, 0.1), (0.0, 1.5), (0.0, 5.0)]
_TUNING_FOLDS = 3
_FEWEST_TEXTS = 30
_FEW_WORDS = 5000


def _score_folds(
    docs: Sequence[Doc], settings: Settings, folds: int, used: int, progress: bool
) -> Scores:
    """Score the first `used` of so many folds. Repeats of a text share a fold."""
    texts = sorted({doc.text for doc in docs})
    if not 2 <= folds <= len(texts):
        raise InputError(
            f"cannot cut {len(texts)} texts into {folds} folds; use from 2 to that many"
        )
    random.Random(0).shuffle(texts)
    fold_of = {text: number % folds for number, text in enumerate(texts)}
    gold: list[Doc] = []
    predicted: list[Doc] = []
    for fold in range(used):
        held_out = [doc for doc in docs if fold_of[doc.text] == fold]
        rest = [doc for doc in docs if fold_of[doc.text] != fold]
        found = [Doc(doc.text) for doc in held_out]
        if settings.base or labels_of(rest):
            found = tag_as_labelled(fit(rest, settings, progress), held_out, labels_of(docs))
        gold += held_out
        predicted += found
    return score_entities(gold, map(judgeable, gold, predicted))


def cross_validate(
    docs: Sequence[Doc], settings: Settings, folds: int = 5, progress: bool = False
) -> Scores:
    """Score each text with a model that did not see it."""
    return _score_folds(prepare(docs, settings), settings, folds, folds, progress)


def quick_estimate(
    docs: Sequence[Doc], settings: Settings, progress: bool = False
) -> Scores | None:
    """Held-out scores on prepared texts, at the cost of one more training, or three small ones."""
    if len({doc.text for doc in docs}) < _FEWEST_TEXTS:
        return None
    folds, used = (3, 3) if word_total(docs) <= _FEW_WORDS else (5, 1)
    return _score_folds(docs, settings, folds, used, progress)


def agreement(base: Model, model: Model) -> Scores:
    """The model's finds on other text, scored against the base's."""
    texts, labels = held_out_texts(), set(base.optional_labels) - set(model.optional_labels)
    before, after = (tag_as_labelled(each, texts, labels) for each in (base, model))
    return score_entities(
        before, after, [x for x in model.labels if x not in model.optional_labels]
    )


def try_penalties(
    docs: Sequence[Doc],
    settings: Settings,
    dev: Sequence[Doc] = (),
    folds: int = 0,
    progress: bool = False,
) -> Iterator[tuple[Settings, Scores]]:
    """Each candidate pair of c1 and c2 with its scores: on `dev`, or else cross-validated."""
    docs, folds = prepare(docs, settings), folds or _TUNING_FOLDS
    for c1, c2 in _ADAPTING if settings.base else _FROM_NOTHING:
        trial = replace(settings, c1=c1, c2=c2)
        if dev:
            yield trial, score_model(fit(docs, trial, progress), dev)
        else:
            yield trial, _score_folds(docs, trial, folds, folds, progress)
