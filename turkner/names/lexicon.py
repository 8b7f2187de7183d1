"""The spellings of known names, found by their folded form."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from turkner.lexicon.counts import WordCounts
from turkner.store import Tables, pack_lines, unpack_lines
from turkner.text.casing import APOSTROPHES, fold, lower

PERSON, LOCATION, ORGANIZATION, FIRST_NAME = 1, 2, 4, 8
WRITTEN = 16  # in a list that was written rather than generated
LABEL_BITS = {"PERSON": PERSON, "LOCATION": LOCATION, "ORGANIZATION": ORGANIZATION}

_GENERATED_WEIGHT, _WRITTEN_WEIGHT = 1.0, 10.0
_OTHER_LABEL = 0.03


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
    """Sorted lines of key, spelling and bits: they are searched as they are, with no index."""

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
    def _lines(self) -> list[str]:
        return [*unpack_lines(self.tables["lines"]), "\U0010ffff"]

    def entries(self, typed: str) -> list[Entry]:
        """The names that a text could be, given its capitals and missing Turkish letters."""
        lines, counts, start = self._lines, self._counts, fold(typed) + "\t"
        place = bisect_left(lines, start)
        found = []
        while lines[place].startswith(start):
            _, spelling, bits = lines[place].split("\t")
            if typed == spelling or typed.isascii() or _keeps_letters(typed, spelling):
                row = counts.rows.get(lower(spelling), 0)
                seen = counts.capitalized.item(row), counts.apostrophe.item(row)
                found.append(Entry(spelling, int(bits), *seen))
            place += 1
        return found
