"""What a corpus holds, and what in it would mislead training or a test."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.evaluation.entities import labels_of
from turkner.files import StrPath
from turkner.formats.corpus.labels import standard_names
from turkner.formats.corpus.reading import read_records
from turkner.formats.corpus.records import quoted
from turkner.formats.corpus.spans import (
    check_offsets,
    cuts_a_word,
    relabelled,
    trimmed,
    without_overlaps,
)
from turkner.formats.lines import LineError, source_name
from turkner.formats.terminal import visible
from turkner.reports.table import Cell, Table, percent
from turkner.text.casing import fold

FEW_EXAMPLES = 20
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Finding:
    line: int
    message: str


@dataclass(frozen=True)
class LabelCount:
    label: str
    read_as: str
    entities: int
    distinct: int


@dataclass(frozen=True)
class Leak:
    file: str
    texts: int
    shared_texts: list[Finding]  # by their lines in the test file
    entities: int
    seen_entities: int


@dataclass
class CorpusCheck:
    file: str
    texts: int = 0
    words: int = 0
    without_entities: int = 0
    repeated_texts: int = 0
    unlabelled_tasks: int = 0
    suffixes_inside: int = 0
    labels: list[LabelCount] = field(default_factory=list)
    malformed: list[Finding] = field(default_factory=list)
    bad_spans: list[Finding] = field(default_factory=list)
    conflicting_texts: list[Finding] = field(default_factory=list)
    conflicting_names: list[Finding] = field(default_factory=list)
    leaks: list[Leak] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on the file as a whole

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_text(self, limit: int = 10) -> str:
        """For people, with at most `limit` findings of each kind."""

        def listed(title: str, findings: list[Finding]) -> str:
            lines = [f"  line {finding.line}: {finding.message}" for finding in findings[:limit]]
            more = [f"  and {len(findings) - limit:,} more"] * (len(findings) > limit)
            return "\n".join([f"{title}: {len(findings):,}", *lines, *more])

        counts = {
            "texts without entities": self.without_entities,
            "repeated texts": self.repeated_texts,
            "tasks that nobody labelled (skipped)": self.unlabelled_tasks,
            "spans with an apostrophe suffix inside (read without it)": self.suffixes_inside,
        }
        head = [f"{self.file}: {self.texts:,} texts, {self.words:,} words"]
        head += [f"  {what}: {count:,}" for what, count in counts.items() if count]
        head += [f"  {note}" for note in self.notes]
        parts = [
            "\n".join(head),
            self._label_table().to_text(),
            listed("Malformed records", self.malformed),
            listed("Doubtful spans", self.bad_spans),
            listed("Texts repeated with other labels", self.conflicting_texts),
            listed("Names with conflicting labels", self.conflicting_names),
        ]
        for leak in self.leaks:
            seen = percent(leak.seen_entities / max(leak.entities, 1))
            parts.append(
                f"{leak.file}: {leak.texts:,} texts; {seen}% of its entities are labelled in the "
                f"corpus too\n{listed('Texts also in the corpus', leak.shared_texts)}"
            )
        return visible("\n\n".join(parts))

    def _label_table(self) -> Table:
        rows: list[list[Cell]] = [
            [c.label, c.entities, c.distinct, "; ".join(_remarks(c))] for c in self.labels
        ]
        total = sum(count.entities for count in self.labels)
        return Table(["label", "entities", "distinct", "note"], rows, ["all", total, None, None])


def _remarks(count: LabelCount) -> Iterator[str]:
    if count.read_as != count.label:
        yield f"read as {count.read_as}"
    elif count.entities < FEW_EXAMPLES:
        yield "few examples"


def _key(text: str) -> str:
    """Texts that differ only in case, spacing, punctuation or Turkish letters are the same."""
    return " ".join(_WORD.findall(fold(text))) or text


def _span_faults(doc: Doc) -> Iterator[str]:
    kept = set(map(id, without_overlaps(doc).entities))
    for entity in doc.entities:
        faults = {
            "overlaps another span, and is left out": id(entity) not in kept,
            "starts or ends inside a word": cuts_a_word(doc.text, entity),
            "has a space at its edge": entity.text != entity.text.strip(),
            "has no letter or digit": not _WORD.search(entity.text),
        }
        if fault := next((fault for fault, is_so in faults.items() if is_so), None):
            yield f"{entity.label} {quoted(entity.text)} {fault}"


def _conflicting_names(docs: list[tuple[int, Doc]]) -> list[Finding]:
    """The most evenly split come first. The line is that of the rarest label."""
    uses: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    spellings: dict[str, str] = {}
    for line, doc in docs:
        for entity in doc.entities:
            uses[key := _key(entity.text)][entity.label].append(line)
            spellings.setdefault(key, entity.text)
    conflicts = []
    for key, lines in uses.items():
        if len(lines) > 1:
            ranked = sorted(lines.items(), key=lambda item: -len(item[1]))
            split = ", ".join(f"{label} {len(places):,}" for label, places in ranked)
            finding = Finding(ranked[-1][1][0], f"{quoted(spellings[key])} is {split}")
            conflicts.append((len(ranked[1][1]), finding))
    return [finding for _, finding in sorted(conflicts, key=lambda conflict: -conflict[0])]


def _file_notes(name: str, docs: Sequence[Doc]) -> Iterator[str]:
    try:
        check_offsets(name, docs)
    except InputError as error:
        yield str(error)
    spellings = defaultdict(list)
    for label in labels_of(docs):
        spellings[fold(label)].append(label)
    for same in spellings.values():
        if len(same) > 1:
            yield f"{' and '.join(same)} spell one label; `train` makes them one"


def _names(doc: Doc) -> list[tuple[str, str]]:
    return [(_key(entity.text), entity.label) for entity in doc.entities]


def _leak(name: str, test: list[tuple[int, Doc]], docs: list[tuple[int, Doc]]) -> Leak:
    lines = {_key(doc.text): line for line, doc in reversed(docs) if doc.text.strip()}
    shared = [
        Finding(line, f"{quoted(doc.text)} is on the corpus's line {lines[key]}")
        for line, doc in test
        if (key := _key(doc.text)) in lines
    ]
    seen = {pair for _, doc in docs for pair in _names(doc)}
    is_seen = [pair in seen for _, doc in test for pair in _names(doc)]
    return Leak(name, len(test), shared, len(is_seen), sum(is_seen))


def check_corpus(
    path: StrPath,
    tests: Iterable[StrPath] = (),
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    mapping: Mapping[str, str] | None = None,
    tag_names: Sequence[str] = (),
) -> CorpusCheck:
    """Read on past malformed records, and list them with the other findings."""
    rename = standard_names(mapping=mapping)

    def standard(doc: Doc) -> Doc:
        return without_overlaps(relabelled(doc, rename, trim=True))

    check = CorpusCheck(source_name(path))
    docs = []
    written: dict[str, Counter[str]] = defaultdict(Counter)
    first_of: dict[str, tuple[int, Doc]] = {}
    notes: list[str] = []
    records = read_records(
        path, format=format, encoding=encoding, tag_names=tag_names, notify=notes.append
    )
    for line, record in records:
        if record is None:
            check.unlabelled_tasks += 1
        elif isinstance(record, LineError):
            check.malformed.append(Finding(record.line, record.reason))
        else:
            docs.append((line, doc := standard(record)))
            check.bad_spans += [Finding(line, fault) for fault in _span_faults(record)]
            for entity in record.entities:
                written[entity.label][_key(name := trimmed(entity).text)] += 1
                check.suffixes_inside += name != entity.text.strip()
            first_line, first = first_of.setdefault(_key(doc.text), (line, doc))
            if _names(first) != _names(doc):
                message = f"{quoted(doc.text)} is labelled otherwise on line {first_line}"
                check.conflicting_texts.append(Finding(line, message))
    check.texts, check.repeated_texts = len(docs), len(docs) - len(first_of)
    check.words = sum(len(doc.text.split()) for _, doc in docs)
    check.without_entities = sum(not doc.entities for _, doc in docs)
    counts = [LabelCount(k, rename(k), names.total(), len(names)) for k, names in written.items()]
    check.labels = sorted(counts, key=lambda count: (-count.entities, count.label))
    check.conflicting_names = _conflicting_names(docs)
    notes += _file_notes(check.file, [doc for _, doc in docs])
    check.notes = [note.removeprefix(f"{check.file}: ") for note in notes]
    for test in tests:
        labelled = []
        for line, record in read_records(test, encoding=encoding, tag_names=tag_names):
            if isinstance(record, LineError):
                raise record
            if record:
                labelled.append((line, standard(record)))
        check.leaks.append(_leak(source_name(test), labelled, docs))
    return check
