"""What the bundled model reads, what each text's labels leave open, and how often it is read."""

import random
from collections.abc import Sequence

from turkner.doc import NAME_LABELS, Doc
from turkner.learning.lessons import Lesson
from turkner.learning.noise import noisy_copies
from turkner.recipes.sources import Corpora, RawDoc
from turkner.recipes.swaps import NameSwapper

_NOISY_ROUNDS, _COPY_WEIGHT = 3, 0.5
_FOREIGN_SHARE = 0.02
_RAW_NOISE = 0.3
# The raw text is nearly all news, so the later passes favour the corpora.
_RAW_LATER = 0.15


def _lesson(docs: Sequence[Doc], first: float, later: float, marks: Sequence[str]) -> Lesson:
    # Where products have no label of their own, the rules make them organizations.
    may_be = {} if "PRODUCT" in marks else {"ORGANIZATION": ["PRODUCT"]}
    marked = marks if marks == NAME_LABELS else {*marks, "PRODUCT"}
    capitalized = ["PRODUCT", "WORK_OF_ART", "EVENT", "LAW", "NORP"]
    return Lesson(docs, first, later, marked, may_be, capitalized)


def corpus_lessons(corpora: Corpora, swapper: NameSwapper) -> list[Lesson]:
    lessons = []
    for seed, (corpus, docs) in enumerate(corpora.items()):
        swapped = list(swapper.copies(docs, corpus.swaps, seed))
        noisy = noisy_copies([*docs * _NOISY_ROUNDS, *swapped], corpus.noise, seed)
        copy_weight = corpus.weight * _COPY_WEIGHT
        lessons.append(_lesson(docs, corpus.weight, corpus.weight, corpus.marks))
        lessons.append(_lesson([*swapped, *noisy], copy_weight, copy_weight, corpus.marks))
    rng = random.Random(0)
    rows = int(_FOREIGN_SHARE * sum(map(len, corpora.values())))
    return [*lessons, Lesson([swapper.foreign_row(rng) for _ in range(rows)])]


def raw_lesson(raw: Sequence[RawDoc]) -> Lesson:
    """Edited lines that hold an entity, with noisy copies, and every other informal line."""
    edited = [line.doc for line in raw if line.edited and line.doc.entities]
    informal = [line.doc for line in raw if not line.edited][::2]
    docs = [*edited, *noisy_copies(edited, _RAW_NOISE), *informal]
    return Lesson(docs, 1, _RAW_LATER, may_be={"ORGANIZATION": ["PRODUCT"]})
