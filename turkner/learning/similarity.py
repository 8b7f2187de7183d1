"""Word vectors, by which a label that has few examples reaches similar words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from turkner.lexicon.codes import CodeMap, codes
from turkner.lexicon.readings import FIELDS
from turkner.lexicon.vectors import load_vectors, unit_rows
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import PADDING, Vocabulary, batch_sentences
from turkner.store import Array
from turkner.text.cleaning import clean

_DIMENSIONS = 48
_NEIGHBOURS: Array = np.array([-2, -1, 1, 2])
_FEWEST_USES, _MOST_STEMS, _CONTEXT_WORDS = 2, 30_000, 3000


class ColumnVectors(NamedTuple):
    column: str  # the word column whose codes they are found by
    reach: int  # how many tokens on each side a word's vector informs
    vectors: CodeMap


def bundled_vectors(features: Features, by_word: bool) -> list[ColumnVectors]:
    """By stem, and if asked also by word."""
    bundled, resources = load_vectors(), features.resources
    keys = codes(bundled.words)
    stems = resources.reader.read(resources.counts.words, True)[:, FIELDS.index("stem")]
    is_stem = np.isin(keys, stems)
    tables = [ColumnVectors("stem", 1, CodeMap.build(keys[is_stem], bundled.matrix[is_stem]))]
    if by_word:
        tables.append(ColumnVectors("word", 0, CodeMap.build(keys, bundled.matrix)))
    return tables


class RawText(NamedTuple):
    """What a user's unlabelled texts show."""

    stem_counts: CodeMap
    vectors: list[ColumnVectors]

    @classmethod
    def of(cls, texts: Sequence[str], features: Features) -> "RawText":
        vocabulary = Vocabulary()
        sentences = batch_sentences([clean(text).text for text in texts])
        types: Array = np.concatenate([[PADDING], *(vocabulary.encode(s).types for s in sentences)])
        by_type = features.words(vocabulary.texts, vocabulary.kinds)["stem"]
        stems, numbers = np.unique(by_type, return_inverse=True)
        counts: Array = np.bincount(numbers[types[types != PADDING]], minlength=len(stems))
        order = np.argsort(-counts, kind="stable")
        common = min(int(np.count_nonzero(counts >= _FEWEST_USES)), _MOST_STEMS)
        vectors = []
        if common > _DIMENSIONS:
            ranks = np.where(types == PADDING, -1, order.argsort()[numbers[types]])
            matrix = _context_vectors(ranks, common)
            vectors.append(ColumnVectors("stem", 1, CodeMap.build(stems[order[:common]], matrix)))
        return cls(CodeMap.build(stems, counts), vectors)


def _context_vectors(tokens: Array, count: int) -> Array:
    """From how often each stem occurs beside each common one: positive PMI, reduced by SVD.

    `tokens` number the stems from the most frequent, with -1 between sentences.
    """
    from sklearn.utils.extmath import randomized_svd  # which takes a second to import

    (positions,) = ((tokens >= 0) & (tokens < count)).nonzero()
    neighbours = tokens[positions[:, None] + _NEIGHBOURS] + 1  # (positions, offsets)
    rows, offsets = (neighbours < _CONTEXT_WORDS).nonzero()
    columns = offsets * _CONTEXT_WORDS + neighbours[rows, offsets]
    shape = count, 4 * _CONTEXT_WORDS
    pairs = coo_array((np.ones(len(rows), np.float32), (tokens[positions[rows]], columns)), shape)
    pairs.sum_duplicates()
    by_context = pairs.sum(axis=0) ** 0.75  # smoothed, or rare contexts would outweigh the rest
    expected = pairs.sum(axis=1)[pairs.row] * (by_context / by_context.sum())[pairs.col]
    pairs.data = np.log(pairs.data / expected).clip(0)
    left, strengths, _ = randomized_svd(pairs.tocsr(), _DIMENSIONS, n_iter=3, random_state=0)
    matrix: Array = unit_rows(left * np.sqrt(strengths))
    return unit_rows(matrix - matrix.mean(axis=0)).astype(np.float32)
