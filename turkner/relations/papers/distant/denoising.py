"""Multi-instance learning: of the sentences that name a fact's ends, only some state it.

A classifier that cannot see the names learns from all of them, each fact weighing the same. It
then judges the sentences of facts that it was not trained on, the likeliest of each fact become
the next round's examples, and so on (hard EM under "at least one sentence states the fact").
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from turkner.relations.candidates import Sentence
from turkner.relations.default.classifier import bundled_lexicon
from turkner.relations.default.features import ABSENT, describe
from turkner.relations.default.reading import Reader, Role, text_hash
from turkner.relations.papers.distant.matching import FactMention
from turkner.store import Array

ROUNDS = 3
FOLDS = 2
_MIN_COUNT = 3


def _contexts(mentions: Sequence[FactMention]) -> csr_array:
    sentences = [
        Sentence(
            doc,
            0,
            len(doc.text),
            list(range(len(doc.entities))),
            doc.entities,
            [(min(ends), max(ends))],
        )
        for _, doc, *ends, _ in mentions
    ]
    tokens = Reader(bundled_lexicon()).read(sentences)
    for column in (
        tokens.coarse,
        tokens.middle,
        tokens.fine,
        tokens.head,
        tokens.opening,
        tokens.shape,
    ):
        column[tokens.role == Role.ENTITY] = 0
    hashes = describe(tokens, sentences, version=1).of_pairs
    keys, columns, counts = np.unique(hashes.T, return_inverse=True, return_counts=True)
    rows = np.repeat(np.arange(len(mentions), dtype=np.int32), len(hashes))
    matrix = csr_array((np.ones(hashes.size), (rows, columns.ravel().astype(np.int32))))
    return matrix[:, np.flatnonzero((counts >= min(_MIN_COUNT, len(mentions))) & (keys != ABSENT))]


def _judge(contexts: csr_array, weights: Array, positive: Array, folds: Array) -> Array:
    """Each mention's chance of being positive, by a classifier that saw no mention of its fold."""
    chances = positive.astype(float)
    for fold in np.unique(folds):
        seen = (folds != fold) & (weights > 0)
        if len(np.unique(positive[seen])) == 2:
            model = LogisticRegression(max_iter=300)
            # Lighter samples mean a stronger penalty, whose own parameter differs by version.
            model.fit(contexts[seen], positive[seen], 0.3 * weights[seen])
            chances[folds == fold] = model.predict_proba(contexts[folds == fold])[:, 1]
    return chances


def denoise(mentions: Sequence[FactMention]) -> Array:
    """The chance that each mention's label is right; 1 where there are too few facts to tell.

    Negatives are judged too: `Florida'nın Miami kenti` is none just because the table lacks it.
    """
    contexts = _contexts(mentions)
    labels = np.array([mention.bag[1] for mention in mentions])
    bags = np.unique(["\t".join(mention.bag) for mention in mentions], return_inverse=True)[1]
    folds = np.array([text_hash(mention.bag[0]) % FOLDS for mention in mentions])
    types = np.array(
        [
            " ".join(sorted(m.sentence.entities[at].label for at in (m.head, m.tail)))
            for m in mentions
        ]
    )
    chances = np.ones(len(mentions))
    for label in sorted(set(labels.tolist()) - {""}):
        rows = np.flatnonzero(np.isin(types, types[labels == label]) & np.isin(labels, [label, ""]))
        positive, bag = labels[rows] == label, bags[rows]
        chosen = np.ones(len(rows), bool)
        for _ in range(ROUNDS):
            weights = chosen / np.bincount(bag, chosen)[bag]
            if not positive.all():
                weights[~positive] *= 2 * weights[positive].sum() / weights[~positive].sum()
            judged = _judge(contexts[rows], weights, positive, folds[rows])
            best = np.zeros(bag.max() + 1)
            np.maximum.at(best, bag, judged)
            chosen = ~positive | (judged >= np.minimum(best[bag], 0.5))
        chances[rows] = np.minimum(chances[rows], np.where(positive, judged, 1 - judged))
    return chances
