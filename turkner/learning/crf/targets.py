"""Partial labels: the set of tags that each token is allowed to have."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from turkner.learning.examples import Examples
from turkner.learning.lessons import Lesson
from turkner.ner.features.context import Style, capital_styles
from turkner.ner.features.words import LOWER_HINT, PUNCTUATION_HINT, SUFFIX_HINT
from turkner.store import Array

# What an unmarked entity may do at a token outside the given spans: begin there, and go on there.
_BEGINS_NONE, _BEGINS_LOWER_CASE, _BEGINS_ANY = range(3)
_GOES_ON = 3
_OUTSIDE_CASES = 2 * _GOES_ON


class Targets(NamedTuple):
    tag_sets: Array  # (sets, tags), boolean
    set_numbers: Array  # by stream position

    def allowed(self, positions: Array) -> Array:
        """(positions, tags), boolean."""
        return self.tag_sets.take(self.set_numbers.take(positions), axis=0)

    def is_uncertain(self) -> Array:
        """By stream position: whether the token may be in an entity, and may be outside."""
        uncertain: Array = self.tag_sets[:, 0] & self.tag_sets[:, 1:].any(axis=1)
        return uncertain.take(self.set_numbers)


def _tag_sets(lesson: Lesson, marks: Collection[str] | None, labels: Sequence[str]) -> Array:
    """A row for each case of an outside token, then one for each given tag."""
    tag_count = 2 * len(labels) + 1
    unmarked = np.array([marks is not None and label not in marks for label in labels])
    capitalized = np.array([label in lesson.capitalized for label in labels])
    outside = np.zeros((_OUTSIDE_CASES, tag_count), bool)
    outside[:, 0] = True
    outside[_BEGINS_LOWER_CASE::_GOES_ON, 1::2] = unmarked & ~capitalized
    outside[_BEGINS_ANY::_GOES_ON, 1::2] = unmarked
    outside[_GOES_ON:, 2::2] = unmarked
    given = np.eye(tag_count, dtype=bool)
    stands_for = [[other in lesson.may_be.get(label, ()) for other in labels] for label in labels]
    given[1:, 1:] |= np.kron(stands_for, np.eye(2)).astype(bool)
    return np.vstack([outside, given])


def _cases(examples: Examples) -> Array:
    """By stream position, the row of `_tag_sets`."""
    stream, tags, hints = examples.stream, examples.tags, examples.hints
    uses_capitals = stream.spread(capital_styles(stream, hints) >= Style.MIXED)
    is_lower_case = uses_capitals & (hints & (LOWER_HINT | PUNCTUATION_HINT) > 0)
    cases = np.where(is_lower_case, np.int32(_BEGINS_LOWER_CASE), np.int32(_BEGINS_ANY))
    cases[hints & SUFFIX_HINT > 0] = _BEGINS_NONE
    # A given span ends where it was said to.
    cases[1:] += np.int32(_GOES_ON) * (tags[:-1] == 0)
    cases[examples.ruled_out | (stream.types == 0)] = _BEGINS_NONE
    return np.where(tags > 0, _OUTSIDE_CASES + tags, cases)


def find_targets(examples: Examples, lessons: Sequence[Lesson], labels: Sequence[str]) -> Targets:
    """`examples` hold the texts of `lessons`, in order."""
    blocks: list[Array] = []
    block_by_text = []
    for lesson in lessons:
        block_by_marks: dict[frozenset[str] | None, int] = {}
        for doc in lesson.docs:
            marks = lesson.marked_in(doc)
            key = None if marks is None else frozenset(marks)
            if key not in block_by_marks:
                block_by_marks[key] = len(blocks)
                blocks.append(_tag_sets(lesson, key, labels))
            block_by_text.append(block_by_marks[key])
    first_rows = len(blocks[0]) * np.array(block_by_text, np.int32)[examples.owners]
    return Targets(np.vstack(blocks), examples.stream.spread(first_rows) + _cases(examples))
