"""Writing a corpus, and saying what its format cannot hold."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus import brackets, conll, doccano, huggingface, jsonl, label_studio, muc
from turkner.formats.corpus.spans import without_overlaps
from turkner.formats.output import open_output
from turkner.formats.rows import encode, json_lines


class Format(NamedTuple):
    syntax: Literal["json", "columns", "muc", "brackets"]
    write: Callable[[Doc], str]
    overlaps: Literal["all", "nested", "none"] = "none"
    has_fields: bool = False


def _json(to_record: Callable[[Doc], dict[str, Any]]) -> Callable[[Doc], str]:
    return lambda doc: json_lines([to_record(doc)]).decode()


FORMATS = {
    "jsonl": Format("json", _json(jsonl.to_record), "all", has_fields=True),
    "conll": Format("columns", conll.write, has_fields=True),
    "bio": Format("columns", partial(conll.write_bare, scheme="bio")),
    "io": Format("columns", partial(conll.write_bare, scheme="io")),
    "bilou": Format("columns", partial(conll.write_bare, scheme="bilou")),
    "muc": Format("muc", muc.write, "nested"),
    "brackets": Format("brackets", brackets.write, "nested"),
    "hf": Format("json", _json(huggingface.to_record), has_fields=True),
    "doccano": Format("json", _json(doccano.to_record), "all", has_fields=True),
    "label-studio": Format("json", _json(label_studio.to_record), "all", has_fields=True),
}


def named_format(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"{name!r} is not a corpus format; choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def _losses(doc: Doc, name: str) -> dict[str, int]:
    format = FORMATS[name]
    losses = {}
    if format.overlaps != "all":
        kept = without_overlaps(doc, keep_nested=format.overlaps == "nested").entities
        losses["overlapping span(s)"] = len(doc.entities) - len(kept)
        losses["relation(s)"] = len(doc.relations or ())
        if name == "io":
            losses["boundary(s) between neighbours with one label"] = sum(
                a.label == b.label and not doc.text[a.end : b.start].strip()
                for a, b in pairwise(kept)
            )
    if not format.has_fields:
        partly = "mark(s) of a partly labelled text, whose other words will read as no entity"
        losses[partly] = doc.meta.get("complete") is False
        losses["value(s) of other fields"] = len(doc.meta.keys() - {"tokens"})
        losses["empty text(s)"] = not (doc.text.strip() if format.syntax == "columns" else doc.text)
    return losses


def write_corpus(
    docs: Iterable[Doc],
    path: StrPath,
    format: str = "jsonl",
    *,
    inputs: Iterable[StrPath] = (),
    notify: Callable[[str], None] | None = None,
) -> int:
    """Write the texts and return their number. `notify` is told what the format cannot hold.

    The path `-` is standard output. A file appears only when complete, and never over `inputs`.
    """
    write = named_format(format).write
    records = []
    lost: Counter[str] = Counter()
    for doc in docs:
        records.append(write(doc))
        if notify:
            lost.update(_losses(doc, format))
    if format == "label-studio":
        data = encode("[\n" + ",\n".join(record.rstrip() for record in records) + "\n]\n")
    else:
        data = encode("".join(records))
    with open_output(path, inputs) as write_bytes:
        write_bytes(data)
    if notify:
        for what, count in (+lost).items():
            notify(f"{format} cannot hold {count:,} {what}; left out")
    return len(records)
