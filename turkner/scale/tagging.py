"""`turkner tag` as Python calls."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath, check_output
from turkner.formats import html
from turkner.formats.entity_table import EntityTable
from turkner.formats.inline import bracketed, highlighted
from turkner.formats.lines import LineError
from turkner.formats.rendering import JsonRenderer, Renderer
from turkner.formats.rows import DELIMITERS, encode, json_lines, table_header, table_rows
from turkner.formats.sources import suffix
from turkner.formats.texts import Batch, TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import map_batches, write_stream

SUFFIXES = {
    "inline": ".txt",
    "highlight": ".ansi",
    "jsonl": ".jsonl",
    "conll": ".conll",
    "csv": ".csv",
    "tsv": ".tsv",
    "excel": ".csv",
    "html": ".html",
}


def tag_files(
    texts: TextInput,
    output: StrPath | None = None,
    format: str | None = None,
    settings: TaggerSettings | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> None:
    """Tag every text into a file, or to standard output."""
    settings = settings or TaggerSettings()
    if output is not None:
        check_output(output, settings.paths)
    renderer = tag_renderer(format or default_format(texts, output), texts, settings)
    write_stream(texts, renderer, output, jobs, progress)


def tagged_docs(
    texts: TextInput, settings: TaggerSettings, jobs: int = 1, progress: bool = False
) -> Iterator[Doc]:
    """Each text's `Doc`, in order, with a record's fields in `meta`."""
    settings.load()
    for docs in map_batches(partial(_tag, settings), texts, jobs, progress):
        if not isinstance(docs, LineError):
            yield from docs


def _tag(settings: TaggerSettings, batch: Batch) -> list[Doc]:
    docs = settings.load().batch(batch.texts)
    for doc, fields in zip(docs, batch.fields or (), strict=False):
        doc.meta = fields
    return docs


def named_format(output: StrPath | None) -> str | None:
    """The format that an output's name asks for."""
    ending = "" if output is None else suffix(output)
    if ending == ".txt":  # says nothing
        return None
    ending = {".json": ".jsonl", ".ndjson": ".jsonl", ".htm": ".html"}.get(ending, ending)
    return next((format for format in SUFFIXES if SUFFIXES[format] == ending), None)


def default_format(texts: TextInput, output: StrPath | None) -> str:
    """By the output's name, or else one that keeps all that came in."""
    if format := named_format(output):
        return format
    if not texts.has_fields:
        return "inline"
    return next(iter(texts.formats)) if len(texts.formats) == 1 else "jsonl"


def check_format(format: str) -> None:
    if format not in SUFFIXES:
        raise InputError(f"{format!r} is no output format; use {', '.join(SUFFIXES)}")


def tag_renderer(format: str, texts: TextInput, settings: TaggerSettings) -> Renderer:
    check_format(format)
    if format in DELIMITERS:
        one_table = len(texts.sources) == 1 and "jsonl" not in texts.formats
        return _Table(settings, format, texts.has_fields, one_table, texts.keep_going)
    if format in ("inline", "highlight"):
        return _Inline(settings, coloured=format == "highlight")
    return {"jsonl": _Jsonl(settings), "conll": _Conll(settings), "html": _Html(settings)}[format]


@dataclass
class _Tagging(Renderer):
    settings: TaggerSettings

    def prepare(self) -> None:
        self.settings.load()

    def docs(self, batch: Batch) -> list[Doc]:
        return self.settings.load().batch(batch.texts)


@dataclass
class _Inline(_Tagging):
    coloured: bool = False

    def render(self, batch: Batch) -> bytes:
        lines = map(highlighted if self.coloured else bracketed, self.docs(batch))
        if batch.fields is not None:
            return encode("".join(line.replace("\n", " ") + "\n" for line in lines))
        return encode("".join(line.removesuffix("\n") + "\n" for line in lines))

    def bad_line(self, error: LineError) -> bytes:
        return encode(f"[ERROR {error}]\n")


class _Jsonl(_Tagging, JsonRenderer):
    def render(self, batch: Batch) -> bytes:
        return json_lines(batch.records(map(Doc.to_dict, self.docs(batch))))


class _Conll(_Tagging):
    def render(self, batch: Batch) -> bytes:
        from turkner.formats.corpus.conll import format_sentences

        return encode("".join(map(format_sentences, self.docs(batch))))

    def bad_line(self, error: LineError) -> bytes:
        return encode(f"# error: {error}\n\n")


class _Html(_Tagging):
    def header(self, first: Batch | None) -> bytes:
        return encode(html.HEAD)

    def render(self, batch: Batch) -> bytes:
        return encode("".join(map(html.render, self.docs(batch))))

    def bad_line(self, error: LineError) -> bytes:
        return encode(html.render(Doc(f"[ERROR {error}]")))


@dataclass
class _Table(_Tagging):
    format: str
    has_fields: bool
    one_table: bool
    keep_going: bool
    table: EntityTable = EntityTable()

    def header(self, first: Batch | None) -> bytes:
        carried = list(first.fields[0]) if first and first.fields else []
        columns_are_known = not self.has_fields or (self.one_table and bool(carried))
        self.table = EntityTable(carried, not columns_are_known, self.keep_going)
        return table_header(self.table.header(), self.format)

    def render(self, batch: Batch) -> bytes:
        return table_rows(self.table.rows(batch, self.docs(batch)), self.format)

    def bad_line(self, error: LineError) -> bytes:
        return table_rows([self.table.error_row(error)], self.format)
