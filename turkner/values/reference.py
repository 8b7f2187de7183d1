"""The date that relative dates are counted from."""

import re
from contextlib import suppress
from datetime import date

from turkner.errors import InputError
from turkner.text.casing import fold
from turkner.values.dates import date_value

Today = date | str | None

_CLOCK_AFTER = re.compile(r"(?<=\d)(?:t|,? )\d\d?:\d\d.*")
_LONGEST = 100


def reference_date(today: Today) -> date | None:
    """Read `2025-03-14`, `14.03.2025` or `14 Mart 2025`, with or without a time. Empty is None."""
    if isinstance(today, date):
        return date(today.year, today.month, today.day)
    if today is None or not str(today).strip():
        return None
    written = str(today).strip()[:_LONGEST]
    day = date_value(_CLOCK_AFTER.sub("", fold(written)))
    with suppress(ValueError):
        return date.fromisoformat(day or "")
    raise InputError(f"{written!r} is no reference date; write it as 2025-03-14 or 14.03.2025")
