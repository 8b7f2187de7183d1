"""A table of facts, looked up by the names that a text uses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import source_name
from turkner.formats.tables import read_list
from turkner.text.casing import fold

_COLUMNS = [
    "head|subject|subject_names_tr|özne",
    "relation|property|predicate|label|ilişki",
    "tail|object|object_names_tr|nesne",
]
_PROPERTY = re.compile(r"P\d+")
# Wikidata's properties as our relations; `~` swaps head and tail. Entity types pick one.
_WIKIDATA = {
    "born_in": "P19",
    "born_on": "P569",
    "died_in": "P20",
    "died_on": "P570",
    "lives_in": "P551",
    "studied_at": "P69",
    "works_for": "P108 P54 P102 P463",
    "leads": "~P6 ~P35 ~P169 ~P488",
    "family_of": "P22 P25 P26 P40 P3373",
    "founded_by": "P112",
    "founded_on": "P571",
    "based_in": "P159 P17",
    "part_of": "P127 P749 P361 P463 ~P527",
    "located_in": "P131 P17 P30 P361 ~P527",
    "capital_of": "P1376 ~P36",
}
_KIND_OF_PLACE = re.compile(r" (ili|ilcesi|kenti|sehri|eyaleti|beldesi|kasabasi|koyu)$")
_SHORTEST_ALIAS = 3


class KnownFact(NamedTuple):
    heads: list[str]  # the main name, then aliases
    label: str
    tails: list[str]


def _names(cell: str) -> list[str]:
    return [name for name in map(str.strip, cell.split("|")) if name]


def read_facts(
    path: StrPath, encoding: str = "utf-8", mapping: Mapping[str, str] | None = None
) -> Iterator[KnownFact]:
    """Rows of head, relation and tail. `|` parts a cell's aliases, and `mapping` renames relations.

    A Wikidata property that is none of our relations gets the label "": its pair is a negative.
    """
    meanings = defaultdict(list)
    for label, properties in _WIKIDATA.items():
        for written in properties.split():
            meanings[written.lstrip("~")].append((label, written[0] == "~"))
    meanings.update({old: [(new, False)] for old, new in (mapping or {}).items()})
    is_empty = True
    for row in read_list(path, _COLUMNS, required=3, encoding=encoding):
        heads, relation, tails = _names(row.cells[0]), row.cells[1], _names(row.cells[2])
        unmapped = "" if _PROPERTY.fullmatch(relation) else relation
        for label, swapped in (
            meanings.get(relation, [(unmapped, False)]) if heads and tails else ()
        ):
            is_empty = False
            yield KnownFact(tails, label, heads) if swapped else KnownFact(heads, label, tails)
    if is_empty:
        raise InputError(f"{source_name(path)}: has no facts; give rows of head, relation and tail")


def name_key(name: str) -> str:
    return _KIND_OF_PLACE.sub("", " ".join(fold(name).replace(".", "").split()))


class FactTable:
    def __init__(self, facts: Iterable[KnownFact]) -> None:
        self.labels: dict[tuple[str, str], set[str]] = defaultdict(set)  # by head and tail
        self.heads: dict[str, set[str]] = defaultdict(set)  # the relations that each name has
        owners = defaultdict(set)
        for heads, label, tails in facts:
            head, tail = name_key(heads[0]), name_key(tails[0])
            self.labels[head, tail].add(label)
            self.heads[head].add(label)
            for owner, aliases in ((head, heads), (tail, tails)):
                for alias in aliases[1:]:
                    owners[name_key(alias)].add(owner)
        # An alias that is very short, or that two names share, is more often noise than a name.
        self._names = {
            alias: min(names)
            for alias, names in owners.items()
            if len(names) == 1 and sum(map(str.isalpha, alias)) >= _SHORTEST_ALIAS
        }
        self._names |= {name: name for pair in self.labels for name in pair}

    def find(self, *spellings: str) -> str | None:
        """The table's name for the first spelling that it knows."""
        return next(filter(None, (self._names.get(name_key(name)) for name in spellings)), None)
