"""Finds the raw lines that repeat a dev or test text, so that no model learns from them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from turkner.formats.lines import read_lines
from turkner.lexicon.codes import KeyTable, codes, mix
from turkner.recipes.standoff import text_lines
from turkner.store import Array
from turkner.text.casing import fold

_SHINGLE = 5  # words; a shorter text is too likely to recur by chance
_SHARED = 0.5  # of the shingles of either text, for a near-copy
_LINES_AT_ONCE = 20_000
_WORD = re.compile(r"\w+")


def _shingles(texts: Sequence[str]) -> tuple[Array, Array]:
    """The hash of every run of words, and the text that it is in."""
    words = [_WORD.findall(fold(text)) for text in texts]
    owners = np.arange(len(texts)).repeat([len(text) for text in words])
    numbers = codes(word for text in words for word in text)
    count = max(len(numbers) - _SHINGLE + 1, 0)
    hashes = np.ones(count, np.uint64)
    for shift in range(_SHINGLE):
        hashes = mix(hashes, numbers[shift : shift + count])
    within_a_text = owners[:count] == owners[_SHINGLE - 1 :]
    return hashes[within_a_text], owners[:count][within_a_text]


class HeldOutTexts:
    def __init__(self, texts: Sequence[str]) -> None:
        hashes, owners = _shingles(texts)
        self._sizes = np.bincount(owners)
        self._shingles = KeyTable(np.unique(hashes))
        self._holders: list[set[int]] = [set() for _ in range(len(self._shingles) + 1)]
        for row, owner in zip(self._shingles.rows(hashes).tolist(), owners.tolist(), strict=True):
            self._holders[row].add(owner)

    def near_copies(self, lines: Sequence[str]) -> Iterator[int]:
        """The indexes of the lines that hold most of a held-out text, or are mostly from one."""
        for first in range(0, len(lines), _LINES_AT_ONCE):
            hashes, owners = _shingles(lines[first : first + _LINES_AT_ONCE])
            sizes, rows = np.bincount(owners), self._shingles.rows(hashes)
            matches = set(zip(owners[rows > 0].tolist(), rows[rows > 0].tolist(), strict=True))
            shared = Counter((line, text) for line, row in matches for text in self._holders[row])
            for (line, text), count in shared.items():
                if count >= _SHARED * min(sizes[line], self._sizes[text]):
                    yield first + line


@lru_cache(maxsize=1)
def _held_out(data: Path) -> HeldOutTexts:
    texts: list[str] = []
    for split in ("dev", "test"):
        for path in sorted(data.rglob(f"{split}.jsonl")):
            texts += text_lines(path)
        for path in sorted(data.rglob(f"{split}.tsv")):
            texts += (cell for _, row in read_lines(path) for cell in row.split("\t"))
        for path in sorted(data.rglob(f"*-{split}.conllu")):
            rows = (row for _, row in read_lines(path) if row.startswith("# text = "))
            texts += (row.removeprefix("# text = ") for row in rows)
    return HeldOutTexts(texts)


@lru_cache(maxsize=32)
def leaking_lines(data: Path, path: str) -> frozenset[int]:
    """The numbers, from 1, of a file's lines that repeat any dev or test file of the folder."""
    return frozenset(index + 1 for index in _held_out(data).near_copies(text_lines(data / path)))
