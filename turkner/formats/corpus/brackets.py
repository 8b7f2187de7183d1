"""Brackets: `[PER Ali Kaya ]`, or `[person : Ali Kaya]` for a label that is not in capitals."""

from collections.abc import Sequence
from functools import partial

import regex

from turkner.doc import Doc
from turkner.formats.corpus.inline import Builder, escaper, marked_line
from turkner.formats.corpus.records import Records

_CAPITALS = r"\p{Lu}[\p{Lu}\d_-]{1,60}+"
_OPENING = rf"\[(?:(?P<label>[^\[\]\s:]{{1,2000}}+)\s:\s|(?P<label>{_CAPITALS})\s)"
_MARK = regex.compile(rf"{_OPENING}|\[|\s?\]")

# Also a colon that would read as part of the mark before it, and what would read as a MUC tag.
_escape = escaper(r"[\[\]]|^:(?=\s|$)|<(?=(?i:(?:/|[be]_)?(?:enamex|timex|numex)))")
_escape_label = escaper(r"[\[\] :]")


def has_entity(line: str) -> bool:
    return "]" in line and any(mark["label"] for mark in _MARK.finditer(line))


def _parse(line: str) -> Doc:
    builder = Builder()
    is_entity = []  # for each open bracket: `[1]` is only text
    position = 0
    for mark in _MARK.finditer(line):
        builder.add(line[position : mark.start()])
        position = mark.end()
        if mark[0].startswith("["):
            is_entity.append(bool(mark["label"]))
        if mark["label"]:
            builder.open(mark["label"])
        elif mark[0].endswith("]") and is_entity and is_entity.pop():
            builder.close()
        else:
            builder.add(mark[0])
    builder.add(line[position:])
    return builder.finish()


def read(lines: Sequence[str]) -> Records:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, partial(_parse, line)


def _marks(label: str) -> tuple[str, str]:
    is_capitals = regex.fullmatch(_CAPITALS, label)
    return f"[{label} " if is_capitals else f"[{_escape_label(label)} : ", " ]"


def write(doc: Doc) -> str:
    return marked_line(doc, _marks, _escape)
