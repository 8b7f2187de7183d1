"""`turkner.evaluate` with taggers: their further labels, and partly labelled texts."""

from dataclasses import replace

import pytest

import turkner
from turkner.doc import Doc, Entity
from turkner.errors import InputError

PHONE = "Dün [PRODUCT Zeta Fon ] ile [EVENT Çay Şenliği ] için [PERSON Ece ] aradı"


@pytest.fixture(scope="module")
def with_further_labels(docs):
    settings = turkner.Settings(features="A", iterations=30)
    optional = {"PRODUCT": "ORGANIZATION", "EVENT": None}
    model = turkner.train(docs(*[PHONE, "Bugün [ORGANIZATION Mavi Banka ] açık"] * 8), settings)
    return turkner.Tagger(replace(model, optional_labels=optional))


def test_a_list_of_docs_and_a_tagger_are_enough(docs, tagger):
    gold = docs("Dün [LOC Ankara ]'da [ÜRÜN ayran ] içtik.")
    evaluation = turkner.evaluate(gold, tagger)
    assert (evaluation.scores.overall, evaluation.overall.unscored) == ((1, 1, 1), {"ÜRÜN": 1})
    assert repr(evaluation) == "<Evaluation of 1 text(s), F1: model 100.0>"
    assert turkner.evaluate(iter(gold), tagger, labels="all").scores.overall == (1, 1, 2)


def test_a_tagger_scores_as_its_pipe_does_on_seven_labels(written, tagger):
    corpora = {"tweets": written[:50]}
    by_pipe = turkner.evaluate(corpora, {"default": tagger.pipe}, known=tagger.labels)
    assert turkner.evaluate(corpora, {"default": tagger}).to_dict() == by_pipe.to_dict()


def test_further_labels_are_asked_for_only_in_a_file_that_has_them(docs, with_further_labels):
    seven = "Dün [ORGANIZATION Zeta Fon ] ile Çay Şenliği için [PERSON Ece ] aradı"
    evaluation = turkner.evaluate(
        {"further": docs(PHONE), "seven": docs(seven)}, with_further_labels
    )
    assert [result.labels for result in evaluation.files] == [
        ("PERSON", "EVENT", "PRODUCT"),
        ("PERSON", "ORGANIZATION"),
    ]
    assert evaluation.scores.overall == (5, 5, 5)


def test_an_unscored_product_is_no_false_organization(docs, with_further_labels):
    evaluation = turkner.evaluate(docs(PHONE), with_further_labels, labels="PER, ORG")
    assert evaluation.scores.overall == (1, 1, 1)


def test_identifiers_are_scored_unless_the_tagger_was_given_its_labels(docs, tagger):
    gold = docs("Dün [LOCATION Ankara ]'dan [EMAIL ece@example.com ] yazdı.")
    assert turkner.evaluate(gold, tagger).scores.overall == (2, 2, 2)
    assert turkner.evaluate(gold, tagger.with_labels("LOC")).scores.labels == ("LOCATION",)


@pytest.mark.parametrize(
    ("meta", "found"),
    [
        ({}, 3),
        ({"complete": False}, 1),
        ({"complete": False, "not_entities": [{"start": 4, "end": 7}]}, 2),
        ({"marks": ["PER"]}, 2),
        ({"marks": 85}, 3),
    ],
)
def test_what_a_partly_labelled_text_leaves_open_is_no_error(docs, meta, found):
    (gold,) = docs("[PERSON Ece ] Can Van")
    answer = docs("[PERSON Ece ] [PERSON Can ] [LOCATION Van ]")
    labels = ["PERSON", "LOCATION"]
    evaluation = turkner.evaluate(
        [replace(gold, meta=meta)], lambda _: answer, known=labels, labels=labels
    )
    assert evaluation.scores.overall == (1, found, 1)


def test_inclusive_ends_are_refused_and_not_scored_as_misses(tagger):
    spans = [Entity(0, 7, "PERSON", "Ali Kay"), Entity(9, 13, "LOCATION", "İzmi")]
    with pytest.raises(InputError, match="look inclusive"):
        turkner.evaluate([Doc("Ali Kaya İzmir ilinde", spans)], tagger)


def test_a_path_in_place_of_docs_or_a_tagger_is_explained(docs, tagger):
    with pytest.raises(InputError, match="read_corpus"):
        turkner.evaluate("test.jsonl", tagger)
    with pytest.raises(InputError, match="load"):
        turkner.evaluate(docs("[PER Ece ]"), "mine.model")
