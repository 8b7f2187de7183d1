"""Text to work on, in batches: lines, whole files, JSONL records and table rows."""

import json
import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import (
    MAX_LINE_CHARACTERS,
    STDIN,
    LineError,
    LineReader,
    source_name,
)
from turkner.formats.nesting import TOO_DEEP, is_too_deep
from turkner.formats.sources import FORMAT_OF_SUFFIX, InputFile, find_sources, suffix
from turkner.formats.tables import InputTable

INPUT_FORMATS = ("lines", "documents", "jsonl", "csv", "tsv")

_DEFAULT_COLUMN = "text|metin"
_MOST_CHARACTERS = 400_000
_MOST_LINES = 20_000  # of a batch, so that very short lines cost no more memory than usual ones

Fields = dict[str, Any]


@dataclass(slots=True)
class Batch:
    """Texts that follow one another in one file."""

    source: str
    lines: Sequence[int]  # where each text starts
    texts: list[str]
    fields: list[Fields] | None = None  # of records and rows, as they came
    located: bool = False  # whether a result must say where its text came from

    def records(self, results: Iterable[Fields]) -> Iterator[Fields]:
        """Each text's result, after the fields that came with the text."""
        if self.located:
            results = (
                {"file": self.source, "line": line, **result}
                for line, result in zip(self.lines, results, strict=True)
            )
        return iter(results) if self.fields is None else map(_merged, self.fields, results)


def _merged(fields: Fields, result: Fields) -> Fields:
    clashes = {name for name in result if name in fields}
    if "text" in clashes and fields["text"] == result["text"]:
        clashes.remove("text")
    if clashes:
        fields = dict(zip(free_names(fields, clashes), fields.values(), strict=True))
    return fields | result


def free_names(names: Iterable[str], ours: Container[str]) -> list[str]:
    """The names, with `input_` before each that we need for a result of our own."""
    taken = dict.fromkeys(names)
    free = []
    for name in list(taken):
        if name in ours:
            while name in ours or name in taken:
                name = "input_" + name
            taken[name] = None
        free.append(name)
    return free


class TextInput:
    """Files, folders or standard input, and how to read them. Iterating gives the texts.

    Without a `format`, a file's name decides. `field` is the JSON field or table column that holds
    the text. With `keep_going`, bad lines are counted in `skipped` and do not end the reading.
    """

    def __init__(
        self,
        sources: StrPath | Sequence[StrPath] = (),
        format: str | None = None,
        field: str | None = None,
        encoding: str = "utf-8",
        keep_going: bool = False,
    ) -> None:
        if format is not None and format not in INPUT_FORMATS:
            raise InputError(f"{format!r} is no input format; use {', '.join(INPUT_FORMATS)}")
        self.format, self.field, self.encoding = format, field, encoding
        self.keep_going = keep_going
        paths = [sources] if isinstance(sources, (str, os.PathLike)) else sources
        self.sources, self.left_out = find_sources(paths or [STDIN])
        self.paused = False  # whether the next batch may be long in coming
        self.skipped = 0
        self.first_skipped: LineError | None = None
        self.formats = {self.format_of(source) for source in self.sources}
        self.has_fields = not self.formats <= {"lines", "documents"}
        if field is not None and not self.has_fields:
            raise InputError(
                f"plain text has no field or column {field!r}; add --input-format jsonl, csv or tsv"
            )

    @property
    def paths(self) -> list[str]:
        """What an output must not overwrite."""
        return ["/dev/stdin" if path == STDIN else path for path, _ in self.sources]

    def __iter__(self) -> Iterator[str]:
        for batch in self.batches():
            if isinstance(batch, Batch):
                yield from batch.texts

    def batches(
        self, advance: Callable[[int], object] = lambda size: None
    ) -> Iterator[Batch | LineError]:
        """Batches, and with `keep_going` the bad lines between them. `advance` is told of bytes."""
        for source in self.sources:
            reader = LineReader(source.path, self.encoding)
            position = 0
            for item in self._read(reader, self.format_of(source)):
                advance(reader.position - position)
                position, self.paused = reader.position, reader.paused
                if isinstance(item, Batch):
                    item.located |= source.folder is not None
                elif self.keep_going:
                    self.skipped += 1
                    self.first_skipped = self.first_skipped or item
                else:
                    raise item
                yield item

    def format_of(self, source: InputFile) -> str:
        return self.format or FORMAT_OF_SUFFIX.get(suffix(source.path), "lines")

    def _read(self, reader: LineReader, format: str) -> Iterator[Batch | LineError]:
        if format == "lines":
            return _plain_lines(reader)
        if format == "documents":
            return _document(reader)
        if format == "jsonl":
            return _gather(reader, _json_records(reader, self.field or "text"))
        return _gather(reader, _table_records(reader, self.field or _DEFAULT_COLUMN))


def _plain_lines(reader: LineReader) -> Iterator[Batch | LineError]:
    name = source_name(reader.source)
    for first, lines in reader.blocks():
        start = 0
        errors = map(reader.error_in, range(first, first + len(lines)), lines)
        for error in [*filter(None, errors), None]:
            stop = error.line - first if error else len(lines)
            for at in range(start, stop, _MOST_LINES):
                texts = lines[at : min(at + _MOST_LINES, stop)]
                yield Batch(name, range(first + at, first + at + len(texts)), texts)
            if error:
                yield error
            start = stop + 1


def _document(reader: LineReader) -> Iterator[Batch | LineError]:
    try:
        text = reader.text(MAX_LINE_CHARACTERS)
    except LineError as error:
        yield error
    else:
        yield Batch(source_name(reader.source), [1], [text], located=True)


class _Record(NamedTuple):
    line: int
    text: str
    fields: Fields


def _json_records(reader: LineReader, field: str) -> Iterator[_Record | LineError | None]:
    for number, line in reader:
        if error := reader.error_in(number, line):
            yield error
        elif not line.strip():
            yield None
        elif isinstance(fields := _json_record(line, field), str):
            yield LineError(reader.source, number, fields)
        else:
            yield _Record(number, fields[field], fields)


def _json_record(line: str, field: str) -> Fields | str:
    """The record, or what is wrong with it."""
    try:
        # Not orjson, which rounds long ids, and refuses NaN and half an emoji.
        record = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        return f"is not JSON ({cause}); put one object on each line, or use --input-format lines"
    except (ValueError, RecursionError):
        return "is not JSON of a usable size: a number or the nesting is huge; mend the line"
    if not isinstance(record, dict):
        return "is not a JSON object; put one object on each line (jq -c '.[]' unpacks an array)"
    if field not in record:
        found = ", ".join(repr(name[:30]) for name in list(record)[:20]) or "none"
        return f"has no field {field!r} (it has {found}); name the text's field with --field"
    if not isinstance(record[field], str):
        return f"has no text in {field!r}; make it a string, or skip such lines with --keep-going"
    return TOO_DEEP if is_too_deep(record, line) else record


def _table_records(reader: LineReader, column: str) -> Iterator[_Record | LineError | None]:
    table = InputTable(reader, column)
    for row in table:
        if row is None or isinstance(row, LineError):
            yield row
        else:
            fields = dict(zip(table.names, row.cells, strict=True))
            yield _Record(row.line, row.cells[table.place], fields)


def _gather(
    reader: LineReader, items: Iterator[_Record | LineError | None]
) -> Iterator[Batch | LineError]:
    """Batch records. None stands for an empty line, after which the input may pause too."""
    records: list[_Record] = []
    size = 0

    def batch() -> Iterator[Batch]:
        if records:
            lines, texts, fields = map(list, zip(*records, strict=True))
            records.clear()
            yield Batch(source_name(reader.source), lines, texts, fields)

    for item in items:
        if isinstance(item, LineError):
            yield from batch()
            yield item
        elif item:
            records.append(item)
            size += len(item.text) + len(item.fields)  # a short row is filled to its table's width
        if reader.drained or len(records) >= _MOST_LINES or size >= _MOST_CHARACTERS:
            size = 0
            yield from batch()
    yield from batch()
