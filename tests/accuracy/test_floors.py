"""The bundled tagger keeps its F1 on each dev file. A floor lies about a point below it."""

import pytest

from turkner import read_corpus
from turkner.doc import FURTHER_LABELS, NAME_LABELS
from turkner.evaluation.entities import score_entities
from turkner.recipes.card import with_seven_labels

FLOORS = {
    "documents/news": 95.3,
    "documents/finance": 94.7,
    "documents/culture": 87.3,
    "documents/law": 90.5,
    "documents/products": 87.4,
    "news": 91.8,
    "news-recent": 92.9,
    "wiki": 79.8,
    "twitter": 83.3,
    "forum": 91.0,
    "speech": 90.3,
}


def f1(gold, tagger, labels):
    found = list(tagger.pipe(doc.text for doc in gold))
    return 100 * score_entities(gold, found, labels).overall.f1


@pytest.mark.parametrize("name", FLOORS)
def test_names(tagger, shared_data, name):
    gold = read_corpus(shared_data / f"ner/{name}/dev.jsonl")
    if name.startswith("documents"):
        gold = with_seven_labels(gold)
    assert f1(gold, tagger, NAME_LABELS) >= FLOORS[name]


def test_further_labels(tagger, shared_data):
    paths = sorted(shared_data.glob("ner/documents/*/dev.jsonl"))
    gold = [doc for path in paths for doc in read_corpus(path)]
    assert f1(gold, tagger.with_labels("all"), FURTHER_LABELS) >= 78
