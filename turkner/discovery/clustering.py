"""Grouping entity pairs by their context (Buldu 2019, section 3.3)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from turkner.discovery.association import log_likelihood_ratio
from turkner.discovery.paths import PathFinder
from turkner.discovery.sentences import Pair, entity_pairs, pair_sentences, with_trees
from turkner.doc import Doc
from turkner.errors import InputError
from turkner.formats.rows import encode
from turkner.lexicon.resources import Resources
from turkner.lexicon.vectors import WordVectors, load_vectors, unit_rows
from turkner.relations.schema import arcs_by_pair
from turkner.relations.words import AnalyzedWord
from turkner.store import Array
from turkner.syntax.tree import SentenceParser

CLUSTERS = 30
MAX_CLUSTERS = 1_000
DIMENSIONS = 64
# Agglomeration needs the distance of every two pairs. Beyond these, pairs join the nearest cluster.
AGGLOMERATED = 6_000

PairChoice = Literal["linked", "all", "related"]

_TELLING_WORDS = 5
_FUNCTION_WORDS = frozenset({"Conj", "Det", "Num", "Postp", "Pron", "Ques"})
_SAME_POINT = 1e-4
_TYPE_DIMENSIONS = 10
_STEM_WEIGHT, _PATH_WEIGHT, _SENTENCE_WEIGHT = 0.6, 0.3, 0.15  # beside a governor's 1
_RARE_TYPES = 0.005  # pairs of types with a smaller share are pooled
_TYPE_DISTANCE = 100.0
_EVENNESS = 0.4  # at 0.5, every pair of types has the same say in where to split
_SAME_TYPE_WEIGHT = 0.5


@dataclass(slots=True)
class Cluster:
    number: int  # from 1, the largest first
    types: tuple[str, str]  # the most frequent
    words: list[str]  # the most telling first
    pairs: list[Pair]  # the most typical first


def _content_words(words: list[AnalyzedWord]) -> list[AnalyzedWord]:
    return [w for w in words if w.text[0].isalpha() and w.analysis.pos not in _FUNCTION_WORDS]


class _Contexts:
    """The pairs of a corpus, and the words of each."""

    def __init__(self) -> None:
        self.pairs: list[Pair] = []
        self.sentence_rows: list[int] = []
        self.sentences: list[list[str]] = []
        # These four have a list of words for each pair.
        self.governors: list[list[str]] = []
        self.stems: list[list[str]] = []
        self.paths: list[list[str]] = []
        self.telling: list[list[str]] = []
        self.spellings: Counter[tuple[str, str]] = Counter()

    def add(self, pairs: list[Pair], finder: PathFinder) -> None:
        self.pairs += pairs
        self.sentence_rows += [len(self.sentences)] * len(pairs)
        self.sentences.append([word.text for word in finder.words if not word.is_punctuation])
        told: set[tuple[tuple[str, str], str]] = set()  # one long sentence must not name a cluster
        for pair in pairs:
            governors, others = finder.path(pair)
            self.governors.append([word.text for word in governors])
            self.stems.append([word.stem for word in governors])
            self.paths.append([word.text for word in others])
            named = _content_words(governors) or _content_words(others)
            fresh = {(pair.labels, word.stem) for word in named} - told
            told |= fresh
            self.telling.append([stem for _, stem in fresh])
            self.spellings.update((word.stem, word.text) for word in named)


def _word_counts(bags: list[list[str]]) -> tuple[csr_array, list[str]]:
    """(bags, words), and those words."""
    from sklearn.feature_extraction import DictVectorizer  # slow to import

    vectorizer = DictVectorizer(dtype=np.float32)
    return csr_array(vectorizer.fit_transform(map(Counter, bags))), vectorizer.feature_names_


def _mean_vectors(bags: list[list[str]], vectors: WordVectors) -> Array:
    counts, words = _word_counts(bags)
    means: Array = counts @ vectors.embed(words) / counts.sum(axis=1).clip(1)[:, None]
    return means


def _reduced(points: Array, fitted: Array, dimensions: int) -> Array:
    from sklearn.decomposition import PCA  # slow to import, and the other methods do without it

    if not np.ptp(points[fitted], axis=0).any():
        return points[:, :0]
    pca = PCA(min(dimensions, len(fitted), points.shape[1]), svd_solver="full")
    reduced: Array = pca.fit(points[fitted].astype(float)).transform(points)
    return reduced


def _type_numbers(pairs: Sequence[Pair]) -> Array:
    numbers: Array = np.unique([pair.labels for pair in pairs], return_inverse=True)[1]
    return numbers.reshape(-1, 2)


def _paper_points(
    contexts: _Contexts, vectors: WordVectors, fitted: Array, dimensions: int
) -> Array:
    """The mean vector of the sentence, and a random embedding of each entity's type."""
    means = _mean_vectors(contexts.sentences, vectors)[contexts.sentence_rows]
    types = _type_numbers(contexts.pairs)
    embeddings = np.random.default_rng(0).normal(size=(types.max() + 1, _TYPE_DIMENSIONS))
    return np.hstack([_reduced(means, fitted, dimensions), *embeddings[types.T]])


def _mended_points(
    contexts: _Contexts, vectors: WordVectors, fitted: Array, dimensions: int
) -> Array:
    """Mostly the words on the pair's path, scaled so that no pair of types takes every cluster."""
    means = unit_rows(_mean_vectors(contexts.sentences, vectors))[contexts.sentence_rows]
    means *= _SENTENCE_WEIGHT
    for bags, weight in (
        (contexts.governors, 1),
        (contexts.stems, _STEM_WEIGHT),
        (contexts.paths, _PATH_WEIGHT),
    ):
        means += weight * unit_rows(_mean_vectors(bags, vectors))
    types = _type_numbers(contexts.pairs)
    groups = np.unique(types, axis=0, return_inverse=True)[1].reshape(-1)
    is_rare = np.bincount(groups)[groups] < _RARE_TYPES * len(groups)
    groups = np.unique(np.where(is_rare, -1, groups), return_inverse=True)[1]
    scales = np.where(is_rare, 1, np.bincount(groups)[groups] / len(groups)) ** -_EVENNESS
    # Two entities of one type have no natural order, so their contexts differ for no reason.
    scales[types[:, 0] == types[:, 1]] *= _SAME_TYPE_WEIGHT
    reduced = _reduced(unit_rows(means), fitted, dimensions)
    return np.hstack([reduced * scales[:, None], _TYPE_DISTANCE * np.eye(groups.max() + 1)[groups]])


def _agglomerate(points: Array, fitted: Array, count: int) -> tuple[Array, Array]:
    """Each point's cluster, and its distance from that cluster's centre."""
    from scipy.cluster.hierarchy import fcluster, ward
    from sklearn.metrics import pairwise_distances_argmin

    sample = points[fitted]
    found = np.zeros(1, int)
    if len(sample) > 1:
        merges = ward(sample)
        height = merges[-count, 2] if count < len(sample) else 0
        found = fcluster(merges, max(height, _SAME_POINT), "distance") - 1
    centres = np.array([sample[found == number].mean(axis=0) for number in range(found.max() + 1)])
    numbers = pairwise_distances_argmin(points, centres)
    numbers[fitted] = found
    return numbers, np.linalg.norm(points - centres[numbers], axis=1)


def _telling_words(contexts: _Contexts, members: list[Array]) -> list[list[str]]:
    """The stems that set each cluster apart, each in its most frequent form."""
    counts, stems = _word_counts(contexts.telling)
    by_count = sorted(contexts.spellings, key=lambda key: (contexts.spellings[key], key))
    spellings = dict(by_count)
    written = np.array([spellings[stem] for stem in stems], object)
    totals = counts.sum(axis=0)
    names = []
    for rows in members:
        inside = counts[rows].sum(axis=0)
        seen = np.flatnonzero(inside)
        ratios = log_likelihood_ratio(inside[seen], totals[seen], len(rows), counts.shape[0])
        ranked = sorted(zip(-ratios, -inside[seen], written[seen], strict=True))[:_TELLING_WORDS]
        names.append([word for ratio, _, word in ranked if ratio <= min(ranked[0][0] / 20, 0)])
    return names


def _chosen_pairs(sentence: Doc, finder: PathFinder, choice: PairChoice) -> list[Pair]:
    if choice == "related":
        return [Pair(sentence, *places) for places in sorted(arcs_by_pair(sentence))]
    pairs = entity_pairs(sentence)
    return [
        pair for pair in pairs if choice == "all" or pair.could_relate and finder.are_linked(pair)
    ]


def cluster_pairs(
    docs: Iterable[Doc],
    resources: Resources,
    count: int = CLUSTERS,
    *,
    vectors: WordVectors | None = None,
    parser: SentenceParser | None = None,
    paper: bool = False,
    choice: PairChoice | None = None,
    dimensions: int = DIMENSIONS,
) -> list[Cluster]:
    """At most `count` clusters.

    `choice` is of the pairs: those "linked" by a clause or phrase (the default), "all" (the
    paper's), or those that the documents give as "related", under any label.
    """
    choice = choice or ("all" if paper else "linked")
    contexts = _Contexts()
    every = pair_sentences(docs, resources, distinct=choice == "linked")
    sentences = (sentence for sentence in every if sentence.relations or choice != "related")
    for sentence, tree in with_trees(sentences, parser):
        finder = PathFinder(sentence, resources, tree)
        if pairs := _chosen_pairs(sentence, finder, choice):
            contexts.add(pairs if paper else [pair.by_type() for pair in pairs], finder)
    pairs = contexts.pairs
    if not pairs:
        raise InputError(
            f"the text has no {choice} entity pairs; give more text, or use --pairs all"
        )
    # A sample by content, so that the order of the input changes nothing.
    codes = np.array(
        [crc32(encode(repr((pair.entities, pair.sentence.text[:200])))) for pair in pairs]
    )
    fitted = np.argsort(codes, kind="stable")[:AGGLOMERATED]
    locate = _paper_points if paper else _mended_points
    points = locate(contexts, vectors or load_vectors(), fitted, dimensions)
    numbers, distances = _agglomerate(points, fitted, count)
    typical = np.lexsort((codes, distances.round(4)))
    members = [typical[numbers[typical] == number] for number in np.unique(numbers)]
    members.sort(key=lambda rows: (-len(rows), codes[rows].min()))
    clusters = []
    for number, (rows, words) in enumerate(
        zip(members, _telling_words(contexts, members), strict=True), 1
    ):
        own = [pairs[row] for row in rows]
        types = Counter(pair.labels for pair in own).most_common(1)[0][0]
        clusters.append(Cluster(number, types, words, own))
    return clusters
