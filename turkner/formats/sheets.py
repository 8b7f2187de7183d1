"""CSV, TSV and worksheets alike as rows of cells, before anything is known of their headers."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from turkner.files import StrPath
from turkner.formats.lines import MAX_LINE_CHARACTERS, LineError, LineReader
from turkner.formats.sources import FORMAT_OF_SUFFIX, refusal, suffix
from turkner.formats.workbook import Cell, SheetRows, cell_text, read_worksheets

HEAD_LINES = 50  # how far down the header may be
ONE_COLUMN = "\x1f"  # a delimiter that splits nothing

_DELIMITERS = "\t;,|"
_BETWEEN_CELLS = "\x1e"  # of a worksheet's row, where it is shown as a line
_SEP_LINE = re.compile(r'"?sep=([^"\r])"?[\t;,]*', re.IGNORECASE)
_LONGEST_HEADER = 100_000
_STRAY_QUOTE = 'has a stray quotation mark; put the cell in quotes, with "" for each one inside it'

NumberedLine = tuple[int, str]


class Row(NamedTuple):
    line: int
    cells: list[Any]  # text, but for a worksheet's numbers, dates and times


class Sheet(NamedTuple):
    name: str | None  # None for CSV and TSV
    rows: Iterator[Row]
    delimiter: str | None  # None for a worksheet, and for a table of one column


class Grid:
    """A text table's lines. Which of its `delimiters` splits them may depend on its header."""

    name: str | None = None
    is_hidden = False

    def __init__(self, reader: LineReader) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
        self.reader = reader
        lines = iter(reader)
        start = list(islice(lines, 1))
        if start and "\r" in start[0][1].rstrip("\r"):
            # Excel for Mac ends rows with a carriage return alone.
            parts = (part for _, line in chain(start, lines) for part in line.split("\r"))
            lines = enumerate(parts, 1)
            start = [next(lines)]
        declared = _SEP_LINE.fullmatch(start[0][1]) if start else None
        self.lines: Iterator[NumberedLine] = lines if declared else chain(start, lines)
        self.delimiters = declared[1] if declared else _DELIMITERS

    def error(self, number: int, reason: str) -> LineError:
        where = self.name and f"sheet {self.name}, row {number}"
        return LineError(self.reader.source, number, reason, where)

    def rows(
        self, lines: Iterator[NumberedLine], delimiter: str, padded: bool
    ) -> Iterator[Row | LineError | None]:
        """The rows, or None for an empty one. `padded` drops the spaces after a delimiter."""
        again: deque[NumberedLine] = deque()
        taken: list[NumberedLine] = []

        def row_lines() -> Iterator[str]:
            yield taken[0][1] + "\n"
            # Lines that were put back have failed as the rest of a quoted cell, and would again.
            while not again and (following := next(lines, None)):
                taken.append(following)
                yield following[1] + "\n"

        while first := (again.popleft() if again else next(lines, None)):
            number, line = first
            taken[:] = [first]
            cells: list[str] | None = None
            if '"' in line:
                cells = _unquoted(row_lines(), delimiter, padded)
                # Many programs write tabs and no quoting: there a quotation mark is just text.
                swallowed_rows = len(taken) > 1 and any("\t" in cell for cell in cells or ())
                if cells is None or (delimiter == "\t" and swallowed_rows):
                    again.extendleft(reversed(taken[1:]))
                    cells = None
                    if delimiter not in ("\t", ONE_COLUMN):
                        yield self.reader.error_in(number, line) or self.error(number, _STRAY_QUOTE)
                        continue
            if cells is None:
                cells = [cell.lstrip(" ") if padded else cell for cell in line.split(delimiter)]
            content = "".join(cells)
            row = Row(number, cells) if content.strip() else None
            yield self.reader.error_in(number, content) or row

    def likeliest_delimiter(self, head: list[NumberedLine], columns: int = _LONGEST_HEADER) -> str:
        """The one that splits most lines; of those a tab, or the one that fills most columns."""

        def merit(delimiter: str) -> tuple[int, bool, int]:
            widths = [width for _, line in head if (width := len(titles_in(line, delimiter))) > 1]
            return len(widths), delimiter == "\t", min([columns, *widths])

        best = max(self.delimiters, key=merit)
        return best if columns > 1 and any(best in line for _, line in head) else ONE_COLUMN

    def all_rows(
        self, head: list[NumberedLine] | None = None
    ) -> tuple[str, Iterator[Row | LineError | None]]:
        """The delimiter, and every row. `head` is the lines that have been read already."""
        head = list(islice(self.lines, HEAD_LINES)) if head is None else head
        delimiter = self.likeliest_delimiter(head)
        return delimiter, self.rows(chain(head, self.lines), delimiter, padded=False)

    def sheet(self, head: list[NumberedLine] | None = None) -> Sheet:
        """As `all_rows`, but a bad row is raised."""
        delimiter, rows = self.all_rows(head)
        is_split = not self.name and delimiter != ONE_COLUMN
        return Sheet(self.name, checked(rows), delimiter if is_split else None)


class _WorksheetGrid(Grid):
    """Shows each row as a line, so that its header is found as a text table's is."""

    def __init__(self, reader: LineReader, name: str, rows: SheetRows, is_hidden: bool) -> None:
        self.is_hidden = is_hidden
        self.reader, self.name, self.delimiters = reader, name, _BETWEEN_CELLS
        self._cells: dict[int, list[Cell]] = {}
        self.lines = self._as_lines(rows)

    def _as_lines(self, rows: SheetRows) -> Iterator[NumberedLine]:
        for number, cells in rows:
            self._cells[number] = cells
            yield number, _BETWEEN_CELLS.join(["" if c == "" else cell_text(c) for c in cells])

    def rows(
        self, lines: Iterator[NumberedLine], delimiter: str, padded: bool
    ) -> Iterator[Row | LineError | None]:
        for number, line in lines:
            cells = self._cells.pop(number)
            yield Row(number, cells) if line.strip() else None


def open_grids(reader: LineReader, is_workbook: bool | None = None) -> Iterator[Grid]:
    """A workbook's sheets, or the one table of any other file. By default, its name decides."""
    if is_workbook is None:
        if error := refusal(reader.source):
            raise error
        is_workbook = FORMAT_OF_SUFFIX.get(suffix(reader.source)) == "xlsx"
    if not is_workbook:
        yield Grid(reader)
        return
    for worksheet in read_worksheets(reader.source, reader.data):
        yield _WorksheetGrid(reader, *worksheet)


def read_sheets(
    source: StrPath, encoding: str = "utf-8", data: bytes | None = None
) -> Iterator[Sheet]:
    """Every row that holds anything, titles and headers too. Read a sheet before the next."""
    return (grid.sheet() for grid in open_grids(LineReader(source, encoding, data)))


def checked(rows: Iterable[Row | LineError | None]) -> Iterator[Row]:
    for row in filter(None, rows):
        if isinstance(row, LineError):
            raise row
        yield row


def titles_in(line: str, delimiter: str) -> list[str]:
    """A line's trimmed cells, without the empty ones at its end."""
    line = line[:_LONGEST_HEADER].replace("\r", " ").replace("\n", " ").replace("\0", " ")
    quoting = csv.QUOTE_NONE if delimiter == _BETWEEN_CELLS else csv.QUOTE_MINIMAL
    reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
    cells = [cell.strip() for cell in next(reader)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _unquoted(lines: Iterator[str], delimiter: str, padded: bool) -> list[str] | None:
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True))
    except csv.Error:
        return None
