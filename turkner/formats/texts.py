"""The one reader of texts: files of every supported kind, folders, standard input and uploads."""

import copy
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.batches import Batch as Batch
from turkner.formats.batches import Entry
from turkner.formats.batches import Fields as Fields
from turkner.formats.documents import DOCUMENT_PLACES, document_lines
from turkner.formats.headers import column_index
from turkner.formats.json_texts import read_json
from turkner.formats.lines import (
    MAX_LINE_CHARACTERS,
    MAX_PDF_CHARACTERS,
    STDIN,
    FileError,
    LineError,
    LineReader,
    TooLongError,
    is_gzip,
    source_name,
)
from turkner.formats.office import open_office
from turkner.formats.places import PLACE_NAMES, Passage, PlacedLine, describe
from turkner.formats.rows import encode
from turkner.formats.sources import FORMAT_OF_SUFFIX, InputFile, find_sources, suffix
from turkner.formats.table_texts import EVERY_COLUMN, read_table
from turkner.text.reflow import (
    Flow,
    Line,
    find_wraps,
    join_lines,
    paragraphs,
    unwrap,
    unwrap_document,
)

_TABLES = ("csv", "tsv", "xlsx")
_RECORDS = ("jsonl", *_TABLES)
INPUT_FORMATS = ("lines", "documents", *_RECORDS, *DOCUMENT_PLACES)

_ARGUMENT = "argument"  # what a text that is given as a string is called
_MOST_CHARACTERS = 400_000
_MOST_LINES = 20_000  # of a batch, so that very short lines cost no more memory than usual ones
_BYTES_PER_CHARACTER, _BYTES_BEFORE_TEXT = 25, 1_000_000  # of markup, at most, in an upload
_MARKUP = {
    r"\{\\rtf": "is RTF, which is not read; save it as .docx",
    r"<!doctype html|<html[\s>]": "is a web page; name it .html, or add --input-format html",
    r"<\?xml\s": "is XML, which is not read; save its text, or add --input-format lines",
    r"WEBVTT\s|1\r?\n[\d:,]{12} --> ": "holds subtitles; add --input-format srt",
}

Item = Batch | LineError


class TextInput:
    """Files, folders or standard input, and how to read them. Iterating gives the texts.

    Without a `format`, a file's name decides. `field` is the JSON field or table column that holds
    the text, and `today_column` the one with its date. With `keep_going`, bad lines and files are
    counted in `skipped` and do not end the reading. With `defer_errors`, a path that is missing or
    of an unread kind is put in `errors`. `notify` is told of what is passed over or looks wrong.
    """

    def __init__(
        self,
        sources: StrPath | Sequence[StrPath | InputFile] = (),
        format: str | None = None,
        field: str | None = None,
        encoding: str = "utf-8",
        keep_going: bool = False,
        *,
        today_column: str | None = None,
        notify: Callable[[str], object] | None = None,
        defer_errors: bool = False,
    ) -> None:
        if format is not None and format not in INPUT_FORMATS:
            raise InputError(f"{format!r} is no input format; use {', '.join(INPUT_FORMATS)}")
        self.format, self.field, self.encoding = format, field, encoding
        self.keep_going, self.today_column, self.notify = keep_going, today_column, notify
        self.whole_files = False  # whether each file of prose is one text
        self.whole_formats: Collection[str] = ()  # the document formats for which that holds anyway
        self.any_column = False  # whether every cell is read of a table that has no text column
        # Turns a cell of `today_column` into a date, or raises InputError. Else the tagger does.
        self.read_date: Callable[[Any], Any] | None = None
        self.strings: Sequence[str] = ()
        paths = [sources] if isinstance(sources, (str, os.PathLike)) else sources
        by_name = format in (None, "documents")
        self.sources, self.left_out, self.errors = find_sources(paths or [STDIN], by_name)
        if self.errors and not defer_errors:
            raise self.errors[0]
        self.paused = False  # whether the next batch may be long in coming
        self.skipped = self.skipped_files = 0  # the first counts lines and files
        self.first_skipped: LineError | None = None
        self.notes: list[str] = []
        self._may_be_wrapped = format is None
        if field is not None and self.sources and not self.has_fields:
            raise InputError(
                f"plain text has no field or column {field!r}; add --input-format jsonl, csv or tsv"
            )

    @classmethod
    def of_strings(cls, strings: Sequence[str], encoding: str = "utf-8") -> "TextInput":
        """Each string is one text. The encoding is only kept, for the lists of the same run."""
        texts = cls(encoding=encoding)
        texts.sources, texts.strings = [], strings
        return texts

    def only(self, source: InputFile) -> "TextInput":
        """A reader of one of the files, with the same options, that another process can take."""
        one = copy.copy(self)
        one.sources, one.any_column = [source._replace(folder=None)], self._any_column(source)
        one.notify, one.notes, one.left_out, one.errors = None, [], [], []
        one.skipped, one.skipped_files, one.first_skipped = 0, 0, None
        return one

    @property
    def options(self) -> tuple[object, ...]:
        """All that decides which texts a file gives."""
        reading = self.format, self.field, self.encoding, self.today_column
        return *reading, self.keep_going, self.whole_files, self.any_column, *self.whole_formats

    @property
    def files(self) -> list[InputFile]:
        """The sources, with each given string as a file in memory."""
        given = [InputFile(_ARGUMENT, data=encode(text)) for text in self.strings]
        return given + self.sources

    @property
    def paths(self) -> list[str]:
        """What an output must not overwrite."""
        return ["/dev/stdin" if file.path == STDIN else file.path for file in self.sources]

    @property
    def formats(self) -> set[str]:
        formats = {self.format_of(source) for source in self.sources} or {"lines"}
        is_whole = self.whole_files or self.format == "documents"
        return formats | {"documents"} if is_whole and formats - {*_RECORDS} else formats

    @property
    def has_fields(self) -> bool:
        return not self.formats.isdisjoint(_RECORDS)

    @property
    def is_one_table(self) -> bool:
        """Whether every text has the same fields."""
        return len(self.sources) == 1 and self.formats <= {"csv", "tsv"}

    @property
    def place_names(self) -> list[str]:
        """The keys that a text's place may have."""
        names: set[str] = set()
        for source in self.sources:
            format = self.format_of(source)
            names.update(("sheet", "row") if format == "xlsx" else DOCUMENT_PLACES.get(format, ()))
            if format != "xlsx" and format not in DOCUMENT_PLACES:
                names.add("line")
            if format in _TABLES and (self.field == EVERY_COLUMN or self._any_column(source)):
                names.add("column")
        return [name for name in PLACE_NAMES if name in names] or ["line"]

    def format_of(self, source: InputFile) -> str:
        named = FORMAT_OF_SUFFIX.get(suffix(source.path), "lines")
        if self.format == "documents" and (named == "xlsx" or named in DOCUMENT_PLACES):
            return named
        format = self.format or named
        return "documents" if format == "lines" and self.whole_files else format

    def __iter__(self) -> Iterator[str]:
        for batch in self.batches():
            if isinstance(batch, Batch):
                yield from batch.texts

    def batches(self, advance: Callable[[int], object] = lambda size: None) -> Iterator[Item]:
        """Batches, and with `keep_going` the bad lines between them. `advance` is told of bytes."""
        if self.today_column and not self.has_fields:
            raise InputError(f"plain text has no column {self.today_column!r}; use --today DATE")
        if self.strings:
            yield Batch(_ARGUMENT, range(1, len(self.strings) + 1), list(self.strings))
        for source in self.sources:
            reader = LineReader(source.path, self.encoding, source.data)
            position = 0
            for item in self._with_faults(self._read(reader, source)):
                advance(reader.position - position)
                position, self.paused = reader.position, reader.paused
                if isinstance(item, Batch):
                    item.located |= source.folder is not None
                yield item
            if reader.position == 0 and os.path.isfile(source.path):  # a library has read it
                advance(os.path.getsize(source.path))

    def lines(
        self, source: InputFile, max_characters: int = MAX_PDF_CHARACTERS
    ) -> Iterator[PlacedLine]:
        """One file as lines that know their paragraphs. A record or a row is a paragraph."""
        reader = LineReader(source.path, self.encoding, source.data)
        format = self.format_of(source)
        if format in DOCUMENT_PLACES:
            return document_lines(reader, format, self._note, max_characters)
        is_prose = format not in _RECORDS
        items = self._plain_lines(reader, False) if is_prose else self._read(reader, source)
        placed = (
            (batch.place(index), text)
            for batch in self._with_faults(items)
            if isinstance(batch, Batch)
            for index, text in enumerate(batch.texts)
        )
        if is_prose and self.format != "lines":
            return unwrap(placed)
        return (Line(text.strip(), place, False) for place, text in placed if text.strip())

    def _any_column(self, source: InputFile) -> bool:
        # No one --column fits all the tables of a folder.
        return self.field is None and (self.any_column or source.folder is not None)

    def _note(self, message: str) -> None:
        self.notes.append(message)
        if self.notify:
            self.notify(message)

    def _with_faults(self, items: Iterator[Item]) -> Iterator[Item]:
        """Raise the first fault, or with `keep_going` count each."""
        while True:
            try:
                item = next(items, None)
            except LineError as error:  # after which the file's reader gives no more
                item = error
            if item is None:
                return
            if isinstance(item, LineError):
                if not self.keep_going:
                    raise item
                self.skipped += 1
                self.skipped_files += isinstance(item, FileError)
                self.first_skipped = self.first_skipped or item
            yield item

    def _read(self, reader: LineReader, source: InputFile) -> Iterator[Item]:
        format = self.format_of(source)
        if format == "lines":
            yield from self._plain_lines(reader, self._may_be_wrapped)
        elif format == "documents":
            self.refuse_markup(reader)
            text, starts, numbers = unwrap_document(reader.text(MAX_LINE_CHARACTERS))
            passage: Passage = Flow(text, starts, [{"line": number} for number in numbers])
            yield from _gather(reader, [Entry(1, text, None, passage)])
        elif format in DOCUMENT_PLACES:
            lines = document_lines(reader, format, self._note)
            is_whole = self.whole_files or self.format == "documents"
            is_whole |= format in self.whole_formats
            passages = (join_lines if is_whole else paragraphs)(lines, MAX_LINE_CHARACTERS // 4)
            yield from _gather(
                reader, (Entry(n, p.text, None, p) for n, p in enumerate(passages, 1))
            )
        else:
            if format == "jsonl":
                entries = read_json(reader, self.field or "text")
            else:
                any_column = self._any_column(source)
                entries = read_table(reader, format == "xlsx", self.field, any_column, self._note)
            if column := self.today_column:
                entries = (self._dated(reader, entry, column) for entry in entries)
            yield from _gather(reader, entries)

    def _dated(
        self, reader: LineReader, entry: Entry | LineError | None, column: str
    ) -> Entry | LineError | None:
        if not isinstance(entry, Entry) or entry.fields is None:
            return entry
        names = list(entry.fields)
        index = column_index(f"{column}|column_{column}" if column not in names else column, names)
        try:
            if index is None:
                found = ", ".join(repr(name[:30]) for name in names[:20])
                raise InputError(f"has no {column!r} (it has {found}); check --today-column")
            cell = entry.fields[names[index]]
            return entry._replace(date=self.read_date(cell) if self.read_date else cell)
        except InputError as error:
            where = describe(entry.passage.place()) if entry.passage else None
            return LineError(reader.source, entry.line, str(error), where)

    def refuse_markup(self, reader: LineReader) -> None:
        if self.format is None or (self.format == "documents" and reader.source != STDIN):
            opening = reader.opening()[:1000].lstrip("\ufeff \t\r\n")
            for pattern, reason in _MARKUP.items():
                if re.match(pattern, opening, re.IGNORECASE):
                    raise FileError(reader.source, reason)

    def _plain_lines(self, reader: LineReader, check_wrapping: bool) -> Iterator[Item]:
        self.refuse_markup(reader)
        name = source_name(reader.source)
        for first, lines in reader.blocks():
            if check_wrapping and first == 1 and _looks_wrapped(reader.opening()):
                self._may_be_wrapped = False  # once is enough
                self._note(
                    f"{name}: looks hard-wrapped, but each line is read as a text of its own; "
                    "add --input-format documents to join the lines"
                )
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


def _looks_wrapped(opening: str) -> bool:
    lines = opening.split("\n")
    return sum(find_wraps(lines)) >= max(2, sum(map(bool, lines)) / 4)


def _gather(reader: LineReader, items: Iterable[Entry | LineError | None]) -> Iterator[Item]:
    """Batch entries. None stands for an empty line, after which the input may pause too."""
    entries: list[Entry] = []
    size = 0

    def batch() -> Iterator[Batch]:
        if entries:
            full = Batch.of_entries(source_name(reader.source), entries)
            entries.clear()
            yield full

    for item in items:
        if isinstance(item, LineError):
            yield from batch()
            yield item
        elif item:
            if entries and (item.fields is None) != (entries[0].fields is None):
                yield from batch()  # one sheet is read by its rows, and the next by its cells
            entries.append(item)
            size += len(item.text) + len(item.fields or ())  # a short row is filled to full width
        if reader.drained or len(entries) >= _MOST_LINES or size >= _MOST_CHARACTERS:
            size = 0
            yield from batch()
    yield from batch()


class Upload(NamedTuple):
    passages: list[Passage]  # paragraphs, lines that are texts of their own, rows or cues
    notes: list[str]  # of what was passed over


def read_upload(
    data: bytes,
    name: str,
    encoding: str = "utf-8",
    field: str | None = None,
    max_characters: int = MAX_LINE_CHARACTERS,
) -> Upload:
    """A file that is held in memory. Its name says what kind it is, and nothing is opened by it."""
    source = InputFile(name, data=data)
    texts = TextInput([source], field=field, encoding=encoding)
    texts.any_column = True
    _check_unpacked(source, texts.format_of(source), max_characters)
    lines = []
    size = 0
    for line in texts.lines(source, max_characters):
        size += len(line.text) + 2
        if size > max_characters:
            raise TooLongError(name, f"has over {max_characters:,} characters; split it")
        lines.append(line)
    return Upload(list(paragraphs(lines, max_characters)), texts.notes)


def _check_unpacked(source: InputFile, format: str, max_characters: int) -> None:
    """A small upload must not fill a server's memory before its text can be counted."""
    max_bytes = _BYTES_BEFORE_TEXT + _BYTES_PER_CHARACTER * max_characters
    if is_gzip(source.path):
        size = 0
        for block in LineReader(source.path, data=source.data).raw_blocks():
            if (size := size + len(block)) > max_bytes:
                raise TooLongError(
                    source.path, f"unpacks to over {max_bytes // 10**6} MB; split it"
                )
    if format in ("docx", "xlsx"):
        with open_office(source.path, source.data, f".{format}", max_bytes):
            return
