"""The mentions that a model was trained on, as a list that matches through suffixes.

Like the weights, it holds hashes and no text.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from turkner.lexicon.codes import CodeMap, KeyTable, code, codes, mix
from turkner.morphology.suffixes import Suffixes
from turkner.ner.decoding.tags import Spans
from turkner.ner.features.words import Words
from turkner.store import Array, Tables, checked, pack_json, unpack_json
from turkner.text.casing import fold, lower, upper

MAX_TERM_TOKENS = 6
COLUMN = "term_end"

_ROOT = np.uint64(1)
_DOTTED = dict(zip("cgiosu", "çğıöşü", strict=True))


def term_key(word_codes: Sequence[int]) -> int:
    """Hashed from the last word backwards, which is how a text is searched."""
    key = np.array([_ROOT])
    for word in reversed(word_codes):
        key = mix(key, np.uint64(word))
    return int(key[0])


def spelling_of(name: str) -> str:
    """What folding takes from a name, as a digit a letter: 1 for a capital, 2 for a Turkish one."""
    return "".join(str(c.isupper() + 2 * (lower(c) in _DOTTED.values())) for c in name)


def _spelled(folded: str, spelling: str) -> str:
    letters = []
    for letter, marks in zip(folded, map(int, spelling), strict=False):
        letter = _DOTTED.get(letter, letter) if marks & 2 else letter
        letters.append(upper(letter) if marks & 1 else letter)
    return "".join(letters)


class _HashedSet:
    def __init__(self, word_codes: Array) -> None:
        self._codes = frozenset(word_codes.tolist())

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and code(word) in self._codes


@dataclass(frozen=True, eq=False)
class Terms:
    entries: CodeMap  # from a `term_key` to the number of its label, and its score in percent
    last_words: Array  # the codes of the words that end a term, sorted
    prefixes: Array  # their `prefix3` columns, sorted
    spellings: Mapping[int, str]  # by the code of a folded dictionary form

    @cached_property
    def _last_words(self) -> _HashedSet:
        return _HashedSet(self.last_words)

    @cached_property
    def _prefixes(self) -> KeyTable:
        return KeyTable(self.prefixes)

    def column(self, words: Words) -> Array:
        """By word type: the code of the term's last word that it is a form of, or 0."""
        names_in, known = words.resources.morphology.suffixes.names_in, self._last_words
        (likely,) = self._prefixes.rows(words["prefix3"]).nonzero()
        stems = []
        for index in likely.tolist():
            key = words.keys[index]
            stems.append(key if key in known else next(names_in(words.lowered[index], known), ""))
        column = np.zeros(len(words.texts), np.uint32)
        column[likely] = codes(stems)
        return column

    def matches(self, columns: Mapping[str, Array]) -> Iterator[tuple[int, Array, Array]]:
        """The length, last positions and rows in `entries` of all matches, shortest first."""
        (lasts,) = columns[COLUMN].nonzero()
        keys = mix(columns[COLUMN][lasts], _ROOT)
        for length in range(1, 1 + MAX_TERM_TOKENS * bool(len(lasts))):
            rows = self.entries.table.rows(keys)
            yield length, lasts[rows > 0], rows[rows > 0]
            keys = mix(keys, columns["word"].take(lasts - length, mode="clip"))

    def find(self, columns: Mapping[str, Array]) -> tuple[Spans, Array]:
        """The matches, longest first where they overlap, and their rows in `entries`."""
        taken = np.zeros(len(columns[COLUMN]), bool)
        found = []
        for length, lasts, rows in reversed(list(self.matches(columns))):
            for last, row in zip(lasts.tolist(), rows.tolist(), strict=True):
                first = last - length + 1
                if not taken[first : last + 1].any():
                    taken[first : last + 1] = True
                    found.append((first, last, row))
        firsts, lasts, rows = np.array(sorted(found), np.intp).reshape(-1, 3).T
        return Spans(firsts, lasts, self.entries.values[rows, 0].astype(np.intp)), rows

    def name(self, text: str, suffixes: Suffixes) -> str | None:
        """The dictionary form of the term that a mention is a form of, if there is one."""
        folded = " ".join(fold(text).split())
        before, space, last = folded.rpartition(" ")
        word = lower(text.rpartition(" ")[2])
        for stem in (last, *suffixes.names_in(word, self._last_words)):
            if spelling := self.spellings.get(code(before + space + stem)):
                return _spelled(before + space + stem, spelling)
        return None

    def to_tables(self) -> Tables:
        return self.entries.to_tables() | {
            "last_words": self.last_words,
            "prefixes": self.prefixes,
            "spellings": pack_json(list(self.spellings.items())),
        }

    @classmethod
    def from_tables(cls, tables: Tables, label_count: int) -> "Terms":
        spellings = dict(unpack_json(tables["spellings"]))
        values = checked(tables["values"], "u", None, 2)
        if (values >= [label_count, 101]).any() or set("".join(spellings.values())) - set("0123"):
            raise ValueError("a term's label, score or spelling is out of range")
        last_words, prefixes = (KeyTable(tables[name]).keys for name in ("last_words", "prefixes"))
        return cls(CodeMap.from_tables(tables), last_words, prefixes, spellings)
