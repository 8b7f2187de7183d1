"""Ordered lists of spans that do not overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import Protocol, TypeVar


class Spanning(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


Span = TypeVar("Span", bound=Spanning)

by_start, _by_end = attrgetter("start"), attrgetter("end")


def overlapping(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    return spans[bisect_right(spans, start, key=_by_end) : bisect_left(spans, end, key=by_start)]


def overlaid(spans: Sequence[Span], winners: Sequence[Span]) -> list[Span]:
    """The winners, and the spans that none of them overlaps."""
    if not winners:
        return list(spans)
    clear = [span for span in spans if not overlapping(winners, span.start, span.end)]
    return sorted([*clear, *winners], key=by_start)
