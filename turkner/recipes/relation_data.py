"""Our own training data for the bundled relation model, from `corpora/relations`."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from turkner.doc import Doc, Entity, Relation
from turkner.formats.lines import read_lines
from turkner.recipes.leaks import leaking_lines
from turkner.recipes.standoff import read_standoff
from turkner.relations.schema import arcs_by_pair

_SLOTS = {
    "P": "PERSON",
    "D": "DATE",
    "M": "MONEY",
    "Y": "PERCENT",
    "W": "WORK_OF_ART",
    "R": "PRODUCT",
    **dict.fromkeys("LC", "LOCATION"),
    **dict.fromkeys("OSFKBA", "ORGANIZATION"),
}
_SLOT = re.compile(rf"\b[{''.join(_SLOTS)}]\b")
# Slots for one kind of name: a school, firm, club, ministry, abbreviation and country.
_KINDS = {
    "S": r".*(Üniversitesi|Lisesi|Fakültesi|Okulu|Koleji|Akademisi|Bölümü)",
    "F": r".*(A\.Ş\.|AŞ|Şti\.|Holding|Enerji|Bank|bank|Bankası|Grubu|Group|Gıda|Yatırım|Otomotiv)",
    "K": r".*(spor|Galatasaray|Fenerbahçe|Beşiktaş|United|City|Madrid|Kulübü)",
    "B": r"Dışişleri|İçişleri|Sağlık|Adalet|Ticaret|Savunma|Milli Eğitim|Maliye|Enerji|Tarım",
    "A": r"[A-ZÇĞİÖŞÜ]{3,7}",
    "C": r".*(istan|ya)|İran|Irak|İsrail|Mısır|Çin|ABD|Fransa|Suriye|Türkiye|Ukrayna|Lübnan",
}
_CHOICE = re.compile(r"\{([^{}]*)\}")
_FEWEST_FILLINGS = 3
_FEWEST_EXAMPLES = 5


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


def fill_patterns(path: Path, corpus: Sequence[Doc], rounds: int = 1) -> list[Doc]:
    """Sentences that use every choice of every pattern in each round, with the corpus's names."""
    plain = [
        entity
        for doc in corpus
        for entity in doc.entities
        if entity.text.istitle()
        or entity.text.isupper()
        or entity.text.isdecimal()
        or entity.label in ("MONEY", "PERCENT")
    ]
    names = {slot: [e.text for e in plain if e.label == label] for slot, label in _SLOTS.items()}
    for slot, kind in _KINDS.items():
        names[slot] = list(filter(re.compile(kind).fullmatch, names[slot]))
    chance = random.Random(0)
    docs = []
    for line in _entries(path):
        pattern, _, listed = line.partition(" => ")
        parts = [part.split("|") for part in _CHOICE.split(pattern)]
        turns = max(_FEWEST_FILLINGS, *map(len, parts))
        for turn in range(rounds * turns):
            if turn % turns == 0:
                parts = [chance.sample(part, len(part)) for part in parts]
            sentence = " ".join("".join(part[turn % len(part)] for part in parts).split())
            docs.append(_filled(sentence, names, chance))
            docs[-1].relations = _relations(listed)
    return docs


def _changed(doc: Doc, labels: Mapping[str, str | None]) -> Doc:
    """With entities relabelled, or left out (None). Either way, their relations go."""
    staying = [n for n, entity in enumerate(doc.entities) if labels.get(entity.label, entity.label)]
    places = {old: new for new, old in enumerate(staying) if doc.entities[old].label not in labels}
    entities = [doc.entities[index] for index in staying]
    relations = [
        Relation(places[relation.head], places[relation.tail], relation.label)
        for relation in doc.relations or ()
        if relation.head in places and relation.tail in places
    ]
    entities = [replace(e, label=labels.get(e.label) or e.label) for e in entities]
    return Doc(doc.text, entities, relations, doc.meta)


def training_views(doc: Doc) -> Iterator[Doc]:
    """A text as a tagger gives it with works and products, and as it does without them."""
    doc = _changed(doc, dict.fromkeys(("TITLE", "NORP", "EVENT", "LAW")))
    yield doc
    if any(entity.label in ("WORK_OF_ART", "PRODUCT") for entity in doc.entities):
        yield _changed(doc, {"WORK_OF_ART": None, "PRODUCT": "ORGANIZATION"})


def labelled_sentences(paths: Iterable[Path], data: Path) -> list[Doc]:
    """The texts of stand-off files that were labelled for relations, and repeat no test."""
    return [
        doc
        for path in paths
        for source, line, doc in read_standoff(path, data)
        if doc.relations is not None and line not in leaking_lines(data, source)
    ]


def without_rare_classes(docs: Sequence[Doc]) -> list[Doc]:
    """A set of relations that so few pairs of two types have is a slip, or cannot be learned."""
    classes = [
        [
            (doc.entities[left].label, doc.entities[right].label, arcs)
            for (left, right), arcs in arcs_by_pair(doc).items()
        ]
        for doc in docs
    ]
    counts = Counter(chain.from_iterable(classes))
    return [
        doc
        for doc, own in zip(docs, classes, strict=True)
        if all(counts[found] >= _FEWEST_EXAMPLES for found in own)
    ]
