"""Writes names whole, as the tagger finds them: `ziraat bankasına` → `Ziraat Bankası'na`.

Tagging every line would halve the speed, so only the words around a likely name are tagged.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import attrgetter
from typing import NamedTuple, Protocol, Self

from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.morphology.suffixes import apostrophe_for, cuts
from turkner.normalize.changes import Change
from turkner.normalize.joins import SUFFIXES
from turkner.normalize.line import Line
from turkner.normalize.vocabulary import FIRST_NAME, LIKELY, SURE, VALID, Vocabulary
from turkner.text.casing import APOSTROPHES, fold, lower

_REACH = 4  # words on each side of a likely name that the tagger sees
_LEAST_SCORE = 0.7
_LEAST_SCORE_IF_COMMON = 0.9  # for a name of one word that is a common word too
_LEAST_SCORE_IF_CAREFUL = 0.9
_NAME_LEVEL = attrgetter("name_level")
_WORD = re.compile(r"\S+")
_NEXT_WORD = re.compile(r" (\w+)")


class NameFinder(Protocol):
    """What is needed of a Tagger."""

    @property
    def all_labels(self) -> tuple[str, ...]: ...

    def with_labels(self, labels: list[str]) -> Self: ...

    def batch(self, texts: Sequence[str]) -> list[Doc]: ...


class Writer(NamedTuple):
    """What a line showed of its writer before it was corrected."""

    knows_capitals: bool
    is_careful: bool


class NameWriter:
    def __init__(self, tagger: NameFinder, vocabulary: Vocabulary) -> None:
        labels = [label for label in NAME_LABELS if label in tagger.all_labels]
        self._tagger = tagger.with_labels(labels) if labels else None
        self._vocabulary = vocabulary
        self._suffixes = vocabulary.suffixes

    def changes(self, lines: Sequence[tuple[Line, Line]]) -> list[list[Change]]:
        """For each line as typed and as corrected, the changes to the corrected text."""
        changes: list[list[Change]] = [[] for _ in lines]
        windows = [
            (index, start, end, writer)
            for index, (typed, line) in enumerate(lines)
            for start, end, writer in _windows(typed, line, self._vocabulary)
        ]
        if not windows or self._tagger is None:
            return changes
        # The rules have given some names their capitals, which would make the rest look common.
        texts = [lower(lines[index][1].text[start:end]) for index, start, end, _ in windows]
        for (index, start, _, writer), doc in zip(windows, self._tagger.batch(texts), strict=True):
            for entity in doc.entities:
                changes[index] += self._written(lines[index][1].text, start, entity, writer)
        return changes

    def _written(self, text: str, offset: int, entity: Entity, writer: Writer) -> Iterator[Change]:
        words = list(_WORD.finditer(text, offset + entity.start, offset + entity.end))
        spellings = (entity.name or "").split(" ")
        is_common = len(words) == 1 and self._vocabulary.flags_of(entity.text) & VALID
        needed = _LEAST_SCORE_IF_COMMON if is_common else _LEAST_SCORE
        if writer.is_careful or writer.knows_capitals:
            is_begun = not words[0][0].islower() and (
                entity.label == "PERSON" or not writer.is_careful
            )
            if len(words) == 1 or (writer.knows_capitals and not is_begun):
                return
            needed = _LEAST_SCORE_IF_CAREFUL
        if len(words) != len(spellings) or (entity.score or 0) < needed:
            return
        if text[words[0].start() - 1 : words[0].start()] in ("#", "@"):
            return
        for word, spelling in zip(words, spellings, strict=True):
            if not word[0].islower():
                continue
            start, end = word.span()
            if word is words[-1]:
                spelling, end = self._last_word(text, word, spellings)
            elif fold(spelling) != fold(word[0]):
                continue
            if spelling != text[start:end]:
                yield Change(start, end, spelling, "names")

    def _last_word(self, text: str, word: re.Match[str], name: list[str]) -> tuple[str, int]:
        """The spelling of a name's last word with its suffix, and where the two end in the text."""
        typed, end, whole = word[0], word.end(), " ".join(name)
        if fold(name[-1]) == fold(typed):
            detached = _NEXT_WORD.match(text, end)
            if detached and detached[1] in SUFFIXES:
                ending = self._suffixes.harmonize(detached[1], whole)
                if fold(ending) == fold(detached[1]):
                    return name[-1] + apostrophe_for(name[-1], ending) + ending, detached.end()
            return name[-1], end
        for cut in cuts(typed, self._suffixes.is_ending, shortest=1, silent_e=True):
            if fold(cut.name) == fold(name[-1]) and text[end : end + 1] not in tuple(APOSTROPHES):
                ending = self._suffixes.respell(cut.ending, whole)
                return name[-1] + apostrophe_for(name[-1], ending) + ending, end
        return typed, end


def _windows(typed: Line, line: Line, vocabulary: Vocabulary) -> list[tuple[int, int, Writer]]:
    """The stretches of a corrected line in which a name may still lack a capital."""
    words, places = line.words, []
    for place in compress(range(len(words)), map(_NAME_LEVEL, words)):
        word, before, after = words[place], words[place - 1], words[place + 1]
        if word.case != "lower" or not line.foreign.get(place, True):
            continue
        beside = max(
            0 if before.suffix else before.name_level, 0 if word.suffix else after.name_level
        )
        if (
            word.name_level >= LIKELY
            or beside == SURE
            or (beside and vocabulary.flags[word.name_base] & FIRST_NAME)
            or vocabulary.is_name_pair(before.readings[0].last, word.name_base)
        ):
            places.append(place)
    if not places:
        return []
    writer = Writer(typed.knows_capitals(), typed.is_careful)
    if writer.knows_capitals:
        places = [place for place in places if words[place - 1].case == "title"]
    runs: list[list[int]] = []
    for place in places:
        first, last = max(place - _REACH, 1), min(place + _REACH, len(words) - 2)
        if runs and first <= runs[-1][1] + 1:
            runs[-1][1] = last
        else:
            runs.append([first, last])
    return [(line.span(first)[0], line.span(last)[1], writer) for first, last in runs]
