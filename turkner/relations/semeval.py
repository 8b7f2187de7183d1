"""The files of SemEval-2010 Task 8: marked sentences, and answers as `id TAB label`.

A record becomes a document with two entities. `Other` is no relation.
"""

import re
from collections.abc import Iterable, Iterator

from turkner.doc import Doc, Entity, Relation
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines
from turkner.relations.candidates import NOMINAL

OTHER = "Other"

_NUMBERED = re.compile(r"(\d{1,18})[\s;,]+(\S.*)")
_MARK = re.compile(r"<(/?)e([12])>", re.IGNORECASE)
_LABEL = re.compile(
    r"other|([^\s()\x00-\x1f\x7f-\x9f]+) ?\( ?e(?:(1) ?, ?e2|2 ?, ?e1) ?\)", re.IGNORECASE
)


def is_record(line: str) -> bool:
    """Whether a line starts a record in either of the two formats."""
    numbered = _NUMBERED.fullmatch(line.strip())
    return bool(numbered and (_MARK.search(numbered[2]) or _LABEL.fullmatch(numbered[2])))


def is_semeval(doc: Doc) -> bool:
    return bool(doc.entities) and doc.entities[0].label == NOMINAL


def _relations(label: re.Match[str]) -> list[Relation]:
    if label[1] is None:
        return []
    return [Relation(0, 1, label[1]) if label[2] else Relation(1, 0, label[1])]


def _unmarked(sentence: str) -> Doc | None:
    if sentence.startswith('"') and sentence.endswith('"'):
        sentence = sentence[1:-1]
    parts = _MARK.split(sentence)
    marks = [slash + number for slash, number in zip(parts[1::3], parts[2::3], strict=True)]
    pieces = parts[::3]
    if marks not in (["1", "/1", "2", "/2"], ["2", "/2", "1", "/1"]) or not all(pieces[1::2]):
        return None
    entities = []
    for place in (1, 3) if marks[0] == "1" else (3, 1):
        start = sum(map(len, pieces[:place]))
        entities.append(Entity(start, start + len(pieces[place]), NOMINAL, pieces[place]))
    return Doc("".join(pieces), entities)


def read_semeval(path: StrPath, encoding: str = "utf-8") -> list[Doc]:
    """An answer has no sentence, and so its document has no text. `meta` holds each id."""
    docs: dict[int, Doc] = {}
    starts: dict[int, int] = {}
    doc = None
    for number, line in read_lines(path, encoding):
        line = line.strip()
        if doc and doc.relations is None and (label := _LABEL.fullmatch(line)):
            doc.relations = _relations(label)
        elif is_record(line):
            digits, rest = _NUMBERED.findall(line)[0]
            if label := _LABEL.fullmatch(rest):
                doc = Doc("", [Entity(0, 0, NOMINAL, "") for _ in "12"], _relations(label))
            elif not (doc := _unmarked(rest)):
                raise LineError(path, number, "needs one <e1>…</e1> and one <e2>…</e2>, apart")
            key = doc.meta["id"] = int(digits)
            if key in docs:
                raise LineError(path, number, f"repeats the id of line {starts[key]}; renumber it")
            docs[key], starts[key] = doc, number
        elif docs and line and not line.lower().startswith("comment"):
            raise LineError(
                path,
                number,
                "is no marked sentence, comment or label; write a label as Cause-Effect(e1,e2)",
            )
    for key, doc in docs.items():
        if doc.relations is None:
            raise LineError(path, starts[key], "has no label on the next line; add one, or Other")
    return list(docs.values())


def format_answers(docs: Iterable[Doc]) -> Iterator[str]:
    """The lines that the official scorer reads."""
    for doc in docs:
        labels = [f"{r.label}(e{r.head + 1},e{r.tail + 1})" for r in doc.relations or ()]
        yield f"{doc.meta['id']}\t{labels[0] if labels else OTHER}\n"
