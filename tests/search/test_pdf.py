import textwrap
import unicodedata
from pathlib import Path

import matplotlib
import pytest
from fpdf import FPDF
from PIL import Image

from turkner.errors import InputError
from turkner.formats.texts import TextInput, read_upload
from turkner.text.reflow import join_lines

STORY = (
    "Uzun yıllar yurt dışında yaşayan ressam Nermin Karadağ geçen yaz ülkeye döndü ve ilk "
    "sergisini Eskişehir Modern Sanat Merkezi salonlarında açtı. Sergiyi gezen Kerem Yalçın "
    "resimlerin çoğunu satın aldı."
)


def flow_of(path, notes=None):
    texts = TextInput(path, notify=None if notes is None else notes.append)
    (flow,) = join_lines(texts.lines(texts.sources[0]), 10_000)
    return flow


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Nermin\nKaradağ", "Nermin Karadağ"),
        ("Nermin Kara-\ndağ", "Nermin Karadağ"),
        ("Nermin Kara\u00ad\ndağ", "Nermin Karadağ"),
        ("NERMİN KARA-\nDAĞ", "NERMİN KARADAĞ"),
        ("Edirne'\nnin", "Edirne'nin"),
        ("Edirne’-\nnin", "Edirne’nin"),
        ("'Kar'\nromanı", "'Kar' romanı"),
        ("'çok uzak bir\nköy'\nsözü", "'çok uzak bir köy' sözü"),
        ("(yarı-\nsı) Van", "(yarısı) Van"),
        ("Ankara-\nİzmir", "Ankara-İzmir"),
        ("F-\n16", "F-16"),
        ("e-\nposta", "e-posta"),
        ("Ankara -\nbaşkent", "Ankara - başkent"),
    ],
)
def test_a_line_end_does_not_break_a_name(make_pdf, broken, whole):
    sentence = "Dün akşam herkes uzun uzun {} hakkında konuştu ve sonra dağıldı."
    assert flow_of(make_pdf(sentence.format(broken))).text == sentence.format(whole)


def test_a_name_crosses_a_page_break_with_a_running_head_and_page_numbers(make_pdf):
    first = "Sergi geçen hafta sonu büyük bir törenle açıldı ve\nkonukları kapıda Nermin Kara-"
    second = "dağ karşıladı. Salon akşama kadar hiç boşalmadı,\nherkes resimleri konuştu."
    flow = flow_of(make_pdf(first, second, head="www.sanat Yıllığı 2020"))
    assert "kapıda Nermin Karadağ karşıladı." in flow.text
    assert flow.text.count("Yıllığı") == 1 and "1" not in flow.text
    assert [flow.place(flow.text.index(word))["page"] for word in ("Nermin", "Salon")] == [1, 2]


@pytest.mark.parametrize("turn", [0, 90])
def test_headings_paragraphs_and_lists_stay_apart(make_pdf, turn):
    page = "# Nermin Karadağ\n" + textwrap.fill(STORY, 70) + "\n\nKatılanlar\nAli Er\nEce Su"
    paragraphs = flow_of(make_pdf(page, turn=turn)).text.split("\n\n")
    assert paragraphs == ["Nermin Karadağ", STORY, "Katılanlar", "Ali Er", "Ece Su"]


def test_a_sentence_on_every_page_is_no_running_head(make_pdf):
    page = "Nermin Karadağ ressamdır.\n\n\n" + textwrap.fill(STORY, 70)
    assert flow_of(make_pdf(page, page, page)).text.count("ressamdır") == 3


def test_unreadable_pdfs_say_why(make_pdf, tmp_path):
    whole = make_pdf("Bir satır.").read_bytes()
    (tmp_path / "cut.pdf").write_bytes(whole[:200])
    (tmp_path / "empty.PDF").touch()
    locked = make_pdf("Gizli.", name="locked.pdf", owner_password="a", user_password="b")
    for path, cause in [
        (make_pdf(None, None, name="scan.pdf"), "is a scanned PDF"),
        (locked, "is an encrypted PDF"),
        (tmp_path / "cut.pdf", "is damaged"),
        (tmp_path / "empty.PDF", "is damaged"),
        (tmp_path / "missing.pdf", "no such file"),
    ]:
        with pytest.raises(InputError, match=f"{path.name}: {cause}"):
            flow_of(path)


def test_a_pdf_that_opens_without_a_password_is_read(make_pdf):
    assert flow_of(make_pdf("Açık metin.", owner_password="a")).text == "Açık metin."


def test_scanned_pages_among_others_are_named(make_pdf):
    notes = []
    assert flow_of(make_pdf("Birinci sayfa.", None, ""), notes).text == "Birinci sayfa."
    assert len(notes) == 1 and "not read (2)" in notes[0]


@pytest.fixture
def page():
    pdf = FPDF()
    pdf.add_font("Sans", fname=Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    pdf.set_font("Sans", size=11)
    pdf.add_page()
    return pdf


def texts_of(pdf):
    return [passage.text for passage in read_upload(bytes(pdf.output()), "a.pdf").passages]


@pytest.mark.parametrize("order", ["before", "after", "last"])
def test_accents_that_are_drawn_apart_join_their_letters(page, order):
    sentence = "İşçi Barış Çağrı Özgür'ü gördü."
    accents = {"\u0327": "¸", "\u0306": "˘", "\u0307": "˙", "\u0308": "¨"}
    x, drawn, last = 20, [], []
    for letter, *marks in (unicodedata.normalize("NFD", letter) for letter in sentence):
        width = page.get_string_width(letter)
        y = 29.3 if letter.isupper() and marks != ["\u0327"] else 30
        over = [(x + (width - page.get_string_width("¨")) / 2, y, accents[m]) for m in marks]
        drawn += over * (order == "before") + [(x, 30, letter)] + over * (order == "after")
        last += over * (order == "last")
        x += width
    for x, y, character in drawn + last:
        page.text(x, y, character)
    assert texts_of(page) == [sentence]


def test_an_accent_between_letters_is_an_apostrophe(page):
    page.text(20, 30, "Ankara´ya ve Sivas`a gitti.")
    assert texts_of(page) == ["Ankara´ya ve Sivas`a gitti."]


@pytest.mark.parametrize("columns, width", [(2, 38), (3, 24)])
def test_columns_that_are_stored_row_by_row_are_read_down(page, columns, width):
    lines = textwrap.wrap(STORY, width)
    for row, line in enumerate(lines):
        for column in range(columns):
            page.text(10 + column * 190 / columns, 30 + 6 * row, line)
    assert " ".join(texts_of(page)) == " ".join([STORY] * columns)


def test_the_cells_of_a_table_stay_apart_in_their_rows(page):
    rows = [("Ali Er", "Van", "5 TL"), ("Ece Su Tan", "Muş", "70 TL"), ("Can", "Kars", "yok")]
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            page.text(20 + 40 * column, 30 + 6 * number, cell)
    assert texts_of(page) == [cell for row in rows for cell in row]


def test_justified_lines_are_no_table(page):
    page.multi_cell(52, 6, STORY, align="J")
    assert texts_of(page) == [STORY]


def test_a_footnote_mark_is_no_part_of_a_name_or_an_amount(page):
    page.write_html("Ece Tan<sup>1</sup> 90 m<sup>2</sup> evi 1950<sup>12</sup> yılında aldı.")
    assert texts_of(page) == ["Ece Tan 90 m2 evi 1950 yılında aldı."]


def test_a_scan_with_a_stamp_is_a_scan(page):
    page.image(Image.new("L", (40, 60), 200), 0, 0, 210, 297)
    page.text(20, 285, "Bu belge güvenli elektronik imza ile imzalanmıştır ve aslı ile aynıdır.")
    with pytest.raises(InputError, match="is a scanned PDF"):
        texts_of(page)


def test_text_over_a_picture_is_read(page):
    page.image(Image.new("L", (40, 60), 200), 0, 0, 210, 297)
    page.set_xy(40, 100)
    page.multi_cell(120, 6, STORY, align="L")
    assert texts_of(page) == [STORY]


def test_a_repeated_heading_is_read_once(make_pdf):
    pages = [f"Nermin Karadağ\n\n{line}\n{line}" for line in ("Resim yapar.", "Van'da doğdu.")]
    assert flow_of(make_pdf(*pages)).text.count("Nermin Karadağ") == 1


def test_an_old_font_gives_turkish_letters(make_pdf):
    assert flow_of(make_pdf("Iþýk Ýzmir'de doðdu.")).text == "Işık İzmir'de doğdu."


@pytest.mark.parametrize("v_align", ["TOP", "MIDDLE"])
def test_a_name_that_wraps_in_its_cell_is_whole(page, v_align):
    rows = [
        ("Nermin Gülbahar Karadağlıoğlu", "Van", "Ada Kargo Taşımacılık Anonim Şirketi"),
        ("Ali Er", "Eskişehir Büyükşehir Belediyesi", "Muş"),
    ]
    options = {"width": 135, "line_height": 5, "padding": 2, "text_align": "LEFT"}
    with page.table(rows, first_row_as_headings=False, v_align=v_align, **options):
        pass
    assert texts_of(page) == [cell for row in rows for cell in row]
