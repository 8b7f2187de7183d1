"""The values of durations, in ISO 8601."""

from collections.abc import Sequence
from decimal import Decimal

from turkner.values.numbers import plain
from turkner.values.terms import NUMBERS, Term
from turkner.values.vocabulary import Role

# From the largest unit down: its words, its ISO letter, and how a fraction of it is written.
_UNITS = {
    "year": ("yil sene", "Y", (12, "month")),
    "month": ("ay", "M", None),
    "week": ("hafta", "W", None),
    "day": ("gun", "D", (24, "hour")),
    "hour": ("saat", "H", (60, "minute")),
    "minute": ("dakika dakka dak dk", "M", (60, "second")),
    "second": ("saniye sn", "S", None),
}
UNIT_NAMES = {word: unit for unit, (words, _, _) in _UNITS.items() for word in words.split()}
_CLOCK_UNITS = ("hour", "minute", "second")


def duration_parts(terms: Sequence[Term]) -> dict[str, Decimal] | None:
    """How many of each unit. Working days, ranges and rough figures have no fixed length."""
    terms = [term for term in terms if term.word != "takvim"]
    if not terms or len(terms) % 2:
        return None
    parts: dict[str, Decimal] = {}
    for count, word in zip(terms[::2], terms[1::2], strict=True):
        number = Decimal("0.25") if count.role == Role.QUARTER else count.number
        if number is None or count.role not in (*NUMBERS, Role.QUARTER):
            return None
        is_century = word.word in ("asir", "asr", "yuzyil")
        unit = "year" if is_century else UNIT_NAMES.get(word.word)
        if unit is None or unit in parts:
            return None
        parts[unit] = number * 100 if is_century else number
    if list(parts) != [unit for unit in _UNITS if unit in parts]:
        return None
    if "week" in parts and len(parts) > 1:  # ISO 8601 has weeks only by themselves
        parts["day"] = parts.get("day", 0) + 7 * parts.pop("week")
    for unit, (_, _, smaller) in _UNITS.items():
        fraction = parts.get(unit, Decimal(0)) % 1
        if fraction and smaller and fraction * smaller[0] % 1 == 0:
            parts[unit] -= fraction
            parts[smaller[1]] = parts.get(smaller[1], 0) + fraction * smaller[0]
    return {unit: parts[unit] for unit in _UNITS if parts.get(unit)} or parts


def duration_value(terms: Sequence[Term]) -> str | None:
    """`P3D`, `PT1H30M`."""
    if (parts := duration_parts(terms)) is None:
        return None
    written = {unit: f"{plain(number)}{_UNITS[unit][1]}" for unit, number in parts.items()}
    days = "".join(part for unit, part in written.items() if unit not in _CLOCK_UNITS)
    clock = "".join(part for unit, part in written.items() if unit in _CLOCK_UNITS)
    return f"P{days}T{clock}" if clock else f"P{days}"
