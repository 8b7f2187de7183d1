"""Facts and counted entities as tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turkner.names.places import KnownPlace
    from turkner.names.summary import NameCount
    from turkner.relations.facts import Fact

PLACE_COLUMNS = ("country", "province", "latitude", "longitude")
SUMMARY_COLUMNS = ("name", "label", "count", "texts", "forms", *PLACE_COLUMNS, "amount", "currency")
FACT_COLUMNS = (
    *"head relation tail head_type tail_type count score sentences".split(),
    *"role date amount currency percent sources head_forms tail_forms".split(),
    *(f"{end}_{column}" for end in ("head", "tail") for column in PLACE_COLUMNS),
)


def place_cells(place: "KnownPlace | None") -> list[object]:
    return [getattr(place, column, None) for column in PLACE_COLUMNS]


def fact_rows(facts: Iterable["Fact"], typed: bool = False) -> Iterator[list[object]]:
    """Rows under `FACT_COLUMNS`. With `typed`, a whole date is a date, for a workbook."""
    for fact in facts:
        tail = _day(fact.tail) if typed and fact.tail_type == "DATE" else fact.tail
        sources = dict.fromkeys(found.source for found in fact.evidence if found.source)
        yield [
            *(fact.head, fact.label, tail, fact.head_type, fact.tail_type),
            *(fact.count, fact.score, "\n".join(fact.sentences), fact.role),
            _day(fact.date) if typed and fact.date else fact.date,
            *(fact.amount, fact.currency, fact.percent, "\n".join(sources)),
            *("; ".join(fact.head_forms), "; ".join(fact.tail_forms)),
            *place_cells(fact.head_place),
            *place_cells(fact.tail_place),
        ]


def summary_rows(counts: Iterable["NameCount"], typed: bool = False) -> Iterator[list[object]]:
    """Rows under `SUMMARY_COLUMNS`."""
    for row in counts:
        name = _day(row.name) if typed and row.label.endswith("DATE") else row.name
        yield [name, *row[1:], "; ".join(row.forms), *place_cells(row.place), *row.money]


def summary_record(row: "NameCount") -> dict[str, object]:
    """For JSONL, without the fields that do not apply."""
    cells = [*row, row.forms, *place_cells(row.place), *row.money]
    pairs = zip(SUMMARY_COLUMNS, cells, strict=True)
    return {column: cell for column, cell in pairs if cell is not None}


def _day(text: str) -> date | str:
    with suppress(ValueError):
        if text.count("-") == 2:
            return date.fromisoformat(text)
    return text
