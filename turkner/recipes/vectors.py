"""Word vectors of the raw text, from which the word clusters come.

They factorize the positive mutual information of words and their neighbours (Levy and Goldberg
2014). That takes minutes, and gives the same vectors on every run.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from scipy.sparse import coo_array, csr_array, hstack
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from turkner.lexicon.keys import CAPITAL_MARK, word_key
from turkner.store import Array
from turkner.text.tokens import Token, tokenize_sentences

DIMENSIONS = 96
MIN_COUNT = 3

_WHOLE_CONTEXTS, _CONTEXT_LETTERS = 3000, 5  # a rarer neighbour is known by its first letters
_RAREST_CONTEXT = 30
_CONTEXT_SMOOTHING = 0.75
_FITTED_WORDS = 80_000
# Which neighbours count together, and what each such group weighs.
_WINDOWS = {(-1,): 1.0, (1,): 1.0, (-4, -3, -2, 2, 3, 4): 1.2}
_HALF_TRUSTED_COUNT, _STEM_LETTERS = 8, 6


def _spellings(sentence: list[Token], edited: bool) -> Iterable[list[str]]:
    """The sentence without case and, where its capitals mean something, with them marked."""
    keys = [word_key(token.text, token.kind) for token in sentence]
    yield keys
    capitals = [token.text[0].isupper() for token in sentence]
    if edited and any(capitals[1:]):
        capitals[0] = capitals[0] and (capitals[1] or sentence[1].text[0] in "'’")
        yield [CAPITAL_MARK * up + key for key, up in zip(keys, capitals, strict=True)]


def _numbered(lines: Iterable[tuple[str, bool]]) -> tuple[list[str], Array]:
    """The words, most frequent first, and the text as their numbers. `""` ends a sentence."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    stream = array("i")
    for line, edited in lines:
        for sentence in tokenize_sentences(line):
            for spelling in _spellings(sentence, edited):
                stream.extend(map(numbers.__getitem__, [*spelling, ""]))
    order = np.argsort(-np.bincount(stream), kind="stable")
    words = list(numbers)
    return [words[number] for number in order], order.argsort().astype(np.int32)[stream]


def _classes(names: Iterable[str]) -> Array:
    numbers: dict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, names), np.int32)


def _associations(counts: csr_array) -> csr_array:
    """(words, contexts): positive mutual information, each row of length 1."""
    by_context = counts.sum(axis=0)
    smoothed = by_context**_CONTEXT_SMOOTHING
    by_word = counts.sum(axis=1).repeat(np.diff(counts.indptr))
    ratios = counts.data / by_word * (smoothed.sum() / smoothed[counts.indices])
    counts.data = np.log(ratios).clip(0).astype(np.float32)
    counts.data *= by_context[counts.indices] >= _RAREST_CONTEXT
    counts.eliminate_zeros()
    return normalize(counts)


def _pairs(words: Array, contexts: Array, shape: tuple[int, int]) -> csr_array:
    known = words < shape[0]
    ones = np.ones(np.count_nonzero(known), np.float32)
    return coo_array((ones, (words[known], contexts[known])), shape).tocsr()


def _group_means(vectors: Array, weights: Array, groups: Array) -> Array:
    """For each word, the weighted mean vector of its group."""
    members = csr_array((weights, (groups, np.arange(len(groups)))))
    means: Array = (members @ vectors / members.sum(axis=1)[:, None])[groups]
    return means


def _smoothed(words: list[str], counts: Array, vectors: Array) -> Array:
    """A rare word has too few contexts, so it leans on the words that begin or end like it."""
    own = (counts / (counts + _HALF_TRUSTED_COUNT)).astype(np.float32)
    marks = [word.startswith(CAPITAL_MARK) for word in words]
    stems = _classes(word.removeprefix(CAPITAL_MARK)[:_STEM_LETTERS] for word in words)
    endings = _classes(f"{mark} {word[-3:]}" for word, mark in zip(words, marks, strict=True))
    alike = 0.7 * _group_means(vectors, own, stems) + 0.3 * _group_means(vectors, own, endings)
    smoothed: Array = own[:, None] * vectors + (1 - own[:, None]) * alike
    return smoothed


def _factorized(words: list[str], stream: Array) -> tuple[list[str], Array]:
    counts = np.bincount(stream)
    size = int(np.count_nonzero(counts >= MIN_COUNT))
    classes = _classes(
        word if rank < _WHOLE_CONTEXTS else word[: _CONTEXT_LETTERS + word.startswith(CAPITAL_MARK)]
        for rank, word in enumerate(words)
    )
    contexts, shape = classes[stream], (size, int(classes.max()) + 1)
    blocks = [
        weight * _associations(sum(_pairs(stream, np.roll(contexts, -n), shape) for n in offsets))
        for offsets, weight in _WINDOWS.items()
    ]
    matrix = hstack(blocks, format="csr")
    _, strengths, directions = randomized_svd(
        matrix[:_FITTED_WORDS], DIMENSIONS, n_iter=3, random_state=0
    )
    vectors = matrix @ (directions.T / np.sqrt(strengths))
    vectors = _smoothed(words[:size], counts[:size], normalize(vectors - vectors.mean(axis=0)))
    edge = words.index("")
    return words[:edge] + words[edge + 1 : size], np.delete(vectors, edge, axis=0)


def train_vectors(lines: Iterable[tuple[str, bool]]) -> tuple[list[str], Array]:
    """Word keys, most frequent first, and their vectors. Each line says if its text is edited."""
    return _factorized(*_numbered(lines))
