"""Formulas over what is observed of a pair, and ties between pairs; mean-field inference."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

import turkner
from turkner.lexicon.gazetteers import Gazetteers
from turkner.relations.candidates import Sentence, pair_types
from turkner.relations.classifier import Training, softmax
from turkner.relations.papers.markov.evidence import Atom, observe
from turkner.relations.papers.markov.learning import ITERATIONS, learn
from turkner.relations.papers.markov.ties import Ties, tie_formula
from turkner.relations.schema import Schema
from turkner.store import Array, Tables, checked, nest, pack_json, section, unpack_json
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


def _matrix(observed: Sequence[list[Atom]], numbers: dict[Atom, int]) -> csr_array:
    known = [[numbers[atom] for atom in atoms if atom in numbers] for atoms in observed]
    columns = np.array([number for row in known for number in row], np.int64)
    bounds = np.cumsum([0, *map(len, known)])
    return csr_array((np.ones(len(columns)), columns, bounds), (len(known), len(numbers)))


@dataclass(frozen=True, eq=False)
class MarkovClassifier:
    schema: Schema
    gazetteers: Gazetteers
    atoms: list[Atom]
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
        atoms = sorted(atom for atom in related if counts[atom] >= fewest)
        training.log(f"learning the weights of formulas over {len(atoms):,} atoms")
        weights = learn(
            _matrix(observed, {atom: number for number, atom in enumerate(atoms)}),
            Ties(sentences, schema),
            schema.allowed(pair_types(sentences)),
            gold,
            training.epochs or ITERATIONS,
        )
        return cls(schema, gazetteers, atoms, *weights, training.parser)

    def with_parser(self, parser: SentenceParser) -> "MarkovClassifier":
        return replace(self, parser=parser)

    @cached_property
    def _numbers(self) -> dict[Atom, int]:
        return {atom: number for number, atom in enumerate(self.atoms)}

    @cached_property
    def _dense_weights(self) -> Array:
        weights: Array = self.weights.toarray()
        return weights

    def _infer(self, sentences: Sequence[Sentence]) -> tuple[csr_array, Ties, Array, Array]:
        observed = observe(sentences, self.parser or _bundled_parser(), self.gazetteers)
        evidence, ties = _matrix(list(observed), self._numbers), Ties(sentences, self.schema)
        allowed = self.schema.allowed(pair_types(sentences))
        logits = local = (evidence @ self.weights).toarray()
        chances = softmax(local, allowed)
        for _ in range(_SWEEPS):
            others = ties.others(chances)
            logits = local + ties.logits(others, self.tie_weights)
            chances = (chances + softmax(logits, allowed)) / 2
        return evidence, ties, others, logits

    def logits(self, sentences: Sequence[Sentence]) -> Array:
        return self._infer(sentences)[-1]

    def formulas(self, sentences: Sequence[Sentence], classes: Array) -> Iterator[list[Formula]]:
        """For each pair, the formulas for and against the given class, strongest first.

        Their weights add up to the log-odds of that class against no relation.
        """
        evidence, ties, others, _ = self._infer(sentences)
        for row, number in enumerate(classes.tolist()):
            verdict = " ∧ ".join(map(str, self.schema.classes[number]))
            found = [
                Formula(
                    self.atoms[atom].feature_type,
                    f"{self.atoms[atom].text} ⇒ {verdict}",
                    float(weight),
                )
                for atom in evidence.indices[evidence.indptr[row] : evidence.indptr[row + 1]]
                if (weight := self._dense_weights[atom, number])
            ]
            for side, role in np.argwhere(ties.table[:, number]):
                for other in np.flatnonzero(others[side, row]).tolist():
                    weight = self.tie_weights[other, role]
                    text = tie_formula(self.schema, role, other, weight)
                    found.append(Formula(TIE, text, float(weight * others[side, row, other])))
            yield sorted(found, key=lambda formula: (-abs(formula.weight), formula.text))

    def to_tables(self) -> Tables:
        return {
            "atoms": pack_json(self.atoms),
            "weights": self.weights.data,
            "classes": self.weights.indices,
            "bounds": self.weights.indptr,
            "ties": self.tie_weights,
            **nest("gazetteers", self.gazetteers.to_tables()),
        }

    @classmethod
    def from_tables(cls, tables: Tables, schema: Schema) -> "MarkovClassifier":
        atoms = [Atom(*atom) for atom in unpack_json(tables["atoms"])]
        parts = tables["weights"], tables["classes"], tables["bounds"]
        weights = csr_array(parts, (len(atoms), len(schema.classes)))
        weights.check_format()
        # scipy skips this check where there are no weights, and would read past their end.
        if (weights.indptr[1:] < weights.indptr[:-1]).any():
            raise ValueError("the rows' bounds are out of order")
        roles = 2 * len(schema.labels)
        return cls(
            schema,
            Gazetteers.from_tables(section("gazetteers", tables)),
            atoms,
            weights,
            checked(tables["ties"], "f", roles, roles),
        )
