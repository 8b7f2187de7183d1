"""Name lists, compiled so that a word or phrase tells which lists hold it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from turkner.errors import InputError
from turkner.lexicon.keys import phrase_key
from turkner.lexicon.phrases import Phrase, Phrases
from turkner.store import Array, Tables, nest, pack_json, section, unpack_json

PLACE_KINDS = ("countries", "provinces", "districts", "places")

_MOST_KINDS = 31
# Small, exact lists come first: they say more about a word than the long ones do.
_PRECEDENCE = """
    months weekdays number-words currencies countries provinces parties clubs demonyms tickers laws
    events titles products bands people brands works organizations first-names districts
    foreign-names places surnames
""".split()


def read_gazetteers(folder: Path) -> dict[str, list[str]]:
    """The entries of each kind. `places.txt` and `places.mined.txt` are both of kind `places`."""
    lists: dict[str, list[str]] = defaultdict(list)
    for path in sorted(folder.glob("*.txt")):
        lines = map(str.strip, path.read_text("utf-8-sig").split("\n"))
        lists[path.name.partition(".")[0]] += [line for line in lines if line and line[0] != "#"]
    return dict(lists)


class Gazetteers:
    """A phrase's value has one bit for each of `names` that lists it."""

    def __init__(self, names: list[str], phrases: Phrases) -> None:
        self.names = names
        self.phrases = phrases

    @classmethod
    def build(cls, lists: Mapping[str, Iterable[str]]) -> "Gazetteers":
        if len(lists) > _MOST_KINDS:
            raise InputError(f"there are over {_MOST_KINDS} kinds of gazetteer; merge some")
        names = [name for name in _PRECEDENCE if name in lists]
        names += sorted(lists.keys() - names)
        masks: dict[Phrase, int] = defaultdict(int)
        for bit, name in enumerate(names):
            for entry in lists[name]:
                masks[phrase_key(entry)] |= 1 << bit
        return cls(names, Phrases.build(masks))

    def mask(self, kinds: Iterable[str]) -> int:
        return sum(1 << self.names.index(kind) for kind in kinds if kind in self.names)

    @staticmethod
    def main_kind(masks: Array) -> Array:
        """The number, from 1, of the most telling list in each mask; 0 for an empty mask."""
        numbers: Array = np.bitwise_count(masks ^ (masks - 1)) * (masks > 0)
        return numbers.astype(np.uint32)

    def kinds(self, name: str) -> frozenset[str]:
        """The lists that hold a name, whatever its case and Turkish letters."""
        mask = int(self.phrases.values([phrase_key(name)])[0])
        return frozenset(kind for bit, kind in enumerate(self.names) if mask >> bit & 1)

    def to_tables(self) -> Tables:
        return {"names": pack_json(self.names), **nest("phrases", self.phrases.to_tables())}

    @classmethod
    def from_tables(cls, tables: Tables) -> "Gazetteers":
        return cls(unpack_json(tables["names"]), Phrases.from_tables(section("phrases", tables)))
