"""Word vectors: the bundled Turkish ones, or those of a fastText, word2vec or GloVe text file."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines
from turkner.lexicon.keys import CAPITAL_MARK, word_key
from turkner.store import (
    BUNDLED,
    Array,
    Tables,
    pack_lines,
    read_tables,
    unpack_lines,
    write_tables,
)
from turkner.text.casing import lower

BUNDLED_VECTORS = BUNDLED / "vectors.model"
BUNDLED_WORDS = 56_000
FILE_WORDS = 200_000  # files list the most frequent words first; Common Crawl's has 2 million

_KIND = "vectors"
_SHORTEST_STEM = 3
_LONGEST_WORD = 60
_LARGEST_NUMBER = 1e15  # a row's squares must add up within a float32


class WordVectors:
    """`matrix` has one row of length 1 for each of `words`."""

    def __init__(self, words: Sequence[str], matrix: Array, *, keyed: bool = False) -> None:
        if matrix.ndim != 2 or len(words) != len(matrix):
            raise ValueError("there must be one vector for each word")
        self.words = words
        self.matrix = unit_rows(matrix.astype(np.float32))
        self._keyed = keyed  # the words are spelled by `word_key`
        self._rows = {word: row for row, word in reversed(list(enumerate(words)))}

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def row(self, word: str) -> int | None:
        """The row of a word as written, else of its lower case, else of its longest known stem."""
        word = word[:_LONGEST_WORD]
        spellings = [word_key(word)] if self._keyed else [word, lower(word), word.lower()]
        stem = spellings[0 if self._keyed else 1]
        spellings += [stem[:end] for end in range(len(stem) - 1, _SHORTEST_STEM - 1, -1)]
        return next(
            (self._rows[spelling] for spelling in spellings if spelling in self._rows), None
        )

    def embed(self, words: Iterable[str]) -> Array:
        """A float32 row for each word; zeros where neither the word nor a stem of it is known."""
        rows = np.array([-1 if (row := self.row(word)) is None else row for word in words], np.intp)
        vectors: Array = self.matrix[rows] * (rows >= 0)[:, None]
        return vectors

    @classmethod
    def from_tables(cls, tables: Tables) -> "WordVectors":
        return cls(unpack_lines(tables["words"]), tables["vectors"], keyed=True)


def unit_rows(matrix: Array) -> Array:
    """Scale each row to length 1. A row of zeros stays."""
    scaled: Array = matrix / np.linalg.norm(matrix, axis=1, keepdims=True).clip(1e-12)
    return scaled


def load_vectors(path: StrPath | None = None, limit: int = FILE_WORDS) -> WordVectors:
    """The bundled vectors, or the first `limit` words of a text file, which may be gzipped."""
    if path is None:
        return read_tables(BUNDLED_VECTORS, _KIND, WordVectors.from_tables)
    if str(path).removesuffix(".gz").endswith(".bin"):
        raise InputError(f"{path}: is a binary model; give the text file of its vectors (.vec)")
    words: list[str] = []
    rows: list[Array] = []
    lines = ((number, line) for number, line in read_lines(path) if line.strip())
    for number, line in lines:
        # Only a space or a tab separates: fastText has words that are other kinds of space.
        cells = line.replace("\t", " ").rstrip(" ").split(" ")
        if not rows and len(cells) == 2 and all(cell.isdecimal() for cell in cells):
            continue
        width = len(rows[0]) if rows else len(cells) - 1
        try:
            row = np.array(cells[-width:], float)
            usable = 0 < width < len(cells) and (np.abs(row) < _LARGEST_NUMBER).all()
        except ValueError:
            usable = False
        if not usable:
            reason = f"is not a word and {width if rows else 'its'} numbers; give a .vec text file"
            raise LineError(path, number, reason)
        words.append(" ".join(cells[:-width]))
        rows.append(row.astype(np.float32))
        if len(rows) == limit:
            break
    if not rows:
        raise InputError(f"{path}: holds no vectors; give a fastText .vec or GloVe .txt file")
    return WordVectors(words, np.array(rows))


def write_bundled_vectors(
    keys: Sequence[str], vectors: Array, path: StrPath = BUNDLED_VECTORS
) -> None:
    """Keep the most frequent of `train_vectors`' words, at one byte a number."""
    uncased = (row for row, key in enumerate(keys) if not key.startswith(CAPITAL_MARK))
    rows = list(islice(uncased, BUNDLED_WORDS))
    centred = vectors[rows] - vectors[rows].mean(axis=0)
    scaled = 127 * centred / np.abs(centred).max(axis=1, keepdims=True)
    words = pack_lines(keys[row] for row in rows)
    write_tables(path, _KIND, {"words": words, "vectors": scaled.round().astype(np.int8)})
