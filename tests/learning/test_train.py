import json
import tempfile
from itertools import product
from pathlib import Path

import pytest

import turkner
from turkner.doc import Doc, Entity
from turkner.evaluation.entities import score_entities
from turkner.formats.corpus import write_corpus
from turkner.learning.train import Settings, train
from turkner.learning.validation import cross_validate
from turkner.store import write_tables

FRAMES = [
    "akşam {} yedik",
    "bana bir {} söyle",
    "annem {} yaptı",
    "canım {} çekti",
    "{} çok tuzluydu",
]
DISHES = ["mantı", "lahmacun", "menemen", "kuru fasulye", "pilav", "karnıyarık", "mercimek çorbası"]


def dishes(frames=FRAMES):
    docs = []
    for frame, dish in product(frames, DISHES):
        start = frame.index("{")
        docs.append(Doc(frame.format(dish), [Entity(start, start + len(dish), "DISH", dish)]))
    return docs


def found(model, text):
    return [(entity.label, entity.text) for entity in turkner.Tagger(model)(text).entities]


@pytest.mark.parametrize("features", ["A", "B", "C", "full"])
def test_each_feature_set_learns_any_label(features):
    model = train(dishes(), Settings(features=features))
    assert found(model, "annem kuru fasulye yaptı") == [("DISH", "kuru fasulye")]


def test_training_generalizes_to_unseen_texts(written):
    tagger = turkner.Tagger(train(written[:1500:2], Settings(iterations=30)))
    gold = written[1:1500:2]
    assert score_entities(gold, list(tagger.pipe(doc.text for doc in gold))).overall.f1 > 0.6


def test_adapting_adds_a_label_and_keeps_the_others(tagger):
    model = train(dishes(), Settings(base=tagger.model))
    assert found(model, "Ayşe Yılmaz 3 Mart 2020'de İzmir'de 50 TL verdi. akşam mantı yedik") == [
        ("PERSON", "Ayşe Yılmaz"),
        ("DATE", "3 Mart 2020"),
        ("LOCATION", "İzmir"),
        ("MONEY", "50 TL"),
        ("DISH", "mantı"),
    ]
    assert model.card.sources[:-1] == tagger.card.sources


def test_addresses_can_be_learned_where_a_corpus_labels_them():
    docs = [
        Doc(f"yaz: {n}@example.com", [Entity(5, 18, "EMAIL", f"{n}@example.com")]) for n in "abcdef"
    ]
    assert found(train(docs), "yaz: kim@example.org") == [("EMAIL", "kim@example.org")]


def test_cross_validation_scores_every_text_once():
    scores = cross_validate(dishes(), Settings(iterations=20), folds=3)
    assert scores.overall.gold == len(dishes())
    assert scores.overall.f1 > 0.8


def test_the_command_tunes_writes_and_reports(run, tmp_path):
    write_corpus(dishes(FRAMES[:4]), tmp_path / "train.jsonl")
    write_corpus(dishes(FRAMES[3:]), tmp_path / "dev.jsonl")
    result = run(
        "train", "train.jsonl", "--dev", "dev.jsonl", "--tune", "-o", "dish.model", cwd=tmp_path
    )
    assert "chose c1" in result.stdout
    assert "F1 on dev.jsonl" in result.stdout
    assert "DISH 28 14" in " ".join(result.stdout.split())
    tagged = run("tag", "--model", tmp_path / "dish.model", stdin="canım pilav çekti")
    assert tagged.stdout == "canım [DISH pilav] çekti\n"


@pytest.mark.parametrize(
    ("records", "output", "message"),
    [
        ([], "old.model", "train.jsonl"),
        ([{"text": "boş", "entities": []}], "old.model", "no entities"),
        (
            [{"text": "Ali", "entities": [{"start": 0, "end": 9, "label": "X"}]}],
            "old.model",
            "line 1",
        ),
        ([dishes()[0].to_dict()], "train.jsonl", "also an input"),
        ([dishes()[0].to_dict()], "corpus.jsonl", "is not a tagger's model"),
        ([dishes()[0].to_dict() | {"not_entities": [[0, 3]]}], "old.model", "not_entities"),
        (
            [
                {
                    "text": "Ali Kaya İzmir ilinde",
                    "entities": [
                        {"start": 0, "end": 7, "label": "PERSON"},
                        {"start": 9, "end": 13, "label": "LOCATION"},
                    ],
                }
            ],
            "old.model",
            "inclusive",
        ),
        ([dishes()[0].to_dict()], "nowhere/new.model", "folder does not exist"),
    ],
)
def test_bad_training_input_is_one_line_and_loses_nothing(run, tmp_path, records, output, message):
    content = "".join(json.dumps(record) + "\n" for record in records)
    (tmp_path / "train.jsonl").write_text(content)
    write_tables(tmp_path / "old.model", "tagger", {})
    (tmp_path / "corpus.jsonl").write_text(content or "{}")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    result = run("train", "train.jsonl", "--output", output, cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["c1", "c2", "noise"])
@pytest.mark.parametrize("value", [float("nan"), float("inf"), -1])
def test_a_setting_that_is_no_usable_number_is_refused(name, value):
    with pytest.raises(turkner.TurknerError, match=name):
        Settings(**{name: value})


def test_crfsuite_trains_in_a_folder_with_turkish_letters(tmp_path, monkeypatch):
    (tmp_path / "Çağrı Işık").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Çağrı Işık"))
    before = Path.cwd()
    assert found(train(dishes(), Settings(features="A")), "annem pilav yaptı") == [
        ("DISH", "pilav")
    ]
    assert Path.cwd() == before


def test_labels_that_nothing_marks_need_a_base():
    docs = [Doc(doc.text, doc.entities, meta={"complete": False}) for doc in dishes()]
    with pytest.raises(turkner.TurknerError, match="no text gives all its DISH"):
        train(docs)
