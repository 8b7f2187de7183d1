from itertools import product

import numpy as np
import pytest

from turkner.learning import crfsuite
from turkner.learning.crfsuite import to_weights
from turkner.learning.defaults import Optimizer
from turkner.learning.examples import Examples
from turkner.learning.labelled import model_labels
from turkner.ner.decoding.lattice import forward_backward, viterbi
from turkner.ner.decoding.tags import find_spans, span_probabilities
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import batch_sentences
from turkner.ner.features.templates import FEATURE_SETS
from turkner.ner.model import Model
from turkner.ner.recognizer import Recognizer
from turkner.text.cleaning import clean


@pytest.mark.parametrize("feature_set", ["C", "full"])
def test_numpy_gives_crfsuites_own_tags_and_marginals(feature_set, written, tagger, tmp_path):
    docs = written[:400]
    labels, features = model_labels(docs), Features(FEATURE_SETS[feature_set], tagger.resources)
    examples = Examples(docs, labels, features)
    # So few passes leave it unsure, which makes the marginals worth comparing.
    crf = crfsuite.train_crf(examples, Optimizer(iterations=12), tmp_path / "crf")
    exported = crfsuite.export(crf, tmp_path / "crf", examples.attribute_count, 2 * len(labels) + 1)
    model = Model(labels, features, to_weights(examples, *exported), tags_addresses=True)

    (sentences,) = batch_sentences([clean(doc.text).text for doc in docs])
    stream, _, _, emissions, *_ = Recognizer(model).score(sentences)
    arguments = (emissions, model.weights.transitions, stream.starts, stream.lengths)
    tags, lattice = viterbi(*arguments), forward_backward(*arguments, model.weights.unit)

    assert tags.any()
    ties = 0
    for start, (items, _) in zip(stream.starts, crfsuite.sequences(examples), strict=True):
        positions = np.arange(start, start + len(items))
        ours, theirs = list(map(str, tags[positions])), crf.predict_single(items)
        if ours != theirs:
            # Rounding the weights may break a tie the other way, and nothing more.
            ties += 1
            assert crf.tagger_.probability(ours) == pytest.approx(
                crf.tagger_.probability(theirs), rel=0.005
            )
        marginals = [
            [row[tag] for tag in crf.classes_] for row in crf.predict_marginals_single(items)
        ]
        found = lattice.marginals(positions)[:, list(map(int, crf.classes_))]
        assert found == pytest.approx(np.array(marginals), abs=0.005)
    assert ties <= 2


@pytest.mark.parametrize("seed", range(8))
def test_a_spans_probability_is_the_share_of_paths_that_hold_it(seed):
    rng = np.random.default_rng(seed)
    emissions = np.pad(rng.integers(-30, 30, (4, 5)), ((1, 1), (0, 0)))
    transitions = rng.integers(-30, 30, (5, 5))
    transitions[np.ix_([0, 3, 4], [2])] = transitions[np.ix_([0, 1, 2], [4])] = -900
    emissions[1, [2, 4]] = -900
    sentence = (np.array([1]), np.array([4]))
    paths = [np.array([0, *path, 0]) for path in product(range(5), repeat=4)]
    scores = [emissions[range(6), p].sum() + transitions[p[1:4], p[2:5]].sum() for p in paths]
    chances = np.exp(0.1 * np.array(scores)) / np.exp(0.1 * np.array(scores)).sum()

    best = viterbi(emissions, transitions, *sentence)
    assert scores[int("".join(map(str, best[1:5])), 5)] == max(scores)
    spans = find_spans(best)
    lattice = forward_backward(emissions, transitions, *sentence, 0.1)
    found = span_probabilities(lattice, best, spans, np.array([0, 1, 1, 1, 1, 0], bool))
    held = [set(zip(*find_spans(path), strict=True)) for path in paths]
    for span, probability in zip(zip(*spans, strict=True), found, strict=True):
        assert probability == pytest.approx(chances[[span in each for each in held]].sum())
