import json
import sys
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.comments import Comment

from turkner.errors import TurknerError
from turkner.formats.texts import TextInput
from turkner.scale.redaction import FileRedactor, RedactorSettings, restore_files


def copied(folder, name, content, keep_going=False, **settings):
    source = folder / name
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    output = folder / f"safe-{name}"
    texts = TextInput(source, keep_going=keep_going)
    FileRedactor(texts, RedactorSettings(**settings)).to_file(output)
    return output.read_text("utf-8-sig")


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_the_command_and_its_way_back(run, tmp_path):
    text = "Ayşe Yılmaz aradı, ayşeye dönün: 0532 111 22 33\n\nAli Demir geldi.\n"
    key, page = tmp_path / "key", tmp_path / "review.html"
    result = run("redact", "--key", key, "--review", page, "--jobs", 2, stdin=text)
    assert result.stdout == "[KİŞİ-1] aradı, [KİŞİ-1]'ye dönün: [TELEFON-1]\n\n[KİŞİ-2] geldi.\n"
    assert result.stderr.splitlines() == ["note: hid 4 items: PERSON 3, PHONE 1"]
    assert "Ali Demir" in page.read_text("utf-8")
    if sys.platform != "win32":
        assert key.stat().st_mode & 0o777 == page.stat().st_mode & 0o777 == 0o600
    assert run("restore", "--key", key, stdin=result.stdout).stdout == text


def test_lines_are_texts_of_their_own(tmp_path):
    copy = copied(tmp_path, "a.txt", "Ayşe Yılmaz geldi.\nAli Demir geldi.\n")
    assert copy == "[KİŞİ-1] geldi.\n[KİŞİ-1] geldi.\n"


def test_a_letter_is_one_text(tmp_path):
    letter = "Ad Soyad: Ali Güzel\n\nAyşe Yılmaz geldi.\n\nGüzel'e haber verildi.\n"
    assert copied(tmp_path, "a.txt", letter) == (
        "Ad Soyad: [KİŞİ-1]\n\n[KİŞİ-2] geldi.\n\n[KİŞİ-1]'e haber verildi.\n"
    )


def test_a_table_is_read_by_its_headings(tmp_path):
    table = (
        "Müşteri Listesi\nAdı;Soyadı;Tel;Sipariş No;Şikayet;Temsilci\n"
        "Su;Güzel;1112233;784512369;Güzel'in TC'si 10000000146;Ali Demir\n"
    )
    assert copied(tmp_path, "a.csv", table, exempt=("temsilci",)).splitlines()[1:] == [
        "Adı;Soyadı;Tel;Sipariş No;Şikayet;Temsilci",
        "[KİŞİ-1];[KİŞİ-2];[TELEFON-1];784512369;[KİŞİ-2]'in TC'si [TCKN-1];Ali Demir",
    ]


def test_a_table_without_a_header_loses_its_first_row_too(tmp_path):
    copy = copied(tmp_path, "a.csv", "Ali Demir,05321112233\nAyşe Kaya,05321112234\n")
    assert copy == "[KİŞİ-1],[TELEFON-1]\n" * 2


def test_a_form_has_its_labels_on_the_left(tmp_path):
    form = "Ad Soyad,Su Güzel\nDoğum Tarihi,01.02.1990\nAnne Adı,Hanım\nŞehir,Bursa\n"
    assert copied(tmp_path, "a.csv", form) == (
        "Ad Soyad,[KİŞİ-1]\nDoğum Tarihi,[DOĞUM-TARİHİ-1]\nAnne Adı,[KİŞİ-1]\nŞehir,Bursa\n"
    )


def test_a_sheets_default_name_is_no_person(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Sheet1"), book.create_sheet("Worksheet")):
        sheet.append(["merhaba"])
    book.save(tmp_path / "a.xlsx")
    FileRedactor(TextInput(tmp_path / "a.xlsx"), RedactorSettings()).to_file(tmp_path / "b.xlsx")
    assert openpyxl.load_workbook(tmp_path / "b.xlsx").sheetnames == book.sheetnames


def test_nothing_survives_around_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.properties.creator = "Yazar Kişi"
    sheet = book.active
    sheet.title = "Ayşe Yılmaz"
    sheet.append(["Ad Soyad", "TCKN", "Doğum Tarihi", "Tutar", "Tarih"])
    sheet.append(["Ali Demir", 10000000146, date(1985, 3, 12), 150000000, date(2024, 1, 2)])
    sheet["A2"].comment = Comment("gizli yorum", "Yazar Kişi")
    book.create_sheet("Saklı").append(["gizli satır"])
    book["Saklı"].sheet_state = "hidden"
    source, safe, back, key = (tmp_path / n for n in ("a.xlsx", "b.xlsx", "c.xlsx", "key"))
    book.save(source)
    FileRedactor(TextInput(source), RedactorSettings(), key).to_file(safe)
    secrets = "Yazar", "Yılmaz", "Demir", "10000000146", "gizli", "Saklı"
    assert [secret for secret in secrets if secret in unpacked(safe)] == []
    row = [cell.value for cell in openpyxl.load_workbook(safe).active[2]]
    assert row[:4] == ["[KİŞİ-2]", "[TCKN-1]", "[DOĞUM-TARİHİ-1]", 150000000]
    assert row[4].date() == date(2024, 1, 2)
    restore_files(TextInput(safe), key, back)
    restored = openpyxl.load_workbook(back).active
    assert (restored.title, restored["A2"].value) == ("Ayşe Yılmaz", "Ali Demir")


def test_a_word_file_loses_comments_and_revisions(tmp_path):
    def part(body):
        return f'<w:document xmlns:w="urn:w"><w:p>{body}</w:p></w:document>'

    source, safe = tmp_path / "a.docx", tmp_path / "a.txt"
    with zipfile.ZipFile(source, "w") as archive:
        body = "<w:t>Ayşe Yılmaz geldi.</w:t><w:del><w:t>silinen</w:t></w:del>"
        archive.writestr("word/document.xml", part(body))
        archive.writestr("word/comments.xml", part("<w:t>yorum</w:t>"))
    with pytest.raises(TurknerError, match="cannot write a .docx"):
        FileRedactor(TextInput(source), RedactorSettings()).to_file(tmp_path / "b.docx")
    FileRedactor(TextInput(source), RedactorSettings()).to_file(safe)
    assert safe.read_text("utf-8") == "[KİŞİ-1] geldi.\n"


def test_a_json_array_stays_one(tmp_path):
    copy = copied(tmp_path, "a.json", '[{"tc": 10000000146}, "Ali Demir geldi."]')
    assert json.loads(copy) == [{"tc": "[TCKN-1]"}, "[KİŞİ-1] geldi."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"iyi\nAli Demir " + b"\xfe\niyi\n"),
        ("a.jsonl", '{"a": 1}\n{"Ali Demir": \n{"a": 2}\n'),
        ("a.csv", 'a,b\n"Ali Demir" x,1\nc,d\n'),
    ],
)
def test_a_bad_line_is_neither_quoted_nor_passed_through(tmp_path, name, content):
    with pytest.raises(TurknerError, match="line 2") as error:
        copied(tmp_path, name, content)
    assert not (tmp_path / f"safe-{name}").exists()
    copy = copied(tmp_path, name, content, keep_going=True)
    assert "Demir" not in str(error.value) + copy
    assert copy.count("\n") == 3


def test_names_of_files_are_redacted(tmp_path):
    (tmp_path / "in/Ali Demir").mkdir(parents=True)
    for name in ("ayse_yilmaz_dilekce.txt", "zeynep_aksoy_dilekce.txt", "Ali Demir/not.txt"):
        (tmp_path / "in" / name).write_text("iyi günler\n", "utf-8")
    FileRedactor(TextInput(tmp_path / "in"), RedactorSettings()).to_folder(tmp_path / "out")
    names = {
        path.relative_to(tmp_path / "out").as_posix() for path in tmp_path.glob("out/**/*.txt")
    }
    assert names == {"x_dilekce.txt", "x_dilekce_2.txt", "x/not.txt"}


def test_no_file_is_lost_to_a_key_or_a_copy(tmp_path):
    source, other = tmp_path / "a.txt", tmp_path / "notes.txt"
    source.write_text("Ali Demir geldi.\n", "utf-8")
    other.write_text("notlar", "utf-8")
    for key, output in [(other, None), (source, None), (tmp_path / "k", tmp_path / "k")]:
        with pytest.raises(TurknerError):
            FileRedactor(TextInput(source), RedactorSettings(), key).to_file(output)
    assert (source.read_text("utf-8"), other.read_text("utf-8")) == ("Ali Demir geldi.\n", "notlar")
