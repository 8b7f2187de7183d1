"""Finds a name by its letters, inflected or misspelled, whether or not the tagger saw it."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from turkner.lexicon.resources import Resources
from turkner.morphology.suffixes import derives
from turkner.normalize.spelling import loose_key, typo_edits, vowel_edits
from turkner.text.casing import APOSTROPHES, fold, lower

WORD = regex.compile(rf"[\p{{L}}\p{{M}}\p{{N}}--[{APOSTROPHES}]]+", regex.V1)

_SHORTEST_WITH_SLIP = 5
_LONGEST_WORD = 80
_SLIP_RARITY = 20  # a slip is this many times rarer than the word that was meant
_SUFFIXED_AS_NAME = 0.05  # of a word's uses: `Aliye'nin` shows that Aliye is not Ali with a suffix
_CACHED_WORDS = 200_000


def _shares_start(typed: str, meant: str) -> bool:
    """A cheap test that spares most words the search for suffixes."""
    return len(set(meant[:-1]) - set(typed[: len(meant) + 1])) <= 1


class Spellings:
    """The ways to write one name. At most one of its words may hold a slip of the finger."""

    def __init__(self, name: str, resources: Resources) -> None:
        self._words = WORD.findall(lower(name))
        self._gaps = [fold(gap).strip() for gap in WORD.split(name)[1:-1]]
        self._resources = resources
        self._slips = lru_cache(_CACHED_WORDS)(self._count_slips)

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Each span that spells the name. An apostrophe suffix stays outside."""
        glued = "".join(self._words)  # as in a hashtag
        # One slip spares one of the first two letters.
        opening = set(fold(glued[:2]))
        near = {word for word in set(WORD.findall(text)) if not opening.isdisjoint(fold(word[:2]))}
        whole = {word for word in near if self._slips(word, glued, True) is not None}
        first = {
            w for w in near if self._gaps and self._slips(w, self._words[0], False) is not None
        }
        for match in WORD.finditer(text) if whole or first else ():
            word = match[0]
            if word in whole:
                yield match.span()
            elif word in first and (end := self._phrase_end(text, match)):
                yield match.start(), end

    def _phrase_end(self, text: str, first: regex.Match[str]) -> int | None:
        matches = [first]
        for gap in self._gaps:
            match = WORD.search(text, matches[-1].end())
            if not match:
                return None
            between = fold(text[matches[-1].end() : match.start()])
            if between.strip() not in ("", gap) or between.count("\n") > 1:
                return None
            matches.append(match)
        total = 0
        for match, word in zip(matches, self._words, strict=True):
            slips = self._slips(match[0], word, match is matches[-1])
            if slips is None:
                return None
            total += slips
        return matches[-1].end() if total <= 1 else None

    def _count_slips(self, written: str, word: str, inflects: bool) -> int | None:
        """0 or 1 if `written` is the word, None if it is another."""
        written = lower(written)
        if not word.isalpha():
            return 0 if fold(written) == fold(word) else None
        typed, meant = loose_key(written), loose_key(word)
        if typed == meant:
            return 0 if len(written) >= min(len(word), 3) else None
        if len(written) > _LONGEST_WORD or len(typed) < len(meant) / 2:
            return None
        stems = self._stems(written) if inflects and _shares_start(typed, meant) else []
        if any(loose_key(stem) == meant for stem in stems):
            return 0
        if len(word) < _SHORTEST_WITH_SLIP:
            return None
        near = [s for s in (written, *stems) if typo_edits(s, word) or vowel_edits(s, word)]
        if any(self._is_slip(stem, word) for stem in near) and self._is_slip(written, word):
            return 1
        return None

    def _stems(self, written: str) -> list[str]:
        counts = self._resources.counts
        suffixed = counts.apostrophe[counts.rows.get(written, 0)]
        if suffixed > max(2, _SUFFIXED_AS_NAME * self._uses(written)):
            return []
        cuts = self._resources.morphology.suffixes.cuts(written)
        return [cut.name for cut in cuts if not derives(cut.ending)]

    def _is_slip(self, written: str, word: str) -> bool:
        """Not if it is a word or a name in its own right, as Osman is beside Orman."""
        is_rare = _SLIP_RARITY * self._uses(written) <= self._uses(word)
        return is_rare and not self._resources.morphology.restore(written)

    def _uses(self, word: str) -> int:
        counts = self._resources.counts
        row = counts.rows.get(word, 0)
        return int(counts.edited[row] + counts.informal[row])
