"""The tokens that a network reads for one pair of entities."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turkner.relations.candidates import Sentence
from turkner.text.tokens import tokenize

FARTHEST = 15  # greater distances from an entity count as this one

_BEFORE, _AFTER, _BETWEEN = 3, 5, 10  # tokens kept beside an entity; _BETWEEN on either side
_LAST = 3  # Turkish puts its verb at the end, however far that is
_ENTITY_TOKENS = 6


class Step(NamedTuple):
    word: str  # empty for a marker
    kind: str  # the type of the entity that holds the token, or the marker's name
    from_left: int  # the distance from the left entity, negative before it
    from_right: int


class Window(NamedTuple):
    steps: list[Step]
    left: int  # the step of each entity's last token
    right: int


def windows(sentences: Iterable[Sentence], markers: bool) -> Iterator[Window]:
    """One for each pair. Its length is bounded, whatever the sentence's."""
    for doc, start, end, _, entities, pairs in sentences:
        tokens = tokenize(doc.text[start:end])
        starts, ends = [t.start + start for t in tokens], [t.end + start for t in tokens]
        words = [token.text for token in tokens] or [""]
        kinds = [""] * len(words)
        spans = []
        for entity in entities:
            first = min(bisect_right(ends, entity.start), len(words) - 1)
            spans.append(range(first, max(bisect_left(starts, entity.end), first + 1)))
            for index in spans[-1]:
                kinds[index] = entity.label
        for left, right in pairs:
            labels = (entities[left].label, entities[right].label) if markers else None
            yield _window(words, kinds, spans[left], spans[right], labels)


def _window(
    words: list[str], kinds: list[str], left: range, right: range, labels: tuple[str, str] | None
) -> Window:
    sentence, between = range(len(words)), range(left.stop, right.start)
    kept = {*sentence[: left.start][-_BEFORE:], *between[:_BETWEEN], *between[-_BETWEEN:]}
    kept |= {*sentence[right.stop :][:_AFTER], *sentence[-_LAST:]}
    for span in (left, right):
        kept |= {span[0], *span[-_ENTITY_TOKENS:]}
    steps: list[Step] = []
    lasts = [0, 0]
    for index in sorted(kept):
        distances = _distance(index, left), _distance(index, right)
        for side, span in enumerate((left, right)):
            if labels and index == span[0]:
                steps.append(Step("", f"<e{side + 1} {labels[side]}>", *distances))
        steps.append(Step(words[index], kinds[index], *distances))
        place = len(steps) - 1
        for side, span in enumerate((left, right)):
            if index == span[-1]:
                lasts[side] = place
                if labels:
                    steps.append(Step("", f"</e{side + 1}>", *distances))
    return Window(steps, *lasts)


def _distance(index: int, span: range) -> int:
    return max(min(index - span.start, 0), -FARTHEST) + min(max(index - span[-1], 0), FARTHEST)
