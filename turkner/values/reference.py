"""The date that relative dates are counted from."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

from turkner.errors import InputError
from turkner.text.cleaning import clean
from turkner.values.dates import date_value
from turkner.values.terms import read_terms

Today = date | str | None

_TURKEY = timezone(timedelta(hours=3))
_CLOCK_AFTER = re.compile(r"(?<=\w)(?:T|,? )\d\d?:\d\d.*")
_UNIX_TIME = re.compile(r"(\d{10})(?:\d{3})?(?:\.\d+)?")
_LONGEST = 100


def _read(written: str) -> date:
    """Raises ValueError."""
    if unix := _UNIX_TIME.fullmatch(written):
        return datetime.fromtimestamp(int(unix[1]), _TURKEY)
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    if day := date_value(read_terms(_CLOCK_AFTER.sub("", written))):
        return date.fromisoformat(day)
    from email.utils import parsedate_to_datetime  # slow to import, and seldom needed

    if not re.search(r"\d{4}", written):  # it would guess the century
        raise ValueError(written)
    return parsedate_to_datetime(written)


def reference_date(today: Today) -> date | None:
    """Read `2025-03-14`, `14.03.2025`, `14 Mart 2025` or a timestamp. Empty is None.

    A moment in UTC gives its day in Turkey.
    """
    if not isinstance(today, date):
        written = "" if today is None else clean(str(today)[:_LONGEST]).text.strip()
        if not written:
            return None
        try:
            today = _read(written)
        except (ValueError, OverflowError):
            raise InputError(
                f"{written!r} is no reference date; write it as 2025-03-14 or 14.03.2025"
            ) from None
    if isinstance(today, datetime) and today.utcoffset() == timedelta(0) and today.year < 9999:
        today = today.astimezone(_TURKEY)
    return date(today.year, today.month, today.day)
