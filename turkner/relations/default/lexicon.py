"""The stems, suffixes and clusters of common words, as a relation model carries them.

A model is only right with the analyses that it was trained on, so it keeps this extract of the
tagger's morphology and clusters and never consults the tagger's own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from turkner.morphology.analysis import CASES, Analysis
from turkner.store import (
    Array,
    Tables,
    checked,
    pack_json,
    pack_lines,
    pack_zipped,
    unpack_json,
    unpack_lines,
    unpack_zipped,
)
from turkner.text.casing import APOSTROPHES, lower

CLUSTER_LEVELS = 3
_GUESSED_STEM = 5
_ENDINGS = (5, 4, 3, 2)
_ENDING_SUPPORT = 8
_CACHED_ANALYSES = 2**16
_ENDING_MARK = "-"
_SHORTEST_PREFIX = 3  # of a cue such as `doğ*`
# The last letters of `evlenmemiştir` do not show that it denies.
_UNREAL_ENDING = re.compile(
    r"(?<=\w\w)(?:(?P<Neg>m[ae](?:m[ıi]ş|d[ıi]|y[ae]c[ae])|m[ıiuü]yor)|(?P<Fut>[ae]c[ae][kğ]))"
)


class Entry(NamedTuple):
    stem: str
    tags: str  # the root's part of speech, the word's, then its suffixes: `Verb+Verb+Neg+Past+A3sg`
    clusters: tuple[int, ...]  # coarse to fine; zeros when unknown


_NO_CLUSTERS = (0,) * CLUSTER_LEVELS


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Lower-case words, apostrophe suffixes (`'de`), and the endings of other words (`-ndan`)."""

    words: list[str]
    stems: list[str]
    tag_sets: list[str]
    columns: Array  # for each word, its tag set and its clusters
    cues: dict[str, str]  # from a stem, a word or `prefix*` to its class, such as "kin"

    @classmethod
    def of(cls, entries: Iterable[tuple[str, Entry]], cues: dict[str, str]) -> "Lexicon":
        table = dict(entries)
        by_ending: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, entry in sorted(table.items()):
            for size in _ENDINGS:
                if len(word) > size + 2 and word.isalpha():
                    by_ending[_ENDING_MARK + word[-size:]][entry.tags] += 1
        for ending, tags in by_ending.items():
            if tags.total() >= _ENDING_SUPPORT:
                table[ending] = Entry("", tags.most_common(1)[0][0], _NO_CLUSTERS)
        words = sorted(table)
        tag_sets = {tags: n for n, tags in enumerate(sorted({e.tags for e in table.values()}))}
        rows = [(tag_sets[table[word].tags], *table[word].clusters) for word in words]
        columns = np.array(rows, np.uint16).reshape(-1, 1 + CLUSTER_LEVELS)
        return cls(words, [table[word].stem for word in words], list(tag_sets), columns, cues)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def look_up(self, word: str) -> tuple[str, str, Sequence[int]]:
        """An `Entry`. An unknown word has its first letters as a stem, and its ending's tags."""
        row = self._rows.get(word)
        if row is not None:
            values = self.columns[row].tolist()
            return self.stems[row], self.tag_sets[values[0]], values[1:]
        if unreal := _UNREAL_ENDING.search(word):
            return word[: unreal.start()], f"Verb+Verb+{unreal.lastgroup}", _NO_CLUSTERS
        for size in _ENDINGS:
            row = self._rows.get(_ENDING_MARK + word[-size:])
            if row is not None:
                return Entry(
                    word[:_GUESSED_STEM], self.tag_sets[self.columns[row, 0]], _NO_CLUSTERS
                )
        return Entry(word[:_GUESSED_STEM], "Unk+Unk", _NO_CLUSTERS)

    @cached_property
    def analyze(self) -> Callable[[str], Analysis]:
        """A token's entry, in the form that the tagger's morphology gives."""

        @lru_cache(_CACHED_ANALYSES)
        def analyze(token: str) -> Analysis:
            is_suffix = len(token) > 1 and token[0] in APOSTROPHES
            if not is_suffix and not token[0].isalpha():
                return Analysis(token, "", "", False, "", "", False, "")
            stem, tags, _ = self.look_up("'" + lower(token[1:]) if is_suffix else token)
            root_pos, pos, *suffixes = tags.split("+")
            case = next(filter(CASES.__contains__, reversed(suffixes)), "")
            return Analysis(stem, pos, case, False, "+".join(suffixes), "", True, root_pos)

        return analyze

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.words, self.stems, self.tag_sets, self.columns, self.cues)

    @cached_property
    def _cue_prefixes(self) -> dict[str, list[tuple[str, str]]]:
        """By their first letters, the prefixes and their classes, the longest first."""
        prefixes = defaultdict(list)
        for cue in sorted(self.cues, key=len, reverse=True):
            if cue.endswith("*"):
                prefixes[cue[:_SHORTEST_PREFIX]].append((cue[:-1], self.cues[cue]))
        return dict(prefixes)

    def cue(self, word: str, stem: str) -> str:
        """The class of a word that signals a relation, or ""."""
        if word in self.cues:
            return self.cues[word]
        for text in (word, stem):
            for prefix, name in self._cue_prefixes.get(text[:_SHORTEST_PREFIX], ()):
                if text.startswith(prefix):
                    return name
        return self.cues.get(stem, "")

    def to_tables(self) -> Tables:
        lists = {"words": self.words, "stems": self.stems, "tag_sets": self.tag_sets}
        packed = {name: pack_zipped(pack_lines(lines).tobytes()) for name, lines in lists.items()}
        return {"columns": self.columns, "cues": pack_json(self.cues)} | packed

    @classmethod
    def from_tables(cls, tables: Tables) -> "Lexicon":
        words, stems, tag_sets = (_unzipped(tables[n]) for n in ("words", "stems", "tag_sets"))
        columns = checked(tables["columns"], "u", len(words), 1 + CLUSTER_LEVELS)
        return cls(words, stems, tag_sets, columns, unpack_json(tables["cues"]))


def _unzipped(packed: Array) -> list[str]:
    return unpack_lines(np.frombuffer(unpack_zipped(packed), np.uint8))
