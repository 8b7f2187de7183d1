from dataclasses import replace

import numpy as np
import pytest

from turkner import Tagger
from turkner.evaluation.entities import score_entities
from turkner.learning.student.layers import Perceptron, Rows
from turkner.learning.student.training import train_student
from turkner.ner.features.stream import batch_sentences
from turkner.ner.model import Model
from turkner.ner.recognizer import Recognizer
from turkner.recipes.lessons import Lesson


@pytest.fixture(scope="module")
def student(written, tagger):
    return train_student([Lesson(written[1:3000:2], 3, 3)], tagger.model.features)


def test_a_student_learns_to_tag_and_survives_its_file(student, written, tmp_path):
    held = written[:3000:10]
    student.save(tmp_path / "student.model")
    found, reloaded = (
        Tagger(model).batch([doc.text for doc in held])
        for model in (student, Model.load(tmp_path / "student.model"))
    )
    assert score_entities(held, found).overall.f1 > 0.7
    assert reloaded == found


def test_the_gate_rules_out_plain_words_and_keeps_names(tagger):
    (sentences,) = batch_sentences(["Erkenden kalkıp Ayşe ile birlikte uzun süre yürüdük."])
    scored = tagger.recognizer.score(sentences)
    assert scored.stream.offsets[scored.is_open].tolist() == [sentences.texts[0].index("Ayşe")]


def test_an_open_token_scores_the_same_without_the_gate(tagger, written):
    sentences = next(batch_sentences([doc.text for doc in written[:200]]))
    ungated = replace(tagger.model, weights=replace(tagger.model.weights, gate=None))
    some, every = (Recognizer(model).score(sentences) for model in (tagger.model, ungated))
    # The ends of a run also carry the moves from its neighbours.
    inner = np.setdiff1d(some.runs.positions(), [some.runs.starts, some.runs.lasts()])
    assert len(inner) > 10
    assert (some.emissions[inner] == every.emissions[inner]).all()


def test_the_networks_input_errors_are_the_slope_of_its_output():
    rng = np.random.default_rng(0)
    network = Perceptron([6, 5, 3], rate=0, dropout=0, rng=rng)
    inputs, step = rng.normal(size=(2, 4, 6)) * [[[1]], [[1e-4]]]
    errors = rng.normal(size=(4, 3))
    scores, learn = network(inputs, rng)
    slope = ((network(inputs + step, rng)[0] - scores) * errors).sum()
    assert (learn(errors, 1) * step).sum() == pytest.approx(slope, rel=0.01)


def test_only_the_rows_in_use_learn_and_removed_ones_stay_zero():
    rows = Rows(np.zeros((5, 1), np.float32), rate=1, dropout=0)
    rows.remove(np.array([2]))
    _, learn = rows(np.array([[0, 1, 2], [1, 1, 3]]), np.random.default_rng(0))
    learn(np.array([[-1], [-1]], np.float32), 1)
    assert rows.values[:, 0] == pytest.approx([0, 3 / 10**0.5, 0, 1 / 2**0.5, 0])
