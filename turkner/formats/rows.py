"""Rows of output: lines of JSON, and CSV whose cells never become spreadsheet formulas."""

import codecs
import json
import re
from collections.abc import Iterable

import orjson

DELIMITERS = {"csv": ",", "tsv": "\t", "excel": ";"}

_FORMULA = re.compile(r"[\t\r]|[\s\ufeff]*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
# JSON allows these raw, but terminals obey some, and some readers end a line at others.
_CONTROLS_IN_UTF8 = [
    (lead, re.compile(pattern))
    for lead, pattern in [
        (b"\x7f", b"\x7f"),
        (b"\xc2", b"\xc2[\x80-\x9f]"),
        (b"\xa8", b"\xe2\x80\xa8"),
        (b"\xa9", b"\xe2\x80\xa9"),
    ]
]


def json_lines(records: Iterable[object]) -> bytes:
    """A line of UTF-8 JSON for each record."""
    data = b"".join(map(_json_line, records))
    for rare_byte, pattern in _CONTROLS_IN_UTF8:
        if rare_byte in data:
            data = pattern.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), data)
    return data


def _json_line(record: object) -> bytes:
    try:
        return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError:
        # A user's record may hold what orjson refuses: half an emoji, or an id of over 64 bits.
        return encode(_json(record) + "\n")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def encode(text: str) -> bytes:
    """UTF-8, with half an emoji as its escape."""
    return text.encode(errors="backslashreplace")


def csv_rows(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    """UTF-8 CSV. None is an empty cell, and a list or dict is its JSON."""
    # Before Python 3.13 the csv module leaves a carriage return unquoted, which splits the row.
    return encode("".join(delimiter.join(map(_quoted, row)) + "\n" for row in rows))


def table_header(titles: Iterable[str], format: str) -> bytes:
    """The start of a table in a format of `DELIMITERS`. Excel knows UTF-8 only by its mark."""
    return (codecs.BOM_UTF8 if format == "excel" else b"") + table_rows([titles], format)


def table_rows(rows: Iterable[Iterable[object]], format: str) -> bytes:
    if format == "excel":
        # With Turkish settings, Excel reads 0.975 as 975.
        rows = ([str(v).replace(".", ",") if type(v) is float else v for v in row] for row in rows)
    return csv_rows(rows, DELIMITERS[format])


def _quoted(value: object) -> str:
    cell = safe_cell(value)
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def safe_cell(value: object) -> str:
    """The value as text, after an apostrophe if a spreadsheet would take it for a formula."""
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
    return plain_cell(value)


def plain_cell(value: object) -> str:
    if value is None:
        return ""
    return _json(value) if isinstance(value, (bool, dict, list)) else str(value)
