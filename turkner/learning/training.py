"""Trains a model from labelled texts."""

from collections.abc import Sequence

import numpy as np

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.learning import crfsuite
from turkner.learning.defaults import Optimizer
from turkner.learning.examples import Examples
from turkner.ner.decoding.weights import MAX_LABELS, Weights
from turkner.ner.features.extraction import Features
from turkner.ner.model import Model
from turkner.store import Array

# A feature must be seen once for every so many characters, and at most thrice.
_CHARACTERS_PER_COUNT = 1_500_000


def model_labels(docs: Sequence[Doc], known: Sequence[str] = ()) -> tuple[str, ...]:
    """The `known` labels, then the others that the texts have."""
    found = {entity.label for doc in docs for entity in doc.entities if entity.text.strip()}
    if not found:
        raise InputError("the training data has no entities; give a corpus with labelled spans")
    labels = (*known, *sorted(found - set(known)))
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"there are {len(labels)} labels, and the limit is {MAX_LABELS}; merge some with --map"
        )
    return labels


def to_weights(examples: Examples, by_attribute: Array, transitions: Array) -> Weights:
    keys = [table.keys for table in examples.tables]
    sizes = [len(group.templates) for group in examples.features.groups]
    vectors = [np.zeros((len(group), 0), np.int8) for group in keys]
    return Weights.rounded(keys, examples.by_group(by_attribute), vectors, transitions, sizes)


def fit_model(
    docs: Sequence[Doc],
    features: Features,
    optimizer: Optimizer | None = None,
    *,
    progress: bool = False,
) -> Model:
    """Train from nothing."""
    labels = model_labels(docs)
    min_count = int(np.clip(sum(len(doc.text) for doc in docs) // _CHARACTERS_PER_COUNT, 1, 3))
    examples = Examples(docs, labels, features, min_count)
    fitted = crfsuite.fit(examples, 2 * len(labels) + 1, optimizer or Optimizer(), progress)
    return Model(
        labels, features, to_weights(examples, *fitted), tags_addresses=examples.tags_addresses
    )
