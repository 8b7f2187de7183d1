"""`train`: labelled texts in, a model out, from nothing or on top of a base."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.entities import score_entities
from turkner.evaluation.matching import overlapping
from turkner.learning.adapting import adapt_model
from turkner.learning.calibration import calibrate
from turkner.learning.defaults import ADAPTING_C2, Optimizer
from turkner.learning.noise import noisy_copies
from turkner.learning.training import fit_model
from turkner.ner.features.extraction import Features
from turkner.ner.features.templates import FEATURE_SETS
from turkner.ner.model import Card, Model, Source
from turkner.pipeline import Tagger


@dataclass(frozen=True)
class Settings:
    base: Model | None = None  # a model to build on; its feature set is kept
    features: str = "full"
    c1: float = Optimizer.c1  # from nothing only
    c2: float | None = None  # the default depends on whether there is a base
    iterations: int = Optimizer.iterations
    noise: float = 0.0  # the share of texts that also get a carelessly typed copy

    def __post_init__(self) -> None:
        if not (0 <= self.c1 < inf and 0 <= self.penalty < inf and 0 <= self.noise <= 1):
            raise InputError("give c1 and c2 as numbers from 0 up, and the noise from 0 to 1")

    @property
    def penalty(self) -> float:
        """The c2 in force."""
        return (ADAPTING_C2 if self.base else Optimizer.c2) if self.c2 is None else self.c2


def complete_labels(docs: Sequence[Doc], tagger: Tagger, labels: Collection[str]) -> list[Doc]:
    """Add the tagger's entities of labels that a corpus does not mark.

    Without them, training would learn that a corpus of names holds no dates.
    """
    completed = []
    for doc, found in zip(docs, tagger.pipe(doc.text for doc in docs), strict=True):
        taken = {place for place, _ in overlapping(found.entities, doc.entities)}
        added = [e for n, e in enumerate(found.entities) if e.label in labels and n not in taken]
        entities = sorted([*doc.entities, *added], key=lambda entity: entity.start)
        completed.append(Doc(doc.text, entities, meta=doc.meta))
    return completed


def word_total(docs: Sequence[Doc]) -> int:
    return sum(len(doc.text.split()) for doc in docs)


def train(
    corpora: Mapping[str, Sequence[Doc]] | Sequence[Doc],
    settings: Settings | None = None,
    *,
    dev: Sequence[Doc] = (),
    progress: bool = False,
) -> Model:
    """Train on texts, or on several corpora by name. `dev` calibrates the scores and is scored."""
    settings = settings or Settings()
    named = corpora if isinstance(corpora, Mapping) else {"training data": corpora}
    docs = [doc for corpus in named.values() for doc in corpus]
    if not any(doc.entities for doc in docs):
        raise InputError(f"{', '.join(named)}: has no entities; give a corpus with labelled spans")
    if settings.features not in FEATURE_SETS:
        raise InputError(
            f"there is no feature set {settings.features!r}; choose from {', '.join(FEATURE_SETS)}"
        )
    sources = tuple(Source(name, word_total(corpus)) for name, corpus in named.items())
    base = settings.base
    if base:
        unmarked = set(base.labels) - {entity.label for doc in docs for entity in doc.entities}
        docs = complete_labels(docs, Tagger(base), unmarked)
    docs += list(noisy_copies(docs, settings.noise))
    if base:
        model = adapt_model(base, docs, settings.penalty, settings.iterations, progress)
        card = Card(
            f"adapted from {base.card.name}",
            base.card.features,
            base.card.sources + sources,
            base.card.notes,
        )
    else:
        features = Features(FEATURE_SETS[settings.features], Model.load().resources)
        optimizer = Optimizer(c1=settings.c1, c2=settings.penalty, iterations=settings.iterations)
        model = fit_model(docs, features, optimizer, progress=progress)
        note = "Its morphology, normalizer, clusters and name lists are those of the default model."
        card = Card("custom", settings.features, sources, (note,))
    if dev:
        model = calibrate(model, [dev])
        scores = score_entities(dev, list(Tagger(model).pipe(doc.text for doc in dev)))
        card = replace(card, scores={"dev": {"all labels": round(100 * scores.overall.f1, 1)}})
    return replace(model, card=card)
