"""Our labels for texts of the data folder, stored without those texts.

A row's fields are split by tabs: the file, the line (with `:start:end` if the text is a part of
it), the line's CRC-32, and `start:end:LABEL` for each entity. In a text that was labelled for
relations, a `|` follows, and then `label:head:tail` or `label:head:tail:role` for each.
"""

import lzma
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from turkner.doc import Doc, Entity, Relation
from turkner.formats.corpus import read_corpus
from turkner.formats.lines import LineError, read_lines
from turkner.lexicon.codes import code

_RELATIONS_FOLLOW = "|"


class LabelledLine(NamedTuple):
    path: str  # in the data folder
    line: int
    doc: Doc


@lru_cache(maxsize=32)
def text_lines(path: Path) -> list[str]:
    if path.suffix == ".jsonl":
        return [doc.text for doc in read_corpus(path)]
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as stream:
        return [line.removesuffix("\n") for line in stream]


def _doc(text: str, fields: list[str]) -> Doc:
    doc = Doc(text)
    for field in fields:
        if field == _RELATIONS_FOLLOW:
            doc.relations = []
        elif doc.relations is None:
            start, end, label = field.split(":")
            doc.entities.append(Entity(int(start), int(end), label, text[int(start) : int(end)]))
        else:
            label, head, tail, *role = field.split(":")
            doc.relations.append(
                Relation(int(head), int(tail), label, role=int(role[0]) if role else None)
            )
    return doc


def read_standoff(path: Path, data: Path) -> Iterator[LabelledLine]:
    """A bare file name, such as `law`, stands for `text/law.txt.xz`."""
    rows = enumerate(text_lines(path), 1) if path.suffix == ".xz" else read_lines(path)
    files: dict[str, list[str]] = {}
    for number, row in rows:
        if row.startswith("#"):
            continue
        file, place, checksum, *fields = row.split("\t")
        source = file if "/" in file else f"text/{file}.txt.xz"
        if source not in files:
            files[source] = text_lines(data / source)
        line, *part = map(int, place.split(":"))
        text = "".join(files[source][line - 1 : line])
        if f"{code(text):08x}" != checksum:
            raise LineError(
                path, number, f"line {line} of {file} has changed; use the original data"
            )
        yield LabelledLine(source, line, _doc(text[slice(*part)] if part else text, fields))


def standoff_row(file: str, line: int, whole_line: str, doc: Doc) -> str:
    """`doc` holds the line, or a part of it."""
    start = whole_line.index(doc.text)
    place = f"{line}" if doc.text == whole_line else f"{line}:{start}:{start + len(doc.text)}"
    fields = [file, place, f"{code(whole_line):08x}"]
    fields += (f"{entity.start}:{entity.end}:{entity.label}" for entity in doc.entities)
    if doc.relations is not None:
        fields.append(_RELATIONS_FOLLOW)
        for relation in doc.relations:
            role = "" if relation.role is None else f":{relation.role}"
            fields.append(f"{relation.label}:{relation.head}:{relation.tail}{role}")
    return "\t".join(fields)
