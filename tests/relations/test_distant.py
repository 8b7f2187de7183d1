import json

import pytest

from turkner.errors import InputError
from turkner.relations.candidates import LABELLED_PAIRS
from turkner.relations.papers.distant.labelling import label_distantly
from turkner.relations.papers.distant.table import FactTable, KnownFact, read_facts


def test_reads_aliases_and_wikidata_properties(tmp_path):
    (tmp_path / "f.tsv").write_text(
        "property\tsubject_qid\tsubject_names_tr\tobject_names_tr\n"
        "P36\tQ1\tAlmanya|AFC|D\tBerlin\nP47\tQ1\tAlmanya\tFransa|AFC\n",
        "utf-8",
    )
    facts = list(read_facts(tmp_path / "f.tsv"))
    assert facts[0] == KnownFact(["Berlin"], "capital_of", ["Almanya", "AFC", "D"])
    assert facts[1].label == ""
    assert list(read_facts(tmp_path / "f.tsv", mapping={"P47": "borders"}))[1].label == "borders"
    table = FactTable(facts)
    assert [table.find(name) for name in ("BERLİN kenti", "AFC", "D")] == ["berlin", None, None]


def test_keeps_the_sentences_that_state_a_fact(marked, told, tagger):
    people = [
        f"{first} {last}"
        for first in ("Ayla", "Can", "Efe", "Nil")
        for last in "Er Ak Su Tan Gök".split()
    ]
    facts = [KnownFact([person], "born_in", ["Van"]) for person in people]
    facts.append(KnownFact(["Muş"], "located_in", ["Türkiye"]))
    docs = []
    for person in people:
        docs += [
            marked(f"[{person}|P] [Van|L]'da doğdu.", ("born_in", 0, 1)),
            marked(f"[{person}|P] dün [Van|L]'a gitti."),
            marked(f"[{person}|P] dün [Muş|L]'a gitti."),
            marked(f"[{person}|P] [Van|O] ile anlaştı."),
        ]
    corpus = label_distantly(facts, docs, tagger.resources.namer)
    assert corpus.total == (20, 40, 20, 0.5, 1.0)
    assert {fact for doc in corpus.docs for fact in told(doc)} == {
        (p, "born_in", "Van") for p in people
    }
    assert (
        sum("Muş" in doc.text and not doc.relations for doc in corpus.docs)
        == corpus.negatives
        == 20
    )
    assert label_distantly(facts, docs[::-1], tagger.resources.namer).docs == corpus.docs
    with pytest.raises(InputError, match="no sentence names both ends"):
        label_distantly(facts, docs[2:4], tagger.resources.namer)


def test_the_command_matches_names_through_suffixes(run, tmp_path):
    (tmp_path / "f.csv").write_text("Ezine;ilçesi;Çanakkale\n", "utf-8")
    stdin = "Çanakkale'nin Ezine ilçesinde yağmur yağdı.\n"
    record = json.loads(
        run("relations", "distant", "--facts", tmp_path / "f.csv", stdin=stdin).stdout
    )
    assert record["relations"] == [{"head": 1, "tail": 0, "label": "ilçesi", "score": 1.0}]
    assert record[LABELLED_PAIRS] == [[0, 14]]
