import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError
from turkner.formats.texts import TextInput
from turkner.text.reflow import Line, join_lines, unwrap

STORY = (
    "Uzun yıllar yurt dışında yaşayan ressam Nermin Karadağ geçen yaz ülkeye döndü ve ilk "
    "sergisini Eskişehir Modern Sanat Merkezi salonlarında açtı. Sergiyi gezen Kerem Yalçın "
    "resimlerin çoğunu satın aldı."
)


def flow_of(path, notes=None):
    texts = TextInput(path, notify=None if notes is None else notes.append)
    (flow,) = join_lines(texts.lines(texts.sources[0]), 10_000)
    return flow


def unwrapped(text):
    (flow,) = join_lines(unwrap(enumerate(text.split("\n"), 1)), 10_000)
    return flow.text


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


@pytest.mark.parametrize("width", range(30, 125, 7))
def test_wrapped_text_is_unwrapped(width):
    assert unwrapped(textwrap.fill(STORY, width)) == STORY


@pytest.mark.parametrize(
    "lines",
    [
        ["bugun hava cok guzel nermin", "kerem yine gec kaldi ya off"],
        ["Nermin Karadağ bugün İzmir'e geldi.", "bugun nerminin sergisini gezdim ben", "Güzel."],
        ["Nermin Karadağ", "Kerem Yalçın", "Ali Er"],
        ["slm", "yarin izmire gidiyoruz hep beraber, gelen var mi?", "ben de", "tamam"],
        ["- Nermin Karadağ bugün geldi", "- Kerem Yalçın yarın gelecek."],
    ],
)
def test_tweets_and_lists_are_not_joined(lines):
    assert unwrapped("\n".join(lines)) == "\n\n".join(lines)


@given(st.lists(st.tuples(st.text("aB-'. ", min_size=1), st.booleans())), st.integers(1, 40))
def test_every_line_keeps_its_letters_and_its_place(rows, size):
    lines = [
        Line(text.strip(), n, goes_on) for n, (text, goes_on) in enumerate(rows) if text.strip()
    ]
    places = [
        flow.place(offset)
        for flow in join_lines(lines, size)
        for offset, character in enumerate(flow.text)
        if character.isalpha()
    ]
    assert places == [line.place for line in lines for c in line.text if c.isalpha()]
