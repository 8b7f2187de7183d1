"""BIO tags as numbers: 0 is outside; label i begins with 2i + 1 and goes on with 2i + 2."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from turkner.ner.decoding.lattice import Lattice
from turkner.ner.decoding.runs import Runs
from turkner.ner.features.numbering import lengths_of
from turkner.ner.features.stream import Stream
from turkner.store import Array
from turkner.text.tokens import Kind

_START, _END, _IS_SUFFIX = range(3)


class Spans(NamedTuple):
    first: Array  # stream positions, both inside the span
    last: Array
    labels: Array

    def some(self, chosen: Array) -> "Spans":
        return Spans(self.first[chosen], self.last[chosen], self.labels[chosen])

    def overlapping(self, others: "Spans") -> tuple[Array, Array]:
        """For each span, where the sorted `others` that overlap it start and stop among them."""
        return others.last.searchsorted(self.first), others.first.searchsorted(self.last, "right")

    def offsets(self, stream: Stream, edges: Array) -> tuple[Array, Array, Array]:
        """Where each span starts and ends in its text, and whether an apostrophe suffix follows.

        Such a suffix stays outside, so a span of nothing else ends before it starts.
        """
        types = stream.types
        is_suffix = edges[_IS_SUFFIX]
        first = self.first + is_suffix[types[self.first]]
        last = self.last - is_suffix[types[self.last]]
        starts = stream.offsets[first] + edges[_START][types[first]]
        ends = stream.offsets[last] + edges[_END][types[last]]
        return starts, ends * (first <= last), is_suffix[types[last + 1]] > 0


def token_edges(texts: Sequence[str], kinds: Sequence[Kind]) -> Array:
    """By type, what of it a span takes: not a hashtag's sign, nor a number's full stop."""
    edges = np.zeros((3, len(texts)), np.int32)
    edges[_END] = lengths_of(texts)
    word = Kind.WORD
    for index in [index for index, kind in enumerate(kinds) if kind is not word]:
        kind = kinds[index]
        if kind is Kind.SUFFIX:
            edges[_IS_SUFFIX, index] = 1
        elif kind is Kind.HASHTAG:
            edges[_START, index] = 1
        elif kind is Kind.NUMBER and texts[index].endswith("."):
            edges[_END, index] -= 1
    return edges


def tag_names(labels: Sequence[str]) -> list[str]:
    return ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]


def well_formed(tag_count: int) -> Array:
    """Whether each tag may follow each other: an entity goes on only with its own label."""
    before, after = np.ogrid[:tag_count, :tag_count]
    allowed: Array = (after == 0) | (after % 2 == 1) | (after == before + before % 2)
    return allowed


def find_spans(tags: Array) -> Spans:
    """The entities of a padded stream. As in CoNLL, a stray I tag begins one."""
    (inside,) = tags.nonzero()
    own = tags[inside]
    goes_on = own + (own & 1)
    before = tags[inside - 1]
    first = inside[own != before + (before & 1)]
    last = inside[tags[inside + 1] != goes_on]
    return Spans(first, last, (tags[first] - 1) >> 1)


def tags_of(spans: Spans, size: int) -> Array:
    """The inverse of `find_spans`, for a stream of `size` positions."""
    tags = np.zeros(size, np.intp)
    lengths = spans.last - spans.first + 1
    tags[Runs(spans.first, lengths).positions()] = (2 * spans.labels + 2).repeat(lengths)
    tags[spans.first] -= 1
    return tags


def span_probabilities(lattice: Lattice, tags: Array, spans: Spans, is_open: Array) -> Array:
    """The probability of each span with exactly its label and both its ends."""
    (inside,) = tags.nonzero()
    firsts = inside.searchsorted(spans.first)
    factors = lattice.next_tags(inside, tags[inside - 1])
    factors[firsts] = lattice.marginals(spans.first)
    probabilities: Array = np.multiply.reduceat(
        factors[np.arange(len(inside)), tags[inside]], firsts
    )
    (followed,) = is_open[spans.last + 1].nonzero()
    last = spans.last[followed]
    onward = lattice.next_tags(last + 1, tags[last])
    probabilities[followed] *= 1 - onward[np.arange(len(last)), 2 * spans.labels[followed] + 2]
    return probabilities
