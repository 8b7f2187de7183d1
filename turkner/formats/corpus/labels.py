"""One name for a label, however a corpus spells it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from turkner.text.casing import fold

OUTSIDE = "O"

_ALIASES = {
    "per": "PERSON",
    "pers": "PERSON",
    "loc": "LOCATION",
    "gpe": "LOCATION",
    "fac": "LOCATION",
    "org": "ORGANIZATION",
    "organisation": "ORGANIZATION",
}
# These may be a corpus's own labels, so they are only used to meet a model's.
_SYNONYMS = _ALIASES | {
    "kisi": "PERSON",
    "yer": "LOCATION",
    "konum": "LOCATION",
    "kurum": "ORGANIZATION",
    "organizasyon": "ORGANIZATION",
    "tarih": "DATE",
    "saat": "TIME",
    "para": "MONEY",
    "yuzde": "PERCENT",
    "percentage": "PERCENT",
}


def _meaning(label: str) -> str:
    return fold(_SYNONYMS.get(fold(label), label))


def standard_names(
    known: Iterable[str] = (), mapping: Mapping[str, str] | None = None
) -> Callable[[str], str]:
    """The function that renames a label: by `mapping`, as a `known` one, or by its usual alias."""
    exact = frozenset(known)
    # Of a model's GPE and LOCATION, the one that is not an alias stands for both.
    preferred_last = sorted(exact, key=lambda label: (fold(label) not in _SYNONYMS, label))
    by_meaning = {_meaning(label): label for label in preferred_last}

    @cache
    def rename(label: str) -> str:
        if mapping and label in mapping:
            return mapping[label]
        if label in exact:
            return label
        name = by_meaning.get(_meaning(label)) or _ALIASES.get(fold(label), label)
        return mapping.get(name, name) if mapping else name

    return rename
