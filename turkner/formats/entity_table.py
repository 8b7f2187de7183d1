"""Entities as rows of a table, beside the fields that came with their text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time

from turkner.doc import Doc, Entity
from turkner.formats.batches import Batch, free_names
from turkner.formats.lines import FileError, LineError
from turkner.formats.rows import plain_cell

LONGEST_REPEATED_CELL = 500  # characters

_ENTITY_COLUMNS = "start end label text score name value amount currency sentence".split()
_NO_ENTITY = [None] * len(_ENTITY_COLUMNS)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def amount_and_currency(entity: Entity) -> tuple[object, object]:
    """Of money alone, so that a column of amounts can be summed."""
    if entity.label == "MONEY" and isinstance(entity.value, dict):
        return entity.value.get("amount"), entity.value.get("currency")
    return None, None


def typed_value(entity: Entity) -> object:
    """The value for a workbook: a whole date or a time of day is one, and the rest is as it was."""
    if isinstance(entity.value, str):
        with suppress(ValueError):
            if entity.label.endswith("DATE") and _DAY.fullmatch(entity.value):
                return date.fromisoformat(entity.value)
            if entity.label == "TIME":
                return time.fromisoformat(entity.value)
    return entity.value


def entity_sentences(doc: Doc) -> Iterator[str]:
    """Each entity's sentence on one line, or the words around it if the sentence is long."""
    spans = doc.sentences() if doc.entities else []
    starts = [start for start, _ in spans]
    for entity in doc.entities:
        first = spans[max(bisect_right(starts, entity.start) - 1, 0)][0]
        last = spans[max(bisect_right(starts, entity.end - 1) - 1, 0)][1]
        if last - first <= LONGEST_REPEATED_CELL:
            yield " ".join(doc.text[first:last].split())
            continue
        margin = LONGEST_REPEATED_CELL // 4
        start, end = max(first, entity.start - margin), min(last, entity.end + margin)
        before, after = doc.text[start : entity.start], doc.text[entity.end : end]
        before = "… " + before.partition(" ")[2] if start > first else before
        after = after.rpartition(" ")[0] + " …" if end < last else after
        yield " ".join((before + entity.text + after).split())


@dataclass(frozen=True)
class EntityTable:
    carried: Sequence[str] = ()
    # The header is written before later records are seen. Fields new in them go in one column.
    other_fields: bool = False
    errors: bool = False
    place_names: Sequence[str] = ("line",)
    typed: bool = False  # whether dates and times are given as such, for a workbook

    def header(self) -> list[str]:
        ours = ["file", *self.place_names, *_ENTITY_COLUMNS]
        ours += ["other_fields"] * self.other_fields + ["error"] * self.errors
        return free_names(self.carried, ours) + ours

    def rows(self, batch: Batch, docs: list[Doc]) -> Iterator[list[object]]:
        """A row for each entity, and one for a record without any, whose fields would be lost."""
        for index, doc in enumerate(docs):
            found: list[tuple[int, Sequence[object]]] = [
                (entity.start, self._cells(entity, sentence))
                for entity, sentence in zip(doc.entities, entity_sentences(doc), strict=True)
            ]
            fields = {}
            if batch.fields is not None:
                fields = dict(batch.fields[index])
                found = found or [(0, _NO_ENTITY)]
            before = [*(fields.pop(name, None) for name in self.carried), batch.source]
            after: list[object] = [fields or None] if self.other_fields else []
            after += [None] * self.errors
            for count, (offset, cells) in enumerate(found):
                if count == 1:
                    before, after = _repeatable(before), _repeatable(after)
                yield [
                    *before,
                    *map(batch.place(index, offset).get, self.place_names),
                    *cells,
                    *after,
                ]

    def _cells(self, entity: Entity, sentence: str) -> Sequence[object]:
        span = entity.start, entity.end, entity.label, entity.text
        value = typed_value(entity) if self.typed else entity.value
        return *span, entity.score, entity.name, value, *amount_and_currency(entity), sentence

    def error_row(self, error: LineError) -> list[object]:
        row: dict[str, object] = dict.fromkeys(self.header())
        row["file"], row["error"] = error.source, error.reason
        if not isinstance(error, FileError):
            row["line" if "line" in self.place_names else "row"] = error.line
        return [row[title] for title in self.header()]


def _repeatable(cells: Sequence[object]) -> list[object]:
    """An article repeated for each of its names would fill the disk."""
    return [cell if len(plain_cell(cell)) <= LONGEST_REPEATED_CELL else None for cell in cells]
