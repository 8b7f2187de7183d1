"""What MUC tags and brackets share: a text on each line, with marks around its entities."""

import re
from collections.abc import Callable, Iterable

from turkner.doc import Doc, Entity
from turkner.formats.corpus.records import MAX_DEPTH, Malformed, make_entity
from turkner.formats.corpus.spans import without_overlaps
from turkner.formats.corpus.suffixes import rejoined, suffix_gaps

_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_REFERENCE = re.compile(r"&(?:#([0-9]{1,5})|(amp|lt|gt|quot|apos));")
# Control codes, what would read as a reference, and what would make the file look like JSON.
_ALWAYS_ESCAPED = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff{]|&(?=#|[a-z]{2,4};)"


def _character(reference: re.Match[str]) -> str:
    return _NAMED[reference[2]] if reference[2] else chr(int(reference[1]))


def unescaped(text: str) -> str:
    return _REFERENCE.sub(_character, text)


def escaper(reserved: str) -> Callable[[str], str]:
    """Writes what would be misread as `&#91;`. `reserved` is a pattern for single characters."""
    pattern = re.compile(f"{_ALWAYS_ESCAPED}|{reserved}")
    return lambda text: pattern.sub(lambda match: f"&#{ord(match[0])};", text)


class Builder:
    """Takes a line's text and marks from left to right."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._escaped: set[int] = set()
        self._spans: list[Entity] = []
        self._open: list[Entity] = []

    def add(self, written: str) -> None:
        lost = 0
        for reference in _REFERENCE.finditer(written):
            self._escaped.add(self._length + reference.start() - lost)
            lost += len(reference[0]) - 1
        self._pieces.append(unescaped(written) if lost else written)
        self._length += len(written) - lost

    def open(self, label: str) -> None:
        if len(self._open) == MAX_DEPTH:
            raise Malformed(f"has over {MAX_DEPTH} open tags; close each one")
        self._open.append(Entity(self._length, self._length, unescaped(label), ""))
        self._spans.append(self._open[-1])

    def close(self) -> None:
        if not self._open:
            raise Malformed("has a closing tag that nothing opened; add the opening tag")
        self._open.pop().end = self._length

    def finish(self) -> Doc:
        if self._open:
            raise Malformed(f"its {self._open[-1].label[:40]} tag is never closed; close it")
        text = "".join(self._pieces)
        entities = [make_entity(text, span.start, span.end, span.label) for span in self._spans]
        return rejoined(Doc(text, entities), fixed=self._escaped)


def marked_line(
    doc: Doc, marks: Callable[[str], Iterable[str]], escape: Callable[[str], str]
) -> str:
    """`marks` gives a label's opening and closing mark. Nested entities are kept."""
    doc = without_overlaps(doc, keep_nested=True)
    # At one offset: closing marks, inner first; opening marks, outer first; an escaped space.
    inserts = []
    for n, entity in enumerate(doc.entities):
        opening, closing = marks(entity.label)
        inserts += [(entity.start, 1, n, opening), (entity.end, 0, -n, closing)]
    # A space that the reader would take out, or that would make the line look blank.
    spaces = [0] if doc.text.isspace() else [start for start, _ in suffix_gaps(doc)]
    inserts += [(offset, 2, 0, f"&#{ord(doc.text[offset])};") for offset in spaces]
    parts: list[str] = []
    position = 0
    for offset, kind, _, mark in sorted(inserts):
        parts += escape(doc.text[position:offset]), mark
        position = offset + (kind == 2)
    return "".join([*parts, escape(doc.text[position:]), "\n"])
