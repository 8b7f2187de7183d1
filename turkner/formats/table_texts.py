"""The texts of a table or a workbook: one column's cells with their rows, or else every cell."""

from collections.abc import Callable, Iterator
from string import ascii_uppercase

from turkner.formats.batches import Entry
from turkner.formats.lines import LineError, LineReader, source_name
from turkner.formats.places import Place
from turkner.formats.sheets import Sheet, open_grids
from turkner.formats.tables import InputTable
from turkner.formats.workbook import cell_text
from turkner.text.reflow import Flow

EVERY_COLUMN = "*"
_DEFAULT_COLUMN = "text|metin"


def read_table(
    reader: LineReader,
    is_workbook: bool,
    column: str | None,
    any_column: bool,
    notify: Callable[[str], object],
) -> Iterator[Entry | LineError | None]:
    """With `any_column`, every cell is read of a sheet that lacks the column."""
    lacking: list[InputTable] = []
    found = False
    for grid in open_grids(reader, is_workbook):
        if column == EVERY_COLUMN:
            yield from _cells(grid.sheet())
            continue
        table = InputTable(grid, column or _DEFAULT_COLUMN)
        if not table.missing:
            found |= bool(table.names)
            yield from _rows(table)
        elif any_column:
            yield from _cells(grid.sheet(table.head))
        else:
            lacking.append(table)
    if lacking and not found:
        raise next(table.missing for table in lacking if table.missing)
    if lacking:
        sheets = ", ".join(str(table.grid.name) for table in lacking)
        name = source_name(reader.source)
        notify(f"{name}: left out the sheets that have no column {column or 'text'!r}: {sheets}")


def _rows(table: InputTable) -> Iterator[Entry | LineError | None]:
    sheet = table.grid.name
    for row in table:
        if row is None or isinstance(row, LineError):
            yield row
            continue
        text = cell_text(row.cells[table.index])
        passage = Flow(text, [0], [_row_place(sheet, row.line)]) if sheet else None
        yield Entry(row.line, text, dict(zip(table.names, row.cells, strict=True)), passage)


def _cells(sheet: Sheet) -> Iterator[Entry]:
    for row in sheet.rows:
        for index, cell in enumerate(row.cells):
            if cell != "" and (text := cell_text(cell)).strip():
                place = _row_place(sheet.name, row.line) | {"column": _column_letters(index)}
                yield Entry(row.line, text, None, Flow(text, [0], [place]))


def _row_place(sheet: str | None, number: int) -> Place:
    return {"sheet": sheet, "row": number} if sheet else {"line": number}


def _column_letters(index: int) -> str:
    """As a spreadsheet names columns: A to Z, then AA."""
    before, last = divmod(index, len(ascii_uppercase))
    return (_column_letters(before - 1) if before else "") + ascii_uppercase[last]
