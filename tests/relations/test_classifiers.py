"""What holds for every kind of classifier, and what is particular to two of them."""

import json
import pickle
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from turkner.doc import Doc
from turkner.errors import InputError, ModelError
from turkner.relations.candidates import (
    LABELLED_PAIRS,
    LABELLED_RELATIONS,
    REACH,
    candidates,
    labelled_candidates,
)
from turkner.relations.classifier import Training
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.default.sequence import Lstm, Windows, snap
from turkner.relations.model import RelationModel
from turkner.relations.papers.analysis.explanation import explain
from turkner.relations.schema import Schema

FROZEN = Path(__file__).parent / "frozen"


@pytest.fixture(scope="module")
def models(trade, chains):
    training = Training(parser=chains)
    return {kind: RelationModel.train(trade, kind, training) for kind in ("default", "markov")}


@pytest.fixture(params=["default", "markov"])
def model(request, models):
    return models[request.param]


@pytest.fixture(scope="module")
def unseen(marked):
    return [
        marked("[Fırat Un|FIRM], [Gediz|FIRM]'ye mal satıyor.", ("supplies", 0, 1)),
        marked("[Gediz|FIRM]'nın tedarikçisi [Harran|FIRM] büyüdü.", ("supplies", 1, 0)),
        marked("[Harran|FIRM], [Ilgaz|FIRM]'yi mahkemeye verdi.", ("sues", 0, 1)),
        marked("[Ilgaz|FIRM] ve [Gediz|FIRM] fuara katıldı."),
        marked("[Ilgaz|FIRM] [Van|L]'da."),
        Doc("", relations=[]),
    ]


def test_learns_any_relation_set_with_direction(model, unseen):
    found = [[replace(r, score=None) for r in relations] for relations in model.predict(unseen)]
    assert found == [doc.relations for doc in unseen]


def test_same_after_saving_pickling_reordering_and_batching(model, unseen, chains, tmp_path):
    expected = model.predict(unseen)
    model.save(tmp_path / "m")
    loaded = RelationModel.load(tmp_path / "m")
    if model.kind == "markov":
        loaded = replace(loaded, classifier=loaded.classifier.with_parser(chains))
    assert loaded.predict(unseen) == expected
    assert model.predict(unseen[::-1]) == expected[::-1]
    assert [model.predict([doc])[0] for doc in unseen] == expected
    assert model.predict([unseen[0], unseen[0]]) == [expected[0]] * 2
    if model.kind == "default":
        assert pickle.loads(pickle.dumps(model)).predict(unseen) == expected


def test_a_model_from_the_first_release_gives_its_old_answers(marked):
    model = RelationModel.load(FROZEN / "default.model")
    for markup, expected in json.loads((FROZEN / "answers.json").read_text("utf-8")).items():
        chances = model.probabilities(candidates([marked(markup)], model.schema))
        assert chances == pytest.approx(np.array(expected), abs=2e-3)


def test_formulas_add_up_to_the_decision(models, unseen):
    (found,) = explain(models["markov"], unseen[2])
    (logits,) = models["markov"].classifier.logits(candidates([unseen[2]], models["markov"].schema))
    assert sum(formula.weight for formula in found.formulas) == pytest.approx(logits.max())
    assert any("mahkemeye" in f.text and f.text.endswith("⇒ sues(a, b)") for f in found.formulas)
    with pytest.raises(InputError, match="no formulas"):
        list(explain(models["default"], unseen[2]))


def test_markov_logic_learns_that_there_is_one_birthplace(marked, chains):
    """Both places look the same, so only the tie tells that one of them is the birthplace."""
    text = "[Ayla|P] [Van|L] [Muş|L] doğdu"
    docs = [marked(text, ("born_in", 0, 1 + turn % 2)) for turn in range(400)]
    model = RelationModel.train(docs, "markov", Training(parser=chains))
    ties = [
        f for found in explain(model, docs[0]) for f in found.formulas if f.feature_type == "tie"
    ]
    assert {tie.text for tie in ties} == {"born_in(x, y) ∧ born_in(x, z) ⇒ y = z"}
    assert all(tie.weight < -0.5 for tie in ties)


def test_the_lstm_gradient_is_the_slope_of_its_output(monkeypatch):
    monkeypatch.setattr("turkner.relations.default.sequence.snap", lambda values: values)
    random = np.random.default_rng(0)
    shapes = [(5, 3), (4, 2, 3, 2), (4, 2, 2, 2), (4, 2, 1, 2), (12, 1), (1,)]
    lstm = Lstm(*(random.normal(0, 0.5, shape) for shape in shapes))
    steps = Windows.of(*np.array([[0, 0], [1, 2], [3, 3], [6, 4]])).batch(np.arange(2))
    words, outer = random.normal(size=(6, 2, 3)), random.normal(size=(2, 12))
    to_words, gradients = lstm.backward(steps, lstm.forward(words, steps), outer)
    for values, gradient in zip((words, *lstm), (to_words, *gradients), strict=False):
        nudge, sums = random.normal(0, 1e-3, values.shape), []
        for step in (1, -2, 1):
            values += step * nudge
            sums.append((lstm.forward(words, steps).summary * outer).sum())
        assert (sums[0] - sums[1]) / 2 == pytest.approx(
            (gradient * nudge).sum(), rel=0.02, abs=2e-6
        )


def test_the_quick_lstm_gives_exactly_the_summary_of_training():
    random = np.random.default_rng(0)
    shapes = [(5, 3), (4, 2, 3, 2), (4, 2, 2, 2), (4, 2, 1, 2), (12, 1), (1,), (18, 3)]
    *weights, words = (snap(random.standard_normal(shape, np.float32)) for shape in shapes)
    lstm = Lstm(*weights)
    steps = Windows.of(*np.array([[0, 0, 0], [1, 2, 1], [3, 3, 2], [6, 4, 3]])).batch(np.arange(3))
    projected = lstm.project(words, steps.segments.ravel())
    quick = lstm.summarize(projected, np.arange(18).reshape(6, 3), steps)
    assert np.array_equal(quick, lstm.forward(words.reshape(6, 3, 3), steps).summary)


def test_a_pair_may_have_two_relations(marked):
    docs = [marked("[Ayla|P] ([1901-1980|D]) yazardı.", ("born_on", 0, 1), ("died_on", 0, 1))] * 5
    (found,) = RelationModel.train(docs).predict(docs[:1])
    assert [relation.label for relation in found] == ["born_on", "died_on"]


def test_pairs_grow_linearly_with_a_list(marked, trade):
    doc = marked(", ".join(["[A|FIRM]"] * 500))
    (sentence,) = candidates([doc], Schema.of(trade))
    assert 480 * REACH < len(sentence.pairs) <= 500 * REACH


def test_a_partly_labelled_record_teaches_only_its_listed_pairs(marked, trade):
    doc = marked("[A|FIRM] [B|FIRM] [C|FIRM]")
    doc.meta[LABELLED_PAIRS] = [[0, 4]]
    assert labelled_candidates([doc], Schema.of(trade))[0].pairs == [(0, 2)]


def test_what_cannot_be_learned_or_loaded_is_an_error(marked, trade, tmp_path):
    with pytest.raises(InputError, match="no relations"):
        RelationModel.train([marked("[A|P] [B|P]")])
    with pytest.raises(InputError, match="one sentence"):
        RelationModel.train([marked("[Ayla|P] geldi. [Can|P] gitti.", ("knows", 0, 1))])
    with pytest.raises(InputError, match="no kind"):
        RelationModel.train(trade, "svm")
    (tmp_path / "cut").write_bytes((FROZEN / "default.model").read_bytes()[:-50])
    with pytest.raises(ModelError, match="damaged"):
        RelationModel.load(tmp_path / "cut")


def test_train_then_evaluate(run, trade, unseen, write_jsonl, tmp_path):
    corpus, test = (
        write_jsonl(tmp_path / "a.jsonl", trade),
        write_jsonl(tmp_path / "b.jsonl", unseen[:4]),
    )
    assert run("relations", "train", corpus, "--dev", test, "-o", tmp_path / "m").returncode == 0
    options = "--model", tmp_path / "m", "--format", "json", "--plot", tmp_path / "p.svg"
    assert json.loads(run("relations", "evaluate", test, *options).stdout)["micro"]["f1"] == 1
    assert "<svg" in (tmp_path / "p.svg").read_text("utf-8")
    assert "is also an input" in run("relations", "train", corpus, "-o", corpus).stderr
    assert "knows none of its relations" in run("relations", "evaluate", test).stderr


@pytest.mark.parametrize("packed", [b"not zlib", zlib.compress(bytes(2**26), 1)], ids=len)
def test_a_word_list_that_is_damaged_or_swells_is_refused(packed):
    tables = Lexicon.of([], {}).to_tables() | {"words": np.frombuffer(packed, np.uint8)}
    with pytest.raises(ModelError, match="damaged"):
        Lexicon.from_tables(tables)


def test_a_corpus_teaches_nothing_of_a_relation_that_it_was_not_labelled_for(trade, unseen):
    unmarked = [
        Doc(doc.text, doc.entities, [], {LABELLED_RELATIONS: ["supplies"]})
        for doc in trade
        if "mahkemeye" in doc.text
    ]
    (found,) = RelationModel.train(trade + 5 * unmarked).predict(unseen[2:3])
    assert [relation.label for relation in found] == ["sues"]


def test_a_model_file_holds_no_training_word(model, tmp_path):
    model.save(tmp_path / "m")
    assert b"mahkemeye" not in (tmp_path / "m").read_bytes()


@pytest.mark.parametrize("name", ["model.xlsx", "notes.txt"])
def test_train_writes_a_model_only_where_one_belongs(run, trade, write_jsonl, tmp_path, name):
    (tmp_path / "notes.txt").write_text("mine")
    corpus = write_jsonl(tmp_path / "a.jsonl", trade)
    assert run("relations", "train", corpus, "-o", tmp_path / name).returncode != 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "notes.txt"]
    assert (tmp_path / "notes.txt").read_text() == "mine"
