"""Our own training data for the bundled relation model, from `corpora/relations`."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from turkner.doc import Doc, Entity, Relation
from turkner.formats.lines import read_lines
from turkner.recipes.standoff import text_lines

_SLOTS = {"P": "PERSON", "L": "LOCATION", "O": "ORGANIZATION", "S": "ORGANIZATION", "D": "DATE"}
_SLOT = re.compile(r"\b[PLOSD]\b")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_SCHOOL = re.compile(r"(Üniversitesi|Lisesi|Fakültesi|Okulu|Koleji|Akademisi|Bölümü)$")
_FEWEST_FILLINGS = 3


def _entries(path: Path) -> Iterator[str]:
    return (line for _, line in read_lines(path) if line and not line.startswith("#"))


def _relations(listed: str) -> list[Relation]:
    triples = (relation.split() for relation in listed.split(",") if relation)
    return [Relation(int(head), int(tail), label) for label, head, tail in triples]


def read_cues(path: Path) -> dict[str, str]:
    classes = (line.split(":") for line in _entries(path))
    return {word: name for name, words in classes for word in words.split()}


def _filled(sentence: str, names: dict[str, list[str]], chance: random.Random) -> Doc:
    first, *pieces = _SLOT.split(sentence)
    doc = Doc(first)
    for slot, piece in zip(_SLOT.findall(sentence), pieces, strict=True):
        name = chance.choice(names[slot])
        doc.entities.append(Entity(len(doc.text), len(doc.text + name), _SLOTS[slot], name))
        doc.text += name + piece
    return doc


def fill_patterns(path: Path, corpus: Sequence[Doc]) -> list[Doc]:
    """Sentences that use every choice of every pattern, with names drawn from the corpus."""
    plain = [
        entity
        for doc in corpus
        for entity in doc.entities
        if entity.text.istitle() or entity.text.isupper() or entity.text.isdecimal()
    ]
    names = {slot: [e.text for e in plain if e.label == label] for slot, label in _SLOTS.items()}
    names["S"] = list(filter(_SCHOOL.search, names["S"]))
    chance = random.Random(0)
    docs = []
    for line in _entries(path):
        pattern, _, listed = line.partition(" => ")
        parts = [part.split("|") for part in _CHOICE.split(pattern)]
        for turn in range(max(_FEWEST_FILLINGS, *map(len, parts))):
            sentence = " ".join("".join(part[turn % len(part)] for part in parts).split())
            docs.append(_filled(sentence, names, chance))
            docs[-1].relations = _relations(listed)
    return docs


def read_own_labels(path: Path, data: Path) -> list[Doc]:
    """Our labels, joined with the sentences that they point to in the data folder."""
    docs = []
    for entry in _entries(path):
        name, number, span, spans, listed = entry.split("\t")
        text = text_lines(data / name)[int(number) - 1][slice(*map(int, span.split()))]
        entities = [
            Entity(int(start), int(end), label, text[int(start) : int(end)])
            for label, start, end in map(str.split, spans.split(","))
        ]
        docs.append(Doc(text, entities, _relations(listed)))
    return docs
