"""What the student reads, and how often."""

from collections.abc import Sequence
from typing import NamedTuple

from turkner.doc import Doc
from turkner.learning.noise import noisy_copies
from turkner.recipes.sources import Corpora

_NOISY_ROUNDS, _NOISY_WEIGHT = 3, 0.5
_TAUGHT_NOISE = 0.3
# The teacher's text is nearly all news, so the later passes favour the corpora.
_TAUGHT_LATER = 0.15


class Lesson(NamedTuple):
    """Texts, and how many times each is read in the first pass and in each later one."""

    docs: Sequence[Doc]
    first: float
    later: float


def corpus_lessons(corpora: Corpora) -> list[Lesson]:
    lessons = []
    for seed, (corpus, docs) in enumerate(corpora.items()):
        copies = list(noisy_copies(docs * _NOISY_ROUNDS, corpus.noise, seed))
        weight = corpus.weight
        lessons.append(Lesson(docs, weight, weight))
        lessons.append(Lesson(copies, weight * _NOISY_WEIGHT, weight * _NOISY_WEIGHT))
    return lessons


def teacher_lessons(taught: Sequence[tuple[Doc, bool]]) -> list[Lesson]:
    """Edited lines that hold an entity, with noisy copies, and every other informal line."""
    edited = [doc for doc, is_edited in taught if is_edited and doc.entities]
    informal = [doc for doc, is_edited in taught if not is_edited][::2]
    return [Lesson([*edited, *noisy_copies(edited, _TAUGHT_NOISE), *informal], 1, _TAUGHT_LATER)]
