"""When two ways of writing a name are one: letter case, punctuation and missing Turkish letters."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Protocol

from turkner.text.casing import fold, lower

CACHED_NAMES = 20_000
MOST_RIVALS = 50  # a larger group of look-alikes is not compared pair by pair, and stays apart

_PUNCTUATION = re.compile(r"""[\s.,'"“”‐‑–—-]+""")
_TURKISH_LETTERS = frozenset("çğıöşü")
_SHORT_NAME = 5  # letters; one dot tells `OİB` from `ÖİB`, but hardly two longer names


class NameSource(Protocol):
    """What joining asks of a tagger."""

    def name(self, text: str, label: str, before_apostrophe: bool = False) -> str: ...

    def main_name(self, name: str, label: str) -> str: ...


@lru_cache(maxsize=CACHED_NAMES)
def words(name: str) -> tuple[str, ...]:
    """`R.T. Erdoğan` → `r`, `t`, `erdogan`."""
    folded = fold(name)
    is_plain = folded.replace(" ", "").isalnum()
    return tuple((folded if is_plain else _PUNCTUATION.sub(" ", folded)).split()) or (name,)


@lru_cache(maxsize=CACHED_NAMES)
def loose_key(name: str) -> str:
    """The same for `Orta Doğu` and `ORTADOGU`."""
    return "".join(words(name))


def needs_spaces(name: str) -> bool:
    """Whether its words run together would be another name, as `Eski Şehir` and `Or-An` would."""
    parts = words(name)
    is_short = sum(map(len, parts)) < _SHORT_NAME and not name.isupper()
    return len(parts) > 1 and (is_short or parts[0] in ("eski", "yeni"))


def exact_key(name: str) -> str:
    """As `loose_key`, but with the Turkish letters. A capital `I` may be either of two."""
    folded = _PUNCTUATION.sub("", fold(name))
    letters = _PUNCTUATION.sub("", lower(name.replace("I", "i")))
    if len(letters) != len(folded):
        return folded
    pairs = zip(letters, folded, strict=True)
    return "".join(own if own in _TURKISH_LETTERS else plain for own, plain in pairs)


def usual_form(counts: Mapping[str, int]) -> str:
    """The most frequent of a name's forms, unless it is all in capitals or has none."""
    return min(
        counts, key=lambda form: (form.islower(), form.isupper(), -counts[form], -len(form), form)
    )


def join_spellings(
    counts: Mapping[str, int], label: str, is_meant: Callable[[str], bool]
) -> dict[str, str]:
    """The usual spelling of each name that has another.

    `is_meant` says whether a spelling without Turkish letters is a name in its own right, as
    `Ali Can` is beside `Ali Çan`.
    """
    groups: dict[object, list[str]] = defaultdict(list)
    for name in counts:
        groups[words(name) if label == "PERSON" or needs_spaces(name) else loose_key(name)].append(
            name
        )
    usual = {}
    for group in (group for group in groups.values() if len(group) > 1):
        by_key: dict[str, dict[str, int]] = defaultdict(dict)
        for name in group:
            by_key[exact_key(name)][name] = counts[name]
        best = {key: usual_form(forms) for key, forms in by_key.items()}
        rivals = list(by_key) if len(by_key) <= MOST_RIVALS else []
        fullest = [key for key in rivals if not any(_adds_letters(key, other) for other in rivals)]
        for key, forms in by_key.items():
            fuller = [other for other in fullest if _adds_letters(key, other)]
            is_long = label != "PERSON" and len(key) > _SHORT_NAME
            joins = len(fuller) == 1 and (is_long or not is_meant(best[key]))
            usual.update(dict.fromkeys(forms, best[fuller[0] if joins else key]))
    return usual


def _adds_letters(key: str, other: str) -> bool:
    pairs = zip(key, other, strict=False)
    return key != other and all(mine == theirs or mine.isascii() for mine, theirs in pairs)
