"""BIO tags as numbers: 0 is outside; label i begins with 2i + 1 and goes on with 2i + 2."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from turkner.ner.decoding import Lattice
from turkner.store import Array


class Spans(NamedTuple):
    first: Array  # stream positions, both inside the span
    last: Array
    labels: Array


def tag_names(labels: Sequence[str]) -> list[str]:
    return ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]


def find_spans(tags: Array) -> Spans:
    """The entities of a padded stream. As in CoNLL, a stray I tag begins one."""
    (inside,) = tags.nonzero()
    own = tags[inside]
    goes_on = own + (own & 1)
    before = tags[inside - 1]
    first = inside[own != before + (before & 1)]
    last = inside[tags[inside + 1] != goes_on]
    return Spans(first, last, (tags[first] - 1) >> 1)


def span_probabilities(lattice: Lattice, tags: Array, spans: Spans, is_token: Array) -> Array:
    """The probability of each span with exactly its label and both its ends."""
    (inside,) = tags.nonzero()
    firsts = inside.searchsorted(spans.first)
    factors = lattice.next_tags(inside, tags[inside - 1])
    factors[firsts] = lattice.marginals(spans.first)
    probabilities: Array = np.multiply.reduceat(
        factors[np.arange(len(inside)), tags[inside]], firsts
    )
    (followed,) = is_token[spans.last + 1].nonzero()
    last = spans.last[followed]
    onward = lattice.next_tags(last + 1, tags[last])
    probabilities[followed] *= 1 - onward[np.arange(len(last)), 2 * spans.labels[followed] + 2]
    return probabilities
