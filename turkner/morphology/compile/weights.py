"""Learns which reading of a word is likeliest: a log-linear model of roots and tag pairs."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from turkner.morphology.analyzer import Morphology, Paradigm, Reading, tag_pairs, to_analysis
from turkner.morphology.compile.treebank import GoldWord, agreement
from turkner.morphology.stems import WEIGHT_UNIT
from turkner.store import Array

Features = dict[Hashable, float]

_PENALTY = 0.5  # L2; chosen on BOUN dev
_ROUNDS = 2
_COUNTED_WORDS = 100_000


class Usage(NamedTuple):
    """How often a word occurs in raw text."""

    total: int = 0
    inside: int = 0  # in edited text, past a sentence's first word
    capitalized: int = 0  # those of `inside` that start with a capital
    apostrophe: int = 0  # before an apostrophe suffix


class Weights:
    """The weights, with the counts that the features of a root are made from."""

    def __init__(self, usage: Mapping[str, Usage]) -> None:
        self._usage = usage
        self._values: dict[Hashable, float] = {}
        self._suffixed: dict[tuple[str, str], float] = {}

    def pair_weights(self) -> dict[str, int]:
        pairs = {name: value for name, value in self._values.items() if isinstance(name, str)}
        return {name: round(value / WEIGHT_UNIT) for name, value in sorted(pairs.items())}

    def root_weights(self, stem: str, paradigm: Paradigm) -> tuple[int, ...]:
        """In the order of `Entry.weights`."""
        return tuple(
            round(self._score(self._root_features(stem, paradigm, capital, bare)) / WEIGHT_UNIT)
            for capital in (False, True)
            for bare in (False, True)
        )

    def learn(self, morphology: Morphology, words: Iterable[GoldWord]) -> None:
        """Fit the treebanks' choices; the raw text, read with those weights, gives root counts."""
        gold = Counter(words)
        frequent = sorted(self._usage, key=lambda word: (-self._usage[word].total, word))
        readings = {word: morphology.readings(word) for word in frequent[:_COUNTED_WORDS]}
        for _ in range(_ROUNDS):
            self._count_roots(readings)
            self._fit(morphology, gold)

    def _root_features(self, stem: str, paradigm: Paradigm, capital: bool, bare: bool) -> Features:
        kind, proper = paradigm.kind, paradigm.proper
        used = self._usage.get(stem, Usage())
        suffixed = math.log1p(self._suffixed.get((stem, kind), 0)) / 4
        features: Features = {
            ("kind", kind, capital, bare): 1,
            ("letters", proper, bare): min(len(stem), 8) / 4,
            ("suffixed", proper): suffixed,
            ("suffixed", kind, bare): suffixed,
            ("root", stem, kind): 1,
            ("root", stem, kind, bare): 1,
            ("bare count", kind, bare): math.log1p(used.total) / 4,
        }
        if proper:
            share = math.log((used.capitalized + 1) / (used.inside - used.capitalized + 1))
            features["capitals", capital, bare] = share / 4
            features["apostrophes", capital, bare] = math.log1p(used.apostrophe) / 4
            features["apostrophe share", capital, bare] = math.sqrt(
                used.apostrophe / (used.total + 3)
            )
        return features

    def _features(self, reading: Reading, capital: bool) -> Features:
        _, _, stem, paradigm, (_, (_, _, tags), ending) = reading
        features = self._root_features(stem, paradigm, capital, not ending)
        features.update(Counter(tag_pairs(paradigm.kind, tags)).items())
        return features

    def _score(self, features: Features) -> float:
        return sum(self._values.get(name, 0) * value for name, value in features.items())

    def _count_roots(self, words: dict[str, Sequence[Reading]]) -> None:
        """Share each word's count among its readings, and add up those with an ending."""
        counts: dict[tuple[str, str], float] = {}
        for word, readings in words.items():
            odds = [
                math.exp(self._score(self._features(reading, False)))
                if self._values and len(readings) > 1
                else 1
                for reading in readings
            ]
            # The square root keeps one frequent, ambiguous word from deciding.
            count, total = math.sqrt(self._usage[word].total), sum(odds)
            for (_, surface, stem, paradigm, _), share in zip(readings, odds, strict=True):
                if len(surface) < len(word):
                    root = stem, paradigm.kind
                    counts[root] = counts.get(root, 0) + count * share / total
        self._suffixed = counts

    def _fit(self, morphology: Morphology, gold: Counter[GoldWord]) -> None:
        """Maximize the probability of each word's readings that agree best with its labels."""
        columns: dict[Hashable, int] = {}
        indices: list[int] = []
        values: list[float] = []
        right: list[bool] = []
        ends, starts, counts = [0], [], []
        for word, count in gold.items():
            readings = morphology.readings(word.word)
            scores = [agreement(to_analysis(word.word, reading), word) for reading in readings]
            if len(set(scores)) < 2 or max(scores) < 10:
                continue
            starts.append(len(right))
            counts.append(count**0.75)
            right += [score == max(scores) for score in scores]
            for reading in readings:
                features = self._features(reading, word.capitalized)
                indices += [columns.setdefault(name, len(columns)) for name in features]
                values += features.values()
                ends.append(len(values))
        matrix = csr_matrix((values, indices, ends), dtype=float)
        owner = np.repeat(np.arange(len(starts)), np.diff([*starts, len(right)]))
        weight, chosen = np.array(counts), np.array(right)

        def loss(w: Array) -> tuple[float, Array]:
            odds = np.exp(np.clip(matrix @ w, -200, 200))
            every, agreeing = np.bincount(owner, odds), np.bincount(owner, odds * chosen)
            errors = (odds / every[owner] - odds * chosen / agreeing[owner]) * weight[owner]
            value = weight @ np.log(every / agreeing) + _PENALTY * w @ w / 2
            return value, matrix.T @ errors + _PENALTY * w

        start = np.array([self._values.get(name, 0.0) for name in columns])
        fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
        self._values = dict(zip(columns, fitted.x.tolist(), strict=True))
