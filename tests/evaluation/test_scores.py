import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import classification_report

from turkner.doc import Entity
from turkner.errors import InputError
from turkner.evaluation.alignment import align
from turkner.evaluation.bootstrap import f1_difference, f1_interval
from turkner.evaluation.calibration import calibration, calibration_error
from turkner.evaluation.comparison import evaluate
from turkner.evaluation.dates import without_date_heads
from turkner.evaluation.entities import score_entities
from turkner.evaluation.matching import Outcome, overlapping
from turkner.formats.corpus import read_corpus


def test_scores_agree_with_seqeval(tmp_path):
    chance = random.Random(1)
    tags = ["O", "O", "O", "B-A", "I-A", "B-B", "I-B", "B-C"]
    gold = [chance.choices(tags, k=chance.randint(1, 12)) for _ in range(300)]
    guess = [[t if chance.random() < 0.8 else chance.choice(tags) for t in row] for row in gold]

    def as_docs(rows):
        path = tmp_path / "tags.bio"
        path.write_text("\n".join("".join(f"x\t{tag}\n" for tag in row) for row in rows))
        return read_corpus(path)

    scores = score_entities(as_docs(gold), as_docs(guess))
    expected = classification_report(gold, guess, output_dict=True)
    for label, tally in {**scores.by_label, "micro avg": scores.overall}.items():
        ours = [tally.precision, tally.recall, tally.f1, tally.gold]
        assert ours == pytest.approx(list(expected[label].values()))


def test_muc_gives_half_a_point_each_for_span_and_label(docs):
    gold = docs("[AA a ] [AA b ] [AA c d ] [AA e f ] [BB g ] h")
    scores = score_entities(gold, docs("[AA a ] [BB b ] [AA c ] d [BB e ] f g [AA h ]"))
    assert scores.outcomes == dict.fromkeys(Outcome, 1)
    assert (scores.overall, scores.muc) == ((1, 5, 5), (4, 10, 10))


def test_an_entity_is_credited_once(docs):
    scores = score_entities(docs("[AA a b ]"), docs("[AA a ] [AA b ]"))
    assert scores.muc == (1, 4, 2)


def test_the_interval_is_that_of_resampling_texts_in_any_order():
    chance = np.random.default_rng(5)
    gold = chance.integers(0, 4, 400)
    correct = chance.binomial(gold, 0.8)
    counts = np.stack([correct, correct + chance.binomial(1, 0.2, 400), gold], axis=1)
    totals = counts[chance.integers(0, 400, (2000, 400))].sum(axis=1)
    plain = np.quantile(2 * totals[:, 0] / (totals[:, 1] + totals[:, 2]), [0.025, 0.975])
    assert f1_interval(counts) == pytest.approx(plain, abs=0.004)
    assert f1_interval(counts) == f1_interval(counts[::-1])


def test_pairing_tells_a_small_steady_gain_from_noise():
    baseline = np.array([[1, 1, 1]] * 100 + [[0, 1, 1]] * 100)
    better = baseline.copy()
    better[-10:, 0] = 1
    gain = f1_difference(better, baseline)
    assert (gain.change, gain.significant) == (pytest.approx(0.05), True)
    assert gain.p_value < 0.01
    assert f1_difference(baseline, baseline) == (0, 0, 0, 1)
    assert not f1_difference(baseline[::-1], baseline).significant


def test_calibration(docs):
    found = docs("[AA a ] [AA b ] [AA c ]")
    for entity, score in zip(found[0].entities, [0.82, 0.88, 1.0], strict=True):
        entity.score = score
    buckets = calibration(score_entities(docs("[AA a ] b [AA c ]"), found))
    assert buckets == [pytest.approx((0.8, 0.9, 2, 0.85, 0.5)), (0.9, 1.0, 1, 1.0, 1.0)]
    assert calibration_error(buckets) == pytest.approx(0.7 / 3)


def test_date_heads(docs):
    line = "[DATE 1963 yılında ] [DATE CUMA GÜNÜ ] [DATE 20. yüzyılın ] [DATE ayında ] [XX 5 ayı ]"
    texts = [entity.text for entity in without_date_heads(docs(line))[0].entities]
    assert texts == ["1963", "CUMA", "20. yüzyılın", "ayında", "5 ayı"]


def test_predictions_may_be_cut_spaced_and_ordered_otherwise(docs):
    gold = docs("[AA Ece Tan ], [BB Van ]'da. Geldi", "Sonra [AA Can ] gitti.")
    texts = [doc.text for doc in gold]
    recut = docs("[AA Ece  Tan ] , [BB Van ] 'da .", "Geldi Sonra [AA Can ] gitti .")
    assert align(recut, texts) == gold
    assert align(gold[::-1], texts) == gold
    with pytest.raises(InputError, match="has 'emgitti.*text 2 has 'angitti"):
        align([gold[0], *docs("Sonra Cem gitti.")], texts)


def test_each_file_is_scored_on_its_labels_that_the_model_has(docs):
    corpora = {"a": docs("[PERSON a ] b [ÜRÜN c ]"), "b": docs("[PERSON a ] [DATE b ] c")}
    systems = {"model": lambda texts: docs(*["[PER a ] [DATE b ] c"] * len(texts))}
    evaluation = evaluate(corpora, systems, known=["PERSON", "DATE"])
    assert [result.labels for result in evaluation.files] == [("PERSON",), ("PERSON", "DATE")]
    assert evaluation.overall.unscored == {"ÜRÜN": 1}
    assert evaluation.overall.scores["model"].overall == (3, 3, 3)
    assert evaluate(corpora, systems).overall.scores["model"].overall == (3, 3, 4)
    assert evaluate(corpora, systems, labels=["date"]).overall.scores["model"].overall == (1, 2, 1)
    with pytest.raises(InputError, match="none of its labels"):
        evaluate(corpora, systems, known=["MONEY"])
    with pytest.raises(InputError, match="the label 'PRESON'"):
        evaluate(corpora, systems, labels=["PRESON"])


SPANS = st.lists(st.tuples(st.integers(0, 12), st.integers(1, 6)), max_size=6)


@given(SPANS, SPANS)
def test_overlaps_are_found_among_unsorted_and_nested_spans(first, second):
    ones, others = ([Entity(at, at + size, "A", "") for at, size in s] for s in (first, second))
    pairs = product(enumerate(ones), enumerate(others))
    expected = [(i, j) for (i, a), (j, b) in pairs if a.start < b.end and b.start < a.end]
    assert sorted(overlapping(ones, others)) == expected
