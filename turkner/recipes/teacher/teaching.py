"""Trains the teacher on a recipe, and keeps what it makes of the raw text."""

import lzma
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from turkner.doc import NAME_LABELS, Doc
from turkner.evaluation.entities import Scores, score_entities
from turkner.files import atomic_output
from turkner.formats.corpus import read_corpus
from turkner.learning.noise import noisy_copies
from turkner.recipes.recipe import Recipe
from turkner.recipes.sources import Corpora, numbered_lines, read_labelled, training_texts
from turkner.recipes.standoff import standoff_row
from turkner.recipes.teacher.network import Teacher

_LABEL_BATCH, _COPY_BATCH = 8192, 24_576
_COPIED_SHARE = 0.6
_HEADING = (
    "# Model-labelled, by the teacher. "
    "File of data/text, line, CRC-32 of the line, then start:end:LABEL spans."
)


def teach(
    teacher: Teacher, raw: Sequence[Doc], edited: Sequence[bool], corpora: Corpora
) -> list[Doc]:
    """Train the teacher, and return the `raw` texts with its labels."""
    unlabelled = teacher.windows([*raw, *(Doc(d.text) for docs in corpora.values() for d in docs)])
    parts = {corpus: training_texts({corpus: docs}) for corpus, docs in corpora.items()}
    labelled = teacher.windows([doc for docs in parts.values() for doc in docs])
    names_only = np.array([not corpus.our_rules for corpus, docs in parts.items() for _ in docs])
    teacher.learn_language(unlabelled)
    teacher.learn_labels(labelled, 2, _LABEL_BATCH, names_only)
    # Names that capitals made plain are learned again without them.
    plain = compress(teacher.label(unlabelled), edited)
    if copies := list(noisy_copies(plain, _COPIED_SHARE)):
        teacher.learn_labels(teacher.windows(copies), 1, _COPY_BATCH)
    teacher.learn_labels(labelled, 3, _LABEL_BATCH, names_only)
    return teacher.label(unlabelled)[: len(raw)]


def label_raw_text(recipe: Recipe, data: Path, name: str, output: Path) -> dict[str, Scores]:
    """Write stand-off labels for the raw text. Returns the teacher's scores on names, by file."""
    lines = [
        (text, number, line)
        for text in recipe.texts
        if text.path.endswith(".xz")
        for number, line in numbered_lines(data, text.path)
    ]
    corpora = {corpus: read_labelled(corpus, recipe, data) for corpus in recipe.corpora}
    teacher = Teacher(name)
    raw, edited = [Doc(line) for *_, line in lines], [text.edited for text, *_ in lines]
    labelled = teach(teacher, raw, edited, corpora)
    rows = (
        standoff_row(Path(text.path).name.partition(".")[0], number, doc.text, doc)
        for (text, number, _), doc in zip(lines, labelled, strict=True)
    )
    with atomic_output(output) as file:
        file.write(lzma.compress("".join(f"{row}\n" for row in (_HEADING, *rows)).encode()))
    scores = {}
    for path in recipe.dev + recipe.test:
        gold = read_corpus(data / path)
        found = teacher.label(teacher.windows([Doc(doc.text) for doc in gold]))
        scores[path] = score_entities(gold, found, NAME_LABELS)
    return scores
