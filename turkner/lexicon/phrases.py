"""Finds known phrases in a stream of word codes, for all positions at once."""

from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np

from turkner.lexicon.codes import CodeMap, codes, mix
from turkner.store import Array, Tables

MAX_PHRASE_TOKENS = 12

Phrase = tuple[str, ...]


class Phrases:
    """A trie, flattened: each prefix of a phrase maps to 2 * its value + whether it goes on."""

    def __init__(self, prefixes: CodeMap) -> None:
        self._prefixes = prefixes

    @classmethod
    def build(cls, values: Mapping[Phrase, int]) -> "Phrases":
        """`values` maps word keys to positive numbers."""
        lengths = np.fromiter(map(len, values), np.intp)
        words = codes(chain.from_iterable(values))
        positions = np.cumsum(lengths) - lengths
        numbers = np.fromiter(values.values(), np.uint32)
        keys = np.ones(len(values), np.uint64)
        all_keys, all_entries = [keys[:0]], [numbers[:0]]
        for length in range(1, MAX_PHRASE_TOKENS + 1):
            keys = mix(keys, words[positions])
            longer = lengths > length
            all_keys.append(keys)
            all_entries.append(np.where(longer, np.uint32(1), 2 * numbers))
            keys, positions = keys[longer], positions[longer] + 1
            lengths, numbers = lengths[longer], numbers[longer]
        distinct, rows = np.unique(np.concatenate(all_keys), return_inverse=True)
        entries = np.zeros(len(distinct) + 1, np.uint32)
        np.bitwise_or.at(entries, rows + 1, np.concatenate(all_entries))
        return cls(CodeMap(distinct, entries))

    def begins(self, words: Array) -> Array:
        """Whether a phrase of several words starts with each word."""
        flags: Array = self._prefixes[mix(np.ones(len(words), np.uint64), words)] & 1
        return flags

    def single(self, words: Array) -> Array:
        """The value of each word as a phrase of its own, or 0."""
        values: Array = self._prefixes[mix(np.ones(len(words), np.uint64), words)] >> 1
        return values

    def matches(
        self, starts: Array, words: Array, stems: Array
    ) -> Iterator[tuple[int, Array, Array]]:
        """The length, starts and values of the phrases of several words, shortest first.

        `starts` are the positions that `begins` accepts. A last word may match by its stem. The
        stream must end with a word that is in no phrase.
        """
        keys = mix(np.ones(len(starts), np.uint64), words[starts])
        for length in range(2, MAX_PHRASE_TOKENS + 1):
            if not len(starts):
                return
            last = starts + (length - 1)
            extended = mix(
                keys, np.array([words.take(last, mode="clip"), stems.take(last, mode="clip")])
            )
            exact, by_stem = self._prefixes[extended]
            values = np.where(exact > 1, exact, by_stem) >> 1
            (found,) = values.nonzero()
            if len(found):
                yield length, starts[found], values[found]
            (going_on,) = (exact & 1).nonzero()
            starts, keys = starts[going_on], extended[0, going_on]

    def to_tables(self) -> Tables:
        return self._prefixes.to_tables()

    @classmethod
    def from_tables(cls, tables: Tables) -> "Phrases":
        return cls(CodeMap.from_tables(tables))
