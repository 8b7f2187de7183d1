import random

from turkner.doc import Doc, Entity
from turkner.learning.noise import careless, stripped
from turkner.text.casing import fold


def test_a_glued_suffix_moves_into_the_span():
    doc = Doc(
        "Işık İzmir'de.", [Entity(0, 4, "PERSON", "Işık"), Entity(5, 10, "LOCATION", "İzmir")]
    )
    assert stripped(doc) == Doc(
        "isik izmirde.", [Entity(0, 4, "PERSON", "isik"), Entity(5, 12, "LOCATION", "izmirde")]
    )


def test_careless_copies_keep_their_spans(written):
    rng = random.Random(0)
    for doc in written[:500]:
        copy = careless(doc, rng)
        for old, new in zip(doc.entities, copy.entities, strict=True):
            assert copy.text[new.start : new.end] == new.text
            assert fold(new.text).replace("'", "").startswith(fold(old.text).replace("'", ""))
