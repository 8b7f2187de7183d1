"""Which row of a table is its header, and which column each title names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from turkner.formats.sheets import HEAD_LINES, ONE_COLUMN, Grid, NumberedLine, titles_in
from turkner.text.casing import fold
from turkner.text.cleaning import clean

_FIGURE = re.compile(r"[-+\d][\d.,:/ -]*")


class Header(NamedTuple):
    above: int  # how many lines of the head are above it
    delimiter: str
    cells: list[str]
    padded: bool  # whether a space follows its delimiters


def find_header(
    grid: Grid, lines: Iterator[NumberedLine], columns: Sequence[str]
) -> tuple[list[NumberedLine], Header | None]:
    """The lines read in looking for one that names every column, and that line."""
    head: list[NumberedLine] = []
    lone_title = None
    for number, line in islice(lines, HEAD_LINES):
        if error := grid.reader.error_in(number, line):
            raise error
        head.append((number, line))
        readings = [(titles_in(line, delimiter), delimiter) for delimiter in grid.delimiters]
        readings.sort(key=lambda reading: -len(reading[0]))
        for cells, delimiter in readings:
            if columns and all(column_index(column, cells) is not None for column in columns):
                if len(columns) == 1 and _is_data(head, cells, delimiter):
                    continue
                padded = delimiter != "\t" and delimiter + " " in line
                delimiter = delimiter if delimiter in line else ONE_COLUMN
                header = Header(len(head) - 1, delimiter, cells, padded)
                if len(cells) > 1:
                    return head, header
                # Either the header of one column, or a title above the real header.
                lone_title = lone_title or header
    return head, lone_title


def _is_data(head: list[NumberedLine], cells: list[str], delimiter: str) -> bool:
    """Whether the head's last line, in which some cell is the wanted title, is under a header."""
    above = [titles_in(line, delimiter) for _, line in head[:-1]]
    full = [len(row) >= max(len(cells), 2) and all(row[1:]) for row in above]
    if any(full) and any(map(_FIGURE.fullmatch, cells)) and not any(map(_is_year, cells)):
        return True
    # A report's title and details are mostly set apart from its table by an empty row.
    block = max((index + 1 for index, row in enumerate(above) if not row), default=0)
    if len(cells) == 1 and above[block:] and " " not in head[block][1].strip():
        return True
    return any(
        is_full and not any(map(_FIGURE.fullmatch, row))
        for row, is_full in zip(above[block:], full[block:], strict=True)
    )


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.startswith(("19", "20"))


def column_index(column: str, titles: Sequence[str]) -> int | None:
    """`column` is its accepted titles, such as `"name|ad|isim"`, the likeliest first."""
    if column in titles:
        return titles.index(column)
    keys = [title_key(title) for title in titles]
    wanted = map(title_key, [column, *column.split("|")])
    return next((keys.index(key) for key in wanted if key and key in keys), None)


@lru_cache(maxsize=1024)
def title_key(title: str) -> str:
    return re.sub(r"[\s_-]+", "", fold(clean(title[:200]).text))
