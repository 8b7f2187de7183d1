"""The standard words: how frequent they are, which are names, and what stands next to what."""

from functools import cached_property
from math import log

import numpy as np

from turkner.lexicon.counts import WordCounts
from turkner.morphology.analyzer import Morphology
from turkner.morphology.suffixes import SHORTEST_STEM, cuts
from turkner.normalize.hashed import MAX_ROWS, PairCounts, RowIndex
from turkner.normalize.spelling import Edits, letter_edits, loose_key, spelling_edits
from turkner.store import Array, Tables, section, unpack_json, unpack_zipped
from turkner.text.casing import capitalize, fold, lower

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

# How strongly a word in lower case suggests that the tagger would find a name there.
POSSIBLE, LIKELY, SURE = 1, 2, 3
_LIKELY_CAPITALS = 0.6
_FEWEST_SUFFIXED = 4

UNSEEN = log(0.3)
_CLOSE = 1.0  # in log odds
_SMOOTHING = 1.0

Spelling = tuple[str, Edits]


def small_spellings(name: str) -> set[str]:
    """How a name may be typed in lower case: a foreign `I` gives `i`, and a Turkish one `ı`."""
    return {lower(name), name.replace("İ", "i").lower()}


class Vocabulary:
    def __init__(self, tables: Tables, counts: WordCounts, morphology: Morphology) -> None:
        self.counts = counts
        self.morphology = morphology
        self.suffixes = morphology.suffixes
        self.words = counts.words
        self.rows = counts.rows
        self.index = RowIndex(section("index", tables))
        self.flags = tables["flags"].data
        self._tables = tables
        self._suffixed = counts.apostrophe.data
        self._bases = tables["bases"].data if "bases" in tables else None
        self._pairs = PairCounts(tables["pairs"])
        totals = counts.edited + counts.informal
        totals[BOUNDARY] = tables["boundaries"][0]
        self._totals = totals.data
        self._size = max(float(totals.sum()), 1.0)
        # Informal text is full of wrong spellings: there, only a valid word's count is believed.
        trust = np.where(tables["flags"] & (VALID | NAME), 1.0, 0.1)
        # Newer models also know how often a valid word is met in well-spelled informal lines.
        informal = tables.get("informal", counts.informal)
        self._frequencies: memoryview[float] = np.log(counts.edited + trust * informal + 0.3).data
        shares: Array = (counts.capitalized + 0.2) / (counts.inside + 1.0)
        self._capital_shares = shares.data

    @cached_property
    def endings(self) -> dict[str, float]:
        """The log probability of each folded suffix after an apostrophe."""
        endings: dict[str, float] = unpack_json(self._tables["endings"])
        return endings

    @cached_property
    def listed_names(self) -> frozenset[str]:
        """The people and places of the name lists, in lower case."""
        return frozenset(unpack_zipped(self._tables["listed_names"]).decode().split())

    @cached_property
    def brands(self) -> dict[str, str]:
        """Listed one-word names that are no common words, by their lower case."""
        spellings: list[str] = (
            unpack_json(self._tables["brands"]) if "brands" in self._tables else []
        )
        return {key: spelling for spelling in spellings for key in small_spellings(spelling)}

    def row_of(self, text: str) -> int:
        """Of a word in any case. `IKEA` is found as `ikea` where nobody writes `ıkea`."""
        return self.rows.get(lower(text)) or self.rows.get(text.lower(), UNKNOWN)

    def capital_share(self, row: int) -> float:
        return self._capital_shares[max(row, 0)]

    def apostrophe_share(self, row: int) -> float:
        return (self._suffixed[row] + 0.1) / (self._totals[row] + 2) if row > 0 else 0.05

    def name_base(self, word: str, row: int) -> tuple[int, int]:
        """The row of the name that a word may hold, and 0, POSSIBLE, LIKELY or SURE for that.

        `row` is that of the word's best spelling.
        """
        flags = self.flags[row] if row > 0 else 0
        if flags & NAME:
            return row, SURE
        if row <= 0 and word in self.brands:
            return 0, LIKELY
        if row > 0 and self._bases is not None:
            base = self._bases[row]
        else:
            base = row if flags & SOMETIMES_NAME else self.glued_base(word)
        if not base:
            return 0, 0 if flags & VALID or len(word) < 3 or len(word) > 9 else POSSIBLE
        is_likely = self._capital_shares[base] > _LIKELY_CAPITALS
        if base != row and flags & VALID:  # `gelen` is seldom Gel with a suffix
            is_likely &= self._capital_shares[row] > _LIKELY_CAPITALS / 4
        return base, LIKELY if is_likely else POSSIBLE

    def glued_base(self, word: str) -> int:
        """The row of the likeliest name that a word could be with a glued suffix, or 0."""
        base, most = 0, -1
        for name, ending, _, _ in cuts(word, self.endings.get, SHORTEST_STEM):
            if row := self.rows.get(name):
                suffixed = self._suffixed[row]
                may_be_name = self.flags[row] & (NAME | FIRST_NAME) or suffixed >= _FEWEST_SUFFIXED
                if may_be_name and suffixed > most and self.suffixes.follows(ending, name):
                    base, most = row, suffixed
        return base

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

    def is_chatter(self, row: int) -> bool:
        """Whether a word is mostly informal, and seldom has an apostrophe, as a name would."""
        counts = self.counts
        if self.words[row] in self.brands or self.flags[row] & FIRST_NAME:
            return False
        return bool(counts.informal[row] > 2 * counts.edited[row] + 10 * self._suffixed[row])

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
        if known := self.brands.get(word) or self.counts.spellings.get(word):
            return known
        capitalized, rows = self.counts.capitalized, self.rows
        if (
            word[:1] == "i"
            and capitalized[rows.get(f"ı{word[1:]}", 0)] > capitalized[rows.get(word, 0)]
        ):
            return f"I{word[1:]}"  # `Instagram`, which is counted as `ınstagram`
        return capitalize(word)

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
        return found or self.unlisted_spellings(written)

    def unlisted_spellings(self, written: str) -> list[Spelling]:
        """The morphology's two likeliest words that differ from `written` in Turkish letters."""
        if len(written) < 5:
            return []
        restore = self.morphology.restore_with_odds
        words = restore(written, common=True)
        if not words and "ı" in written and "i" not in written:
            words = restore(written.replace("ı", "i"), common=True)
        found = []
        for rank, (word, odds) in enumerate(list(words.items())[:2]):
            if fold(word) == fold(written) and (edits := letter_edits(written, word)) is not None:
                is_close = max(words.values()) - odds < _CLOSE
                found.append(
                    (word, edits + ("to:close second" if is_close else "to:second",) * rank)
                )
        return found
