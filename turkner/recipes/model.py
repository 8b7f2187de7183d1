"""Builds a model from a recipe: resources, a draft tagger, knowledge of names, the final CRF."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from turkner.doc import FURTHER_LABELS, VALUE_LABELS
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
from turkner.recipes.drafting import narrowed, relabelled
from turkner.recipes.lessons import corpus_lessons, raw_lesson
from turkner.recipes.recipe import Recipe
from turkner.recipes.resources import build_resources, cached_part
from turkner.recipes.sources import RawDoc, read_labelled, unlabelled_texts
from turkner.recipes.swaps import NameSwapper

# What each further label is reported as, unless it is asked for.
OPTIONAL_LABELS: dict[str, str | None] = dict.fromkeys(FURTHER_LABELS) | {"PRODUCT": "ORGANIZATION"}
_DRAFT = Hyperparameters(later_passes=1)
_FINAL = Hyperparameters(
    later_passes=3, weight_dropout=0.22, vector_dropout=0.3, hidden_dropout=0.15
)


def _train(
    lessons: Sequence[Lesson],
    resources: Resources,
    known: Sequence[RawDoc],
    hyperparameters: Hyperparameters,
) -> Model:
    """A model that has, as its knowledge of names, the labels of `known`."""
    knowledge = NameKnowledge.build((line.doc, line.edited) for line in known)
    features = Features(FEATURE_SETS["full"], replace(resources, knowledge=knowledge))
    return train_tagger(lessons, features, hyperparameters, progress=True)


def build_model(recipe: Recipe, data: Path, gazetteers: Path, work: Path) -> Model:
    """Parts that `work` already holds are used as they are."""
    work.mkdir(parents=True, exist_ok=True)
    origin = provenance(recipe, data, gazetteers, reused=sorted(work.glob("*.part")))
    resources = build_resources(recipe, data, gazetteers, work)
    corpora = {corpus: read_labelled(corpus, recipe, data) for corpus in recipe.corpora}
    swapper = NameSwapper(read_gazetteers(gazetteers), resources)
    raw = list(unlabelled_texts(recipe, data, corpora))

    def train_draft() -> Model:
        known = [line for line in raw if line.taught]
        return _train(corpus_lessons(corpora, swapper), resources, known, _DRAFT)

    draft = Tagger(cached_part(work, f"{recipe.name}-draft", train_draft, Model.from_tables))
    raw = list(relabelled(raw, draft))
    # Half of the teacher's text halves the memory, and all of it still gives knowledge of names.
    taught = [line for line in raw if line.taught][::2]
    lessons = [*corpus_lessons(narrowed(corpora, draft), swapper), raw_lesson(taught)]
    model = _train(lessons, resources, raw, _FINAL)
    optional = {label: other for label, other in OPTIONAL_LABELS.items() if label in model.labels}
    model = replace(model, optional_labels=optional, grammar_labels=VALUE_LABELS)
    model = calibrate(model, [read_corpus(data / name) for name in recipe.dev])
    return replace(model, card=make_card(recipe, data, corpora, taught, model, origin))
