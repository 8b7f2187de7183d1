"""Finds the lines, and the stretches of a line, that are not Turkish.

Each word has log odds for each language against Turkish, from a table or else from its letters.
The best path through those odds, at a cost for each change of language, gives the stretches.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from zlib import crc32

from turkner.store import BUNDLED, Tables, checked, read_tables
from turkner.text.casing import APOSTROPHES
from turkner.text.letters import LetterModel

LANGUAGES = ("en", "de", "fr", "es", "ku", "az")
ALPHABET = "abcdefghijklmnopqrstuvwxyzçğıöşüäßéèêîûñáóə"
LETTER_ORDER = 3
STEPS_PER_NAT = 8
MOST_ODDS = 7.0  # no single word decides more than this

# A line whose telling words add up to less than SUSPICIOUS is Turkish, and needs no search.
SUSPICIOUS = 5.0
_TELLING = 1.5
_CHANGE_COST = 4.0
_EDGE_COST = 2.0  # for a line to begin, and again to end, in another language
_MOST_OF_A_LINE = 0.87
_LETTERS_TRUST = 0.6
_LONGEST_WORD = 30

_NEUTRAL = (0.0,) * len(LANGUAGES)
_TURKISH_SUFFIX = (-3.0,) * len(LANGUAGES)
_FOREIGN_LETTER = re.compile("[əêäßéèñáóíàù]|[qwx].*[îû]|[îû].*[qwx]")
_WORD = re.compile(rf"(?<![\w@#])[^\W\d_]+(?:[{APOSTROPHES}][^\W\d_]+)?")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")


def language_key(word: str) -> str:
    """Lower case as other languages have it, in which `I` is `i`."""
    key = word.replace("İ", "i").lower()
    return key if key.isalpha() else _APOSTROPHE.sub("'", key)


def key_code(key: str) -> int:
    return crc32(key.encode(errors="replace"))


class Languages:
    """Words come as written, with any apostrophe suffix and without punctuation."""

    def __init__(self, tables: Tables) -> None:
        self._codes = checked(tables["codes"], "u", None).data  # sorted
        self._odds = checked(tables["odds"], "i", len(self._codes), len(LANGUAGES))
        self._highest = self._odds.max(axis=1).data
        self._turkish, *self._others = (
            LetterModel(ALPHABET, LETTER_ORDER, costs) for costs in tables["letters"]
        )
        self._unlisted_odds = tables["unlisted_odds"].tolist()
        self.odds = lru_cache(50_000)(self._find_odds)

    def foreignness(self, word: str) -> float:
        """The log odds of a word's likeliest other language if they are telling, else 0. Cheap."""
        key = language_key(word)
        if (row := self._row(key)) is not None:
            odds = self._highest[row] / STEPS_PER_NAT
            return odds if odds >= _TELLING else 0.0
        return SUSPICIOUS if not key.isascii() and _FOREIGN_LETTER.search(key) else 0.0

    def stretches(self, words: Sequence[str]) -> list[range]:
        """The runs of a line's words that are in another language: two words or more, or all."""
        # State 0 is Turkish. scores[state] is the best path that ends in it.
        scores = [0.0, *[-_EDGE_COST] * len(LANGUAGES)]
        steps = []
        for word in words:
            leader = scores.index(max(scores))
            changed = scores[leader] - _CHANGE_COST
            steps.append((leader, [score < changed for score in scores]))
            odds = (0.0, *self.odds(word))
            scores = [max(score, changed) + gain for score, gain in zip(scores, odds, strict=True)]
        scores[0] += _EDGE_COST
        state = scores.index(max(scores))
        runs: list[range] = []
        for place, (leader, has_changed) in reversed(list(enumerate(steps))):
            if state:
                is_continued = runs and runs[-1].start == place + 1
                runs.append(range(place, runs.pop().stop if is_continued else place + 1))
            if has_changed[state]:
                state = leader
        runs = [run for run in reversed(runs) if len(run) >= min(2, len(words))]
        covered = sum(map(len, runs))
        if covered >= _MOST_OF_A_LINE * len(words) and all(map(str.isascii, words)) and runs:
            return [range(len(words))]  # what is left is a name, or a word that Turkish has too
        return runs

    def spans(self, line: str) -> list[tuple[int, int]]:
        """The start and end of each stretch of a line that is in another language."""
        matches = list(_WORD.finditer(line))
        words = [match[0] for match in matches]
        if sum(map(self.foreignness, words)) < SUSPICIOUS:
            return []
        return [(matches[run[0]].start(), matches[run[-1]].end()) for run in self.stretches(words)]

    def _row(self, key: str) -> int | None:
        code = key_code(key)
        row = bisect_left(self._codes, code)
        return row if row < len(self._codes) and self._codes[row] == code else None

    def _find_odds(self, word: str) -> tuple[float, ...]:
        """A word's log odds for each of LANGUAGES against Turkish."""
        key = language_key(word)
        if (row := self._row(key)) is not None:
            return tuple((self._odds[row] / STEPS_PER_NAT).tolist())
        before, apostrophe, after = key.partition("'")
        if apostrophe and (after == "s" or before in ("l", "d", "j", "qu")):  # `Ali's`, `l'eau`
            return self._find_odds(before if after == "s" else after)
        if apostrophe:
            return _TURKISH_SUFFIX
        if not key.isalpha() or len(key) > _LONGEST_WORD:
            return _NEUTRAL
        turkish = self._turkish.log_probability(key)
        odds = (
            _LETTERS_TRUST * (model.log_probability(key) - turkish) + prior
            for model, prior in zip(self._others, self._unlisted_odds, strict=True)
        )
        return tuple(max(-MOST_ODDS, min(value, MOST_ODDS)) for value in odds)


@cache
def load_languages() -> Languages:
    return read_tables(BUNDLED / "languages.model", "languages", Languages)
