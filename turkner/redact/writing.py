"""Writes records back in the kind of file that they came from. Documents become plain text."""

import codecs
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from turkner.errors import OutputError
from turkner.files import StrPath
from turkner.formats.lines import FileError, LineError
from turkner.formats.output import open_output, output_format
from turkner.formats.rows import DELIMITERS, csv_rows, encode, json_lines
from turkner.formats.sheets import ONE_COLUMN
from turkner.formats.sources import suffix
from turkner.formats.table_writer import WorkbookTable, open_table
from turkner.redact.placeholders import UNREAD
from turkner.redact.reading import JSON, SHEET, TABLES, Original, Record
from turkner.redact.records import with_cell_texts, with_json_texts

FORMATS = ("text", "jsonl", "json", *DELIMITERS, "xlsx")

Copy = tuple[Record, list[str]]  # with the new text of each field


def copy_format(sources: Sequence[Original], output: StrPath | None, format: str | None) -> str:
    """The format that is asked for, or the inputs' own."""
    kinds = {one.format if one.format == "jsonl" else one.format in TABLES for one in sources}
    if len(sources) > 1 and (len(kinds) > 1 or True in kinds):
        raise OutputError("these files cannot share one copy; add --output-dir DIR")
    if kinds == {True}:
        formats = ["csv", "tsv", "excel", "xlsx"]
    elif kinds == {"jsonl"}:
        formats = ["jsonl", "json"]
    else:
        formats = ["text", "jsonl"]
    if format not in (None, *formats):
        raise OutputError(f"this input cannot be copied as {format}; use {', '.join(formats)}")
    asked = output_format(output, format, formats)
    if kinds == {"jsonl"} and not format and (output is None or suffix(output) == ".json"):
        return "json" if len(sources) == 1 and sources[0].is_json_array else "jsonl"
    if kinds == {True} and not format and asked in (None, "csv") and sources[0].format != "xlsx":
        return "table"  # with the input's delimiter
    return asked or formats[0]


class CopyWriter:
    """Of text, JSON and delimited tables."""

    def __init__(
        self, write: Callable[[bytes], object], format: str, exempt: Collection[str]
    ) -> None:
        self._write, self._format, self._exempt = write, format, exempt
        self._delimiter = DELIMITERS.get(format, ",")
        self._has_begun = False

    def write(self, copies: Sequence[Copy]) -> None:
        self._write(b"".join(self._bytes(*copy) for copy in copies))

    def _bytes(self, record: Record, texts: list[str]) -> bytes:
        if record.kind == SHEET:
            if self._format == "table" and record.content != ONE_COLUMN:
                self._delimiter = record.content
            # Excel, whose tables have semicolons in Turkey, knows UTF-8 only by its mark.
            opening = b"\n" if self._has_begun else codecs.BOM_UTF8 * (self._delimiter == ";")
            self._has_begun = True
            return opening
        if record.kind == JSON:
            return self.value(with_json_texts(record.content, self._exempt, texts))
        if record.content is not None:
            cells = with_cell_texts(record.content, record.fields, texts)
            if self._delimiter == ";":
                cells = [str(c).replace(".", ",") if type(c) is float else c for c in cells]
            return csv_rows([cells], self._delimiter)
        return b"" if self._format == "json" else encode(texts[0] + "\n")

    def value(self, value: Any) -> bytes:
        line = json_lines([value])
        if self._format != "json":
            return line
        opening = b",\n" if self._has_begun else b"[\n"
        self._has_begun = True
        return opening + line.rstrip(b"\n")

    def values(self, values: Sequence[Any]) -> None:
        self._write(b"".join(map(self.value, values)))

    def unread(self, error: LineError) -> None:
        """Something in the place of a bad line, and nothing of the line."""
        if self._format in ("json", "jsonl"):
            self.values([{"error": error.reason, "line": error.line}])
        elif not isinstance(error, FileError):
            self._write(encode(UNREAD + "\n"))

    def close(self) -> None:
        if self._format == "json":
            self._write(b"\n]\n" if self._has_begun else b"[]\n")


class _WorkbookWriter(CopyWriter):
    def __init__(self, table: WorkbookTable) -> None:
        self._table = table
        self._line = 0

    def write(self, copies: Sequence[Copy]) -> None:
        for record, texts in copies:
            if record.kind == SHEET:
                self._table.new_sheet(texts[0].replace("[", "").replace("]", "") or None)
            else:
                cells = with_cell_texts(record.content, record.fields, texts)
                skipped = record.line - self._line - 1 if record.is_placed else 0
                self._table.rows([*[()] * skipped, cells])
            self._line = record.line

    def unread(self, error: LineError) -> None:
        self._table.rows([[UNREAD]])


@contextmanager
def open_copy(
    output: StrPath | None, format: str, inputs: Sequence[StrPath], exempt: Collection[str] = ()
) -> Iterator[CopyWriter]:
    if format == "xlsx":
        with open_table(output, format, inputs) as table:
            assert isinstance(table, WorkbookTable)
            yield _WorkbookWriter(table)
    else:
        with open_output(output, inputs) as write:
            writer = CopyWriter(write, format, exempt)
            yield writer
            writer.close()
