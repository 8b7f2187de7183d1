"""What a corpus is taken to mark. Nothing here trains a model."""

from pathlib import Path

import pytest

from turkner import Doc, Entity, Settings, TurknerError, read_corpus
from turkner.learning.train import prepare


@pytest.fixture(scope="module")
def edited():
    return read_corpus(Path(__file__).parents[2] / "corpora/written/encyclopedia.txt")[:200]


@pytest.fixture
def prepared(tagger):
    def run(corpora, **settings):
        notes = []
        return prepare(corpora, Settings(base=tagger.model, **settings), notes.append), notes

    return run


def only(docs, *labels):
    return [Doc(doc.text, [e for e in doc.entities if e.label in labels]) for doc in docs]


def test_each_file_marks_its_own_labels(prepared, edited):
    docs, notes = prepared({"a": only(edited[:100], "PERSON"), "b": only(edited[100:], "DATE")})
    assert (docs[0].meta["marks"], docs[-1].meta["marks"]) == (["PERSON"], ["DATE"])
    assert (len(docs), notes) == (200, [])


def test_one_sentence_does_not_make_a_label_marked(prepared, edited):
    one = Doc("Ali Kaya geldi.", [Entity(0, 8, "PERSON", "Ali Kaya")])
    corpus = [*only(edited, "LOCATION"), one]
    docs, (note,) = prepared(corpus)
    assert docs[0].meta["marks"] == ["LOCATION"]
    assert "PERSON mentions unlabelled" in note
    assert "PERSON" in prepared(corpus, marks=["per", "LOCATION"])[0][0].meta["marks"]


@pytest.mark.parametrize("is_done", [lambda n: n % 2, lambda n: n < 100], ids=["mixed", "start"])
def test_the_unlabelled_half_of_an_export_is_left_out(prepared, edited, is_done):
    docs, (note,) = prepared([d if is_done(n) else Doc(d.text) for n, d in enumerate(edited)])
    assert "half-labelled" in note
    assert 85 <= len(docs) <= 100


def test_texts_that_truly_have_no_entity_stay(prepared, written):
    docs, notes = prepared(written[:400])
    assert (len(docs), notes) == (400, [])


def test_a_text_that_says_it_is_complete_stays(prepared, edited):
    empty = [Doc(doc.text, meta={"complete": True}) for doc in edited[100:]]
    assert len(prepared([*edited[:100], *empty])[0]) == 200


def test_a_file_of_removals_is_accepted_and_raw_text_is_not(prepared, written):
    (doc,), _ = prepared([Doc("Dün İzmir'e gittik.")])
    assert "LOCATION" in doc.meta["marks"]
    with pytest.raises(TurknerError, match="no entities.*--marks all"):
        prepared([Doc(doc.text) for doc in written[:50]])


def test_a_new_label_is_marked_in_records_that_list_the_old_ones(prepared):
    (doc,), _ = prepared([Doc("mantı", [Entity(0, 5, "DISH", "mantı")], meta={"marks": ["PER"]})])
    assert doc.meta["marks"] == ["DISH", "PERSON"]


def test_labels_that_differ_in_case_are_one(prepared):
    corpora = {x: [Doc("mantı", [Entity(0, 5, x, "mantı")])] for x in ("DISH", "Dish")}
    assert {doc.entities[0].label for doc in prepared(corpora)[0]} == {"DISH"}


@pytest.mark.parametrize(
    ("marks", "message"), [(["PERSN"], "'PERSN'"), ({"other": ["PERSON"]}, "given for other")]
)
def test_marks_that_name_nothing_are_refused(prepared, edited, marks, message):
    with pytest.raises(TurknerError, match=message):
        prepared(edited[:5], marks=marks)
