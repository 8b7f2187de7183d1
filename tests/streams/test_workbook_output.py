import csv
import io
import json
import sys
from datetime import datetime, time

import openpyxl
import pytest

from turkner import files
from turkner.errors import OutputError
from turkner.formats import table_writer
from turkner.formats.output import output_format
from turkner.formats.table_writer import table_bytes
from turkner.formats.tagged import SUFFIXES
from turkner.formats.texts import TextInput
from turkner.scale.tagging import tag_files


def cells(data):
    return [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_becomes_a_workbook_whose_amounts_can_be_summed(tmp_path, jobs):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.html").write_text("<p>Giriş<p>Bedel 1.250,50 TL olarak ödendi.", "utf-8")
    (tmp_path / "in/b.txt").write_text("14 Mart 2024 günü 14:30'da 300 TL yatırdı.", "utf-8")
    tag_files(TextInput(tmp_path / "in"), tmp_path / "out.xlsx", jobs=jobs)
    ((titles, *rows),) = cells((tmp_path / "out.xlsx").read_bytes())
    rows = [dict(zip(titles, row, strict=True)) for row in rows]
    assert sum(row["amount"] for row in rows if row["currency"] == "TRY") == 1550.5
    assert (rows[0]["paragraph"], rows[0]["line"], rows[1]["line"]) == (2, None, 1)
    assert [row["value"] for row in rows[1:3]] == [datetime(2024, 3, 14), time(14, 30)]


def test_text_stays_text_and_long_numbers_keep_their_digits():
    row = ["=1+1", "http://a.b/c", "007", "<r>a</r>", 2**60, datetime(1453, 5, 29).date()]
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes("xlsx", list("abcdef"), [row]))).active
    assert [cell.value.strip() for cell in sheet[2]] == list(map(str, row))
    assert {(cell.data_type, cell.hyperlink) for cell in sheet[2]} == {("s", None)}


def test_a_full_sheet_is_continued(monkeypatch):
    monkeypatch.setattr(table_writer, "MAX_SHEET_ROWS", 3)
    sheets = cells(table_bytes("xlsx", ["n"], [[1], [2], [3]]))
    assert sheets == [[("n",), (1,), (2,)], [("n",), (3,)]]


@pytest.mark.parametrize(
    "sentence", ["Ayşe Kaya dün İzmir'e gitti. ", "Ayşe Kaya İzmir'e gitti ve "]
)
def test_a_long_text_gives_each_entity_its_sentence(tmp_path, sentence):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": sentence * 100, "id": 7}))
    tag_files(TextInput(tmp_path / "a.jsonl"), tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines()))
    assert [bool(row["input_text"]) for row in rows] == [True] + [False] * (len(rows) - 1)
    assert all(row["text"] in row["sentence"] and len(row["sentence"]) < 300 for row in rows)
    assert {row["id"] for row in rows} == {"7"}


@pytest.mark.parametrize(
    "name, given, format",
    [
        ("a.XLSX", None, "xlsx"),
        ("a.xlsx", "excel", "xlsx"),
        ("a.json.gz", None, "jsonl"),
        ("a.csv", "excel", "excel"),
        ("a.txt", None, None),
        ("a.out", "conll", "conll"),
    ],
)
def test_the_name_of_an_output_picks_its_format(name, given, format):
    assert output_format(name, given, SUFFIXES) == format


@pytest.mark.parametrize(
    "name, given",
    [
        ("a.docx", None),
        ("a.xls", "excel"),
        ("a.xlsx", "csv"),
        ("a.csv", "xlsx"),
        ("a.graphml", None),
    ],
)
def test_a_name_that_promises_another_kind_of_file_is_refused(name, given):
    with pytest.raises(OutputError, match=name):
        output_format(name, given, SUFFIXES)


def test_a_file_that_excel_holds_gets_the_right_advice(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "close it in Excel" in str(files._unwritable("a.xlsx", PermissionError(13, "denied")))


def test_text_and_dates_come_from_the_command_line(run, tmp_path):
    result = run(
        "tag", "--text", "Ayşe Kaya geldi.", "--text", "İzmir'e gitti.", "--labels", "person"
    )
    assert result.stdout == "[PERSON Ayşe Kaya] geldi.\nİzmir'e gitti.\n"
    result = run(
        *("tag", "--column", "text", "--today-column", "gün", "--labels", "all", "--keep-going"),
        stdin="text,Gün\nKargo dün geldi,14.03.2025\nKargo dün geldi,yok\n",
    )
    good, bad = csv.DictReader(result.stdout.splitlines())
    assert (good["value"], bad["line"], bad["error"][:5]) == ("2025-03-13", "3", "'yok'")
