import os
import re

import pytest

from turkner.errors import InputError
from turkner.relations.corpus import read_relations
from turkner.relations.schema import FURTHER_RELATIONS
from turkner.relations.scoring import NONE, REVERSED, score_relations
from turkner.relations.semeval import format_answers

RECORDS = """\
1\t"The <e1>frost</e1> led to a poor <e2>harvest</e2>."
Cause-Effect(e1,e2)
Comment: plain

2\t"A <e2>lid</e2> of the "big" <e1>jar</e1> broke."
Component-Whole(e2,e1)
Comment:

3\t"The <e1>cat</e1> ignored the <e2>rain</e2>."
Other
"""


def read(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode())
    return read_relations(tmp_path / "file")


@pytest.mark.parametrize("number", [1, 2, 3, 5])
def test_matches_the_official_scorer(shared_data, number):
    folder = shared_data / "relations/semeval2010/scorer_examples"
    key, answers = (
        read_relations(folder / f"{name}{number}.txt") for name in ("answer_key", "proposed_answer")
    )
    scores = score_relations(key, answers)
    official = (
        (folder / f"result_scores{number}.txt").read_text().partition("Micro-averaged result")[2]
    )
    figures = [float(f) for f in re.findall(r"([\d.]+)%", official.rpartition("Micro-averaged")[2])]
    ours = [scores.micro.precision, scores.micro.recall, scores.micro.f1, *scores.macro]
    assert [round(100 * figure, 2) for figure in ours] == figures[:6]


@pytest.mark.parametrize(
    "saved",
    [RECORDS, "\ufeff" + RECORDS.replace("\n", "\r\n"), "Task 8\n\n" + RECORDS.replace("\t", " ")],
)
def test_reads_semeval_however_it_was_saved(tmp_path, saved):
    docs = read(tmp_path, saved)
    assert docs[1].text == 'A lid of the "big" jar broke.'
    assert [docs[1].text[e.start : e.end] for e in docs[1].entities] == ["jar", "lid"]
    answers = "1\tCause-Effect(e1,e2)\n2\tComponent-Whole(e2,e1)\n3\tOther\n"
    assert "".join(format_answers(docs)) == answers


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</e2>.", ".", "line 1: needs one <e1>"),
        ("Other\n", "", "line 9: has no label"),
        ("(e1,e2)", "(e1)", "line 2: is no marked sentence"),
        ("3\t", "2\t", "line 9: repeats the id of line 5"),
    ],
)
def test_a_broken_record_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, RECORDS.replace(old, new, 1))


def test_a_wrong_direction_and_a_skipped_id_are_misses(tmp_path):
    gold = read(tmp_path, RECORDS)
    scores = score_relations(gold, read(tmp_path, "3\tOther\n1\tCause-Effect(e2,e1)\n"))
    assert scores.micro == (0, 1, 2)
    assert scores.confusions == {("Cause-Effect", REVERSED): 1, ("Component-Whole", NONE): 1}


def test_found_arguments_match_by_overlap_and_only_once(marked):
    gold = marked("[Ayla Demir|P] [1970|D] yılında doğdu", ("born_on", 0, 1))
    found = marked(
        "[Ayla|P] [Demir|P] [1970 yılında|D] doğdu", ("born_on", 0, 2), ("born_on", 1, 2)
    )
    assert score_relations([gold], [found]).micro == (1, 2, 1)
    with pytest.raises(InputError, match="another text"):
        score_relations([gold], [marked("başka")])


def test_the_bundled_model_keeps_its_score(shared_data, extractor):
    gold = read_relations(shared_data / "relations/turkish/dev.jsonl")
    predicted = extractor.batch(gold)
    for doc in predicted:  # this corpus is not labelled for the further relations
        doc.relations = [r for r in doc.relations if r.label not in FURTHER_RELATIONS]
    assert score_relations(gold, predicted).micro.f1 > 0.74


def test_a_label_with_a_control_code_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2"):
        read(tmp_path, RECORDS.replace("Cause-", "Cause\x9b"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_before_it_loses_records(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="pipe"):
        read_relations(tmp_path / "pipe")
