"""What a model predicts on text of any domain, beside what it was trained on."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from turkner.doc import Doc
from turkner.relations.candidates import candidates
from turkner.relations.model import RelationModel


class Distribution(NamedTuple):
    pairs: int  # that the model was asked about
    relations: dict[str, int]
    mean_score: float | None


def in_training(model: RelationModel) -> Distribution:
    return Distribution(model.card["pairs"], model.card["relations"], None)


def in_text(model: RelationModel, related: Iterable[Doc]) -> Distribution:
    """`related` is the stream of an extractor with this model."""
    pairs = 0
    counts: Counter[str] = Counter()
    total = 0.0
    for doc in related:
        pairs += sum(len(sentence.pairs) for sentence in candidates([doc], model.schema))
        counts.update(relation.label for relation in doc.relations or ())
        total += sum(relation.score or 0 for relation in doc.relations or ())
    by_label = {label: counts[label] for label in model.schema.labels}
    return Distribution(pairs, by_label, total / counts.total() if counts else None)
