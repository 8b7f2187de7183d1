"""The further relations, roles, and what only looks like a relation, in the bundled model."""

import random
from types import SimpleNamespace

import pytest

from turkner.doc import Doc
from turkner.relations.extractor import narrow

# After the relations' ends comes the role, if there is one.
CASES = [
    ("[Akel Gıda|O] [Genel Müdürü|T] [Can Er|P] konuştu.", "leads 2 0 1"),
    ("[Akel Gıda|O]'nın [mali işler direktörü|T] [Can Er|P] konuştu.", "works_for 2 0 1"),
    ("[Ege Üniversitesi|O] [Rektörü|T] [Prof. Dr.|T] [Can Er|P] konuştu.", "leads 3 0 1"),
    ("[Dil Kurumu|O] ([DK|O]) [Başkanı|T] [Can Er|P] konuştu.", "alias_of 1 0, leads 3 0 2"),
    (
        "[Akel Gıda|O] [Yönetim Kurulu Üyeleri|T] [Can Er|P] ve [Ayla Demir|P] geldi.",
        "works_for 2 0 1, works_for 3 0 1",
    ),
    ("[Can Er|P], [Akel Gıda|O] [Genel Müdürlüğüne|T] atandı.", "joined 0 1, leads 0 1 2"),
    ("[Can Er|P], [Akel Gıda|O]'daki görevinden ayrıldı.", "left 0 1, works_for 0 1"),
    ("[Akel A.Ş. Genel Müdürlüğü|O] görevine [Can Er|P] atandı.", "joined 1 0, leads 1 0"),
    ("[Yurt Partisi|O] [Genel Başkanvekili|T] [Can Er|P] konuştu.", "works_for 2 0 1"),
    ("[Vansporlu|N] [Can Er|P] iki gol attı.", "works_for 1 0"),
    ("[Can Er|P] dün [Ayla Demir|P] ile bir araya geldi.", "met_with 0 1"),
    ("[Defne Holding|O], [Akel Gıda|O]'yı satın aldı.", "acquired 0 1"),
    ("[Defne Holding|O] ile [Akel Gıda|O] iş birliği anlaşması imzaladı.", "partner_of 0 1"),
    ("[Ayla Demir|P]'in yeni romanı [Kayıp Kıyı|W] çıktı.", "created 0 1"),
    ("[Can Er|P] yarın [Ayla Demir|P] ile görüşecek.", ""),
    ("[Defne Holding|O], [Akel Gıda|O]'yı satın almadı.", ""),
    ("[Rusya|L]'nın [Kiev|L]'e yönelik saldırıları sürüyor.", ""),
    ("[Vali|T] [Can Er|P], [Muş|L]'ta iki kişinin öldüğünü açıkladı.", ""),
    ("Satıcı: [Can Er|P], Alıcı: [Akel Gıda A.Ş.|O]", ""),
    ("[Can Er|P], [Kayıp Kıyı|W] filminde oynadı.", ""),
]


def listed(doc):
    fields = ((r.label, r.head, r.tail, r.role) for r in doc.relations)
    return ", ".join(" ".join(str(part) for part in parts if part is not None) for parts in fields)


@pytest.mark.parametrize(("markup", "expected"), CASES)
def test_relations_and_roles(extractor, marked, markup, expected):
    assert listed(extractor(marked(markup))) == expected


def test_titles_change_no_relation_or_score(extractor, marked):
    def by_place(doc):
        starts = [entity.start for entity in doc.entities]
        return [(starts[r.head], starts[r.tail], r.label, r.score) for r in doc.relations]

    for doc in (marked(markup) for markup, _ in CASES):
        plain = Doc(doc.text, [entity for entity in doc.entities if entity.label != "TITLE"])
        assert by_place(extractor(doc)) == by_place(extractor(plain))


def test_no_mix_of_entity_types_depends_on_its_batch(extractor, marked):
    chance = random.Random(0)
    pieces = "[Can|P] [Van|L]'da [Akel|O] [1970|D]'te başkanı doğdu eşi , ve ( )".split()
    docs = [marked(" ".join(chance.choices(pieces, k=9))) for _ in range(150)]
    assert extractor.batch(docs) == [extractor(doc) for doc in docs]


def test_only_further_entities_that_a_relation_needs_are_returned(extractor, marked):
    optional = {"PRODUCT": "ORGANIZATION", "TITLE": None, "WORK_OF_ART": None}
    tagger = SimpleNamespace(
        labels=("PERSON", "ORGANIZATION"), model=SimpleNamespace(optional_labels=optional)
    )
    doc = marked("[Dr.|T] [Ece|P] geldi. [Akel|O] [Başkanı|T] [Can Er|P] konuştu. [Zeta|R] yok.")
    found = narrow(extractor(doc), tagger)
    labels = [entity.label for entity in found.entities]
    assert labels == ["PERSON", "ORGANIZATION", "TITLE", "PERSON", "ORGANIZATION"]
    assert listed(found) == "leads 3 1 2"


def test_a_doubtful_entity_makes_its_relation_doubtful(extractor, marked):
    doc = marked("[Ayla Demir|P] [Van|L]'da doğdu.")
    (sure,) = extractor(doc).relations
    doc.entities[0].score = 0.8
    assert extractor(doc).relations[0].score == pytest.approx(0.8 * sure.score, abs=0.002)
    doc.entities[1].score = 0.3
    assert extractor(doc).relations == []
