"""Document mode on labelled documents. `pytest -s` prints its precision and recall."""

from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "documents.txt").read_text("utf-8").splitlines()
DOCUMENTS = [line.replace("\\n", "\n").split(" =>") for line in LINES if line[0] != "#"]


def facts(doc):
    names = [entity.name or entity.text for entity in doc.entities]
    return {f"{names[r.head]} {r.label} {names[r.tail]}" for r in doc.relations}


def scores(extractor, marked):
    right = found = gold = 0
    for markup, listed in DOCUMENTS:
        wanted = {fact.strip() for fact in listed.split(";") if fact}
        stated = facts(extractor(marked(markup)))
        right, found, gold = right + len(wanted & stated), found + len(stated), gold + len(wanted)
    print(f"\n{right} right of {found} found, and of {gold} stated")
    return right / found, right / gold


def test_document_mode_finds_far_more_and_stays_precise(extractor, marked):
    _, sentence_recall = scores(extractor, marked)
    precision, recall = scores(extractor.for_documents(), marked)
    assert precision >= 0.9
    assert recall >= max(0.7, 2 * sentence_recall)


def test_a_surname_that_two_people_bear_stays_bare(extractor, marked):
    doc = marked("[Ayşe Kaya|P] ile kızı [Ayşe Nur Kaya|P] geldi. [Kaya|P] [Van|L]'da doğdu.")
    assert "Kaya born_in Van" in facts(extractor.for_documents()(doc))


@pytest.mark.parametrize("title", ["Genel Müdürü", "[Genel Müdürü|TITLE]"])
def test_a_title_changes_no_link(extractor, marked, title):
    doc = marked(f"[Defne Gıda|O] {title} [Can Er|P] konuştu. [1970|D]'te doğdu.")
    assert facts(extractor.for_documents()(doc)) == {
        "Can Er leads Defne Gıda",
        "Can Er born_on 1970",
    }


def test_a_quotation_is_not_about_its_speaker(extractor, marked):
    doc = marked("[Can Er|P] konuştu. \"Onu iyi tanırım. [1970|D]'te [Van|L]'da doğdu.\" dedi.")
    assert facts(extractor.for_documents()(doc)) == set()
