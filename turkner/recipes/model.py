"""Builds a model from a recipe: resources, a draft tagger, knowledge of names, the final CRF."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path

from turkner.doc import NAME_LABELS, VALUE_LABELS, Doc
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import read_corpus
from turkner.learning.calibration import calibrate
from turkner.learning.student.training import train_student
from turkner.learning.train import complete_labels, word_total
from turkner.lexicon.knowledge import NameKnowledge
from turkner.lexicon.resources import Resources
from turkner.ner.features.extraction import Features
from turkner.ner.features.templates import FEATURE_SETS, FULL_GROUPS
from turkner.ner.model import Card, Model, Source
from turkner.pipeline import Tagger
from turkner.recipes.lessons import corpus_lessons, teacher_lessons
from turkner.recipes.recipe import Recipe
from turkner.recipes.resources import build_resources, kept
from turkner.recipes.sources import Corpora, labelled_lines, raw_lines, read_labelled, taught_texts


def train_draft(corpora: Corpora, resources: Resources) -> Model:
    """A tagger of the fully labelled corpora, to complete the others."""
    templates = [t for t in FEATURE_SETS["full"] if t not in FULL_GROUPS["knowledge"]]
    complete = {corpus: docs for corpus, docs in corpora.items() if corpus.our_rules}
    return train_student(corpus_lessons(complete), Features(templates, resources))


def drafted_texts(
    recipe: Recipe, data: Path, corpora: Corpora, draft: Tagger
) -> Iterator[tuple[Doc, bool]]:
    """What stands in for `taught_texts` as a source of knowledge, where there is no teacher."""
    known = labelled_lines(corpora)
    lines, styles = tee(
        line for line in raw_lines(recipe, data) if line[0].removesuffix(".") not in known
    )
    docs = draft.pipe(text for text, _ in lines)
    return zip(docs, (edited for _, edited in styles), strict=True)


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
        Source(c.name, word_total(docs), c.labelled_by, c.terms) for c, docs in corpora.items()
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
            work, f"{recipe.name}-draft", lambda: train_draft(corpora, resources), Model.from_tables
        )
    )
    taught = taught_texts(recipe, data, corpora) if recipe.teacher else []
    knowledge = kept(
        work,
        f"{recipe.name}-knowledge",
        lambda: NameKnowledge.build(taught or drafted_texts(recipe, data, corpora, draft)),
        NameKnowledge.from_tables,
    )
    features = Features(FEATURE_SETS["full"], replace(resources, knowledge=knowledge))
    lessons = corpus_lessons(with_values(corpora, draft)) + teacher_lessons(taught)
    model = train_student(lessons, features)
    model = calibrate(model, [read_corpus(data / name) for name in recipe.dev])
    card = make_card(recipe, data, corpora, Tagger(model))
    if taught:
        words = word_total([doc for doc, _ in taught])
        raw = Source("The raw text", words, "model-labelled, by the teacher", "as in the notes")
        card = replace(card, sources=(*card.sources, raw))
    return replace(model, card=card)
