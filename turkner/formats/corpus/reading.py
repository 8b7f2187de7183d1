"""Reading a corpus in whatever format it has."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.corpus import brackets, conll, json_records, muc
from turkner.formats.corpus.labels import standard_names
from turkner.formats.corpus.records import Malformed, Reading, Records, Unlabelled
from turkner.formats.corpus.spans import relabelled, without_overlaps
from turkner.formats.corpus.writing import named_format
from turkner.formats.lines import LineError, read_text, source_name


def _inline_syntax(lines: Sequence[str]) -> str | None:
    if any(map(muc.TAG.search, lines)):
        return "muc"
    return "brackets" if any(map(brackets.has_entity, lines)) else None


def _detect(text: str, lines: Sequence[str], tag_names: Sequence[str]) -> str | None:
    if json_records.is_json(text, lines):
        return "json"
    if not conll.find_layout(lines, tag_names):
        return _inline_syntax(lines)
    # A few short sentences can look like columns, and a comment can quote anything.
    rows = [line for line in lines if "\t" not in line and not line.startswith("# ")]
    return _inline_syntax(rows) or "columns"


def _records(path: StrPath, format: str | None, encoding: str, reading: Reading) -> Records:
    text = read_text(path, encoding)
    if not text.strip():
        raise InputError(f"{source_name(path)}: is empty; give a file of labelled text")
    if "\r" in text.strip() and "\n" not in text.strip():
        raise LineError(path, 1, "lines end in a lone carriage return; save it with LF or CRLF")
    # Files joined with `cat` have a byte-order mark at the start of each part.
    lines = text.replace("\n\ufeff", "\n").split("\n")
    match named_format(format).syntax if format else _detect(text, lines, reading.tag_names):
        case "json":
            return json_records.read(text, lines, reading)
        case "columns":
            return conll.read(lines, reading)
        case "muc":
            return muc.read(lines)
        case "brackets":
            return brackets.read(lines)
    raise InputError(
        f"{source_name(path)}: has no labels in a known format (JSON, CoNLL columns, MUC tags, "
        "brackets); give a labelled corpus, or name its format with --input-format"
    )


def read_records(
    path: StrPath,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tag_names: Sequence[str] = (),
    notify: Callable[[str], None] | None = None,
) -> Iterator[tuple[int, Doc | LineError | None]]:
    """Each record's line, with its Doc as written, its fault, or None if nobody labelled it."""
    reading = Reading(tag_names)
    try:
        for number, parse in _records(path, format, encoding, reading):
            try:
                yield number, parse()
            except Malformed as error:
                yield number, LineError(path, error.line or number, str(error))
            except Unlabelled:
                yield number, None
    except Malformed as error:
        raise LineError(path, error.line or 1, str(error)) from None
    if reading.stray_tags:
        reading.notes.append(
            f"{reading.stray_tags:,} I- tag(s) continue no entity; each starts one, as in conlleval"
        )
    if notify:
        for note in reading.notes:
            notify(f"{source_name(path)}: {note}")


def read_corpus(
    path: StrPath,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    mapping: Mapping[str, str] | None = None,
    known: Iterable[str] = (),
    tag_names: Sequence[str] = (),
    standardize: bool = True,
    skip_bad: bool = False,
    notify: Callable[[str], None] | None = None,
) -> list[Doc]:
    """The labelled texts of a file. The format is detected unless given.

    `standardize` gives labels their usual names (or the spelling of a model's `known` ones), moves
    apostrophe suffixes out of spans, and keeps the outer of overlapping spans. `mapping` renames
    labels; `O` drops one. `tag_names` name numbered tags. `notify` is told what was left out.
    """
    fixed = dict(mapping or {})
    standard = standard_names(known, fixed)

    def rename(label: str) -> str:
        return standard(label) if standardize else fixed.get(label, label)

    docs = []
    faults = []
    left_out: Counter[str] = Counter()
    records = read_records(
        path, format=format, encoding=encoding, tag_names=tag_names, notify=notify
    )
    for _, record in records:
        if isinstance(record, Doc):
            doc = relabelled(record, rename, trim=standardize)
            docs.append(without_overlaps(doc) if standardize else doc)
            left_out["span(s) that overlap another"] += len(doc.entities) - len(docs[-1].entities)
        elif record is None:
            left_out["task(s) that nobody labelled"] += 1
        elif skip_bad:
            faults.append(record)
        else:
            raise record
    if faults:
        left_out[f"malformed record(s), the first on line {faults[0].line}"] = len(faults)
    if not docs:
        empty = InputError(
            f"{source_name(path)}: holds no labelled text; label some, and export it"
        )
        raise faults[0] if faults else empty
    if notify:
        for what, count in (+left_out).items():
            notify(f"{source_name(path)}: skipped {count:,} {what}")
    return docs
