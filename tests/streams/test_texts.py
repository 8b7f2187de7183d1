import gzip

import pytest

from turkner.errors import InputError
from turkner.formats.texts import Batch, TextInput


def outline(texts):
    return [
        (list(item.lines), item.texts) if isinstance(item, Batch) else item.line
        for item in texts.batches()
    ]


def test_a_folder_is_read_in_order_each_file_by_its_name(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.txt").write_text("bir\niki\n")
    (tmp_path / "b" / "c.JSONL.gz").write_bytes(gzip.compress(b'{"text": "dokuz"}\n'))
    (tmp_path / "d.csv").write_text("no;Metin\n1;on\n")
    (tmp_path / ".hidden.txt").write_text("gizli")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    texts = TextInput(tmp_path)
    assert list(texts) == ["bir", "iki", "dokuz", "on"]
    assert texts.left_out == [(tmp_path / "photo.png").as_posix()]
    second = list(next(texts.batches()).records([{}, {}]))[1]
    assert second == {"file": (tmp_path / "a.txt").as_posix(), "line": 2}


def test_a_document_is_one_text(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"bir\r\n\r\niki\r\n")
    assert list(TextInput(tmp_path / "a.txt", "documents")) == ["bir\n\niki\n"]


def test_a_bad_line_stops_the_reading_or_keeps_its_place(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"\xff\nbir\niki\n\xff\n\xff\non\n")
    with pytest.raises(InputError, match="line 1"):
        list(TextInput(path))
    texts = TextInput(path, keep_going=True)
    assert outline(texts) == [1, ([2, 3], ["bir", "iki"]), 4, 5, ([6], ["on"])]
    assert texts.skipped == 3


@pytest.mark.parametrize(
    "line, reason",
    [
        ("düz yazı", "is not JSON"),
        ('{"text": "a"', "is not JSON"),
        ("[" * 100_000, "is not JSON"),
        ('{"text": "a", "n": ' + "9" * 5000 + "}", "is not JSON"),
        ('[{"text": "a"}]', "is not a JSON object"),
        ('{"body": "a"}', "has no field 'text' (it has 'body')"),
        ('{"text": 5}', "has no text in 'text'"),
        ('{"text": "a", "n": ' + "[" * 200 + "]" * 200 + "}", "is nested over 100 levels"),
    ],
    ids=range(8),
)
def test_a_malformed_record_is_named(tmp_path, line, reason):
    path = tmp_path / "a.jsonl"
    path.write_bytes(f'{{"text": "bir"}}\n\n{line}\n{{"text": "iki"}}\n'.encode())
    texts = TextInput(path, keep_going=True)
    assert outline(texts) == [([1], ["bir"]), 3, ([4], ["iki"])]
    assert f"a.jsonl, line 3: {reason}" in str(texts.first_skipped)


def test_no_carried_field_is_overwritten():
    fields = {"id": 7, "body": "a", "text": "b", "entities": "c", "input_entities": "d"}
    (record,) = Batch("f", [1], ["a"], [fields]).records([{"text": "a", "entities": []}])
    assert record == {
        "id": 7,
        "body": "a",
        "input_text": "b",
        "input_input_entities": "c",
        "input_entities": "d",
        "text": "a",
        "entities": [],
    }


def test_batches_stay_small(tmp_path):
    (tmp_path / "a.txt").write_text("\n" * 50_000)
    (tmp_path / "b.csv").write_text("no,text\n" + f'1,"{"a" * 999}\n{"b" * 999}"\n' * 600)
    batches = list(TextInput(tmp_path).batches())
    assert sum(len(batch.texts) for batch in batches) == 50_600
    assert max(len(batch.texts) for batch in batches) <= 20_000
    assert max(sum(map(len, batch.texts)) for batch in batches) < 450_000


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("missing.txt", {}, "missing.txt: no such file"),
        ("book.xls", {}, "book.xls: is a workbook"),
        (".", {"format": "xml"}, "'xml' is no input format"),
        ("a.txt", {"field": "body"}, "plain text has no field"),
    ],
)
def test_unusable_inputs_are_refused_before_any_work(tmp_path, name, options, message):
    (tmp_path / "book.xls").touch()
    (tmp_path / "a.txt").touch()
    with pytest.raises(InputError, match=message):
        TextInput(tmp_path / name, **options)
