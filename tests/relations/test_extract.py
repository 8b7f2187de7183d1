import csv
import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.doc import Doc, Entity
from turkner.formats.graphml import graphml
from turkner.relations.extractor import load_extractor
from turkner.relations.facts import Fact, collect_facts

PAMUK = "Orhan Pamuk 1952'de İstanbul'da doğdu."

FACTS = [
    ("[Ayla Demir|P] [1970|D]'te [Van|L]'da doğdu.", "born_on 0 1, born_in 0 2"),
    ("[AYLA DEMİR|P] [VAN|L]’DA DOĞDU", "born_in 0 1"),
    ("[Ayla Demir|PER] [Van'da|GPE] doğdu.", "born_in 0 1"),
    ("[Bavyera|L]'nın başkenti [Münih|L] karla kaplandı.", "capital_of 1 0"),
    ("[Defne Holding|O] Genel Müdürü [Can Er|P] toplantıya katılmayacak.", "leads 1 0"),
    ("[Can Er|P] ile eşi [Ayla Er|P] açılışa geldi.", "family_of 0 1"),
    ("[Can Er|P] [Van|L]'da değil, [Muş|L]'ta doğdu.", "born_in 0 2"),
    ("[Can Er|P], [Ege Üniversitesi|O]'nden mezun oldu.", "studied_at 0 1"),
    ("[Can Er|P] dün [Van|L]'a gitti.", ""),
    ("[Ayla Demir|P] [Van|L]'da doğmadı.", ""),
    ("[Can Er|P] seneye [Göztepe|O]'ye transfer olacak.", ""),
    ("[Can Er|P], [Defne Holding|O]'in başkanı değildir.", ""),
    ("[Can Er|P], [Muş|L]'a taşınmayı planlıyor.", ""),
    ("[Can Er|P] ile [Ayla Demir|P] yazın evlenecek.", ""),
    ("[Ayla Demir|P] geldi. [Van|L]'da doğdu.", ""),
]


@pytest.mark.parametrize(("markup", "expected"), FACTS)
def test_states_facts_and_nothing_denied_or_planned(extractor, marked, markup, expected):
    found = extractor(marked(markup)).relations
    assert ", ".join(f"{r.label} {r.head} {r.tail}" for r in found) == expected


def test_scores_do_not_depend_on_the_batch(extractor, marked):
    docs = [marked(markup) for markup, _ in FACTS]
    assert list(extractor.pipe(docs * 20))[: len(docs)] == [extractor(doc) for doc in docs]


@pytest.fixture(scope="module")
def documents():
    return load_extractor(documents=True)


PIECES = [
    "Ayla",
    "Van",
    "'da",
    " ",
    "\n",
    ". ",
    "babası ",
    "doğdu",
    "(",
    "\u200b",
    "\ud83d",
    "\x1b",
    "İ",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=15).map("".join), st.data())
def test_any_spans_give_relations_between_two_of_them(documents, text, data):
    place = st.integers(0, len(text) - 1)
    spans = data.draw(
        st.lists(st.tuples(place, place, st.sampled_from(["PERSON", "LOCATION", "X"])), max_size=5)
    )
    entities = [
        Entity(min(a, b), max(a, b) + 1, label, text[min(a, b) : max(a, b) + 1])
        for a, b, label in spans
    ]
    found = documents(Doc(text, entities))
    assert [(e.start, e.end, e.label) for e in found.entities] == [
        (e.start, e.end, e.label) for e in entities
    ]
    assert all(r.head != r.tail and max(r.head, r.tail) < len(entities) for r in found.relations)


@pytest.mark.parametrize(
    ("sequel", "expected"),
    [
        (
            "[1970|D]'te [Van|L]'da doğdu.",
            {("Ayla Demir", "born_on", "1970"), ("Ayla Demir", "born_in", "Van")},
        ),
        ("Babası [Can Demir|P] hekimdi.", {("Ayla Demir", "family_of", "Can Demir")}),
        ("Babası [1999|D]'da öldü.", set()),
        ("Kazada üç kişi [Van|L]'da öldü.", set()),
        ("[Can|P] Bey ile evlendi.", {("Ayla Demir", "family_of", "Can")}),
        ("Ünlü ressam [Van|L]'da öldü.", {("Ayla Demir", "died_in", "Van")}),
        ("[Van|L]'da onlarca genç gazeteci öldürüldü.", set()),
        ("Ben [Van|L]'da doğdum.", set()),
        (
            "Hocası [Can Er|P] ona destek oldu. [Muş|L]'a yerleşti.",
            {("Ayla Demir", "lives_in", "Muş")},
        ),
        ("\n\n[Can Er|P] bir şairdir. [Muş|L]'ta doğdu.", {("Can Er", "born_in", "Muş")}),
    ],
)
def test_a_dropped_subject_is_the_documents_person(documents, marked, told, sequel, expected):
    assert told(documents(marked("[Ayla Demir|P] bir ressamdır. " + sequel))) == expected


def test_facts_join_surnames_dates_and_both_orders_of_kin(documents, marked, tagger):
    doc = marked(
        "[Ayla Demir|P], [Can Er|P]'in kızıdır. [Demir|P], [3 Mart 1970|D]'te doğdu. "
        "[Can Er|P]'in kızı [Ayla Demir|P] ressamdır."
    )
    facts = collect_facts([documents(doc)], tagger)
    assert [(f.head, f.label, f.tail, f.count) for f in facts] == [
        ("Ayla Demir", "family_of", "Can Er", 2),
        ("Ayla Demir", "born_on", "1970-03-03", 1),
    ]
    assert facts[1].sentences == ["Demir, 3 Mart 1970'te doğdu."]


def test_graphml_stays_well_formed():
    fact = Fact("A<&\x1b", "born_in", "Van", "PERSON", "LOCATION", 2, 0.5, ["bir", "iki \ud83d"])
    root = ElementTree.fromstring(graphml([fact]))
    assert [data.text for data in root.find(".//{*}edge")] == ["born_in", "2", "0.5", "bir\niki  "]
    assert [node[0].text for node in root.findall(".//{*}node")] == ["A<& ", "Van"]


def test_the_command_after_a_plain_install(run):
    expected = "Orhan Pamuk\tborn_on\t1952\nOrhan Pamuk\tborn_in\tİstanbul\n"
    assert run("relations", "extract", stdin=PAMUK).stdout == expected


def test_a_records_own_entities_are_used_as_given(run):
    entities = [
        {"start": 20, "end": 28, "label": "LOC", "id": 7},
        {"start": 0, "end": 11, "label": "PER"},
    ]
    good, bad = (
        {"id": 1, "text": PAMUK, "entities": entities},
        {"text": "a", "entities": [[0, 9, "X"]]},
    )
    stdin = f"{json.dumps(good)}\n{json.dumps(bad)}\n"
    command = "relations", "extract", "--input-format", "jsonl"
    record, error = map(json.loads, run(*command, "--keep-going", stdin=stdin).stdout.splitlines())
    (relation,) = record.pop("relations")
    assert (record, error["line"]) == (good, 2)
    assert (relation["head"], relation["tail"], relation["label"]) == (1, 0, "born_in")
    assert "stdin, line 2: the span 0-9 lies outside" in run(*command, stdin=stdin).stderr


def test_documents_as_a_table_of_facts(run):
    text = "Orhan Pamuk bir yazardır.\nİstanbul'da doğdu.\nPamuk İstanbul'da dünyaya geldi.\n"
    output = run("relations", "extract", "--documents", "-f", "csv", stdin=text).stdout
    (row,) = csv.DictReader(io.StringIO(output))
    assert (row["head"], row["relation"], row["tail"], row["count"]) == (
        "Orhan Pamuk",
        "born_in",
        "İstanbul",
        "2",
    )
    assert sorted(row["sentences"].splitlines()) == sorted(text.splitlines()[1:])
