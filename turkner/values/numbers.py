"""The words of a date, time or amount as terms: numbers and keywords, with their suffixes apart."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

# All words here are spelled as `casing.fold` gives them.
_UNITS = "sifir bir iki uc dort bes alti yedi sekiz dokuz".split()
_TENS = "on yirmi otuz kirk elli altmis yetmis seksen doksan".split()
_SMALL = {
    **{word: value for value, word in enumerate(_UNITS)},
    **{word: 10 * value for value, word in enumerate(_TENS, 1)},
    "dord": 4,
}
_SCALES = {
    word: 1000**power
    for power, words in enumerate(["bin k", "milyon m mn mln", "milyar mlr mlyr", "trilyon"], 1)
    for word in words.split()
}
HALF = ("bucuk", "bucug")
_POINT = ("virgul", "nokta")
_NUMBER_WORDS = frozenset({*_SMALL, *_SCALES, *HALF, *_POINT, "yuz", "yarim"})

_PIECE = re.compile(r"[0-9]+(?:[.,:/-][0-9]+)*|'?[a-z]+|[^\s.:']")
_SUFFIX = re.compile(
    r"(?:l[ae]r)?(?:c[iu]k|l[iu][kg]?)?(?:[iu]?[mn](?:[iu]z)?|s?[iu])?n?"
    r"(?:[dt][ae]n?|y?[aeiu]|[iu]n|y?l[ae])?(?:k[iu])?(?:y?[dt][iu]r?|y?m[iu]s?|y[iu]z)?"
)
# `binler`, `80'li`: about that many.
_ROUGHLY = re.compile(r"l[ae]r|l[iu](?![kg])")
# Turkish separators come first, so `1.650` is over a thousand.
_NOTATIONS = (
    (re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?"), ".", ","),
    (re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?"), ",", "."),
)
_THREE_PLACES = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


class Term(NamedTuple):
    words: tuple[str, ...]  # one keyword, or the parts of one number
    suffix: str
    is_number: bool


class TermReader:
    """Reads folded text made of numbers and the given keywords."""

    def __init__(self, keywords: Iterable[str]) -> None:
        self._words = _NUMBER_WORDS.union(keywords)

    @cached_property
    def _stem(self) -> re.Pattern[str]:
        # A one-letter abbreviation must not swallow a suffix: the `m` of `liram`.
        glued = (word for word in self._words if len(word) > 1)
        return re.compile("|".join(map(re.escape, sorted(glued, key=len, reverse=True))))

    def __call__(self, text: str) -> list[Term]:
        """No terms at all if a word is unknown or a number is rough: it might change the value."""
        terms: list[Term] = []
        for piece in _PIECE.findall(text):
            stems, suffix = self._cut(piece)
            for stem in stems:
                is_number = stem in _NUMBER_WORDS or stem[0].isdigit()
                goes_on = is_number and terms and terms[-1].is_number and not terms[-1].suffix
                terms.append(
                    Term((*terms.pop().words, stem) if goes_on else (stem,), "", is_number)
                )
            if suffix:
                if not terms or not _SUFFIX.fullmatch(suffix):
                    return []
                if terms[-1].is_number and _ROUGHLY.match(suffix):
                    return []
                terms[-1] = terms[-1]._replace(suffix=suffix)
        return terms

    def _cut(self, piece: str) -> tuple[list[str], str]:
        """`onbesinde` → `on`, `bes` and the suffix `inde`."""
        if piece in self._words or piece[0] in "0123456789":
            return [piece], ""
        stems = []
        end = 0
        while match := self._stem.match(piece, end):
            stems.append(match[0])
            end = match.end()
        return stems, piece[end:].lstrip("'")


def _read_digits(digits: str, before_scale: bool) -> Decimal | None:
    # `7,000 dolar` and `1.250 milyar` are as often written the English way as the Turkish way.
    doubtful = _THREE_PLACES.fullmatch(digits)
    if doubtful and doubtful[1] == ("." if before_scale else ","):
        return None
    for notation, separator, point in _NOTATIONS:
        if notation.fullmatch(digits):
            return Decimal(digits.replace(separator, "").replace(point, "."))
    return None


def _read_group(words: Sequence[str], before_scale: bool) -> Decimal | None:
    """What stands between two scale words: `iki yuz elli`, `3,5`, `iki bucuk`."""
    *start, last = words
    if last in HALF and start:
        whole = read_integer(start)
        return None if whole is None else whole + Decimal("0.5")
    if not start and last not in _NUMBER_WORDS:
        return _read_digits(last, before_scale)
    if not start and last == "yarim":
        return Decimal("0.5")
    for place, word in enumerate(words):
        if word in _POINT:
            zeros = words[place + 1 : -1].count("sifir")
            whole, fraction = read_integer(words[:place]), read_integer(words[place + 1 + zeros :])
            if whole is None or fraction is None:
                return None
            return Decimal(f"{whole}.{'0' * zeros}{fraction}")
    total, room = 0, 1000
    for word in words:
        if word == "yuz" and total < 10:
            total, room = 100 * (total or 1), 100
        elif word in _SMALL and _SMALL[word] < room:
            total += _SMALL[word]
            room = 10 if _SMALL[word] >= 10 else 0
        else:
            return None
    return Decimal(total)


def read_number(words: Sequence[str]) -> Decimal | None:
    """None where the words are not one number, as in the range `uc bes`."""
    total, ceiling, start = Decimal(0), Decimal("inf"), 0
    for place, word in enumerate(words):
        if word in _SCALES:
            # A thousand is just `bin`, but a bare `milyon` only means a lot.
            implied = Decimal(1) if word == "bin" else None
            count = _read_group(words[start:place], True) if start < place else implied
            if count is None or count * _SCALES[word] >= ceiling:
                return None
            total += count * _SCALES[word]
            ceiling, start = Decimal(_SCALES[word]), place + 1
    if start == len(words):
        return total if words else None
    rest = _read_group(words[start:], False)
    return None if rest is None or rest >= ceiling else total + rest


def read_integer(words: Sequence[str]) -> int | None:
    number = read_number(words)
    return None if number is None or number != int(number) else int(number)
