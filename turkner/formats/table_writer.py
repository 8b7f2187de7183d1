"""Tables as CSV, TSV or a real workbook, into a file, standard output or memory.

A cell is text, a number, a date, a time, None, or a list or dict, which is written as JSON. Text
never becomes a formula or a link.
"""

import io
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import Any

from turkner.errors import OutputError
from turkner.files import StrPath
from turkner.formats.lines import BLOCK_BYTES
from turkner.formats.output import is_stdout, open_output
from turkner.formats.rows import DELIMITERS, plain_cell, table_header, table_rows

TABLE_FORMATS = (*DELIMITERS, "xlsx")
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767

_TOO_MANY_DIGITS = 1e15  # Excel rounds a longer number, such as a tweet's id
_FIRST_DAY = date(1900, 3, 1)  # Excel has no earlier years, and miscounts the days before this
_COLUMN_WIDTHS = {"sentence": 80, "sentences": 80, "text": 30, "name": 30, "file": 24, "value": 18}
_USUAL_WIDTH = 14
_NOT_IN_SHEET_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]|^'|'$")
_NOT_IN_XML = re.compile("[\ud800-\udfff]")

Rows = Iterable[Sequence[object]]
Write = Callable[[bytes], object]


class TextTable:
    def __init__(self, write: Write, format: str) -> None:
        self.write, self.format = write, format

    def header(self, titles: Sequence[str]) -> None:
        self.write(table_header(titles, self.format))

    def rows(self, rows: Rows) -> None:
        self.write(table_rows(rows, self.format))


class WorkbookTable:
    """Rows go to disk as they come. A full sheet is continued on another, under the same header."""

    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._titles: Sequence[str] = ()
        self._sheet: Any = None
        self._row = 0
        self._bold = workbook.add_format({"bold": True})
        self._time_formats = {
            kind: workbook.add_format({"num_format": code})
            for kind, code in [
                (date, "yyyy-mm-dd"),
                (datetime, "yyyy-mm-dd hh:mm"),
                (time, "hh:mm"),
            ]
        }

    def header(self, titles: Sequence[str]) -> None:
        self._titles = titles
        self.new_sheet()

    def new_sheet(self, name: str | None = None) -> None:
        self.finish_sheet()
        name = name and _NOT_IN_SHEET_NAME.sub("_", name[:31])
        if name and name.lower() in (taken.lower() for taken in self._workbook.sheetnames):
            name = None
        self._sheet, self._row = self._workbook.add_worksheet(name), 0
        for column, title in enumerate(self._titles):
            self._sheet.set_column(column, column, _COLUMN_WIDTHS.get(title, _USUAL_WIDTH))
            self._write_text(column, title, self._bold)
        if self._titles:
            self._sheet.freeze_panes(1, 0)
            self._row = 1

    def finish_sheet(self) -> None:
        if self._sheet is not None and self._titles:
            self._sheet.autofilter(0, 0, self._row - 1, len(self._titles) - 1)

    def rows(self, rows: Rows) -> None:
        for row in rows:
            if len(row) > MAX_SHEET_COLUMNS:
                raise OutputError(f"a sheet holds {MAX_SHEET_COLUMNS:,} columns; write CSV instead")
            if self._sheet is None or self._row == MAX_SHEET_ROWS:
                self.new_sheet()
            for column, cell in enumerate(row):
                if cell is not None and cell != "":
                    self._write(column, cell)
            self._row += 1

    def _write(self, column: int, cell: object) -> None:
        if isinstance(cell, str):
            self._write_text(column, cell)
        elif isinstance(cell, bool):
            self._sheet.write_boolean(self._row, column, cell)
        elif _is_exact_number(cell):
            self._sheet.write_number(self._row, column, cell)
        elif _is_excel_time(cell):
            self._sheet.write_datetime(self._row, column, cell, self._time_formats[type(cell)])
        else:
            self._write_text(column, plain_cell(cell))

    def _write_text(self, column: int, text: str, style: object = None) -> None:
        if len(text) > MAX_CELL_CHARACTERS:
            text = text[: MAX_CELL_CHARACTERS - 1] + "…"
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # XlsxWriter would copy it into the file as its own markup
        self._sheet.write_string(self._row, column, _NOT_IN_XML.sub("\ufffd", text), style)


def _is_exact_number(cell: object) -> bool:
    if isinstance(cell, int):
        return abs(cell) < _TOO_MANY_DIGITS
    return isinstance(cell, float) and math.isfinite(cell)


def _is_excel_time(cell: object) -> bool:
    if isinstance(cell, date):
        return type(cell) in (date, datetime) and cell.toordinal() >= _FIRST_DAY.toordinal()
    return type(cell) is time


@contextmanager
def _workbook(write: Write) -> Iterator[WorkbookTable]:
    import tempfile

    import xlsxwriter

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile(dir=folder) as packed,
    ):
        options = {"constant_memory": True, "tmpdir": folder, "remove_timezone": True}
        workbook = xlsxwriter.Workbook(packed, options | {"use_zip64": True})
        # With a fixed date, the same rows give the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        table = WorkbookTable(workbook)
        try:
            yield table
            table.finish_sheet()
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError
        finally:
            for sheet in workbook.worksheets():
                sheet.row_data_fh.close()
        packed.seek(0)
        while data := packed.read(BLOCK_BYTES):
            write(data)


@contextmanager
def _table(write: Write, format: str) -> Iterator[TextTable | WorkbookTable]:
    if format == "xlsx":
        with _workbook(write) as table:
            yield table
    else:
        yield TextTable(write, format)


@contextmanager
def open_table(
    output: StrPath | None, format: str, inputs: Iterable[StrPath] = ()
) -> Iterator[TextTable | WorkbookTable]:
    """A table in one of `TABLE_FORMATS`. Call its `header`, and then `rows` any number of times."""
    if format == "xlsx" and is_stdout(output) and sys.stdout.isatty():
        raise OutputError("a terminal cannot show a workbook; add --output NAME.xlsx")
    with open_output(output, inputs) as write, _table(write, format) as table:
        yield table


def write_table(
    output: StrPath | None,
    format: str,
    titles: Sequence[str],
    rows: Rows,
    inputs: Iterable[StrPath] = (),
) -> None:
    with open_table(output, format, inputs) as table:
        table.header(titles)
        table.rows(rows)


def table_bytes(format: str, titles: Sequence[str], rows: Rows) -> bytes:
    memory = io.BytesIO()
    with _table(memory.write, format) as table:
        table.header(titles)
        table.rows(rows)
    return memory.getvalue()


def workbook_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook of the named sheets, with their rows as given."""
    memory = io.BytesIO()
    with _workbook(memory.write) as table:
        for name, rows in sheets.items():
            table.new_sheet(name)
            table.rows(rows)
    return memory.getvalue()
