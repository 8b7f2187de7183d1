"""Builds a model from a recipe: resources, a draft tagger, what the draft learns, the final CRF."""

from dataclasses import replace
from itertools import tee
from pathlib import Path

from turkner.build.recipe import Recipe
from turkner.build.resources import build_resources, kept
from turkner.build.sources import Corpora, raw_lines, read_labelled, training_texts
from turkner.doc import NAME_LABELS, VALUE_LABELS
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.learning.train import complete_labels, count_words
from turkner.lexicon.knowledge import NameKnowledge
from turkner.ner.calibration import calibrate
from turkner.ner.features import Features
from turkner.ner.model import Card, Model, Source
from turkner.ner.resources import Resources
from turkner.ner.templates import FEATURE_SETS, FULL_GROUPS
from turkner.ner.training import fit_model
from turkner.pipeline import Tagger

_DRAFT_ITERATIONS = 50


def train_draft(recipe: Recipe, corpora: Corpora, resources: Resources) -> Model:
    """A tagger of the fully labelled corpora, to gather knowledge and complete the others."""
    templates = [t for t in FEATURE_SETS["full"] if t not in FULL_GROUPS["knowledge"]]
    docs = training_texts({corpus: docs for corpus, docs in corpora.items() if corpus.our_rules})
    optimizer = replace(recipe.optimizer, iterations=_DRAFT_ITERATIONS)
    return fit_model(docs, Features(templates, resources), optimizer, progress=True)


def gather_knowledge(recipe: Recipe, data: Path, corpora: Corpora, draft: Tagger) -> NameKnowledge:
    # The labelled texts stay out: the CRF would learn to trust what merely repeats their labels.
    labelled = {doc.text.removesuffix(".") for docs in corpora.values() for doc in docs}
    lines, styles = tee(
        line for line in raw_lines(recipe, data) if line[0].removesuffix(".") not in labelled
    )
    docs = draft.pipe(text for text, _ in lines)
    return NameKnowledge.build(zip(docs, (edited for _, edited in styles), strict=True))


def with_values(corpora: Corpora, draft: Tagger) -> Corpora:
    return {
        corpus: docs if corpus.our_rules else complete_labels(docs, draft, VALUE_LABELS)
        for corpus, docs in corpora.items()
    }


def make_card(recipe: Recipe, data: Path, corpora: Corpora, tagger: Tagger) -> Card:
    scores = {}
    for name in recipe.test:
        gold = read_corpus(data / name)
        found = list(tagger.pipe(doc.text for doc in gold))
        groups = {"names": NAME_LABELS} | (
            {"dates and amounts": VALUE_LABELS} if name in recipe.test_values else {}
        )
        scores[name] = {
            group: round(100 * score_entities(gold, found, labels).overall.f1, 1)
            for group, labels in groups.items()
        }
    sources = [
        Source(c.name, count_words(docs), c.labelled_by, c.terms) for c, docs in corpora.items()
    ]
    raw = "; ".join(f"{text.path} ({text.terms})" for text in recipe.texts)
    notes = (
        *recipe.notes,
        f"Clusters, counts and knowledge of names come from the unlabelled text of: {raw}.",
    )
    return Card(recipe.name, "full", tuple(sources), notes, scores)


def build_model(recipe: Recipe, data: Path, gazetteers: Path, work: Path) -> Model:
    """Parts that `work` already holds are used as they are."""
    work.mkdir(parents=True, exist_ok=True)
    resources = build_resources(recipe, data, gazetteers, work)
    corpora = {corpus: read_labelled(corpus, recipe, data) for corpus in recipe.corpora}
    draft = Tagger(
        kept(
            work,
            f"{recipe.name}-draft",
            lambda: train_draft(recipe, corpora, resources),
            Model.from_tables,
        )
    )
    knowledge = kept(
        work,
        f"{recipe.name}-knowledge",
        lambda: gather_knowledge(recipe, data, corpora, draft),
        NameKnowledge.from_tables,
    )
    features = Features(FEATURE_SETS["full"], replace(resources, knowledge=knowledge))
    docs = training_texts(with_values(corpora, draft))
    model = fit_model(docs, features, recipe.optimizer, progress=True)
    model = calibrate(model, [read_corpus(data / name) for name in recipe.dev])
    return replace(model, card=make_card(recipe, data, corpora, Tagger(model)))
