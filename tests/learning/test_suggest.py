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
