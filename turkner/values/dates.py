"""Dates and clock times in ISO 8601, from folded text."""

import re
from datetime import date

from turkner.values.numbers import HALF, Term, TermReader, read_integer

_MONTHS = {
    word: number
    for number, words in enumerate(
        "ocak ocag oca,subat sub,mart mar,nisan nis,mayis may,haziran haz,temmuz tem,agustos agu,"
        "eylul eyl,ekim eki,kasim kas,aralik aralig ara".split(","),
        1,
    )
    for word in words.split()
}
_WEEKDAYS = "pazartesi sali carsamba persembe cuma cumartesi pazar".split()
_YEAR_WORDS = ("yil", "sene", "ms")
_read_date = TermReader([*_MONTHS, *_WEEKDAYS, *_YEAR_WORDS, "ay", "gun", "tarih", ",", "/"])
_DAY_FIRST = re.compile(r"(?:(?P<day>\d\d?)[./-])?(?P<month>\d\d?)[./-](?P<year>\d{4})")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[./-](?P<month>\d\d?)[./-](?P<day>\d\d?)")
_ORDERS = frozenset({"y", "m", "dm", "md", "my", "ym", "dmy", "ymd", "ydm", "mdy"})
_LATEST_YEAR = 2999
_LEAP_YEAR = 2000

_DAY_PARTS = {
    word: frozenset(hour % 24 for hour in hours)
    for words, hours in {
        "sabah sabahleyin": range(1, 12),
        "am": range(12),
        "ogle oglen ogleyin": range(11, 18),
        "pm": range(12, 24),
        "ikindi aksamustu aksamuzeri": range(14, 21),
        "aksam aksamleyin": range(15, 25),
        "gece geceleyin": range(19, 31),
    }.items()
    for word in words.split()
}
_BEFORE_NOON = re.compile(r"ogleden once(?:ki)?|\bo\.? ?o\b")
_AFTER_NOON = re.compile(r"ogleden sonra(?:ki)?|\bo\.? ?s\b")
_PAST = ("gece", "geciyor", "gecerken")
_TO = ("var", "kala")
_read_time = TermReader(
    [*_DAY_PARTS, *_PAST, *_TO, "saat", "ceyrek", "dakika", "karsi", "uzeri", "ustu", "tsi"]
)
_ZERO = ("0", "sifir")
_CLOCK = re.compile(r"(\d\d?)[.:]([0-5]\d)(:[0-5]\d|)")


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


def date_value(text: str) -> str | None:
    """`1985-12-26`, or what is known of it: `1985-12`, `1985`, `--12-26`, `--12`, `---26`."""
    # The short months are `Ara` and `Kas`; `arası` means "between".
    terms = [] if "arasi" in text else _read_date(text)
    if any(term.suffix.startswith(("lar", "ler")) for term in terms):
        return None
    names_year = any(term.words[0] in _YEAR_WORDS for term in terms)
    order = ""
    parts: dict[str, int] = {}
    for term in terms:
        word = term.words[0]
        if word in _MONTHS:
            order += "m"
            parts["month"] = _MONTHS[word]
        elif match := _DAY_FIRST.fullmatch(word) or _YEAR_FIRST.fullmatch(word):
            order += "dmy"
            parts = {name: int(part) for name, part in match.groupdict().items() if part}
        elif term.is_number:
            number = read_integer(term.words)
            if number is None or number > _LATEST_YEAR:
                return None
            is_year = number >= (100 if names_year or order else 1000)
            # Without a suffix, `Mart 24` could as well be March 2024.
            if not is_year and order.endswith("m") and not term.suffix:
                return None
            order += "y" if is_year else "d"
            parts["year" if is_year else "day"] = number
    if order in _ORDERS or (order == "d" and terms[0].words == ("ay",)):
        return _iso_date(**parts)
    return None


def _clock_number(words: tuple[str, ...]) -> int | None:
    return read_integer(words[1:] if words[0] == "sifir" and len(words) == 2 else words)


def _hour_and_minute(words: tuple[str, ...]) -> tuple[int, int] | None:
    """`on bir`, `on bir bucuk`, `on bir kirk bes`, `dokuz sifir bes`."""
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


def _minutes_off(terms: list[Term]) -> int | None:
    """`ceyrek gece` → 15, `on dakika var` → -10."""
    if len(terms) < 2 or any(term.words != ("dakika",) for term in terms[1:-1]):
        return None
    minutes = 15 if terms[0].words == ("ceyrek",) else read_integer(terms[0].words)
    direction = terms[-1].words[0]
    if minutes is None or minutes >= 60 or direction not in _PAST + _TO:
        return None
    return minutes if direction in _PAST else -minutes


def time_value(text: str) -> str | None:
    """`21:30`. None where it could be morning as well as evening: `saat beste`."""
    terms = _read_time(_BEFORE_NOON.sub("am", _AFTER_NOON.sub("pm", text)))
    place = next((place for place, term in enumerate(terms) if term.is_number), None)
    if place is None:
        return None
    words, around, after = terms[place].words, terms[:place], terms[place + 1 :]
    offset = _minutes_off(after)
    if offset is None:
        around += after
    if any(term.is_number or term.words[0] in ("ceyrek", "dakika") for term in around):
        return None
    clock = _CLOCK.fullmatch(words[0]) if len(words) == 1 else None
    reading = (int(clock[1]), int(clock[2])) if clock else _hour_and_minute(words)
    if reading is None or reading[0] > 24:
        return None
    hour, minute = reading
    hours = {hour, (hour + 12) % 24} if 1 <= hour <= 12 else {hour % 24}
    day_parts = [_DAY_PARTS[term.words[0]] for term in around if term.words[0] in _DAY_PARTS]
    if day_parts:
        hours = hours.intersection(*day_parts)
    # Digits follow the 24-hour clock, but `2.30` without its zero is mostly in the afternoon.
    elif words[0].startswith(_ZERO) or (clock and hour > 6):
        hours = {hour % 24}
    if len(hours) != 1:
        return None
    hour, minute = divmod((hours.pop() * 60 + minute + (offset or 0)) % (24 * 60), 60)
    seconds = clock[3] if clock else ""
    return f"{hour:02}:{minute:02}{seconds}"
