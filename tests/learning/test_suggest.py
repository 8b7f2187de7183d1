import pytest

from turkner import TurknerError
from turkner.formats.corpus import read_corpus
from turkner.learning.suggest import suggest

PLAIN = ["Bugün hava çok güzel.", "Ayşe Yılmaz İzmir'e gitti.", "Yarın görüşürüz."]
DOUBTFUL = ["dün Zorbatek ile Kıvrımoz geldi", "sonra Pırtavi ve Lomku açıldı"]


def test_doubtful_and_different_lines_come_first(tagger):
    near_copies = [DOUBTFUL[0] + ending for ending in ("", " yine", " yine", " be")]
    picked = suggest([*PLAIN, "", *near_copies, DOUBTFUL[1]], tagger, 2)
    (near_copy, other) = sorted(picked, key=lambda doc: doc.meta["position"])
    assert near_copy.text in near_copies
    assert (other.text, other.meta["position"]) == (DOUBTFUL[1], 9)


def test_labelled_and_repeated_lines_are_left_out(tagger):
    picked = suggest(PLAIN * 2, tagger, 10, labelled=PLAIN[:1])
    assert sorted(doc.text for doc in picked) == PLAIN[1:]


def test_the_command_writes_pre_labelled_tasks(run, tmp_path):
    result = run("suggest", "--format", "doccano", "-o", tmp_path / "tasks.jsonl", stdin=PLAIN[1])
    assert result.returncode == 0
    (doc,) = read_corpus(tmp_path / "tasks.jsonl")
    assert [entity.text for entity in doc.entities] == ["Ayşe Yılmaz", "İzmir"]


def test_a_label_is_looked_for_from_a_few_examples(tagger, written):
    dishes = ["mantı", "pilav", "köfte", "lahmacun", "menemen", "börek"]
    meals = [frame.format(d) for d in dishes for frame in ("akşam {} yedik", "annem {} yapmış")]
    texts = [*(doc.text for doc in written[:300]), *meals]
    picked = suggest(texts, tagger, 10, label="DISH", examples=dishes[:2])
    assert sum(doc.text in meals[4:] for doc in picked) >= 3
    assert {e.text for doc in picked for e in doc.entities if e.label == "DISH"} <= set(dishes[:2])


def test_an_unknown_label_needs_examples(tagger):
    with pytest.raises(TurknerError, match="give examples"):
        suggest(PLAIN, tagger, label="DISH")


def test_the_command_replaces_only_its_own_output(run, tmp_path):
    (tmp_path / "corpus.jsonl").write_text('{"text": "Ali", "entities": []}\n')
    outputs = ("corpus.jsonl", "tasks.jsonl", "tasks.jsonl")
    results = [run("suggest", "-o", name, stdin=PLAIN[1], cwd=tmp_path) for name in outputs]
    assert [result.returncode for result in results] == [1, 0, 0]
    assert "Ali" in (tmp_path / "corpus.jsonl").read_text()
