"""The values of relative dates, counted from a reference date, as exact as their unit is."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from turkner.text.casing import fold
from turkner.values.durations import UNIT_NAMES, duration_parts
from turkner.values.terms import Term
from turkner.values.vocabulary import MONTH_NUMBERS, WEEKDAYS, Role

# `önceki` and `ertesi` count from another event as often as from today, so they are not here.
_STEPS = {"bu": 0, "gecen": -1, "gectigimiz": -1, "gelecek": 1, "onumuzdeki": 1}
_DAYS = {
    ("bugun",): 0,
    ("bu", "gun"): 0,
    ("dun",): -1,
    ("yarin",): 1,
    ("evvelsi", "gun"): -2,
    ("evvelki", "gun"): -2,
    ("dun", "once"): -2,
    ("bugun", "once"): 0,
    ("bugun", "sonra"): 0,
    ("obur", "gun"): 2,
    ("yarin", "sonra"): 2,
}
_WEEKDAY_NUMBERS = {fold(name): number for number, name in enumerate(WEEKDAYS)}


def _months_on(today: date, months: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _units_on(today: date, unit: str | None, count: int) -> str | None:
    if unit == "day":
        return (today + timedelta(count)).isoformat()
    if unit == "week":
        year, week, _ = (today + timedelta(weeks=count)).isocalendar()
        return f"{year:04}-W{week:02}"
    if unit == "month":
        return _months_on(today, count).isoformat()[:7]
    return _months_on(today, 12 * count).isoformat()[:4] if unit == "year" else None


def _distance(current: int, wanted: int, step: int, cycle: int) -> int:
    """To the last one before, the next one after, or the one in the current week or year."""
    if step == 0:
        return wanted - current
    return step * ((step * (wanted - current) - 1) % cycle + 1)


def _stepped(today: date, step: int, terms: Sequence[Term]) -> str | None:
    """What follows `geçen`, `bu` or `gelecek`."""
    first, *rest = terms
    if first.role == Role.DAY_PART:
        return today.isoformat() if step == 0 else None
    if first.role == Role.WEEKDAY:
        days = _distance(today.weekday(), _WEEKDAY_NUMBERS[first.word], step, 7)
        return _units_on(today, "day", days)
    if first.role == Role.MONTH:
        return _units_on(
            today, "month", _distance(today.month, MONTH_NUMBERS[first.word], step, 12)
        )
    unit = UNIT_NAMES.get(first.word)
    if unit == "day":  # `geçen gün` is "the other day"
        return None
    if not rest:
        return _units_on(today, unit, step)
    if unit == "week" and rest[0].role == Role.WEEKDAY:
        return _units_on(today, "day", 7 * step + _WEEKDAY_NUMBERS[rest[0].word] - today.weekday())
    if unit == "week" and rest[0].word == "bugun":
        return _units_on(today, "day", 7 * step)
    if unit == "month" and rest[0].role == Role.DAY:
        return _months_on(today, step).replace(day=int(rest[0].number or 0)).isoformat()
    return None


def _counted(today: date, terms: Sequence[Term]) -> str | None:
    words = tuple(term.word for term in terms if term.role != Role.DAY_PART)
    if words in _DAYS:
        return _units_on(today, "day", _DAYS[words])
    if terms[0].role == Role.WHICH:
        return _stepped(today, _STEPS[words[0]], terms[1:]) if words[0] in _STEPS else None
    if terms[0].role == Role.TIME_UNIT:  # `haftaya`, `seneye`
        return _stepped(today, 1, terms)
    parts = duration_parts(terms[:-1]) if terms[-1].role == Role.AGO else None
    if not parts or len(parts) > 1:
        return None
    ((unit, count),) = parts.items()
    sign = 1 if terms[-1].word == "sonra" else -1
    return None if count % 1 else _units_on(today, unit, sign * int(count))


def relative_value(terms: Sequence[Term], today: date | None) -> str | None:
    """`2025-03-13` for `dün`, `2025-W10` for `geçen hafta`, `2025-01` for `iki ay önce`."""
    if today is None or not terms or any(t.suffix.startswith(("lar", "ler")) for t in terms):
        return None
    with suppress(ValueError, OverflowError):  # a day or a year that the calendar lacks
        return _counted(today, terms)
    return None
