"""CSV and TSV as people and spreadsheets save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import MAX_LINE_CHARACTERS, LineError, LineReader, source_name
from turkner.text.casing import fold
from turkner.text.cleaning import clean, is_clean

HEAD_LINES = 50  # how far down the header may be

_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"  # a delimiter that splits nothing
_SEP_LINE = re.compile(r'"?sep=([^"\r])"?[\t;,]*', re.IGNORECASE)
_COMMENT = re.compile(r"\s*#(\s|#|$)")  # a hashtag is no comment
_COLUMN_NUMBER = re.compile("[1-9][0-9]{0,3}")
_LONGEST_HEADER = 100_000
_STRAY_QUOTE = 'has a stray quotation mark; put the cell in quotes, with "" for each one inside it'

Line = tuple[int, str]


class Row(NamedTuple):
    line: int
    cells: list[str]


class _Header(NamedTuple):
    above: int  # how many lines of the head are above it
    delimiter: str
    cells: list[str]
    padded: bool  # whether a space follows its delimiters


def read_list(
    source: StrPath,
    columns: Sequence[str],
    required: int | None = None,
    encoding: str = "utf-8",
    *,
    tidy: bool = True,
) -> Iterator[Row]:
    """The rows of a list with known columns, with or without a header.

    A column is its accepted titles, such as `"name|ad|isim"`. The first `required` columns (all,
    by default) must be filled. A row has a cell for each column, in their order, and then any more
    of the last (`alias 2`, or past the header). Cells are trimmed; `tidy` also composes their
    letters and drops invisible characters. Lines that start with `# ` are comments.
    """
    required = len(columns) if required is None else required
    reader = LineReader(source, encoding)
    lines, delimiters = _open(reader)
    lines = (line for line in lines if not _COMMENT.match(line[1]))
    head, header = _find_header(reader, lines, delimiters, columns[:required])
    places: list[int | None] = list(range(len(columns)))
    repeats: list[int] = []
    if header:
        head, delimiter, width = head[header.above + 1 :], header.delimiter, len(header.cells)
        places = [_place(column, header.cells) for column in columns]
        repeats = [
            at
            for at, title in enumerate(header.cells)
            if at not in places and _place(columns[-1], [title.rstrip("0123456789")]) is not None
        ]
    else:
        delimiter, width = _likeliest_delimiter(head, delimiters, len(columns)), len(columns)
    for row in filter(None, _rows(reader, chain(head, lines), delimiter, padded=True)):
        if isinstance(row, LineError):
            raise row
        found = [cell.strip() for cell in row.cells]
        is_header = header is not None and found[:width] == header.cells
        if tidy and not is_clean("".join(found)):
            found = [clean(cell).text.strip() for cell in found]
        if is_header or not any(found):
            continue
        cells = [found[at] if at is not None and at < len(found) else "" for at in places]
        if not all(cells[:required]):
            titles = [column.partition("|")[0] for column in columns]
            raise LineError(
                source,
                row.line,
                f"has no {titles[cells.index('')]}; a row is {', '.join(titles)}, "
                "with tabs, commas or semicolons between them",
            )
        extra = [found[at] for at in repeats if at < len(found)] + found[width:]
        yield Row(row.line, cells + [cell for cell in extra if cell])


class InputTable:
    """A table with any columns, one of which is known: by its titles, or else by its number.

    By number, the table has no header. `names` are distinct, and every row has a cell for each.
    """

    def __init__(self, reader: LineReader, column: str) -> None:
        self.reader = reader
        lines, delimiters = _open(reader)
        number = int(column) if _COLUMN_NUMBER.fullmatch(column) else None
        head, self._header = _find_header(reader, lines, delimiters, [] if number else [column])
        if self._header:
            head, self._delimiter = head[self._header.above + 1 :], self._header.delimiter
            titles, place = self._header.cells, _place(column, self._header.cells)
        else:
            self._delimiter = _likeliest_delimiter(head, delimiters, _LONGEST_HEADER)
            if number == 1 and any(line and self._delimiter not in line for _, line in head):
                self._delimiter = _ONE_COLUMN
            widest = max((_titles(line, self._delimiter) for _, line in head), key=len, default=[])
            titles = [""] * len(widest)
            place = number - 1 if number and number <= len(widest) else None
            if place is None and widest:
                found = ", ".join(repr(title[:30]) for title in widest[:20])
                raise InputError(
                    f"{source_name(reader.source)}: has no column {column.partition('|')[0]!r}, "
                    f"only {found}; pick one with --column, by its number if there is no header"
                )
        self.names = _distinct(titles)
        self.place = place or 0
        self._lines = chain(head, lines)

    def __iter__(self) -> Iterator[Row | LineError | None]:
        """None stands for an empty row, so that a live stream's reader is not kept waiting."""
        width = len(self.names)
        padded = self._header is not None and self._header.padded
        for row in _rows(self.reader, self._lines, self._delimiter, padded):
            if not isinstance(row, Row):
                yield row
            elif any(cell.strip() for cell in row.cells[width:]):
                yield LineError(
                    self.reader.source,
                    row.line,
                    f"has {len(row.cells)} cells, but the table has {width} columns; put a cell "
                    f"that holds {self._delimiter!r} in double quotes, or give the column a title",
                )
            elif not self._header or row.cells[:width] != self._header.cells:
                yield Row(row.line, row.cells[:width] + [""] * (width - len(row.cells)))


def _open(reader: LineReader) -> tuple[Iterator[Line], str]:
    """The lines, and the delimiters that they may use."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    lines = iter(reader)
    start = list(islice(lines, 1))
    if start and "\r" in start[0][1].rstrip("\r"):
        # Excel for Mac ends rows with a carriage return alone.
        lines = enumerate((part for _, line in chain(start, lines) for part in line.split("\r")), 1)
        start = [next(lines)]
    if start and (declared := _SEP_LINE.fullmatch(start[0][1])):
        return lines, declared[1]
    return chain(start, lines), _DELIMITERS


def _find_header(
    reader: LineReader, lines: Iterator[Line], delimiters: str, columns: Sequence[str]
) -> tuple[list[Line], _Header | None]:
    """The lines read in looking for one that names every column, and that line."""
    head: list[Line] = []
    lone_title = None
    for number, line in islice(lines, HEAD_LINES):
        if error := reader.error_in(number, line):
            raise error
        head.append((number, line))
        readings = [(_titles(line, delimiter), delimiter) for delimiter in delimiters]
        for cells, delimiter in sorted(readings, key=lambda reading: -len(reading[0])):
            if columns and all(_place(column, cells) is not None for column in columns):
                above = _titles(head[-2][1], delimiter) if len(head) > 1 else []
                if len(columns) == 1 and len(above) >= max(len(cells), 2) and all(above[1:]):
                    continue  # a row of data, such as `7,text` under `id,kind`
                padded = delimiter != "\t" and delimiter + " " in line
                delimiter = delimiter if delimiter in line else _ONE_COLUMN
                header = _Header(len(head) - 1, delimiter, cells, padded)
                if len(cells) > 1:
                    return head, header
                # Either the header of one column, or a title above the real header.
                lone_title = lone_title or header
    return head, lone_title


def _titles(line: str, delimiter: str) -> list[str]:
    """A line's trimmed cells, without the empty ones at its end."""
    line = line[:_LONGEST_HEADER].replace("\r", " ").replace("\0", " ")
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _place(column: str, titles: list[str]) -> int | None:
    if column in titles:
        return titles.index(column)
    keys = [_key(title) for title in titles]
    wanted = map(_key, [column, *column.split("|")])
    return next((keys.index(key) for key in wanted if key and key in keys), None)


def _key(title: str) -> str:
    return re.sub(r"[\s_-]+", "", fold(clean(title[:200]).text))


def _distinct(titles: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, title in enumerate(titles, 1):
        name = title or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def _likeliest_delimiter(head: list[Line], delimiters: str, columns: int) -> str:
    """The one that splits most lines; of those a tab, or else the one that fills most columns."""

    def merit(delimiter: str) -> tuple[int, bool, int]:
        widths = [width for _, line in head if (width := len(_titles(line, delimiter))) > 1]
        return len(widths), delimiter == "\t", min([columns, *widths])

    best = max(delimiters, key=merit)
    return best if columns > 1 and any(best in line for _, line in head) else _ONE_COLUMN


def _rows(
    reader: LineReader, lines: Iterator[Line], delimiter: str, padded: bool
) -> Iterator[Row | LineError | None]:
    """The rows, or None for an empty one. With `padded`, spaces after a delimiter are dropped."""
    again: deque[Line] = deque()
    taken: list[Line] = []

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
                if delimiter not in ("\t", _ONE_COLUMN):
                    stray = LineError(reader.source, number, _STRAY_QUOTE)
                    yield reader.error_in(number, line) or stray
                    continue
        if cells is None:
            cells = [cell.lstrip(" ") if padded else cell for cell in line.split(delimiter)]
        content = "".join(cells)
        yield reader.error_in(number, content) or (Row(number, cells) if content.strip() else None)


def _unquoted(lines: Iterator[str], delimiter: str, padded: bool) -> list[str] | None:
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True))
    except csv.Error:
        return None
