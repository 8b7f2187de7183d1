"""Every kind of file as records of fields, with nothing left out that its copy would show."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from turkner.formats.documents import DOCUMENT_PLACES, document_lines
from turkner.formats.json_texts import is_json_lines, read_json
from turkner.formats.lines import MAX_LINE_CHARACTERS, LineError, LineReader, source_name
from turkner.formats.sheets import Row, open_grids
from turkner.formats.sources import InputFile
from turkner.formats.texts import TextInput
from turkner.redact.finding.finder import Field
from turkner.redact.records import TITLE_ROWS, Columns, json_fields
from turkner.text.reflow import find_wraps, join_lines

TEXT, JSON, ROW, SHEET = "text", "json", "row", "sheet"
TABLES = ("csv", "tsv", "xlsx")

_BATCH_CHARACTERS = 200_000
_CHARACTERS_PER_FIELD = 20
_LONGEST_LETTER = 200_000  # bytes of a file that blank lines alone show to be one document
_DEFAULT_SHEET_NAME = re.compile(r"(?i)(?:(?:work)?sheet|sayfa|table|tablo) ?\d{0,3}")
_FORM_LINE = re.compile(r"(?:\[[^\]]{5,25}\] )?[^\W\d][^:,]{1,24}:\s")


class Record(NamedTuple):
    """What is redacted as one text: a line, a document, a JSON value, a row, or a sheet's name."""

    kind: str
    line: int
    fields: list[Field]
    content: Any = None  # the JSON value, the row's cells, or the sheet's delimiter
    is_placed: bool = False  # whether `line` is a worksheet's row, where its copy belongs too

    @property
    def is_unnamed_sheet(self) -> bool:
        """Alone and with its capital, a program's `Sheet1` would be taken for a person."""
        return self.kind == SHEET and bool(_DEFAULT_SHEET_NAME.fullmatch(self.fields[0].text))


Item = list[Record] | LineError


def _is_one_document(reader: LineReader) -> bool:
    """A letter's or a decision's lines belong together, as a file of messages' lines do not."""
    lines = reader.opening().strip().split("\n")
    filled = sum(bool(line.strip()) for line in lines)
    if sum(find_wraps(lines)) >= max(2, filled / 4):
        return True
    if not os.path.isfile(reader.source) or os.path.getsize(reader.source) > _LONGEST_LETTER:
        return False
    labelled = sum(bool(_FORM_LINE.match(line)) for line in lines)
    return len(lines) - filled >= max(2, filled / 6) or labelled >= max(2, filled / 2)


class Original:
    """One input. `paused` says whether its next batch may be long in coming."""

    def __init__(self, texts: TextInput, file: InputFile, exempt: Collection[str] = ()) -> None:
        self._texts, self._file, self._exempt = texts, file, exempt
        self._note: Callable[[str], object] = texts.notify or (lambda message: None)
        self._reader = LineReader(file.path, texts.encoding, file.data)
        self.name = source_name(file.path)
        self.format = texts.format_of(file)
        self.paused = False

    @property
    def is_small(self) -> bool:
        """Whether it is likely to be one batch, which workers could not share."""
        path = self._file.path
        return os.path.isfile(path) and os.path.getsize(path) < _BATCH_CHARACTERS / 4

    @property
    def is_json_array(self) -> bool:
        opening = self._reader.opening().lstrip("\ufeff \t\r\n")
        return not is_json_lines(self._reader) and opening.startswith("[")

    def batches(self) -> Iterator[Item]:
        """With the bad lines between them, which never name a sheet or quote a line."""
        batch: list[Record] = []
        size = 0
        for record in self._records():
            if isinstance(record, Record):
                batch.append(record)
                size += sum(len(field.text) + _CHARACTERS_PER_FIELD for field in record.fields)
            is_error = isinstance(record, LineError)
            if batch and (is_error or self._reader.drained or size >= _BATCH_CHARACTERS):
                self.paused = self._reader.paused
                yield batch
                batch, size = [], 0
            if isinstance(record, LineError):
                yield record
        if batch:
            yield batch

    def _records(self) -> Iterator[Record | LineError | None]:
        try:
            if self.format in TABLES:
                yield from self._rows()
            elif self.format == "jsonl":
                yield from self._json_values()
            elif self.format in DOCUMENT_PLACES:
                yield from self._paragraphs()
            else:
                yield from self._lines()
        except LineError as error:  # after which the file gives no more
            yield error

    def _lines(self) -> Iterator[Record | LineError]:
        reader = self._reader
        self._texts.refuse_markup(reader)
        is_whole = self.format == "documents" or self._file.data is not None
        if not is_whole and self._texts.format is None and _is_one_document(reader):
            is_whole = True
            self._note(
                f"{self.name}: read as one document; for a text a line, add --input-format lines"
            )
        if is_whole:
            if text := reader.text(MAX_LINE_CHARACTERS):
                yield Record(TEXT, 1, [Field(text.removesuffix("\n"))])
            return
        for number, line in reader:
            yield reader.error_in(number, line) or Record(TEXT, number, [Field(line)])

    def _paragraphs(self) -> Iterator[Record]:
        lines = document_lines(self._reader, self.format, self._note)
        shown = (line for line in lines if line.place.get("part") != "comments")
        for passage in join_lines(shown, MAX_LINE_CHARACTERS // 4):
            yield Record(TEXT, 1, [Field(passage.text)])

    def _json_values(self) -> Iterator[Record | LineError | None]:
        for entry in read_json(self._reader, None):
            if entry is None:
                yield Record(TEXT, 0, [Field("")])
            elif isinstance(entry, LineError):
                yield entry
            else:
                value = (entry.fields or {})["value"]
                yield Record(JSON, entry.line, json_fields(value, self._exempt), value)

    def _rows(self) -> Iterator[Record | LineError | None]:
        hidden_sheets = 0
        for grid in open_grids(self._reader, self.format == "xlsx"):
            if grid.is_hidden:
                hidden_sheets += 1
                continue
            delimiter, rows = grid.all_rows()
            yield Record(SHEET, 0, [Field(grid.name or "")], delimiter)
            head = list(islice(rows, TITLE_ROWS))
            columns = Columns(self._exempt, [row.cells for row in head if isinstance(row, Row)])
            for row in chain(head, rows):
                if isinstance(row, LineError):
                    yield LineError(row.source, row.line, row.reason)
                elif row:
                    yield Record(
                        ROW, row.line, columns.fields(row.cells), row.cells, bool(grid.name)
                    )
        if hidden_sheets:
            self._note(f"{self.name}: hidden sheets are left out of the copy ({hidden_sheets})")
