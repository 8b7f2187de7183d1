"""The output formats of `turkner tag`."""

from dataclasses import dataclass, replace
from typing import Protocol

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.formats import html
from turkner.formats.batches import Batch
from turkner.formats.entity_table import EntityTable
from turkner.formats.inline import bracketed, highlighted
from turkner.formats.lines import LineError
from turkner.formats.places import describe
from turkner.formats.rendering import JsonRenderer, Renderer, TableRenderer
from turkner.formats.rows import encode, json_lines
from turkner.formats.table_writer import TABLE_FORMATS
from turkner.formats.texts import TextInput

SUFFIXES = {
    "inline": ".txt",
    "highlight": ".ansi",
    "jsonl": ".jsonl",
    "conll": ".conll",
    "csv": ".csv",
    "tsv": ".tsv",
    "excel": ".csv",
    "xlsx": ".xlsx",
    "html": ".html",
}


class BatchTagger(Protocol):
    def load(self) -> object: ...

    def __call__(self, batch: Batch) -> list[Doc]: ...


def check_format(format: str) -> None:
    if format not in SUFFIXES:
        raise InputError(f"{format!r} is no output format; use {', '.join(SUFFIXES)}")


def default_format(texts: TextInput) -> str:
    """One that keeps all that came in."""
    if not texts.has_fields:
        return "inline"
    if texts.formats == {"xlsx"}:
        return "csv"  # a workbook is no stream
    return next(iter(texts.formats)) if len(texts.formats) == 1 else "jsonl"


def tag_renderer(format: str, texts: TextInput, tag: BatchTagger) -> Renderer | TableRenderer:
    check_format(format)
    if format in TABLE_FORMATS:
        table = EntityTable((), texts.has_fields, texts.keep_going, texts.place_names)
        return _Table(tag, format, texts.is_one_table, table)
    if format in ("inline", "highlight"):
        return _Inline(tag, coloured=format == "highlight")
    if format == "html":
        has_folder = any(source.folder is not None for source in texts.sources)
        return _Html(tag, names_files=has_folder or len(texts.sources) > 1)
    return {"jsonl": _Jsonl(tag), "conll": _Conll(tag)}[format]


@dataclass
class _Tagging:
    tag: BatchTagger

    def prepare(self) -> None:
        self.tag.load()


@dataclass
class _Inline(_Tagging, Renderer):
    coloured: bool = False

    def render(self, batch: Batch) -> bytes:
        lines = map(highlighted if self.coloured else bracketed, self.tag(batch))
        if batch.fields is not None:
            return encode("".join(line.replace("\n", " ") + "\n" for line in lines))
        return encode("".join(line.removesuffix("\n") + "\n" for line in lines))

    def bad_line(self, error: LineError) -> bytes:
        return encode(f"[ERROR {error}]\n")


class _Jsonl(_Tagging, JsonRenderer):
    def render(self, batch: Batch) -> bytes:
        records = [doc.to_dict() for doc in self.tag(batch)]
        for record, passage in zip(records, batch.passages or (), strict=False):
            if passage.places[0] != passage.places[-1]:  # the text runs over pages or cues
                for entity in record["entities"]:
                    entity |= passage.place(entity["start"])
        return json_lines(batch.records(records))


class _Conll(_Tagging, Renderer):
    def render(self, batch: Batch) -> bytes:
        from turkner.formats.corpus.conll import format_sentences

        return encode("".join(map(format_sentences, self.tag(batch))))

    def bad_line(self, error: LineError) -> bytes:
        return encode(f"# error: {error}\n\n")


@dataclass
class _Html(_Tagging, Renderer):
    names_files: bool = False

    def header(self, first: Batch | None) -> bytes:
        return encode(html.HEAD)

    def render(self, batch: Batch) -> bytes:
        # Jobs see their batches apart, so a long file's name comes again as a running head.
        parts = [html.file_heading(batch.source)] * self.names_files
        previous = None
        for index, doc in enumerate(self.tag(batch)):
            place = batch.place(index)
            is_told = batch.passages and place != previous and "paragraph" not in place
            parts.append(html.render(doc, describe(place) if is_told else ""))
            previous = place
        return encode("".join(parts))

    def bad_line(self, error: LineError) -> bytes:
        return encode(html.render(Doc(f"[ERROR {error}]")))


@dataclass
class _Table(_Tagging, TableRenderer):
    format: str
    has_one_header: bool
    table: EntityTable

    def titles(self, first: Batch | None) -> list[str]:
        carried = list(first.fields[0]) if first and first.fields else []
        columns_are_known = self.has_one_header and first is not None
        self.table = replace(
            self.table,
            carried=carried,
            other_fields=self.table.other_fields and not columns_are_known,
            typed=self.format == "xlsx",
        )
        return self.table.header()

    def rows(self, batch: Batch) -> list[list[object]]:
        return list(self.table.rows(batch, self.tag(batch)))

    def error_row(self, error: LineError) -> list[object]:
        return self.table.error_row(error)
