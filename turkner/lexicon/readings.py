"""What the normalizer, the morphology and the counts make of one word, whatever its case.

This is the costly part of meeting a new word, so the model stores it for every counted word.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import repeat
from math import log

import numpy as np

from turkner.lexicon.codes import code
from turkner.lexicon.counts import WordCounts
from turkner.lexicon.keys import word_key
from turkner.morphology.analyzer import Morphology
from turkner.morphology.suffixes import SHORTEST_STEM
from turkner.normalize.normalizer import Normalizer
from turkner.store import Array, Tables, pack_lines, unpack_lines
from turkner.text.casing import fold

CODES = ("word", "stem", "base", "ending", "part_of_speech", "inflection")
CLASSES = ("capital_share", "apostrophe_share", "base_capital_share", "frequency", "respelled")
FIELDS = CODES + CLASSES

CAPITAL_STEPS = (0.02, 0.1, 0.3, 0.6, 0.9)
_APOSTROPHE_STEPS = (0.001, 0.02, 0.1, 0.3)
_FREQUENCY_STEPS = (1, 10, 100, 1000)
MOST_FREQUENT = 1 + len(_FREQUENCY_STEPS)
_LONGEST_WORD = 40


@lru_cache(4096)
def _stem_code(stem: str) -> int:
    return code(word_key(stem))


@cache
def _tags_code(pos: str, case: str, proper: bool, known: bool) -> int:
    return code(f"{pos} {case} {proper} {known}")


class Reader:
    def __init__(
        self, counts: WordCounts, morphology: Morphology, normalizer: Normalizer, tables: Tables
    ) -> None:
        self._counts = counts
        self._morphology = morphology
        self._normalizer = normalizer
        self._tables = tables

    @classmethod
    def build(
        cls,
        counts: WordCounts,
        morphology: Morphology,
        normalizer: Normalizer,
        names: Iterable[str],
    ) -> "Reader":
        """`names` are word keys from the gazetteers that a suffix may be glued to."""
        uses = Counter(dict.fromkeys((name for name in names if name.isalpha()), 1))
        totals = counts.edited + counts.informal
        for row in np.flatnonzero((counts.apostrophe >= 2) & (counts.apostrophe > totals / 200)):
            uses[fold(counts.words[row])] += int(counts.apostrophe[row])
        stems = sorted(stem for stem in uses if len(stem) >= SHORTEST_STEM)
        tables = {
            "stems": pack_lines(stems),
            "strengths": np.array([round(log(uses[stem])) for stem in stems], np.uint8),
        }
        reader = cls(counts, morphology, normalizer, tables)
        readings = np.array([reader._read(word, True) for word in counts.words], np.uint32)
        tables["codes"] = readings[:, : len(CODES)].copy()
        tables["classes"] = readings[:, len(CODES) :].astype(np.uint8)
        return reader

    @cached_property
    def _name_stems(self) -> dict[str, int]:
        stems = unpack_lines(self._tables["stems"])
        return dict(zip(stems, self._tables["strengths"].tolist(), strict=True))

    def _cut_name(self, word: str, key: str) -> tuple[str, str]:
        """The known name that a word most likely starts with, and the glued ending."""
        stems = self._name_stems
        best = (key, "")
        most = len(key) + stems[key] + 1 if key in stems else 0
        for stem in self._morphology.suffixes.names_in(word, stems, key):
            if len(stem) + stems[stem] > most:
                best, most = (stem, key[len(stem) :]), len(stem) + stems[stem]
        return best

    def _capital_share(self, row: int) -> int:
        inside = row and self._counts.inside.item(row)
        if inside < 2:
            return 1
        return 2 + bisect(
            CAPITAL_STEPS, (self._counts.capitalized.item(row) + 0.1) / (inside + 0.4)
        )

    def _read(self, word: str, normalize: bool) -> tuple[int, ...]:
        counts = self._counts
        standard = word
        if normalize and word:
            standard = self._normalizer.standard(word).partition(" ")[0]
        row = counts.rows.get(standard, 0)
        if row and standard != word and "classes" in self._tables:  # not while they are built
            *classes, is_respelled = self._tables["classes"][row].tolist()
            if not is_respelled:
                return *self._tables["codes"][row].tolist(), *classes, True
        key = word_key(standard)
        analysis = self._morphology.best(standard)
        base, ending = self._cut_name(standard, key) if key.isalpha() else (key, "")
        total = row and counts.edited.item(row) + counts.informal.item(row)
        base_row = counts.rows.get(standard[: len(base)], 0) if ending else 0
        return (
            code(key),
            _stem_code(analysis.stem),
            code(base),
            code(ending),
            _tags_code(analysis.pos, analysis.case, analysis.proper, analysis.known),
            code(analysis.features),
            self._capital_share(row),
            1 + bisect(_APOSTROPHE_STEPS, counts.apostrophe.item(row) / (total + 1)),
            self._capital_share(base_row),
            1 + bisect(_FREQUENCY_STEPS, total),
            standard != word,
        )

    def read(self, words: list[str], normalize: bool) -> Array:
        """The FIELDS of lower-case words, a row each."""
        rows = np.fromiter(map(self._counts.rows.get, words, repeat(0)), np.intp, len(words))
        readings = np.hstack(
            [self._tables[name].take(rows, axis=0) for name in ("codes", "classes")]
        )
        if not normalize:
            rows[readings[:, FIELDS.index("respelled")] > 0] = 0
        unseen = np.flatnonzero(rows == 0).tolist()
        if unseen:
            readings[unseen] = [self._read(words[i][:_LONGEST_WORD], normalize) for i in unseen]
        return readings

    def to_tables(self) -> Tables:
        return self._tables
