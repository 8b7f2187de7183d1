"""Formulas over what is observed of a pair, and ties between pairs; mean-field inference."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import MultiLabelBinarizer

import turkner
from turkner.lexicon.gazetteers import Gazetteers
from turkner.relations.candidates import Sentence, pair_types
from turkner.relations.classifier import Training, softmax
from turkner.relations.papers.keys import text_key
from turkner.relations.papers.markov.evidence import Atom, observe
from turkner.relations.papers.markov.learning import ITERATIONS, learn
from turkner.relations.papers.markov.ties import Ties, tie_formula
from turkner.relations.schema import Schema
from turkner.store import Array, Tables, checked, nest, section, unpack_json
from turkner.syntax.parser import load_parser
from turkner.syntax.tree import SentenceParser

TIE = "tie"
_SWEEPS = 12
_MIN_COUNT = 2
_SMALL_CORPUS = 500  # pairs; below this, an atom seen once is kept

_bundled_parser = cache(load_parser)


class Formula(NamedTuple):
    feature_type: str
    text: str
    weight: float  # what it adds to the log-odds of this decision


class _Inference(NamedTuple):
    observed: list[list[Atom]]  # for each pair
    ties: Ties
    others: Array
    logits: Array


def _key(atom: Atom) -> int:
    return text_key(" ".join(atom))


def _matrix(observed: Sequence[list[Atom]], keys: list[int]) -> csr_array:
    """(pairs, keys): whether a pair has the atom."""
    known = frozenset(keys)
    rows = (known.intersection(map(_key, atoms)) for atoms in observed)
    binarizer = MultiLabelBinarizer(classes=keys, sparse_output=True)
    return csr_array(binarizer.fit_transform(rows), dtype=float)


@dataclass(frozen=True, eq=False)
class MarkovClassifier:
    schema: Schema
    gazetteers: Gazetteers
    keys: list[int]  # of the atoms, whose texts would hold training words
    weights: csr_array  # of `atom ⇒ class`
    tie_weights: Array
    parser: SentenceParser | None = None  # None is the bundled one

    @classmethod
    def train(
        cls, sentences: Sequence[Sentence], gold: Array, schema: Schema, training: Training
    ) -> "MarkovClassifier":
        parser = training.parser or _bundled_parser()
        gazetteers = turkner.load().resources.gazetteers
        observed = list(observe(sentences, parser, gazetteers))
        counts = Counter(atom for atoms in observed for atom in atoms)
        related = {
            atom for atoms, label in zip(observed, gold, strict=True) if label for atom in atoms
        }
        fewest = _MIN_COUNT if len(gold) > _SMALL_CORPUS else 1
        keys = sorted(_key(atom) for atom in related if counts[atom] >= fewest)
        training.log(f"learning the weights of formulas over {len(keys):,} atoms")
        weights = learn(
            _matrix(observed, keys),
            Ties(sentences, schema),
            schema.allowed(pair_types(sentences)),
            gold,
            training.epochs or ITERATIONS,
        )
        return cls(schema, gazetteers, keys, *weights, training.parser)

    def with_parser(self, parser: SentenceParser) -> "MarkovClassifier":
        return replace(self, parser=parser)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {key: number for number, key in enumerate(self.keys)}

    @cached_property
    def _dense_weights(self) -> Array:
        weights: Array = self.weights.toarray()
        return weights

    def _infer(self, sentences: Sequence[Sentence]) -> _Inference:
        observed = list(observe(sentences, self.parser or _bundled_parser(), self.gazetteers))
        evidence, ties = _matrix(observed, self.keys), Ties(sentences, self.schema)
        allowed = self.schema.allowed(pair_types(sentences))
        logits = local = (evidence @ self.weights).toarray()
        chances = softmax(local, allowed)
        for _ in range(_SWEEPS):
            others = ties.others(chances)
            logits = local + ties.logits(others, self.tie_weights)
            chances = (chances + softmax(logits, allowed)) / 2
        return _Inference(observed, ties, others, logits)

    def logits(self, sentences: Sequence[Sentence]) -> Array:
        return self._infer(sentences).logits

    def formulas(self, sentences: Sequence[Sentence], classes: Array) -> Iterator[list[Formula]]:
        """For each pair, the formulas for and against the given class, strongest first.

        Their weights add up to the log-odds of that class against no relation.
        """
        observed, ties, others, _ = self._infer(sentences)
        for row, number in enumerate(classes.tolist()):
            verdict = " ∧ ".join(map(str, self.schema.classes[number]))
            found = [
                Formula(atom.feature_type, f"{atom.text} ⇒ {verdict}", float(weight))
                for atom in observed[row]
                if (key := _key(atom)) in self._numbers
                and (weight := self._dense_weights[self._numbers[key], number])
            ]
            for side, role in np.argwhere(ties.table[:, number]):
                for other in np.flatnonzero(others[side, row]).tolist():
                    weight = self.tie_weights[other, role]
                    text = tie_formula(self.schema, role, other, weight)
                    found.append(Formula(TIE, text, float(weight * others[side, row, other])))
            yield sorted(found, key=lambda formula: (-abs(formula.weight), formula.text))

    def to_tables(self) -> Tables:
        return {
            "keys": np.array(self.keys, np.int64),
            "weights": self.weights.data,
            "classes": self.weights.indices,
            "bounds": self.weights.indptr,
            "ties": self.tie_weights,
            **nest("gazetteers", self.gazetteers.to_tables()),
        }

    @classmethod
    def from_tables(cls, tables: Tables, schema: Schema) -> "MarkovClassifier":
        if "atoms" in tables:  # the first release stored their texts
            keys = [_key(Atom(*atom)) for atom in unpack_json(tables["atoms"])]
        else:
            keys = checked(tables["keys"], "i", None).tolist()
        parts = tables["weights"], tables["classes"], tables["bounds"]
        weights = csr_array(parts, (len(keys), len(schema.classes)))
        weights.check_format()
        # scipy skips this check where there are no weights, and would read past their end.
        if (weights.indptr[1:] < weights.indptr[:-1]).any():
            raise ValueError("the rows' bounds are out of order")
        roles = 2 * len(schema.labels)
        return cls(
            schema,
            Gazetteers.from_tables(section("gazetteers", tables)),
            keys,
            weights,
            checked(tables["ties"], "f", roles, roles),
        )
