"""The standard words: how frequent they are, which are names, and what stands next to what."""

from functools import cached_property
from math import log

import numpy as np

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.normalize.hashed import MAX_ROWS, PairCounts, RowIndex
from turkner.normalize.spelling import Edits, letter_edits, loose_key, spelling_edits
from turkner.store import Tables, section, unpack_json
from turkner.text.casing import capitalize, fold

# Flags of a row.
VALID = 1  # the morphology reads it as a common word
STANDARD = 2  # a rule may propose it
NAME = 4  # nearly always a name: `ankara`
SOMETIMES_NAME = 8  # `deniz`, `bankası`
FIRST_NAME = 16

# Rows that stand for no word.
BOUNDARY = 0
UNKNOWN = -1

# Marks that keep the index's three kinds of key apart.
SKELETON = "-"
TYPO = "~"

UNSEEN = log(0.3)
_SMOOTHING = 1.0

Spelling = tuple[str, Edits]


class Vocabulary:
    def __init__(self, tables: Tables, counts: WordCounts, morphology: Morphology) -> None:
        self.counts = counts
        self.morphology = morphology
        self.words = counts.words
        self.rows = counts.rows
        self.index = RowIndex(section("index", tables))
        self.flags = tables["flags"].data
        self._tables = tables
        self._pairs = PairCounts(tables["pairs"])
        totals = counts.edited + counts.informal
        totals[BOUNDARY] = tables["boundaries"][0]
        self._totals = totals.data
        self._size = max(float(totals.sum()), 1.0)
        # Informal text is full of wrong spellings: there, only a valid word's count is believed.
        trust = np.where(tables["flags"] & (VALID | NAME), 1.0, 0.1)
        self._frequencies: memoryview[float] = np.log(
            counts.edited + trust * counts.informal + 0.3
        ).data

    @cached_property
    def endings(self) -> dict[str, float]:
        """The log probability of each folded suffix after an apostrophe."""
        endings: dict[str, float] = unpack_json(self._tables["endings"])
        return endings

    def flags_of(self, word: str) -> int:
        row = self.rows.get(word)
        if row is None:
            return VALID | STANDARD if self.morphology.is_word(word, common=True) else 0
        return self.flags[row]

    def frequency(self, word: str) -> float:
        """The logarithm of a word's count."""
        row = self.rows.get(word)
        return UNSEEN if row is None else self._frequencies[row]

    def is_informal(self, word: str) -> bool:
        """Whether a counted word is written mostly where nobody edits."""
        row = self.rows[word]
        return bool(self.counts.informal[row] > 4 * self.counts.edited[row])

    def pair_frequency(self, first: str, second: str) -> float:
        """The logarithm of how often two words come together, or would by chance."""
        rows = self.rows.get(first, UNKNOWN), self.rows.get(second, UNKNOWN)
        count = self.pair_count(*rows)
        if count:
            return log(count)
        return min(self.frequency(first) + self.frequency(second) - log(self._size), 0.5)

    def pair_count(self, first: int, second: int) -> float:
        return 0.0 if first < 0 or second < 0 else self._pairs.count(first, second)

    def attraction(self, first: int, second: int) -> float:
        """The logarithm of how much more often than by chance two rows come together."""
        if first < 0 or second < 0:
            return 0.0
        chance = self._totals[first] * self._totals[second] / self._size
        return log((self._pairs.count(first, second) + _SMOOTHING) / (chance + _SMOOTHING))

    def is_name_pair(self, first: int, second: int) -> bool:
        """Whether edited text gives capitals to both: `Deniz Baykal`, `Merkez Bankası`."""
        return first > 0 and second > 0 and self._pairs.count(first + MAX_ROWS, second) > 0

    def as_name(self, word: str) -> str:
        """`ankara` → `Ankara`, `tbmm` → `TBMM`."""
        return self.counts.spellings.get(word) or capitalize(word)

    def listed_spellings(self, written: str) -> list[Spelling]:
        """The counted standard words that differ from `written` in Turkish letters and repeats."""
        found = []
        for row in self.index.rows(loose_key(written)):
            word = self.words[row]
            if (edits := spelling_edits(written, word)) is not None:
                found.append((word, edits))
        return found

    def spellings(self, written: str) -> list[Spelling]:
        """`listed_spellings`, or else the rare words that only the morphology knows."""
        found = self.listed_spellings(written)
        if found or len(written) < 5:
            return found
        restore = self.morphology.restore
        words = restore(written, common=True)
        if not words and "ı" in written and "i" not in written:
            words = restore(written.replace("ı", "i"), common=True)
        for word in words[:2]:
            if fold(word) == fold(written) and (edits := letter_edits(written, word)) is not None:
                found.append((word, edits))
        return found
