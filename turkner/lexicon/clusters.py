"""Word classes from k-means over word vectors, coarse to fine."""

import numpy as np

from turkner.lexicon.codes import CodeMap, codes
from turkner.lexicon.keys import CAPITAL_MARK, word_key
from turkner.store import Array, Tables, checked

SIZES = (100, 400, 1500, 4000)
_FITTED_WORDS = 100_000


class Clusters:
    """By a word key's code: its classes in any letter case, then its classes when capitalized."""

    def __init__(self, by_word: CodeMap) -> None:
        self.by_word = by_word

    @classmethod
    def build(cls, keys: list[str], vectors: Array) -> "Clusters":
        """`keys` come most frequent first; those of capitalized uses start with CAPITAL_MARK."""
        from sklearn.cluster import KMeans

        centred = vectors - vectors.mean(axis=0)
        unit = centred / np.linalg.norm(centred, axis=1, keepdims=True)
        classes = np.zeros((len(keys), len(SIZES)), np.uint16)
        for level, size in enumerate(SIZES):
            means = KMeans(
                min(size, len(keys)), init="random", n_init=1, max_iter=12, random_state=0
            )
            classes[:, level] = means.fit(unit[:_FITTED_WORDS]).predict(unit) + 1
        capital = np.array([len(key) > 1 and key.startswith(CAPITAL_MARK) for key in keys])
        words = codes(key[1:] if marked else key for key, marked in zip(keys, capital, strict=True))
        distinct, rows = np.unique(words, return_inverse=True)
        values = np.zeros((len(distinct) + 1, 2, len(SIZES)), np.uint16)
        values[rows + 1, capital.astype(int)] = classes
        return cls(CodeMap(distinct, values))

    def of(self, word: str) -> tuple[int, ...]:
        """A word's classes, or zeros."""
        return tuple(self.by_word[codes([word_key(word)])][0, 0].tolist())

    def to_tables(self) -> Tables:
        return self.by_word.to_tables()

    @classmethod
    def from_tables(cls, tables: Tables) -> "Clusters":
        checked(tables["values"], "u", None, 2, len(SIZES))
        return cls(CodeMap.from_tables(tables))
