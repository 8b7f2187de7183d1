"""The cells of an .xlsx workbook, through openpyxl."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any, BinaryIO

from turkner.files import StrPath
from turkner.formats.lines import FileError
from turkner.formats.office import open_office, reporting_damage

MAX_UNPACKED_BYTES = 500_000_000
MAX_EDITED_BYTES = 100_000_000  # a workbook that is changed is held in memory
MAX_CELLS = 10_000_000  # with the empty ones before a row's last value
MAX_ROWS = 1_048_576  # as in Excel

_ROWS_AT_ONCE = 100
_PADDING_PER_CELL = 20  # a row may be styled up to its last column, which costs little

Cell = str | int | float | bool | date | datetime | time
SheetRows = Iterator[tuple[int, list[Cell]]]


def cell_text(cell: object) -> str:
    """A cell as text. A phone number that is stored as a number gets no `.0`."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def open_workbook(source: StrPath, data: bytes | None = None, editable: bool = True) -> Any:
    """A whole openpyxl workbook, with its formulas if `editable`, and else with their values."""
    with open_office(source, data, ".xlsx", MAX_EDITED_BYTES) as stream:
        return _load(source, stream, data_only=not editable)


def read_worksheets(
    source: StrPath, data: bytes | None = None
) -> Iterator[tuple[str, SheetRows, bool]]:
    """Each sheet's name, numbered rows, and whether it is hidden. Formulas give saved values."""
    cells_left = MAX_CELLS

    def rows(sheet: Any) -> SheetRows:
        nonlocal cells_left
        sheet.reset_dimensions()  # many programs state them wrongly
        numbered = enumerate(sheet.iter_rows(values_only=True), 1)
        while True:
            with _quietly(source):
                block = list(islice(numbered, _ROWS_AT_ONCE))
            if not block:
                return
            for number, values in block:
                cells = _cells(values)
                cells_left -= len(cells) + len(values) // _PADDING_PER_CELL
                if cells_left < 0 or number > MAX_ROWS:
                    limits = f"{MAX_CELLS:,} cells, or {MAX_ROWS:,} rows on a sheet"
                    raise FileError(source, f"has over {limits}; split it")
                yield number, cells

    with (
        open_office(source, data, ".xlsx", MAX_UNPACKED_BYTES) as stream,
        closing(_load(source, stream, read_only=True, data_only=True)) as workbook,
    ):
        for sheet in workbook.worksheets:
            yield sheet.title, rows(sheet), sheet.sheet_state != "visible"


def _load(source: StrPath, stream: BinaryIO, **options: bool) -> Any:
    import openpyxl

    with _quietly(source):
        return openpyxl.load_workbook(stream, keep_links=False, **options)


@contextmanager
def _quietly(source: StrPath) -> Iterator[None]:
    """openpyxl warns of each style and extension that it does not know."""
    with reporting_damage(source, ".xlsx"), warnings.catch_warnings(action="ignore"):
        yield


def _cells(values: tuple[Any, ...]) -> list[Cell]:
    unseen = len(values) - values.count(None)
    cells: list[Cell] = []
    for value in values:
        if not unseen:
            break
        unseen -= value is not None
        cells.append("" if value is None else _cell(value))
    while cells and cells[-1] == "":
        cells.pop()
    return cells


def _cell(value: Cell | timedelta) -> Cell:
    if isinstance(value, str):
        # Excel's escape for a carriage return, which openpyxl leaves as it is.
        return value.replace("_x000D_", "").replace("_x000d_", "")
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return str(value) if isinstance(value, timedelta) else value
