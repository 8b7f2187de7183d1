"""Reads a recipe's raw text and labelled corpora."""

import lzma
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from turkner.doc import Doc, Entity
from turkner.formats.corpus import read_corpus
from turkner.formats.lines import LineError, read_lines
from turkner.learning.noise import noisy_copies
from turkner.lexicon.codes import code
from turkner.recipes.conventions import reconcile
from turkner.recipes.recipe import Corpus, Recipe

Corpora = dict[Corpus, list[Doc]]


@lru_cache(maxsize=16)
def text_lines(path: Path) -> list[str]:
    if path.suffix == ".jsonl":
        return [doc.text for doc in read_corpus(path)]
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as stream:
        return [line.removesuffix("\n") for line in stream]


def raw_lines(recipe: Recipe, data: Path) -> Iterator[tuple[str, bool]]:
    """Each line of raw text, and whether it is edited."""
    for text in recipe.texts:
        yield from ((line, text.edited) for line in text_lines(data / text.path) if line)


def read_standoff(path: Path, data: Path) -> Iterator[tuple[str, Doc]]:
    """Labels without their text: file, line, the line's CRC-32, then `start:end:LABEL` spans.

    Each text comes with the path of its file in the data folder.
    """
    rows = enumerate(text_lines(path), 1) if path.suffix == ".xz" else read_lines(path)
    for number, row in rows:
        if row.startswith("#"):
            continue
        file, line, checksum, *spans = row.split("\t")
        source = f"text/{file}.txt.xz"
        text = "".join(text_lines(data / source)[int(line) - 1 : int(line)])
        if f"{code(text):08x}" != checksum:
            raise LineError(
                path, number, f"line {line} of {file} has changed; use the original data"
            )
        fields = (
            (int(start), int(end), label) for start, end, label in (s.split(":") for s in spans)
        )
        entities = [Entity(start, end, label, text[start:end]) for start, end, label in fields]
        yield source, Doc(text, entities)


def standoff_row(file: str, line: int, doc: Doc) -> str:
    spans = (f"{entity.start}:{entity.end}:{entity.label}" for entity in doc.entities)
    return "\t".join([file, str(line), f"{code(doc.text):08x}", *spans])


def read_labelled(corpus: Corpus, recipe: Recipe, data: Path) -> list[Doc]:
    docs: list[Doc] = []
    for path in sorted(recipe.folder.glob(corpus.own)) if corpus.own else [data / corpus.path]:
        if path.suffix == ".tsv":
            docs += (doc for _, doc in read_standoff(path, data))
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
        for source, doc in read_standoff(recipe.folder / recipe.teacher, data)
        if doc.text.removesuffix(".") not in known
    ]


def training_texts(corpora: Corpora) -> list[Doc]:
    """The corpora's texts, with their noisy copies."""
    texts = []
    for seed, (corpus, docs) in enumerate(corpora.items()):
        texts += [*docs, *noisy_copies(docs, corpus.noise, seed)]
    return texts
