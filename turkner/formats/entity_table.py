"""Entities as rows of a table, beside the fields that came with their text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turkner.doc import Doc
from turkner.formats.lines import LineError
from turkner.formats.rows import safe_cell
from turkner.formats.texts import Batch, free_names

_ENTITY_COLUMNS = ["start", "end", "label", "text", "score", "name", "value"]
_NO_ENTITY = [None] * len(_ENTITY_COLUMNS)
_LONGEST_REPEATED_CELL = 32_767  # the most that Excel holds


@dataclass(frozen=True)
class EntityTable:
    carried: Sequence[str] = ()
    # The header is written before later records are seen. Fields new in them go in one column.
    other_fields: bool = False
    errors: bool = False

    def header(self) -> list[str]:
        ours = ["file", "line", *_ENTITY_COLUMNS]
        ours += ["other_fields"] * self.other_fields + ["error"] * self.errors
        return free_names(self.carried, ours) + ours

    def rows(self, batch: Batch, docs: list[Doc]) -> Iterator[list[object]]:
        """A row for each entity, and one for a record without any, whose fields would be lost."""
        for index, doc in enumerate(docs):
            found: list[Sequence[object]] = [
                (e.start, e.end, e.label, e.text, e.score, e.name, e.value) for e in doc.entities
            ]
            fields = {}
            if batch.fields is not None:
                fields = dict(batch.fields[index])
                found = found or [_NO_ENTITY]
            before = [*(fields.pop(name, None) for name in self.carried), batch.source]
            after: list[object] = [fields or None] if self.other_fields else []
            after += [None] * self.errors
            for count, entity in enumerate(found):
                if count == 1:
                    before, after = _repeatable(before), _repeatable(after)
                yield [*before, batch.lines[index], *entity, *after]

    def error_row(self, error: LineError) -> list[object]:
        row: list[object] = [None] * len(self.header())
        row[len(self.carried) : len(self.carried) + 2] = error.source, error.line
        row[-1] = error.reason
        return row


def _repeatable(cells: Sequence[object]) -> list[object]:
    """A book repeated for each of its names would fill the disk."""
    return [cell if len(safe_cell(cell)) <= _LONGEST_REPEATED_CELL else None for cell in cells]
