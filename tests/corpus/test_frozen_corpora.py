"""Corpora that users have stored must keep opening whole. Add files to frozen/; never rewrite one.

`corpus.*` were written by release 0.1.0, and `partial.*` when roles and partial labels were added.
"""

from pathlib import Path

import pytest

from turkner.doc import Relation
from turkner.formats.corpus import FORMATS, read_corpus

FROZEN = Path(__file__).with_name("frozen")
TEXTS = [
    "🙂 Işıl Çağan, Bolu Kent Konseyi'nde başkan oldu.",
    "rizede çay [1] < 40 TL & daha\nucuz",
    "Hiç ad yok.",
]
ENTITIES = [
    ("Işıl Çağan", "PERSON"),
    ("Bolu Kent Konseyi", "ORGANIZATION"),
    ("Bolu", "LOCATION"),
    ("başkan", "Görev adı"),
    ("rizede", "LOCATION"),
    ("40 TL", "MONEY"),
]


def fields(doc):
    return {key: value for key, value in doc.meta.items() if key != "tokens"}


@pytest.mark.parametrize("name", FORMATS)
def test_a_stored_corpus_opens_with_all_that_its_format_holds(name):
    format, docs = FORMATS[name], read_corpus(FROZEN / f"corpus.{name}", standardize=False)
    kept = [entity for entity in ENTITIES if entity[0] != "Bolu" or format.overlaps != "none"]
    assert [(e.text, e.label) for doc in docs for e in doc.entities] == kept
    if name in ("bio", "io", "bilou"):
        assert [doc.text.replace(" ", "") for doc in docs] == ["".join(t.split()) for t in TEXTS]
    else:
        assert [doc.text for doc in docs] == TEXTS
    assert fields(docs[0]) == ({"id": 7, "kaynak": "örnek"} if format.has_fields else {})
    assert docs[0].relations == ([Relation(0, 1, "leads")] if format.overlaps == "all" else None)


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].has_fields])
def test_stored_partial_labels_and_roles_open(name):
    first, second, _ = read_corpus(FROZEN / f"partial.{name}")
    assert fields(first) == {"marks": ["PERSON"]}
    assert fields(second) == {"complete": False, "not_entities": [{"start": 7, "end": 10}]}
    if FORMATS[name].overlaps == "all":
        # Bolu is left out as an overlap, and the role follows its entity.
        assert first.relations == [Relation(0, 1, "leads", role=2)]
