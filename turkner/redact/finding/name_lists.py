"""Given names with their genders, and the names that surrogates are drawn from."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from turkner.text.casing import fold, lower

FEMALE, MALE, EITHER = "female", "male", "either"


@cache
def name_lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = defaultdict(list)
    table = files("turkner.redact.finding").joinpath("names.tsv").read_text("utf-8")
    for line in table.splitlines():
        if not line.startswith("#"):
            kind, names = line.split("\t")
            lists[kind] += names.split()
    return dict(lists)


@cache
def given_names() -> dict[str, tuple[str, str]]:
    """By folded name: its spelling in lower case, and its gender."""
    lists = name_lists()
    return {
        fold(name): (lower(name), gender)
        for gender in (FEMALE, MALE, EITHER)
        for name in lists[gender] + lists.get(f"pet or foreign {gender}", [])
    }
