"""Reads a recipe's raw text and labelled corpora."""

from collections.abc import Iterator
from pathlib import Path

from turkner.doc import Doc
from turkner.formats.corpus import read_corpus
from turkner.learning.noise import noisy_copies
from turkner.recipes.conventions import reconcile
from turkner.recipes.leaks import leaking_lines
from turkner.recipes.recipe import Corpus, Recipe
from turkner.recipes.standoff import LabelledLine, read_standoff, text_lines

Corpora = dict[Corpus, list[Doc]]


def numbered_lines(data: Path, path: str) -> Iterator[tuple[int, str]]:
    """A raw file's lines, less the empty ones and those that repeat a dev or test text."""
    leaking = leaking_lines(data, path)
    lines = enumerate(text_lines(data / path), 1)
    return ((number, line) for number, line in lines if line.strip() and number not in leaking)


def raw_lines(recipe: Recipe, data: Path) -> Iterator[tuple[str, bool]]:
    """Each line of raw text, and whether it is edited."""
    for text in recipe.texts:
        yield from ((line, text.edited) for _, line in numbered_lines(data, text.path))


def _without_leaks(path: Path, data: Path) -> Iterator[LabelledLine]:
    rows = read_standoff(path, data)
    return (row for row in rows if row.line not in leaking_lines(data, row.path))


def read_labelled(corpus: Corpus, recipe: Recipe, data: Path) -> list[Doc]:
    docs: list[Doc] = []
    for path in sorted(recipe.folder.glob(corpus.own)) if corpus.own else [data / corpus.path]:
        if path.suffix == ".tsv":
            docs += (row.doc for row in _without_leaks(path, data))
        else:
            docs += read_corpus(path)
    if not corpus.our_rules:
        docs = list(map(reconcile, docs))
    if not corpus.full_stops:
        for doc in docs[::2]:
            doc.text += "."
    return docs


def labelled_lines(corpora: Corpora) -> set[str]:
    """These stay out of the knowledge of names, which would merely repeat their labels."""
    return {doc.text.removesuffix(".") for docs in corpora.values() for doc in docs}


def taught_texts(recipe: Recipe, data: Path, corpora: Corpora) -> list[tuple[Doc, bool]]:
    """The raw text that only the teacher labelled, and whether each line is edited."""
    edited, known = {text.path: text.edited for text in recipe.texts}, labelled_lines(corpora)
    return [
        (doc, edited[source])
        for source, _, doc in _without_leaks(recipe.folder / recipe.teacher, data)
        if doc.text.removesuffix(".") not in known
    ]


def training_texts(corpora: Corpora) -> list[Doc]:
    """The corpora's texts, with their noisy copies."""
    texts = []
    for seed, (corpus, docs) in enumerate(corpora.items()):
        texts += [*docs, *noisy_copies(docs, corpus.noise, seed)]
    return texts
