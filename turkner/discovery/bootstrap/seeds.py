"""The example pairs, and the spellings that a text may have for them."""

from collections.abc import Iterable

from turkner.doc import NAME_LABELS
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import source_name
from turkner.formats.tables import read_list
from turkner.names.namer import Namer
from turkner.names.values import value
from turkner.relations.papers.distant.table import name_key
from turkner.text.cleaning import clean

Names = tuple[str, str]

_COLUMNS = [
    "first|head|subject|entity1|e1|birinci|özne|country|ülke|district|ilçe|person|kişi",
    "second|tail|object|entity2|e2|ikinci|nesne|capital|başkent|province|il|birthplace|doğum yeri",
]


def read_seeds(path: StrPath, encoding: str = "utf-8") -> list[Names]:
    """A pair a row. Further columns are passed over, so results can be given back as seeds."""
    seeds = list(
        dict.fromkeys(
            (row.cells[0], row.cells[1]) for row in read_list(path, _COLUMNS, 2, encoding)
        )
    )
    if not seeds:
        raise InputError(f"{source_name(path)}: has no pairs; write one a line: Fransa,Paris")
    return seeds


def spellings(name: str, namer: Namer) -> set[str]:
    """The keys that a seed's name may have in a text, whatever its type is there."""
    name = " ".join(clean(name).text.split())
    day = value(name, "DATE")
    mains = [namer.main_name(name, label) for label in NAME_LABELS]
    return {name_key(spelling) for spelling in (name, *mains, day) if isinstance(spelling, str)}


def seeds_by_keys(seeds: Iterable[Names], namer: Namer) -> dict[Names, Names]:
    """Each seed, by every pair of keys that it may have."""
    return {
        (first, second): seed
        for seed in seeds
        for first in sorted(spellings(seed[0], namer))
        for second in sorted(spellings(seed[1], namer))
    }
