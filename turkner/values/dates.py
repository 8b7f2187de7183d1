"""The values of dates, in ISO 8601."""

import re
from collections.abc import Sequence
from datetime import date

from turkner.values.terms import NUMBERS, Term
from turkner.values.vocabulary import MONTH_NUMBERS, Role

_ORDERS = frozenset({"y", "m", "dm", "md", "my", "ym", "dmy", "ymd", "ydm", "mdy"})
_LATEST_YEAR = 2999
_LEAP_YEAR = 2000
_PASSED_OVER = frozenset(
    {Role.WEEKDAY, Role.OF_YEAR, Role.OF_MONTH, Role.OF_DAY, Role.DATED, Role.PERIOD}
    | {Role.COMMA, Role.SLASH, Role.DOT, Role.DASH, Role.TIME_UNIT, Role.YEAR_END}
)
_QUARTER_FIRST = re.compile(r"(?:q(?P<after>\d)|(?P<count>\d\d?) ?(?P<part>[a-z]))\W*(?P<year>\d+)")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})\W?(?P<count>\d)?(?P<part>[a-z])(?P<after>\d)?")
_PARTS = {"c": ("Q", 4), "q": ("Q", 4), "y": ("H", 2), "h": ("H", 2)}
_YEAR_PARTS = {Role.QUARTER: _PARTS["q"], Role.HALF: _PARTS["h"]}


def _iso_date(
    year: int | None = None, month: int | None = None, day: int | None = None
) -> str | None:
    try:
        date(
            _LEAP_YEAR if year is None else year,
            1 if month is None else month,
            1 if day is None else day,
        )
    except ValueError:
        return None
    parts = ["-" if year is None else f"{year:04}", "" if month is None else f"{month:02}"]
    return "-".join(parts if day is None else [*parts, f"{day:02}"]).rstrip("-")


def _coded_quarter(code: str) -> str | None:
    """`3c24`, `q3 2024`, `2024-q3`; but `9a24`, the first nine months, has no ISO form."""
    match = _YEAR_FIRST.fullmatch(code) or _QUARTER_FIRST.fullmatch(code)
    if not match or (match["part"] or "q") not in _PARTS:
        return None
    letter, parts = _PARTS[match["part"] or "q"]
    number, year = int(match["count"] or match["after"]), int(match["year"])
    if number > parts or 50 <= year < 100:
        return None
    return f"{year + 2000 if year < 100 else year}-{letter}{number}"


def _named_quarter(terms: Sequence[Term], part: Term) -> str | None:
    """`2025 yilinin ucuncu ceyregi`, `2024'un ilk yarisi`."""
    letter, parts = _YEAR_PARTS[part.role]
    years, numbers = [], []
    for term in terms:
        if term.role == Role.YEAR:
            years.append(int(term.number or 0))
        elif term.role == Role.YEAR_PART and term.word[4:5] == "/":
            years.append(int(term.word[:4]))
            numbers.append(int(term.word[5:]))
        elif term.role in (Role.ORDINAL, Role.DAY):
            numbers.append(int(term.number or 0))
        elif term.role in (Role.FIRST, Role.LAST):
            numbers.append(1 if term.role == Role.FIRST else parts)
        elif term is not part and term.role not in _PASSED_OVER:
            return None
    if len(years) != 1 or len(numbers) != 1 or not 1 <= numbers[0] <= parts:
        return None
    return f"{years[0]}-{letter}{numbers[0]}"


def _numeric_parts(term: Term, is_period: bool) -> dict[str, int]:
    """Nothing for a two-digit year, or for `2011/12`, which is as often a season or a case."""
    figures = re.findall(r"\d+", term.word)
    if len(figures[0]) == 4:
        figures.reverse()
        is_month = figures[0][0] == "0" or (
            is_period and int(figures[0]) != int(figures[-1][2:]) + 1
        )
        if len(figures) == 2 and not is_month:
            return {}
    if len(figures[-1]) != 4 or len(figures[0]) == 4:
        return {}
    return dict(zip(("year", "month", "day"), map(int, reversed(figures)), strict=False))


def date_value(terms: Sequence[Term]) -> str | None:
    """`1985-12-26`, or what is known of it: `1985-12`, `1985-Q4`, `1985`, `--12-26`, `---26`."""
    roles = [term.role for term in terms]
    if any(term.suffix.startswith(("lar", "ler")) for term in terms):
        return None
    if roles == [Role.QUARTER_CODE]:
        return _coded_quarter(terms[0].word)
    if part := next((term for term in terms if term.role in _YEAR_PARTS), None):
        return _named_quarter(terms, part)
    names_year = any(term.word in ("yil", "sene", "ms") for term in terms)
    order = ""
    parts: dict[str, int] = {}
    for term in terms:
        if term.role in (Role.MONTH, Role.SHORT_MONTH):
            order += "m"
            parts["month"] = MONTH_NUMBERS[term.word]
        elif term.role in (Role.FULL_DATE, Role.YEAR_PART):
            order += "dmy"
            if not (parts := _numeric_parts(term, Role.PERIOD in roles)):
                return None
        elif term.role in NUMBERS:
            if term.number is None or term.number % 1 or term.number > _LATEST_YEAR:
                return None
            is_year = term.number >= (100 if names_year or order else 1000)
            # Without a suffix, `Mart 24` could as well be March 2024.
            if not is_year and order.endswith("m") and not term.suffix and term is terms[-1]:
                return None
            order += "y" if is_year else "d"
            parts["year" if is_year else "day"] = int(term.number)
        elif term.role not in _PASSED_OVER and term.word not in ("ms", "son"):
            return None
    if order in _ORDERS or (order == "d" and terms[0].word == "ay"):
        return _iso_date(**parts)
    return None
