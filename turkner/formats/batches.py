"""Texts that are worked on together, with what came with them and where they came from."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from turkner.formats.places import Passage, Place

Fields = dict[str, Any]


class Entry(NamedTuple):
    """One text, as a reader gives it."""

    line: int
    text: str
    fields: Fields | None = None
    passage: Passage | None = None  # the text with its places, unless its line says all
    date: Any = None


@dataclass(slots=True)
class Batch:
    """Texts that follow one another in one file."""

    source: str
    lines: Sequence[int]  # where each text starts: its line or row, or else its number in the file
    texts: list[str]
    fields: list[Fields] | None = None  # of records and rows, as they came
    located: bool = False  # whether a result must say where its text came from
    passages: list[Passage] | None = None
    dates: list[Any] | None = None  # the day on which each text was written, if any is known

    @classmethod
    def of_entries(cls, source: str, entries: Sequence[Entry]) -> "Batch":
        """Either all the entries have fields or none has, and so with passages."""
        lines, texts, fields, passages, dates = map(list, zip(*entries, strict=True))
        batch = cls(source, lines, texts, None if fields[0] is None else fields)
        if passages[0] is not None:
            batch.located, batch.passages = True, passages
        batch.dates = dates if any(dates) else None
        return batch

    def place(self, index: int, offset: int = 0) -> Place:
        """Where a text, or the part of it at `offset`, stands in its file."""
        return self.passages[index].place(offset) if self.passages else {"line": self.lines[index]}

    def records(self, results: Iterable[Fields]) -> Iterator[Fields]:
        """Each text's result, after the fields that came with the text."""
        if self.located:
            results = (
                {"file": self.source, **self.place(index), **result}
                for index, result in enumerate(results)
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
