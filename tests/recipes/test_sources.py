import json
import lzma

import pytest

from turkner import Doc, Entity, Relation, TurknerError
from turkner.recipes.sources import numbered_lines
from turkner.recipes.standoff import read_standoff, standoff_row

HELD_OUT = "Belediye meclisi dün akşam yeni otobüs hatlarını oy birliğiyle kabul etti."
LINES = [
    "Hava soğudu. Vali Kenan Ersöz Rize'de konuştu.",
    f"Toplantı uzun sürdü. {HELD_OUT.replace('dün', 'bu').upper()} Salon boşaldı.",
    "",
    "yeni otobus hatlarini oy birligiyle kabul",
    "Belediye meclisi dün akşam yeni bütçeyi ise gelecek aya erteledi.",
]


@pytest.fixture
def data(tmp_path):
    (tmp_path / "text").mkdir()
    (tmp_path / "text/raw.txt.xz").write_bytes(lzma.compress("\n".join(LINES).encode()))
    (tmp_path / "dev.jsonl").write_text(json.dumps({"text": HELD_OUT, "entities": []}))
    return tmp_path


def test_near_copies_of_held_out_texts_are_not_read(data):
    assert [number for number, _ in numbered_lines(data, "text/raw.txt.xz")] == [1, 5]


def test_labels_of_a_sentence_come_back_with_its_text(data):
    entities = [
        Entity(0, 4, "TITLE", "Vali"),
        Entity(5, 16, "PERSON", "Kenan Ersöz"),
        Entity(17, 21, "LOCATION", "Rize"),
    ]
    doc = Doc("Vali Kenan Ersöz Rize'de konuştu.", entities, [Relation(1, 2, "leads", role=0)])
    row = standoff_row("raw", 1, LINES[0], doc)
    assert "Ersöz" not in row
    (data / "labels.tsv").write_text(row)
    assert list(read_standoff(data / "labels.tsv", data)) == [("text/raw.txt.xz", 1, doc)]


def test_labels_of_a_changed_line_are_refused(data):
    (data / "labels.tsv").write_text(standoff_row("raw", 1, "Başka", Doc("Başka")))
    with pytest.raises(TurknerError, match="line 1 of raw has changed"):
        list(read_standoff(data / "labels.tsv", data))
