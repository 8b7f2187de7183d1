import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.text.reflow import (
    Line,
    join_lines,
    mend_line_ends,
    paragraph_spans,
    unwrap,
    unwrap_document,
)

STORY = (
    "Uzun yıllar yurt dışında yaşayan ressam Nermin Karadağ geçen yaz ülkeye döndü ve ilk "
    "sergisini Eskişehir Modern Sanat Merkezi salonlarında açtı. Sergiyi gezen Kerem Yalçın "
    "resimlerin çoğunu satın aldı."
)


def unwrapped(text):
    (flow,) = join_lines(unwrap(enumerate(text.split("\n"), 1)), 10_000)
    return flow.text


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
        ["Adı Soyadı: Nermin Karadağ", "Doğum Yeri: Eskişehir Merkez", "Görevi: ressamdır."],
        ["Sayın Nermin Karadağ", "Kerem Yalçın sizi aradı."],
        ["@ece bu akşamki maçı kim kazanır bilmem ama bence en iyisi Nermin", "Kerem gelmedi."],
        [f"müşteri {n} bugün ankara şubesinden aradı" for n in range(10, 30)],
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


def test_a_short_paragraph_is_judged_by_the_others():
    short = "Serginin Kapanış Töreninde Nermin\nKaradağ konuştu."
    assert unwrapped(textwrap.fill(STORY, 36) + "\n\n" + short).endswith("Nermin Karadağ konuştu.")


def test_a_transcript_without_capitals_or_stops_is_unwrapped():
    spoken = " ".join(f"{STORY} sonra {n}".lower().replace(".", "") for n in range(2))
    assert unwrapped(textwrap.fill(spoken, 50)) == spoken


def test_numbered_clauses_stay_apart():
    clauses = [f"{n}. {STORY}" for n in (1, 2)]
    assert unwrapped("\n".join(textwrap.fill(c, 74) for c in clauses)) == "\n\n".join(clauses)


@pytest.mark.parametrize("broken", ["Nermin\nKaradağ", "Nermin\r\n  Karadağ", "Nermin Kara-\ndağ"])
def test_the_tagger_reads_through_a_wrapped_line_end(tagger, broken):
    text = f"Uzun yıllar yurt dışında yaşayan ve çok sevilen ünlü ressam {broken} geçen yaz döndü."
    (entity,) = [entity for entity in tagger(text).entities if entity.label == "PERSON"]
    assert (text[entity.start : entity.end], entity.name) == (broken, "Nermin Karadağ")


def test_a_document_changes_only_at_line_ends():
    flow = unwrap_document(textwrap.fill(STORY, 72) + "\n\n\n  Son.\n")
    assert flow.text == STORY + "\n\n\n  Son.\n"
    assert [flow.place(flow.text.index(word)) for word in ("Uzun", "satın", "Son")] == [1, 3, 6]
    assert unwrap_document("geldi zeynep\nmehmet gitti").text == "geldi zeynep\n\nmehmet gitti"


@given(
    st.lists(
        st.sampled_from(["Ali ", "uzunca bir söz ", "-", "'", ".", "\n", " ", "a"]), max_size=60
    )
)
def test_mending_keeps_every_offset_and_the_spans_cover_every_word(pieces):
    text = "".join(pieces)
    mended = mend_line_ends(text)
    assert all(old == new or old in "- \n" for old, new in zip(text, mended, strict=True))
    assert " ".join(text[start:end] for start, end in paragraph_spans(text)).split() == text.split()
