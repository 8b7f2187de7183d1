import json
import re
from itertools import product

import pytest

from turkner.doc import Doc, Entity, Relation
from turkner.relations.extractor import load_extractor
from turkner.syntax.tree import ROOT, Tree, Word

LABELS = {"P": "PERSON", "L": "LOCATION", "O": "ORGANIZATION", "D": "DATE"}
LABELS |= {"T": "TITLE", "W": "WORK_OF_ART", "R": "PRODUCT", "N": "NORP"}


def marked(markup, *relations):
    """`[Ayla|P] [Van|L]'da` as a Doc; a relation is (label, head, tail)."""
    first, *rest = re.split(r"\[(.*?)\|(\w+)\]", markup)
    doc = Doc(first, relations=[Relation(head, tail, label) for label, head, tail in relations])
    for text, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        doc.entities.append(
            Entity(len(doc.text), len(doc.text + text), LABELS.get(label, label), text)
        )
        doc.text += text + after
    return doc


@pytest.fixture(scope="session", name="marked")
def marked_fixture():
    return marked


@pytest.fixture(scope="session")
def extractor():
    return load_extractor()


@pytest.fixture(scope="session")
def told():
    """A Doc's relations by the text of their entities."""
    return lambda doc: {
        (doc.entities[r.head].text, r.label, doc.entities[r.tail].text) for r in doc.relations
    }


@pytest.fixture(scope="session")
def trade():
    """A corpus with relations and entity types of its own, in both directions."""
    firms = ["Akasya", "Bora Metal", "Ceviz Gıda", "Defne", "Ege Cam"]
    docs = []
    for one, other in product(firms, repeat=2):
        a, b = f"[{one}|FIRM]", f"[{other}|FIRM]"
        docs += [
            marked(f"{a}, {b}'ye mal satıyor.", ("supplies", 0, 1)),
            marked(f"{a}'nın tedarikçisi {b} büyüdü.", ("supplies", 1, 0)),
            marked(f"{a}, {b}'yi mahkemeye verdi.", ("sues", 0, 1)),
            marked(f"{a} ve {b} fuara katıldı."),
        ] * (one != other)
    return docs


@pytest.fixture(scope="session")
def write_jsonl():
    def write(path, docs):
        lines = (json.dumps(doc.to_dict(), ensure_ascii=False) + "\n" for doc in docs)
        path.write_text("".join(lines), "utf-8")
        return path

    return write


class Chains:
    """A parser that hangs each word from the next."""

    def sentences(self, texts):
        trees = []
        for text in texts:
            words, start, chunks = [], 0, text.split(" ")
            for number, chunk in enumerate(chunks, 1):
                head = number if number < len(chunks) else ROOT
                words.append(Word(start, start + len(chunk), chunk, chunk, "X", "", head, "dep"))
                start += len(chunk) + 1
            trees.append(Tree(text, words))
        return trees


@pytest.fixture(scope="session")
def chains():
    return Chains()
