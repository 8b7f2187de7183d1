"""Weighing a word's proposals without its context, and the table that holds the results."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache

import numpy as np

from turkner.normalize.rules import RULES, Proposal, Rules
from turkner.normalize.spelling import Edits
from turkner.normalize.vocabulary import Vocabulary
from turkner.store import Tables, pack_zipped, unpack_zipped

FREQUENCY = "frequency"
RULE_BITS = {rule: 1 << place for place, rule in enumerate(RULES)}
GUESSING = RULE_BITS["typos"] | RULE_BITS["vowels"] | RULE_BITS["spaces"]

# A spelling, by how much it outscores the word as written, and the bits of the rules that it takes.
Choice = tuple[str, float, int]

# Context hardly ever makes up for more than this.
_HOPELESS = 3.5
# But the line and the neighbours say more about lost letters and glued particles.
_HOPELESS_HOMOGRAPH = 6.5
_HOMOGRAPHS = RULE_BITS["letters"] | RULE_BITS["particles"]
_MOST_CHOICES = 4


@lru_cache(maxsize=4096)
def rule_bits(edits: Edits) -> int:
    return sum({RULE_BITS.get(edit.partition(":")[0], 0) for edit in edits})


@cache
def reported_rule(bits: int) -> str:
    return next(rule for rule, bit in RULE_BITS.items() if bits & bit)


def is_homograph(bits: int) -> bool:
    """Whether these rules only add Turkish letters, or a space before a particle."""
    return not bits & ~_HOMOGRAPHS


class Chooser:
    def __init__(
        self, vocabulary: Vocabulary, rules: Rules, weights: Mapping[str, float], table: Tables
    ) -> None:
        self._vocabulary = vocabulary
        self.propose: Callable[[str, bool], list[Proposal]] = rules.propose  # fitting caches it
        self._weights = weights
        self._table = table

    def score(self, proposal: Proposal) -> float:
        weight = self._weights.get
        score = self._weights[FREQUENCY] * proposal.frequency
        for edit in proposal.edits:
            score += weight(edit, 0.0)
        return score

    def weigh(self, word: str, safe: bool = False) -> list[Choice]:
        """The spellings that context could make win, best first."""
        keep, *others = self.propose(word, safe)
        if not others:
            return []
        base = self.score(keep)
        scored = sorted(((self.score(p) - base, p) for p in others), reverse=True)
        best = max(scored[0][0], 0.0)
        choices: dict[str, Choice] = {}
        for score, (text, edits, _) in scored:
            bits = rule_bits(edits)
            is_near = is_homograph(bits) and "letters:needless" not in edits
            reach = _HOPELESS_HOMOGRAPH if is_near else _HOPELESS
            if score > best - reach and text not in choices:
                choices[text] = (text, round(score, 1), bits)
        return list(choices.values())[:_MOST_CHOICES]

    def choices(self, word: str, safe: bool = False) -> list[Choice]:
        """`weigh`, with the answer looked up where the word is in the table."""
        starts, packed = self._unpacked
        row = self._vocabulary.rows.get(word, len(starts))
        if row + 1 >= len(starts):
            return self.weigh(word, safe)
        if starts[row] == starts[row + 1]:
            return []
        fields = packed[starts[row] : starts[row + 1]].decode().split("\t")
        return [
            (fields[i], float(fields[i + 1]), int(fields[i + 2])) for i in range(0, len(fields), 3)
        ]

    @cached_property
    def _unpacked(self) -> tuple[memoryview, bytes]:
        starts = np.cumsum(np.append(np.int32(0), self._table["sizes"]), dtype=np.int32)
        packed = unpack_zipped(self._table["choices"]) if len(starts) > 1 else b""
        return starts.data, packed

    def pack(self, words: list[str]) -> Tables:
        """The table for the first rows of the vocabulary."""
        entries = [
            "\t".join(str(field) for choice in self.weigh(word) for field in choice).encode()
            if word
            else b""
            for word in words
        ]
        return {
            "sizes": np.array([len(entry) for entry in entries], np.uint16),
            "choices": pack_zipped(b"".join(entries)),
        }
