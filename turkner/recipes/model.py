"""Builds a model from a recipe: resources, a draft tagger, knowledge of names, the final CRF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from turkner.doc import FURTHER_LABELS, VALUE_LABELS, Doc
from turkner.evaluation.matching import overlapping
from turkner.formats.corpus import read_corpus
from turkner.learning.calibration import calibrate
from turkner.learning.crf.hyperparameters import Hyperparameters
from turkner.learning.crf.training import train_tagger
from turkner.learning.lessons import Lesson
from turkner.lexicon.gazetteers import read_gazetteers
from turkner.lexicon.knowledge import NameKnowledge
from turkner.lexicon.resources import Resources
from turkner.ner.features.extraction import Features
from turkner.ner.features.templates import FEATURE_SETS
from turkner.ner.model import Model
from turkner.pipeline import Tagger
from turkner.recipes.card import make_card, provenance
from turkner.recipes.lessons import corpus_lessons, raw_lesson
from turkner.recipes.recipe import Recipe
from turkner.recipes.resources import build_resources, kept
from turkner.recipes.sources import RawDoc, read_labelled, unlabelled_texts
from turkner.recipes.swaps import NameSwapper

# What each further label is reported as, unless it is asked for.
OPTIONAL_LABELS: dict[str, str | None] = dict.fromkeys(FURTHER_LABELS) | {"PRODUCT": "ORGANIZATION"}


def train_with(
    lessons: Sequence[Lesson],
    resources: Resources,
    known: Sequence[RawDoc],
    hyperparameters: Hyperparameters | None = None,
) -> Model:
    """A model that has, as its knowledge of names, the labels of `known`."""
    knowledge = NameKnowledge.build((line.doc, line.edited) for line in known)
    features = Features(FEATURE_SETS["full"], replace(resources, knowledge=knowledge))
    return train_tagger(lessons, features, hyperparameters, progress=True)


def _with_further_labels(taught: Doc, drafted: Doc) -> Doc:
    """The teacher knows seven labels, so where the draft is sure of another, the draft is right."""
    further = [e for e in drafted.entities if e.label in FURTHER_LABELS and (e.score or 0) > 0.8]
    replaced = {place for place, _ in overlapping(taught.entities, further)}
    others = [entity for place, entity in enumerate(taught.entities) if place not in replaced]
    return Doc(taught.text, sorted(others + further, key=lambda entity: entity.start))


def relabelled(raw: Sequence[RawDoc], draft: Model) -> Iterator[RawDoc]:
    drafted = Tagger(draft).pipe(line.doc.text for line in raw)
    for line, doc in zip(raw, drafted, strict=True):
        yield line._replace(doc=_with_further_labels(line.doc, doc) if line.taught else doc)


def build_model(recipe: Recipe, data: Path, gazetteers: Path, work: Path) -> Model:
    """Parts that `work` already holds are used as they are."""
    work.mkdir(parents=True, exist_ok=True)
    origin = provenance(recipe, data, gazetteers, reused=sorted(work.glob("*.part")))
    resources = build_resources(recipe, data, gazetteers, work)
    corpora = {corpus: read_labelled(corpus, recipe, data) for corpus in recipe.corpora}
    lessons = corpus_lessons(corpora, NameSwapper(read_gazetteers(gazetteers), resources.namer))
    raw = list(unlabelled_texts(recipe, data, corpora))
    draft = kept(
        work,
        f"{recipe.name}-draft",
        lambda: train_with(lessons, resources, [line for line in raw if line.taught]),
        Model.from_tables,
    )
    raw = list(relabelled(raw, draft))
    taught = [line for line in raw if line.taught]
    model = train_with([*lessons, raw_lesson(taught)], resources, raw)
    optional = {label: other for label, other in OPTIONAL_LABELS.items() if label in model.labels}
    model = replace(model, optional_labels=optional, grammar_labels=VALUE_LABELS)
    model = calibrate(model, [read_corpus(data / name) for name in recipe.dev])
    return replace(model, card=make_card(recipe, data, corpora, taught, model, origin))
