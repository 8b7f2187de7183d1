"""The values of clock times, in ISO 8601."""

import re
from collections.abc import Sequence

from turkner.values.numbers import HALF, read_integer
from turkner.values.terms import NUMBERS, Term
from turkner.values.vocabulary import Role

_DAY_PARTS = {
    word: frozenset(hour % 24 for hour in hours)
    for words, hours in {
        "sabah sabahleyin": range(1, 12),
        "am oo": range(12),
        "ogle oglen ogleyin": range(11, 18),
        "pm os": range(12, 24),
        "ikindi aksamustu aksamuzeri": range(14, 21),
        "aksam aksamleyin": range(15, 25),
        "gece geceleyin": range(19, 31),
    }.items()
    for word in words.split()
}
_PAST = ("gece", "geciyor", "gecerken")
_TO = ("var", "kala")
_AROUND = (Role.DAY_PART, Role.MERIDIEM, Role.HOUR, Role.TOWARDS, Role.COLON)
_ZERO = ("0", "sifir")
_CLOCK = re.compile(r"(\d\d?)[.:]([0-5]\d)(:[0-5]\d(?:[.,]\d+)?|)")


def _clock_number(words: tuple[str, ...]) -> int | None:
    return read_integer(words[1:] if words[0] == "sifir" and len(words) == 2 else words)


def hour_and_minute(words: tuple[str, ...]) -> tuple[int, int] | None:
    """`on bir`, `on bir bucuk`, `on bir kirk bes`, `dokuz sifir bes`."""
    if words[-2:] == ("sifir", "sifir") and len(words) > 2:
        words = (*words[:-2], "00")
    if words[-1] in HALF:
        words = (*words[:-1], "30")
    for cut in range(len(words), 0, -1):
        rest = words[cut:]
        hour, minute = _clock_number(words[:cut]), _clock_number(rest) if rest else 0
        if hour is not None and minute is not None:
            # `uc dort` and `dokuz on` are ranges.
            is_range = (
                rest and not rest[0].startswith(_ZERO) and (minute < 10 or minute == hour + 1)
            )
            return None if is_range or minute >= 60 else (hour, minute)
    return None


def _minutes_off(terms: Sequence[Term]) -> int | None:
    """`ceyrek gece` → 15, `on dakika var` → -10."""
    if len(terms) < 2 or any(term.word != "dakika" for term in terms[1:-1]):
        return None
    minutes = 15 if terms[0].role == Role.QUARTER else read_integer(terms[0].words)
    direction = terms[-1].word
    if minutes is None or minutes >= 60 or direction not in _PAST + _TO:
        return None
    return minutes if direction in _PAST else -minutes


def time_value(terms: Sequence[Term]) -> str | None:
    """`21:30`. None where it could be morning as well as evening: `saat beste`."""
    places = (n for n, term in enumerate(terms) if term.role in NUMBERS or term.role == Role.CLOCK)
    if (place := next(places, None)) is None or terms[place].suffix.startswith(("lar", "ler")):
        return None
    words, around, after = terms[place].words, list(terms[:place]), terms[place + 1 :]
    offset = _minutes_off(after)
    if offset is None:
        around += after
    if len(words) > 6 or any(term.role not in _AROUND for term in around):
        return None
    clock = _CLOCK.fullmatch(words[0]) if len(words) == 1 else None
    reading = (int(clock[1]), int(clock[2])) if clock else hour_and_minute(words)
    if reading is None or reading[0] > 24:
        return None
    hour, minute = reading
    hours = {hour, (hour + 12) % 24} if 1 <= hour <= 12 else {hour % 24}
    day_parts = [_DAY_PARTS[term.word] for term in around if term.word in _DAY_PARTS]
    if day_parts:
        hours = hours.intersection(*day_parts)
    # Digits follow the 24-hour clock, but `2.30` without its zero is mostly in the afternoon.
    elif words[0].startswith(_ZERO) or (clock and hour > 6):
        hours = {hour % 24}
    if len(hours) != 1:
        return None
    hour, minute = divmod((hours.pop() * 60 + minute + (offset or 0)) % (24 * 60), 60)
    seconds = clock[3].replace(",", ".") if clock else ""
    return f"{hour:02}:{minute:02}{seconds}"
