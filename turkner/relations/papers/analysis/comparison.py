"""Markov logic beside another classifier, cross-validated: by formula weight, and on "N of N"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

import numpy as np

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.tally import Tally
from turkner.relations.candidates import Sentence, candidates, gold_arcs
from turkner.relations.classifier import Training, classifier_class
from turkner.relations.default.classifier import bundled_lexicon
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.default.reading import text_hash
from turkner.relations.model import RelationModel, likeliest
from turkner.relations.papers.markov.classifier import MarkovClassifier
from turkner.relations.papers.markov.evidence import FEATURE_TYPES
from turkner.relations.schema import Arcs
from turkner.store import Array
from turkner.syntax.parser import load_parser
from turkner.syntax.tree import SentenceParser, Tree
from turkner.text.casing import APOSTROPHES, lower

BANDS = 10
# A genitive, up to three modifiers and a noun, and perhaps `olan` or a comma.
_N_OF_N = re.compile(
    rf"[{APOSTROPHES}]n?[ıiuü]n (?:\w+\.? ){{0,3}}?(\w+)(?: olan|,)? ", re.IGNORECASE
)


class Band(NamedTuple):
    """A tenth of the pairs, by the weight of one type of formula. Lists are by classifier."""

    weight: float  # the mean
    tallies: list[Tally]


class Accuracy(NamedTuple):
    pairs: int
    right: list[int]  # by classifier


@dataclass(frozen=True)
class Comparison:
    kinds: list[str]
    overall: list[Tally]
    bands: dict[str, list[Band]]  # by feature type, the heaviest first
    n_of_n: Accuracy  # on related pairs, as in the paper
    related: Accuracy

    def to_dict(self) -> dict[str, Any]:
        def by_kind(tallies: list[Tally]) -> dict[str, Any]:
            return {kind: t.to_dict() for kind, t in zip(self.kinds, tallies, strict=True)}

        return {
            "kinds": self.kinds,
            "overall": by_kind(self.overall),
            "related": self.related._asdict(),
            "n_of_n": self.n_of_n._asdict(),
            "by_weight": {
                name: [{"weight": band.weight, **by_kind(band.tallies)} for band in bands]
                for name, bands in self.bands.items()
            },
        }


class _Remembering:
    """Parses each sentence once for all folds."""

    def __init__(self, parser: SentenceParser) -> None:
        self._parser = parser
        self._trees: dict[str, Tree] = {}

    def sentences(self, texts: Sequence[str]) -> list[Tree]:
        new = [text for text in texts if text not in self._trees]
        self._trees.update(zip(new, self._parser.sentences(new), strict=True))
        return [self._trees[text] for text in texts]


def is_n_of_n(sentence: Sentence, pair: tuple[int, int], lexicon: Lexicon) -> bool:
    """`Bavyera'nın başkenti Münih`: the second entity is the first one's something."""
    left, right = (sentence.entities[place] for place in pair)
    found = _N_OF_N.fullmatch(sentence.doc.text, left.end, right.start)
    return found is not None and "P3" in lexicon.look_up(lower(found[1]))[1]


def _tallies(right: Array, said: Array, related: Array) -> list[Tally]:
    return [
        Tally(int((r & s).sum()), int(s.sum()), int(related.sum()))
        for r, s in zip(right, said, strict=True)
    ]


def compare(
    docs: Sequence[Doc], other: str = "cnn", folds: int = 5, training: Training | None = None
) -> Comparison:
    """Every pair is judged by models that were trained without its record's fold."""
    kinds = ["markov", other]
    classifier_class(other)  # so that a missing extra is met before any training
    training = training or Training()
    training = replace(training, parser=_Remembering(training.parser or load_parser()))
    lexicon = bundled_lexicon()
    lots = [text_hash(doc.text) % folds for doc in docs]
    truths: list[Arcs] = []
    verdicts: list[list[Arcs]] = [[], []]
    weights: list[list[float]] = []
    patterned: list[bool] = []
    for fold in sorted(set(lots)):
        training.log(f"fold {fold + 1} of {folds}")
        taught = [doc for doc, lot in zip(docs, lots, strict=True) if lot != fold]
        if not any(doc.relations for doc in taught):
            raise InputError(
                "the corpus has too few relations to cross-validate; give a larger one"
            )
        markov = RelationModel.train(taught, "markov", replace(training, epochs=None))
        models = markov, RelationModel.train(taught, other, training)
        tested = candidates(
            (d for d, lot in zip(docs, lots, strict=True) if lot == fold), markov.schema
        )
        truths += gold_arcs(tested)
        patterned += [is_n_of_n(s, pair, lexicon) for s in tested for pair in s.pairs]
        for model, given in zip(models, verdicts, strict=True):
            classes, chances = likeliest(model.probabilities(tested))
            given += [
                model.schema.classes[number] for number in classes * (chances >= model.threshold)
            ]
            if model is markov and tested:
                for formulas in cast(MarkovClassifier, model.classifier).formulas(tested, classes):
                    weights.append(
                        [
                            sum(f.weight for f in formulas if f.feature_type == t)
                            for t in FEATURE_TYPES
                        ]
                    )

    related = np.array(list(map(bool, truths)), bool)
    said = np.array([list(map(bool, given)) for given in verdicts], bool)
    right = np.array(
        [[a == b for a, b in zip(given, truths, strict=True)] for given in verdicts], bool
    )
    claimed = np.flatnonzero(said.any(axis=0))
    bands = {}
    for name, column in zip(
        FEATURE_TYPES, np.reshape(weights, (-1, len(FEATURE_TYPES))).T, strict=True
    ):
        tenths = np.array_split(claimed[np.argsort(-column[claimed], kind="stable")], BANDS)
        bands[name] = [
            Band(float(column[rows].mean()), _tallies(right[:, rows], said[:, rows], related[rows]))
            for rows in tenths
            if len(rows)
        ]
    n_of_n, everywhere = (
        Accuracy(int(chosen.sum()), right[:, chosen].sum(axis=1).tolist())
        for chosen in (related & np.array(patterned, bool), related)
    )
    return Comparison(kinds, _tallies(right, said, related), bands, n_of_n, everywhere)
