"""What the readers and writers of all formats share."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from turkner.doc import Doc, Entity
from turkner.errors import InputError

MAX_LABEL_CHARACTERS = 200
MAX_DEPTH = 50  # spans over one another; each holds a copy of its text

# A record's first line, and the call that parses it: one bad record need not end the reading.
Records = Iterator[tuple[int, Callable[[], Doc]]]

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 60
_BRIEF.maxlevel = 2
quoted = _BRIEF.repr


@dataclass
class Reading:
    """What the reader of one file is told, and what it has to say of how it read the file."""

    tag_names: Sequence[str] = ()
    stray_tags: int = 0
    notes: list[str] = field(default_factory=list)


class Malformed(InputError):
    """A record that cannot be read. `line` is given where the fault lies below its first line."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


class Unlabelled(InputError):
    """A task that nobody labelled. Read as a text without entities, it would teach wrongly."""


def checked_label(label: object) -> str:
    name = label.strip() if isinstance(label, str) else ""
    if not name or not name.isprintable() or len(name) > MAX_LABEL_CHARACTERS:
        raise Malformed(f"has the label {quoted(label)}; give a short, printable name")
    return name


def make_entity(text: str, start: object, end: object, label: object) -> Entity:
    if type(start) is not int or type(end) is not int:
        raise Malformed(f"has a span from {quoted(start)} to {quoted(end)}; give whole numbers")
    if not 0 <= start < end <= len(text):
        fault = "is empty" if start >= end else f"lies outside its text of {len(text)} characters"
        raise Malformed(f"the span {quoted(start)}-{quoted(end)} {fault}; correct the span")
    return Entity(start, end, checked_label(label), text[start:end])


def with_fields(doc: Doc, record: dict[str, Any]) -> dict[str, Any]:
    """A format's own keys, then the Doc's other fields, renamed where they clash."""
    return record | {f"input_{k}" if k in record else k: value for k, value in doc.meta.items()}
