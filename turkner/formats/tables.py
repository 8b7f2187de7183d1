"""Tables as people and spreadsheets save them: lists with known columns, and tables of texts."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from turkner.files import StrPath
from turkner.formats.headers import column_index, find_header
from turkner.formats.lines import FileError, LineError, LineReader
from turkner.formats.list_columns import guess_layout, with_synonyms
from turkner.formats.sheets import HEAD_LINES, ONE_COLUMN, Grid, Row, checked, open_grids, titles_in
from turkner.formats.workbook import cell_text
from turkner.text.cleaning import clean, is_clean

_COMMENT = re.compile(r"\s*#( |#|$)")  # a hashtag is no comment
_COLUMN_NUMBER = re.compile("[1-9][0-9]{0,3}")


def read_list(
    source: StrPath,
    columns: Sequence[str],
    required: int | None = None,
    encoding: str = "utf-8",
    *,
    tidy: bool = True,
) -> Iterator[Row]:
    """The rows of a list with known columns, with or without a header, from every sheet.

    A column is its accepted titles, such as `"name|ad|isim"`. The first `required` columns (all,
    by default) must be filled. A row has a cell for each column, in their order, and then any more
    of the last (`alias 2`, or past the header). Cells are trimmed; `tidy` also composes their
    letters and drops invisible characters. Lines that start with `# ` are comments.
    """
    columns = list(map(with_synonyms, columns))
    required = len(columns) if required is None else required
    for grid in open_grids(LineReader(source, encoding)):
        yield from _list_rows(grid, columns, required, tidy)


def _list_rows(grid: Grid, columns: Sequence[str], required: int, tidy: bool) -> Iterator[Row]:
    lines = (line for line in grid.lines if not _COMMENT.match(line[1]))
    head, header = find_header(grid, lines, columns[:required])
    delimiter = header.delimiter if header else grid.likeliest_delimiter(head, len(columns))
    below = chain(head[header.above + 1 :] if header else head, lines)
    rows = _trimmed(checked(grid.rows(below, delimiter, padded=True)), tidy)
    if header:
        titles = header.cells
        indexes = [column_index(column, titles) for column in columns]
    else:
        first_rows = list(islice(rows, HEAD_LINES))
        if grid.name and all(sum(map(bool, row.cells)) < required for row in first_rows):
            return  # a sheet of notes
        indexes, title_row = guess_layout(grid, first_rows, columns, required)
        titles = title_row.cells if title_row else []
        header_line = title_row.line if title_row else 0
        rows = chain((row for row in first_rows if row.line > header_line), rows)
    width = len(titles) or (indexes[-1] or 0) + 1
    repeats = [
        index
        for index, title in enumerate(titles)
        if index not in indexes
        and column_index(columns[-1], [title.rstrip("0123456789")]) is not None
        and (required < len(columns) or title[-1].isdecimal())
    ]
    for line, found in rows:
        if titles and found[:width] == titles:
            continue
        cells = [found[i] if i is not None and i < len(found) else "" for i in indexes]
        if not all(cells[:required]):
            names = [column.partition("|")[0] for column in columns]
            between = "" if grid.name else ", with tabs, commas or semicolons between them"
            reason = f"has no {names[cells.index('')]}; a row is {', '.join(names)}{between}"
            raise grid.error(line, reason)
        extra = [found[index] for index in repeats if index < len(found)] + found[width:]
        yield Row(line, cells + [cell for cell in extra if cell])


def _trimmed(rows: Iterator[Row], tidy: bool) -> Iterator[Row]:
    for row in rows:
        cells = [cell_text(cell).strip() for cell in row.cells]
        if tidy and not is_clean("".join(cells)):
            cells = [clean(cell).text.strip() for cell in cells]
        if any(cells):
            yield Row(row.line, cells)


class InputTable:
    """A table with any columns, one of which is wanted: by its titles, or else by its number.

    By number, the table has no header. `names` are distinct, and every row has a cell for each.
    If the table holds anything, but not that column, `missing` is the error that says so.
    """

    def __init__(self, grid: Grid, column: str) -> None:
        self.grid = grid
        self.missing: FileError | None = None
        number = int(column) if _COLUMN_NUMBER.fullmatch(column) else None
        self.head, self._header = find_header(grid, grid.lines, [] if number else [column])
        if self._header:
            self.head, self._delimiter = self.head[self._header.above + 1 :], self._header.delimiter
            titles, index = self._header.cells, column_index(column, self._header.cells)
        else:
            self._delimiter = grid.likeliest_delimiter(self.head)
            if number == 1 and any(line and self._delimiter not in line for _, line in self.head):
                self._delimiter = self._delimiter if grid.name else ONE_COLUMN
            rows = (titles_in(line, self._delimiter) for _, line in self.head)
            widest = max(rows, key=len, default=[])
            titles = [""] * len(widest)
            index = number - 1 if number and number <= len(widest) else None
            if index is None and widest:
                found = ", ".join(repr(title[:30]) for title in widest[:20])
                self.missing = FileError(
                    grid.reader.source,
                    f"has no column {column.partition('|')[0]!r}, only {found}; pick one with "
                    "--column, by its number if there is no header, or read all with --column '*'",
                )
        self.names = _distinct(titles)
        self.index = index or 0

    def __iter__(self) -> Iterator[Row | LineError | None]:
        """None stands for an empty row, so that a live stream's reader is not kept waiting."""
        padded = self._header is not None and self._header.padded
        for row in self.grid.rows(chain(self.head, self.grid.lines), self._delimiter, padded):
            if not isinstance(row, Row):
                yield row
                continue
            if self.grid.name and len(row.cells) > len(self.names):
                # In a worksheet, a cell beside the table cannot be a piece of another.
                self.names = _distinct(self.names + [""] * (len(row.cells) - len(self.names)))
            width = len(self.names)
            if any(cell.strip() for cell in row.cells[width:]):
                yield self.grid.error(
                    row.line,
                    f"has {len(row.cells)} cells, but the table has {width} columns; put a cell "
                    f"that holds {self._delimiter!r} in double quotes, or give the column a title",
                )
            elif not self._header or row.cells[:width] != self._header.cells:
                yield Row(row.line, row.cells[:width] + [""] * (width - len(row.cells)))


def _distinct(titles: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, title in enumerate(titles, 1):
        name = title or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)
