"""The candidate pairs of a corpus, each with the words around it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction import DictVectorizer

from turkner.discovery.bootstrap.seeds import Names
from turkner.discovery.clauses import closes_entity
from turkner.discovery.sentences import excerpt
from turkner.doc import Doc, Entity
from turkner.relations.papers.distant.table import name_key
from turkner.relations.words import AnalyzedWord
from turkner.store import Array

_DESCRIBED = 4
_DECAY = 0.6  # of a word's weight, with each step away from the entity

# Where a feature stands, from left to right. In an article's pattern there is one entity only.
LEFT, LEFT_CASE, BETWEEN, RIGHT_CASE, RIGHT = range(5)


class Feature(NamedTuple):
    # Contexts of different layouts share no feature. 1: the second name is the next entity after
    # the first; 2: it is a later one; -1 and -2: it comes before; 0: the first is an article's.
    layout: int
    slot: int
    word: str


class PairMention(NamedTuple):
    """One place where a text may state a pair."""

    names: Names
    sentence: Doc
    entities: tuple[Entity, ...]

    def example(self) -> Doc:
        return excerpt(self.sentence, self.entities)


# A mention, its layout, and the slot, word and weight of each feature.
Context = tuple[PairMention, int, Iterable[tuple[int, str, float]]]


def context_features(
    words: Sequence[AnalyzedWord],
    entities: Sequence[Entity],
    left: int,
    right: int,
    window: int,
    paper: bool,
) -> Iterator[tuple[int, str, float]]:
    """The slot, word and weight of all that stands around two places, or one if they are equal.

    The paper has bags of words as written. Ours are stems, which weigh less the further off they
    stand, with other entities as their types, and the cases of the pair itself.
    """

    def spelled(word: AnalyzedWord) -> str:
        if paper:
            return word.text
        if word.entity is not None:
            return entities[word.entity].label
        return "NUMBER" if word.text[0].isdigit() else word.stem

    decay = 1 if paper else _DECAY
    for step, word in enumerate(reversed(words[max(left - window, 0) : left])):
        yield LEFT, spelled(word), decay**step
    if not paper and left + 1 < right and closes_entity(words[left + 1]):
        left += 1  # `Hunan eyaletinin` stands as `Hunan'ın` would
        yield LEFT_CASE, words[left].stem, 1
    for word in words[left + 1 : right]:
        yield BETWEEN, spelled(word), 1
    for step, word in enumerate(words[right + 1 : right + 1 + window]):
        yield RIGHT, spelled(word), decay**step
    if not paper:
        yield RIGHT_CASE, words[right].analysis.case, 1
        if left < right:
            yield LEFT_CASE, words[left].analysis.case, 1
        if left + 1 == right:
            yield BETWEEN, "", 1


def describe(pattern: csr_array, features: Sequence[Feature]) -> str:
    """`[1]+Gen başkent [2]`. A slot's words come by weight, the heaviest next to the pair."""
    heaviest = [
        features[column] for column in pattern.indices[np.argsort(-pattern.data, kind="stable")]
    ]
    left, left_case, between, right_case, right = (
        [feature.word for feature in heaviest if feature.slot == slot and feature.word][:_DESCRIBED]
        for slot in range(RIGHT + 1)
    )
    layout = heaviest[0].layout
    first, second = ("[1]", "[2]") if layout >= 0 else ("[2]", "[1]")
    middle = ["+".join([first, *left_case]), *between] if layout else []
    return " ".join([*reversed(left), *middle, "+".join([second, *right_case]), *right])


@dataclass(frozen=True)
class Contexts:
    mentions: list[PairMention]
    features: list[Feature]
    matrix: csr_array  # mentions by features
    pairs: dict[Names, int]  # the distinct pairs of name keys, numbered
    pair_of: Array  # each mention's pair
    ends: Array  # each pair's two names, as numbers

    @classmethod
    def of(cls, found: Iterable[Context]) -> "Contexts":
        mentions: list[PairMention] = []

        def rows() -> Iterator[dict[Feature, float]]:
            yield {}  # the vectorizer refuses a corpus without rows
            for mention, layout, features in found:
                mentions.append(mention)
                row: defaultdict[Feature, float] = defaultdict(float)
                for slot, word, weight in features:
                    row[Feature(layout, slot, word)] += weight
                yield row

        # It sorts the features, which would otherwise break ties by the order of the input.
        vectorizer = DictVectorizer(dtype=np.float32)
        matrix = csr_array(vectorizer.fit_transform(rows()))[1:]
        matrix.sort_indices()
        keys = [(name_key(first), name_key(second)) for (first, second), _, _ in mentions]
        pairs = {pair: number for number, pair in enumerate(sorted(set(keys)))}
        names: dict[str, int] = {}
        ends = [names.setdefault(name, len(names)) for pair in pairs for name in pair]
        return cls(
            mentions,
            vectorizer.feature_names_,
            matrix,
            pairs,
            np.array([pairs[key] for key in keys], np.intp),
            np.array(ends, np.intp).reshape(-1, 2),
        )
