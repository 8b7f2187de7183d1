from itertools import product

import numpy as np
import pytest
from scipy.special import logsumexp

from turkner import Doc, Entity, Tagger
from turkner.doc import NAME_LABELS
from turkner.learning.crf.hyperparameters import Hyperparameters
from turkner.learning.crf.layers import EmbeddingBag, Perceptron, thinned
from turkner.learning.crf.loss import Batch, expectations
from turkner.learning.crf.targets import find_targets
from turkner.learning.crf.training import train_tagger
from turkner.learning.examples import Examples
from turkner.learning.lessons import Lesson
from turkner.ner.decoding.runs import Runs
from turkner.ner.decoding.tags import tag_names
from turkner.ner.features.stream import Stream

LABELS = ("ORG", "PRODUCT", "WORK")
TEXT = "Dün Acme yeni Yol filmini aldı"
ACME = [Entity(4, 8, "ORG", "Acme")]


def test_expectations_agree_with_summing_over_every_path():
    rng = np.random.default_rng(0)
    # One sentence, of which the gate leaves a run in the middle and one at the end.
    stream = Stream(np.array([0, 1, 1, 1, 1, 1, 1, 1, 0]), np.array([1]), np.array([7]), None)
    runs = Runs(np.array([2, 6]), np.array([3, 2]))
    scores, transitions = rng.normal(size=(9, 3)), rng.normal(size=(3, 3)).astype(np.float32)
    allowed = np.ones((9, 3), bool)
    allowed[[0, 1, 5, 8], 1:] = allowed[[2, 6], 2] = allowed[3, 0] = False

    paths = [path for path in product(range(3), repeat=7) if allowed[range(1, 8), path].all()]
    totals = [scores[range(1, 8), p].sum() + transitions[p[:-1], p[1:]].sum() for p in paths]
    tags, moves = np.zeros((9, 3)), np.zeros((3, 3))
    for path, chance in zip(paths, np.exp(totals - logsumexp(totals)), strict=True):
        tags[range(1, 8), path] += chance
        np.add.at(moves, (path[:-1], path[1:]), chance)

    batch = Batch.of(runs, stream)
    found = expectations(
        scores[batch.positions, None], transitions, batch, allowed[batch.positions]
    )
    assert found.tags[:, 0] == pytest.approx(tags[batch.positions], abs=1e-5)
    assert found.transitions == pytest.approx(moves, abs=1e-5)


def allowed_tags(tagger, lesson):
    examples = Examples(lesson.docs, LABELS, tagger.model.features)
    allowed = find_targets(examples, [lesson], LABELS).allowed(examples.stream.types.nonzero()[0])
    return [" ".join(np.array(tag_names(LABELS))[row]) for row in allowed]


def test_a_lesson_says_which_tags_each_token_may_have(tagger):
    lesson = Lesson(
        [Doc(TEXT, ACME)],
        marks=["ORG", "PRODUCT"],
        may_be={"ORG": ["PRODUCT"]},
        capitalized=["WORK"],
    )
    anything = "O B-WORK I-WORK"
    expected = [anything, "B-ORG B-PRODUCT", "O", anything, "O I-WORK", "O I-WORK"]
    assert allowed_tags(tagger, lesson) == expected


def test_a_text_can_be_incomplete_and_rule_out_a_stretch(tagger):
    meta = {"complete": False, "not_entities": [{"start": 14, "end": 17}]}
    found = allowed_tags(tagger, Lesson([Doc(TEXT, ACME, meta=meta)]))
    assert (found[1], found[3], found[5]) == ("B-ORG", "O", " ".join(tag_names(LABELS)))


def test_a_label_is_learned_from_the_texts_that_mark_it(tagger, written):
    def without_places(doc):
        return Doc(doc.text, [entity for entity in doc.entities if entity.label != "LOCATION"])

    def places_found(marks):
        lessons = [Lesson(written[:1500:4], 3, 3), Lesson(partial, 2, 2, marks)]
        model = train_tagger(lessons, tagger.model.features, Hyperparameters(min_count=1))
        found = Tagger(model).pipe(doc.text for doc in written[1500:])
        return sum(entity.label == "LOCATION" for doc in found for entity in doc.entities)

    partial = [without_places(doc) for n, doc in enumerate(written[:1500]) if n % 4]
    marks = {entity.label for doc in partial for entity in doc.entities}
    assert marks > set(NAME_LABELS) - {"LOCATION"}
    assert places_found(marks) > max(30, 2 * places_found(None))


@pytest.mark.parametrize("switch", ["gate", "network"])
def test_a_part_can_be_left_out_and_a_seed_repeats_a_run(tagger, written, switch):
    def weights(seed):
        chosen = Hyperparameters(seed=seed, **{switch: False})
        return train_tagger([Lesson(written[:60])], tagger.model.features, chosen).weights

    first, again, other = map(weights, (1, 1, 2))
    assert getattr(first, switch) is None
    assert np.array_equal(first.tables[0].values, again.tables[0].values)
    assert not np.array_equal(first.tables[0].values, other.tables[0].values)


def test_a_bag_learns_only_the_rows_that_its_items_use():
    bag = EmbeddingBag(np.zeros((5, 2), np.float32), learning_rate=1, dropout=0)
    _, backward = bag(np.array([[1, 2, 0], [2, 3, 0]]), np.random.default_rng(0))
    backward(np.array([[3, 0]], np.float32), 1, np.array([1]))
    step = -3 / np.sqrt(1 + 9)
    assert bag.weights[:, 0] == pytest.approx([0, 0, step, step, 0])


def test_the_perceptron_gives_the_slope_of_its_output():
    rng = np.random.default_rng(0)
    network = Perceptron([4, 8, 3], learning_rate=0, dropout=0, rng=rng)
    inputs, step, by_output = rng.normal(size=(5, 4)), rng.normal(0, 1e-5, (5, 4)), np.ones((5, 3))
    outputs, backward = network(inputs, rng)
    change = (network(inputs + step, rng)[0] - outputs).sum()
    assert (backward(by_output, 1, np.arange(5)) * step).sum() == pytest.approx(change, rel=1e-3)


def test_thinning_a_gradient_keeps_its_sum():
    gradient = np.full((100_000, 2), 0.01, np.float32)
    sample, items = thinned(gradient, np.random.default_rng(0))
    assert len(items) < len(gradient) / 5
    assert sample.sum() == pytest.approx(gradient.sum(), rel=0.05)
