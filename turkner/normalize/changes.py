"""What the normalizer did to a text, and the way between the two texts' offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

Span = tuple[int, int]


class Change(NamedTuple):
    """The original text from `start` to `end`, in code points, became `replacement`."""

    start: int
    end: int
    replacement: str
    rule: str


def apply_changes(text: str, changes: Sequence[Change]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, replacement, _ in changes:
        pieces += text[position:start], replacement
        position = end
    pieces.append(text[position:])
    return "".join(pieces)


@dataclass(frozen=True)
class Normalized:
    original: str
    text: str
    changes: list[Change]  # in order, without overlaps

    def to_dict(self) -> dict[str, Any]:
        changes = [change._asdict() for change in self.changes]
        return {"text": self.original, "normalized": self.text, "changes": changes}

    def original_span(self, start: int, end: int) -> Span:
        """Where a span of `text` lies in `original`. Part of a changed word gives all of it."""
        return _carry(start, end, self._new_spans, self._old_spans)

    def normalized_span(self, start: int, end: int) -> Span:
        """Where a span of `original` lies in `text`."""
        return _carry(start, end, self._old_spans, self._new_spans)

    @cached_property
    def _old_spans(self) -> list[Span]:
        return [change[:2] for change in self.changes]

    @cached_property
    def _new_spans(self) -> list[Span]:
        spans = []
        growth = 0
        for start, end, replacement, _ in self.changes:
            spans.append((start + growth, start + growth + len(replacement)))
            growth += len(replacement) - (end - start)
        return spans

    def followed_by(self, later: Sequence[Change]) -> "Normalized":
        """This result with further changes, given in the offsets of `text`, made to it."""
        if not self.changes:
            return Normalized(self.original, apply_changes(self.text, later), list(later))
        spans = [(*self.original_span(start, end), rule) for start, end, _, rule in later]
        merged: list[tuple[int, int, str]] = []
        earlier = [(start, end, rule) for start, end, _, rule in self.changes]
        for start, end, rule in sorted(earlier + spans, key=lambda span: span[0]):
            if merged and start < merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
            else:
                merged.append((start, end, rule))
        step = Normalized(self.text, apply_changes(self.text, later), list(later))
        changes = []
        for start, end, rule in merged:
            new_start, new_end = step.normalized_span(*self.normalized_span(start, end))
            if step.text[new_start:new_end] != self.original[start:end]:
                changes.append(Change(start, end, step.text[new_start:new_end], rule))
        return Normalized(self.original, step.text, changes)


def joined_lines(lines: Sequence[Normalized]) -> Normalized:
    """The results for a text's lines, as one for the text."""
    if len(lines) == 1:
        return lines[0]
    changes = []
    position = 0
    for line in lines:
        for start, end, replacement, rule in line.changes:
            changes.append(Change(start + position, end + position, replacement, rule))
        position += len(line.original) + 1
    original = "\n".join(line.original for line in lines)
    return Normalized(original, "\n".join(line.text for line in lines), changes)


def _carry(start: int, end: int, sources: list[Span], targets: list[Span]) -> Span:
    def moved(offset: int, index: int, side: int) -> int:
        if index < 0:
            return offset
        past = offset - sources[index][1]
        return targets[index][1] + past if past >= 0 else targets[index][side]

    return (
        moved(start, bisect_right(sources, start, key=lambda span: span[0]) - 1, 0),
        moved(end, bisect_left(sources, end, key=lambda span: span[0]) - 1, 1),
    )
