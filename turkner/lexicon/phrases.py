"""Finds known phrases in a stream of word codes, for all positions at once."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain

import numpy as np

from turkner.lexicon.codes import CodeMap, codes, mix
from turkner.store import Array, Tables, checked

MAX_PHRASE_TOKENS = 12
_ROOT = np.uint64(1)  # the key of the empty phrase

Phrase = tuple[str, ...]


def _prefix_keys(phrases: Collection[Phrase]) -> Iterator[tuple[Array, Array, Array]]:
    """For each length: the keys of the prefixes, whose they are, and which are whole phrases."""
    lengths = np.fromiter(map(len, phrases), np.intp)
    words = codes(chain.from_iterable(phrases))
    firsts = np.cumsum(lengths) - lengths
    (owners,) = lengths.nonzero()
    keys = np.full(len(owners), _ROOT)
    for index in range(min(lengths.max(initial=1), MAX_PHRASE_TOKENS)):
        keys = mix(keys, words[firsts[owners] + index])
        is_whole = lengths[owners] == index + 1
        yield keys, owners, is_whole
        keys, owners = keys[~is_whole], owners[~is_whole]


class Phrases:
    """A trie, flattened: each prefix of a phrase maps to 2 * its value + whether it goes on."""

    def __init__(self, prefixes: CodeMap) -> None:
        self._prefixes = prefixes

    @classmethod
    def build(cls, values: Mapping[Phrase, int]) -> "Phrases":
        """`values` maps word keys to positive numbers."""
        numbers = np.fromiter(values.values(), np.uint32)
        all_keys, all_entries = [], []
        for keys, owners, is_whole in _prefix_keys(values):
            all_keys.append(keys)
            all_entries.append(np.where(is_whole, 2 * numbers[owners], np.uint32(1)))
        distinct, rows = np.unique(np.concatenate(all_keys), return_inverse=True)
        entries = np.zeros(len(distinct) + 1, np.uint32)
        np.bitwise_or.at(entries, rows + 1, np.concatenate(all_entries))
        return cls(CodeMap(distinct, entries))

    def begins(self, words: Array) -> Array:
        """Whether a phrase of several words starts with each word."""
        flags: Array = self._prefixes[mix(words, _ROOT)] & 1
        return flags

    def single(self, words: Array) -> Array:
        """The value of each word as a phrase of its own, or 0."""
        values: Array = self._prefixes[mix(words, _ROOT)] >> 1
        return values

    def values(self, phrases: Collection[Phrase]) -> Array:
        """The value of each phrase, or 0."""
        values = np.zeros(len(phrases), np.uint32)
        for keys, owners, is_whole in _prefix_keys(phrases):
            values[owners[is_whole]] = self._prefixes[keys[is_whole]] >> 1
        return values

    def matches(
        self, starts: Array, words: Array, stems: Array
    ) -> Iterator[tuple[int, Array, Array]]:
        """The length, starts and values of the phrases of several words, shortest first.

        `starts` are the positions that `begins` accepts. A last word may match by its stem. The
        stream must end with a word that is in no phrase.
        """
        if not len(starts):
            return
        keys, spellings = mix(words[starts], _ROOT), np.array([words, stems])
        for length in range(2, MAX_PHRASE_TOKENS + 1):
            extended = mix(keys, spellings.take(starts + (length - 1), axis=1, mode="clip"))
            entries = self._prefixes[extended]
            exact = entries[0]
            values = np.where(exact > 1, exact, entries[1]) >> 1
            (found,) = values.nonzero()
            if len(found):
                yield length, starts[found], values[found]
            (going_on,) = (exact & 1).nonzero()
            if not len(going_on):
                return
            starts, keys = starts[going_on], extended[0, going_on]

    def to_tables(self) -> Tables:
        return self._prefixes.to_tables()

    @classmethod
    def from_tables(cls, tables: Tables) -> "Phrases":
        checked(tables["values"], "u", None)
        return cls(CodeMap.from_tables(tables))
