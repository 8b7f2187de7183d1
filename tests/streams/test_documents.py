"""Word files, web pages, subtitles, workbooks and JSON arrays, and where each text came from."""

import gzip
import io
import json
import textwrap
import zipfile
from datetime import date

import pytest

from turkner.errors import InputError
from turkner.formats import workbook
from turkner.formats.lines import TooLongError
from turkner.formats.sheets import read_sheets
from turkner.formats.table_writer import workbook_bytes
from turkner.formats.texts import Batch, TextInput, read_upload


@pytest.fixture
def read(tmp_path):
    """Each text of a file with its place."""

    def read_file(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        batches = TextInput(tmp_path / name, **options).batches()
        return [
            (text, batch.place(index))
            for batch in batches
            if isinstance(batch, Batch)
            for index, text in enumerate(batch.texts)
        ]

    return read_file


def docx(**parts):
    memory = io.BytesIO()
    with zipfile.ZipFile(memory, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:x xmlns:w="w" xmlns:mc="mc">{body}</w:x>')
    return memory.getvalue()


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def test_a_word_file_with_tables_boxes_changes_and_notes(read):
    box = f"<w:txbxContent>{paragraph('Kutu')}</w:txbxContent>"
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Ay</w:t></w:r>"
        "<w:del><w:r><w:delText>ça</w:delText></w:r></w:del><w:ins><w:r><w:t>şe</w:t></w:r></w:ins>"
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        "<w:r><w:instrText>PAGE</w:instrText><w:t> Işık</w:t><w:br/><w:t>Van</w:t></w:r></w:p>"
        "<w:p/>"
        f"<w:tbl><w:tr><w:tc>{paragraph('Ali')}</w:tc>"
        f"<w:tc>{paragraph('Muş')}</w:tc></w:tr></w:tbl>"
    )
    head = paragraph("Ada Kargo")
    content = docx(
        header1=head, header2=head, footer1=paragraph(3), footnotes=paragraph("Not"), document=body
    )
    assert read("a.docx", content) == [
        ("Ayşe Işık", {"paragraph": 1}),
        ("Van", {"paragraph": 1}),
        ("Kutu", {"paragraph": 2}),
        ("Ali", {"paragraph": 3}),
        ("Muş", {"paragraph": 4}),
        ("Not", {"part": "footnotes", "paragraph": 1}),
        ("Ada Kargo", {"part": "header", "paragraph": 1}),
    ]
    assert read("a.docx.gz", gzip.compress(content)) == read("a.docx", content)
    ((whole, _),) = read("a.docx", content, format="documents")
    assert whole.startswith("Ayşe Işık\n\nVan\n\nKutu")


def test_names_that_are_set_side_by_side_stay_apart(read):
    body = "<w:p><w:tab/><w:t>Ali Er</w:t><w:tab/><w:tab/><w:t>Ece Su      Can Ak</w:t></w:p>"
    assert [text for text, _ in read("a.docx", docx(document=body))] == [
        "Ali Er",
        "Ece Su",
        "Can Ak",
    ]


def test_a_web_page_as_a_browser_shows_it(read):
    page = (
        "<title>Haber</title><style>p{font:Arial}</style><script>var a='<p>Van'</script>"
        "<p>Ay&#351;e\n  <b>Iş</b>ık<sup>[1]</sup> geldi<!-- Muş --><p hidden>Kars<br>yok"
        "<ul><li>Ali<li><a>Ece</a><a>Can</a></ul><table><tr><td>Bolu<td>Rize</table>"
    )
    texts = [text for text, _ in read("a.html", page + "<font>" * 3000 + "Son")]
    assert texts == ["Haber", "Ayşe Işık geldi", "Ali", "Ece", "Can", "Bolu", "Rize", "Son"]


@pytest.mark.parametrize("encoding", ["cp1254", "utf-8", "utf-16"])
def test_a_web_page_may_declare_its_encoding_rightly_or_not(read, encoding):
    page = '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-9"><p>Iğdır’da'
    assert read("a.htm", page.encode(encoding)) == [("Iğdır’da", {"paragraph": 1})]


def test_a_sentence_runs_through_cues_and_keeps_their_times():
    srt = (
        "1\r\n00:00:01,000 --> 00:00:04,000\r\n{\\an8}Dün akşam\r\n<i>Ayşe</i>\r\n\r\n"
        "2\r\n00:00:04,200 --> 00:00:06,000\r\nIşık geldi.\r\n\r\n"
        "3\r\n01:02:03,500 --> 01:02:05,000\r\n- Ali\r\n- Ne?\r\n"
    )
    first, *others = read_upload(srt.encode(), "a.srt").passages
    assert (first.text, first.place(), first.place(15)) == (
        "Dün akşam Ayşe Işık geldi.",
        {"time": "00:00:01.000"},
        {"time": "00:00:04.200"},
    )
    assert [(p.text, p.place()["time"]) for p in others] == [
        ("Ali", "01:02:03.500"),
        ("Ne?", "01:02:03.500"),
    ]


def test_vtt_gives_neither_notes_nor_names_nor_rolled_lines(read):
    vtt = (
        "WEBVTT\nLanguage: tr\n\nNOTE Van\n\nMuş\n00:01.000 --> 00:02.000 line:0\n<v Ece>ali &amp; "
        "can\n\nKars\n00:02.000 --> 00:03.000\nali &amp; can\ngeldi<00:02.500><c> mi</c>\n"
    )
    assert [text for text, _ in read("a.vtt", vtt)] == ["ali & can", "geldi mi"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_gives_what_its_lines_would(read, indent):
    records = [{"text": "bir", "id": [1]}, {"text": "iki"}]
    lines = read("a.jsonl", "\n".join(map(json.dumps, records)))
    assert read("a.json", "\ufeff" + json.dumps(records, indent=indent)) == lines
    assert read("a.json", json.dumps(["bir", "iki"], indent=indent)) == lines
    assert read("a.json", json.dumps(records[0], indent=indent)) == lines[:1]


SHEETS = {
    "Ocak": [["Rapor"], [], ["no", "Metin", "gün"], [1, "Ali geldi", date(2024, 1, 2)], [2, 53.0]],
    "Özet": [["Kim", "Kaç"], ["Ece", 5]],
    "Şubat": [["", "text"], ["", "iki\nsatır", "yanda"]],
}


def test_a_workbook_is_read_sheet_by_sheet(read, tmp_path):
    notes = []
    assert read("a.xlsx", workbook_bytes(SHEETS), notify=notes.append) == [
        ("Ali geldi", {"sheet": "Ocak", "row": 4}),
        ("53", {"sheet": "Ocak", "row": 5}),
        ("iki\nsatır", {"sheet": "Şubat", "row": 2}),
    ]
    assert notes[0].endswith("no column 'text': Özet")
    fields = next(TextInput(tmp_path / "a.xlsx").batches()).fields
    assert fields[0] == {"no": 1, "Metin": "Ali geldi", "gün": date(2024, 1, 2)}
    assert fields[2]["column_3"] == "yanda"


def test_every_cell_is_read_when_asked_for_or_in_a_folder(read, tmp_path):
    content = workbook_bytes({"Özet": SHEETS["Özet"]})
    with pytest.raises(InputError, match="no column 'text', only 'Kim', 'Kaç'"):
        read("a.xlsx", content)
    assert read("a.xlsx", content, field="*")[2] == (
        "Ece",
        {"sheet": "Özet", "row": 2, "column": "A"},
    )
    assert list(TextInput(tmp_path)) == ["Kim", "Kaç", "Ece", "5"]
    sheets = {s.name: [r.cells for r in s.rows] for s in read_sheets("b.xlsx", data=content)}
    assert sheets == {"Özet": SHEETS["Özet"]}


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.rtf", b"", "save it as .docx"),
        ("a.xml", b"", "is markup"),
        ("a.txt", rb"{\rtf1 Ali}", "is RTF"),
        ("a", b"\n<!DOCTYPE html><p>a", "is a web page"),
        ("a.txt", docx(document=""), "is a zip or Office file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "is encrypted, or in an old Office format"),
        ("a.docx", docx(document="<w:p>"), "is damaged"),
        ("a.docx", workbook_bytes({}), "holds no Word document"),
        ("a.docx", docx(document=" " * 25_000_000), "unpacks to over 200 times its size"),
        ("a.xlsx", b"text\nAli\n", "is damaged or is no .xlsx file"),
        ("a.srt", b"Ali geldi", "has no subtitle times"),
        ("a.json", b'[{"text": "a"},\n{"text": "b"', "line 2: is not JSON"),
        ("a.json", b'[{"text": "a"}, {"body": "b"}]', "record 2: has no field 'text'"),
    ],
    ids=range(13),
)
def test_what_is_not_read_is_refused_by_its_kind(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize("limit, message", [("MAX_CELLS", "5 cells"), ("MAX_UNPACKED_BYTES", "MB")])
def test_a_huge_workbook_is_refused(read, monkeypatch, limit, message):
    monkeypatch.setattr(workbook, limit, 5)
    with pytest.raises(InputError, match=f"{message}.*split it"):
        read("a.xlsx", workbook_bytes(SHEETS))


def test_keep_going_passes_over_a_bad_file(tmp_path):
    (tmp_path / "a.docx").write_text("bozuk")
    (tmp_path / "b.docx").write_bytes(docx(document=paragraph("Ali")))
    texts = TextInput(tmp_path, keep_going=True)
    assert (list(texts), texts.skipped_files) == (["Ali"], 1)


def test_wrapped_files_get_one_note_and_keep_their_lines(tmp_path):
    wrapped = textwrap.fill("Uzun yıllar yurt dışında yaşayan ressam geçen yaz döndü. " * 4, 70)
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(wrapped, "utf-8")
    texts = TextInput(tmp_path)
    assert list(texts) == wrapped.split("\n") * 2
    assert len(texts.notes) == 1 and "--input-format documents" in texts.notes[0]
    assert len(read_upload(wrapped.encode(), "a.txt").passages) == 1


def test_an_upload_is_read_from_memory_whatever_its_name(tmp_path):
    tweets = "geldi zeynep\nmehmet gitti ya\n"
    upload = read_upload(tweets.encode("cp1254"), str(tmp_path), "cp1254")
    assert [(p.text, p.place()) for p in upload.passages][1] == ("mehmet gitti ya", {"line": 2})
    with pytest.raises(TooLongError):
        read_upload(tweets.encode(), "a.txt", max_characters=20)


@pytest.mark.parametrize(
    "name, content",
    [("a.html.gz", gzip.compress(b" " * 2_000_000)), ("a.docx", docx(document=" " * 2_000_000))],
    ids=["gzip", "zip"],
)
def test_an_upload_may_unpack_only_to_what_its_text_could_need(name, content):
    with pytest.raises(TooLongError):
        read_upload(content, name, max_characters=100)
