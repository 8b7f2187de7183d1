"""The output formats of `turkner relations extract` that stream."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from turkner.doc import Doc
from turkner.formats.batches import Batch, Fields
from turkner.formats.lines import LineError
from turkner.formats.rendering import JsonRenderer, Renderer
from turkner.formats.rows import encode, json_lines, safe_cell
from turkner.formats.terminal import one_line


class BatchExtractor(Protocol):
    def prepare(self) -> None: ...

    def docs(self, batch: Batch) -> list[Doc | LineError]: ...

    def triples(self, batch: Batch) -> Sequence[Sequence[str]]: ...


@dataclass
class _Extracting:
    extract: BatchExtractor

    def prepare(self) -> None:
        self.extract.prepare()


class TripleLines(_Extracting, Renderer):
    """Head, relation and tail between tabs. A name that is like a formula gets an apostrophe."""

    def render(self, batch: Batch) -> bytes:
        rows = (map(one_line, triple[:3]) for triple in self.extract.triples(batch))
        return encode("".join("\t".join(map(safe_cell, row)) + "\n" for row in rows))

    def bad_line(self, error: LineError) -> bytes:
        return b""


class RelationRecords(_Extracting, JsonRenderer):
    def render(self, batch: Batch) -> bytes:
        items = self.extract.docs(batch)
        records = batch.records(_record(item) if isinstance(item, Doc) else {} for item in items)
        if all(isinstance(item, Doc) for item in items):
            return json_lines(records)
        return b"".join(
            self.bad_line(item) if isinstance(item, LineError) else json_lines([record])
            for item, record in zip(items, records, strict=True)
        )


def _record(doc: Doc) -> Fields:
    if not doc.meta:
        return doc.to_dict()
    # The record's own entities stay as they came, but for the names of a document.
    for given, entity in zip(doc.meta["entities"], doc.entities, strict=True):
        if entity.name and isinstance(given, dict):
            given["name"] = entity.name
    return {"text": doc.text, "relations": [found.to_dict() for found in doc.relations or ()]}
