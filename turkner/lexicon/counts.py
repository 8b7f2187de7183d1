"""How often each word is written, and how: in edited or informal text, with a capital or not."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from turkner.store import Array, Tables, pack_lines, unpack_lines
from turkner.text.casing import capitalize, lower
from turkner.text.tokens import Kind, tokenize_sentences

MIN_COUNT = 3
_LONGEST = 32
_COLUMNS = ("edited", "informal", "inside", "capitalized", "apostrophe")


@dataclass(frozen=True, eq=False)
class WordCounts:
    """Words of letters only, in Turkish lower case. Row 0 is the empty word, with no counts."""

    words: list[str]
    edited: Array  # occurrences in edited text
    informal: Array  # occurrences in other text
    inside: Array  # in edited text, past a sentence's first word, and not in a headline
    capitalized: Array  # those of `inside` that start with a capital
    apostrophe: Array  # occurrences before an apostrophe suffix, in any text
    odd_spellings: list[str]  # usual spellings that are not lower case or title case: TBMM, iPhone

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def edited_words(self) -> int:
        return int(self.edited.sum())

    @cached_property
    def spellings(self) -> dict[str, str]:
        """From a lower-case word to its odd spelling."""
        return {lower(spelling): spelling for spelling in self.odd_spellings}

    def to_tables(self) -> Tables:
        return {
            "words": pack_lines(self.words),
            "odd_spellings": pack_lines(self.odd_spellings),
            **{name: getattr(self, name) for name in _COLUMNS},
        }

    @classmethod
    def from_tables(cls, tables: Tables) -> "WordCounts":
        words = unpack_lines(tables["words"])
        columns = {name: tables[name].reshape(len(words)) for name in _COLUMNS}
        return cls(words, odd_spellings=unpack_lines(tables["odd_spellings"]), **columns)


def count_words(lines: Iterable[tuple[str, bool]], min_count: int = MIN_COUNT) -> WordCounts:
    """Count the words of lines, each given with whether its text is edited."""
    counts: dict[str, Counter[str]] = {name: Counter() for name in _COLUMNS}
    written: Counter[str] = Counter()
    for line, edited in lines:
        for tokens in tokenize_sentences(line):
            words = [token.text for token in tokens if token.kind is Kind.WORD]
            counts["edited" if edited else "informal"].update(map(lower, words))
            counts["apostrophe"].update(
                lower(token.text)
                for token, following in pairwise(tokens)
                if following.kind is Kind.SUFFIX
            )
            if edited and any(word.islower() for word in words):
                written.update(
                    token.text
                    for previous, token in pairwise(tokens)
                    if token.kind is Kind.WORD and previous.text not in "\"“‘':-"
                )
    usual: dict[str, str] = {}
    for spelling, count in written.most_common():
        word = lower(spelling)
        counts["inside"][word] += count
        if spelling != word:
            counts["capitalized"][word] += count
            usual.setdefault(word, spelling)
    total = counts["edited"] + counts["informal"]
    kept = [w for w, n in total.items() if n >= min_count and w.isalpha() and len(w) <= _LONGEST]
    words = ["", *sorted(kept, key=lambda word: (-total[word], word))]
    odd = [
        usual[word]
        for word in words
        if word in usual
        and usual[word] != capitalize(word)
        and 2 * written[usual[word]] > counts["inside"][word]
    ]
    columns = {name: np.array([counts[name][w] for w in words], np.int32) for name in _COLUMNS}
    return WordCounts(words, odd_spellings=odd, **columns)
