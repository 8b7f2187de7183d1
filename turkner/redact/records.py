"""JSON values and table rows as lists of fields, and back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from typing import Any

from turkner.formats.headers import title_key
from turkner.formats.workbook import cell_text
from turkner.redact.finding.finder import Field
from turkner.redact.finding.headings import read_heading

_LONGEST_TITLE = 60
TITLE_ROWS = 10  # how far down a report's title and details may push its header


def _text_of(value: object) -> str:
    """Empty for a value that can be nobody's, such as a truth value or a fraction."""
    is_fraction = isinstance(value, float) and not value.is_integer()
    if isinstance(value, bool) or is_fraction or not isinstance(value, str | int | float | date):
        return ""
    return cell_text(value)


def _map_json(
    value: Any, change: Callable[[str, str], str], exempt: Collection[str], heading: str = ""
) -> Any:
    """`change` gets each string, number and key, in order, with its heading."""
    if isinstance(value, list | tuple):
        return [_map_json(item, change, exempt, heading) for item in value]
    if not isinstance(value, dict):
        text = _text_of(value)
        return new if text and (new := change(text, heading)) != text else value
    copy = {}
    for name, item in value.items():
        title = str(name)
        # A key is data too where records are kept by e-mail address or by name.
        new = name if title.isidentifier() and title.islower() else _map_json(name, change, ())
        while new in copy:
            new = f"{new}_"
        # `customer: {name: …}` and `phones: {home: …}` need the outer key as well.
        joined = f"{heading.rpartition(' ')[2]} {title}".strip()
        is_own = read_heading(title).is_sure and read_heading(joined).label
        inner = title if is_own or not heading else joined
        copy[new] = item if title_key(title) in exempt else _map_json(item, change, exempt, inner)
    return copy


def json_fields(value: Any, exempt: Collection[str]) -> list[Field]:
    """`exempt` holds `title_key`s."""
    fields = []

    def collect(text: str, heading: str) -> str:
        fields.append(Field(text, heading))
        return text

    _map_json(value, collect, exempt)
    return fields


def with_json_texts(value: Any, exempt: Collection[str], texts: Sequence[str]) -> Any:
    """A copy of a value with new texts for its `json_fields`."""
    remaining = iter(texts)
    return _map_json(value, lambda *_: next(remaining), exempt)


class Columns:
    """The headings of a sheet, as its rows go by. A sheet may have no header, or several."""

    def __init__(self, exempt: Collection[str], first_rows: Sequence[Sequence[Any]]) -> None:
        self._exempt = exempt
        labels = sum(_is_title(cells[0]) for cells in first_rows)
        self._is_form = labels > 1 and all(len(cells) <= 2 for cells in first_rows)
        self._titles: list[str] = []
        self._is_exempt: list[bool] = []
        self._rows = 0

    def _is_header(self, cells: Sequence[Any]) -> bool:
        filled = [cell for cell in cells if cell != ""]
        if not all(isinstance(cell, str) and len(cell) <= 2 * _LONGEST_TITLE for cell in filled):
            return self._rows == 1 and any(map(_is_title, filled))
        if self._rows <= TITLE_ROWS and len(filled) > sum(map(bool, self._titles)):
            return sum(map(_is_title, filled)) >= sum(map(_is_title, self._titles))
        return 2 * sum(map(_is_title, filled)) > max(len(filled), 2)

    def fields(self, cells: Sequence[Any]) -> list[Field]:
        """One for each cell. An exempt cell's is empty."""
        self._rows += 1
        if self._is_form and len(cells) == 2:
            label, value = map(_text_of, cells)
            return [Field(label), Field("" if title_key(label) in self._exempt else value, label)]
        if not self._is_form and self._is_header(cells):
            self._titles = [cell_text(cell) for cell in cells]
            self._is_exempt = [title_key(title) in self._exempt for title in self._titles]
            return [Field(_text_of(cell)) for cell in cells]
        return list(self._body_fields(cells))

    def _body_fields(self, cells: Sequence[Any]) -> Iterator[Field]:
        for column, cell in enumerate(cells):
            has_title = column < len(self._titles)
            title = self._titles[column] if has_title else ""
            if has_title and self._is_exempt[column]:
                yield Field("")
            elif column and not read_heading(title).is_sure and _is_title(cells[column - 1]):
                yield Field(_text_of(cell), cells[column - 1])  # a label, and its value beside it
            else:
                yield Field(_text_of(cell), "" if not column and _is_title(cell) else title)


def _is_title(cell: object) -> bool:
    is_short = isinstance(cell, str) and len(cell) <= _LONGEST_TITLE and cell.count(" ") < 4
    if not is_short or any(map(str.isdecimal, str(cell))) or "@" in str(cell):
        return False
    return read_heading(cell).is_sure


def with_cell_texts(
    cells: Sequence[Any], fields: Sequence[Field], texts: Sequence[str]
) -> list[Any]:
    """A cell that did not change keeps its type."""
    changes = zip(cells, fields, texts, strict=True)
    return [cell if text == field.text else text for cell, field, text in changes]
