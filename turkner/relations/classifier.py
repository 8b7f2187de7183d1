"""The interface behind which every kind of relation classifier stands."""

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from turkner.errors import InputError, require
from turkner.files import StrPath
from turkner.relations.candidates import Sentence
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.schema import Schema
from turkner.store import BUNDLED, Array, Tables
from turkner.syntax.tree import SentenceParser

MODEL_KIND = "relations"
BUNDLED_MODEL = BUNDLED / "relations.model"

_MODULES = {
    "default": "default.classifier",
    "bilstm": "papers.neural.bilstm",
    "cnn": "papers.neural.cnn",
    "markov": "papers.markov.classifier",
}
KINDS = tuple(_MODULES)


@dataclass(frozen=True)
class Training:
    seed: int = 0
    epochs: int | None = None  # None leaves the number to the kind
    vectors: StrPath | None = None  # pretrained word vectors, for the neural kinds
    parser: SentenceParser | None = None  # for the Markov kind; None takes the bundled one
    lexicon: Lexicon | None = None  # for the default kind; None takes the bundled model's
    log: Callable[[str], None] = lambda line: None


class Classifier(Protocol):
    @classmethod
    def train(
        cls, sentences: Sequence[Sentence], gold: Array, schema: Schema, training: Training
    ) -> "Classifier":
        """`gold` holds the class of each pair of each sentence, in order."""

    def logits(self, sentences: Sequence[Sentence]) -> Array:
        """A row for each pair and a column for each class. No row depends on the batch."""

    def to_tables(self) -> Tables: ...

    @classmethod
    def from_tables(cls, tables: Tables, schema: Schema) -> "Classifier": ...


@runtime_checkable
class ReadsParses(Protocol):
    def with_parser(self, parser: SentenceParser) -> Classifier: ...


def classifier_class(kind: str) -> type[Classifier]:
    """Import a kind only when it is used: three of them need an extra."""
    if kind not in KINDS:
        raise InputError(f"{kind!r} is no kind of classifier; choose one of {', '.join(KINDS)}")
    if _MODULES[kind].startswith("papers.neural."):
        require("torch", "neural")
    module = importlib.import_module(f"turkner.relations.{_MODULES[kind]}")
    found: type[Classifier] = getattr(module, f"{kind.title()}Classifier")
    return found


def softmax(logits: Array, allowed: Array) -> Array:
    """Each row's probabilities, over the classes that its entity types allow."""
    highest = np.where(allowed, logits, -np.inf).max(axis=1, keepdims=True)
    odds = np.exp(np.minimum(logits - highest, 0)) * allowed  # exp(-inf) is slow
    probabilities: Array = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
