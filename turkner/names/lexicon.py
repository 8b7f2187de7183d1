"""The spellings of known names, found by their folded form."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from turkner.lexicon.counts import WordCounts
from turkner.store import Tables, pack_lines
from turkner.text.casing import APOSTROPHES, fold, lower

PERSON, LOCATION, ORGANIZATION, FIRST_NAME = 1, 2, 4, 8
WRITTEN = 16  # in a list that was written rather than generated
OTHER = 32  # a work, an event or a law
LABEL_BITS = {"PERSON": PERSON, "LOCATION": LOCATION, "ORGANIZATION": ORGANIZATION}

_GENERATED_WEIGHT, _WRITTEN_WEIGHT = 1.0, 10.0
_OTHER_LABEL = 0.03
_PAGE_LINES = 16


class Entry(NamedTuple):
    spelling: str
    lists: int  # the bits above; 0 for a word that only the raw text knows
    capitalized: int  # counts in raw text; 0 for several words
    apostrophe: int

    @property
    def list_weight(self) -> float:
        """What being listed is worth, in occurrences."""
        return _WRITTEN_WEIGHT if self.lists & WRITTEN else _GENERATED_WEIGHT * bool(self.lists)

    def fit(self, label: int) -> float:
        """A factor for a listed entry's weight: `Muş` is seldom a person."""
        return 1.0 if self.lists & label else _OTHER_LABEL


def _keeps_letters(typed: str, spelling: str) -> bool:
    """Whether a spelling only adds Turkish letters. An `İ`, or a first `ı`, proves nothing."""
    pairs = zip(typed.replace(" ", ""), lower(spelling).replace(" ", ""), strict=True)
    return all(
        mine.isascii() or mine in APOSTROPHES or lower(mine) in (theirs, "i", "" if place else "ı")
        for place, (mine, theirs) in enumerate(pairs)
    )


class NameLexicon:
    """Sorted lines of key, spelling and bits: a page of them is found, then searched."""

    def __init__(self, tables: Tables, counts: WordCounts) -> None:
        self.tables = tables
        self._counts = counts

    @classmethod
    def build(cls, lists: Mapping[str, int], counts: WordCounts) -> "NameLexicon":
        rows = [(fold(name), name, bits) for name, bits in lists.items()]
        keys = {key for key, _, _ in rows}
        # Hashtags run a name's words together.
        joined = [(key.replace(" ", ""), name, bits) for key, name, bits in rows if bits & WRITTEN]
        rows += [row for row in joined if row[0] not in keys]
        lines = sorted(f"{key}\t{name}\t{bits}" for key, name, bits in rows)
        return cls({"lines": pack_lines(lines)}, counts)

    @cached_property
    def _pages(self) -> tuple[list[bytes], list[int], bytes]:
        """Each page's first line, where the pages start, and the text. Strings would cost more."""
        text = b"\n" + self.tables["lines"].data
        breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        starts, ends = breaks[:-1:_PAGE_LINES].tolist(), breaks[1::_PAGE_LINES].tolist()
        firsts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        return firsts, [0, *starts, len(text)], text

    def entries(self, typed: str) -> list[Entry]:
        """The names that a text could be, given its capitals and missing Turkish letters."""
        (firsts, starts, text), counts = self._pages, self._counts
        wanted = f"\n{fold(typed)}\t".encode(errors="replace")
        page = bisect_left(firsts, wanted)
        place = text.find(wanted, starts[page], starts[page + 1] + len(wanted))
        found = []
        while place >= 0 and text.startswith(wanted, place):
            start, place = place + len(wanted), text.find(b"\n", place + 1)
            spelling, bits = text[start:place].decode().split("\t")
            if typed == spelling or typed.isascii() or _keeps_letters(typed, spelling):
                row = counts.rows.get(lower(spelling), 0)
                seen = counts.capitalized.item(row), counts.apostrophe.item(row)
                found.append(Entry(spelling, int(bits), *seen))
        return found
