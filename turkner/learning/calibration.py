"""Fits a model's scores to held-out labels, so that 0.8 means right eight times in ten."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from turkner.doc import Doc
from turkner.ner.model import Model
from turkner.ner.recognizer import Recognizer
from turkner.text.cleaning import clean

_FEWEST_OF_EACH = 20


def calibrate(model: Model, corpora: Sequence[Sequence[Doc]]) -> Model:
    """The corpora count alike, each on the labels that it has. Too few entities change nothing."""
    from sklearn.linear_model import LogisticRegression  # which takes a second to import

    raw = Recognizer(replace(model, calibration=(1.0, 0.0), terms=None))
    scores: list[float] = []
    right: list[bool] = []
    sizes: list[int] = []
    for docs in corpora:
        gold = {(i, e.start, e.end, e.label) for i, doc in enumerate(docs) for e in doc.entities}
        judged = {label for *_, label in gold}
        cleaned = [clean(doc.text) for doc in docs]
        # An optional label that the corpus lacks is judged as what it is reported as.
        merged = {k: v for k, v in model.optional_labels.items() if k not in judged}
        for index, start, end, number, score, _ in raw.find([c.text for c in cleaned], judged):
            label = merged.get(model.labels[number], model.labels[number])
            if label in judged:
                scores.append(score)
                right.append((index, *cleaned[index].original_span(start, end), label) in gold)
        sizes.append(len(scores) - sum(sizes))
    if min(sum(right), len(right) - sum(right)) < _FEWEST_OF_EACH:
        return model
    weights = np.repeat(np.mean(sizes) / np.maximum(sizes, 1), sizes)
    sure = np.clip(scores, 5e-4, 1 - 5e-4)
    fitted = LogisticRegression().fit(np.log(sure / (1 - sure))[:, None], right, weights)
    return replace(model, calibration=(float(fitted.coef_[0, 0]), float(fitted.intercept_[0])))
