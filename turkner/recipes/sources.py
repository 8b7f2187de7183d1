"""Reads a recipe's raw text and labelled corpora."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from turkner.doc import FURTHER_LABELS, Doc
from turkner.formats.corpus import read_corpus
from turkner.learning.noise import noisy_copies
from turkner.recipes.conventions import reconcile
from turkner.recipes.leaks import leaking_lines
from turkner.recipes.recipe import Corpus, Recipe
from turkner.recipes.standoff import LabelledLine, read_standoff, text_lines
from turkner.text.sentences import split_sentences

Corpora = dict[Corpus, list[Doc]]


class RawDoc(NamedTuple):
    doc: Doc
    edited: bool
    taught: bool  # whether the teacher labelled it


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
        marks_further = any(e.label in FURTHER_LABELS for doc in docs for e in doc.entities)
        docs = [reconcile(doc, marks_further) for doc in docs]
    if not corpus.full_stops:
        for doc in docs[::2]:
            doc.text += "."
    return docs


def unlabelled_texts(recipe: Recipe, data: Path, corpora: Corpora) -> Iterator[RawDoc]:
    """The raw text that no corpus has, with the teacher's labels where it read the line.

    The corpora's own texts stay out: knowledge drawn from them would merely repeat their labels.
    """
    known = {doc.text.removesuffix(".") for docs in corpora.values() for doc in docs}
    rows = read_standoff(recipe.folder / recipe.teacher, data) if recipe.teacher else ()
    taught = {(row.path, row.line): row.doc for row in rows}
    for text in recipe.texts:
        for number, line in numbered_lines(data, text.path) if text.path.endswith(".xz") else ():
            if line.removesuffix(".") in known:
                continue
            if doc := taught.get((text.path, number)):
                yield RawDoc(doc, text.edited, True)
            else:
                sentences = (line[start:end] for start, end in split_sentences(line))
                rest = " ".join(s for s in sentences if s.removesuffix(".") not in known)
                yield RawDoc(Doc(rest), text.edited, False)


def training_texts(corpora: Corpora) -> list[Doc]:
    """The corpora's texts, with their noisy copies."""
    texts = []
    for seed, (corpus, docs) in enumerate(corpora.items()):
        texts += [*docs, *noisy_copies(docs, corpus.noise, seed)]
    return texts
