import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.text.casing import APOSTROPHES, fold, lower, upper
from turkner.text.cleaning import clean
from turkner.text.sentences import MAX_SENTENCE_CHARACTERS, split_sentences
from turkner.text.tokens import MAX_CHUNK_TOKENS, Kind, split_any_chunk, split_chunk, tokenize

SENTENCES = (Path(__file__).parents[1] / "cases/sentences.txt").read_text("utf-8").splitlines()[1:]
CHUNK_PARTS = [*"Ali Dr kur o x D II www s an de".split(), *"'’‘“”\"().,;:?!\t"]
AWKWARD = st.text("aİıIşS3.,!?'’\"@#:)/ \n\t\r\u00a0\u200b\u200d\u0327\u0307\ufe0f🙂", max_size=40)


@pytest.mark.parametrize(
    "case",
    [
        *SENTENCES,
        "Oran yüzde 17.| Bu çok yüksek.",
        "Toplantı 09.30'da başladı.| Bitmedi.",
        "Elma, armut vb. meyveler aldık.",
        "Bak www.Ornek.Com adresinde yazıyor.",
        "Karar verildi.\n|slm nasılsın",
        "bilmem... belki gelir",
        "Çok güzel! 😍 Yine geleceğiz.",
        "Bir satır\nburada sürer.\n\n|Yeni paragraf",
    ],
)
def test_sentence_breaks(case):
    text = case.replace("|", "")
    assert [text[a:b] for a, b in split_sentences(text)] == [s.strip() for s in case.split("|")]


@pytest.mark.parametrize(
    "case",
    [
        "İzmir|'de| 14:00|'te| 3.| kez",
        "Yıldız| A.Ş.|'nin| kârı| 1.250,75| TL|.",
        "Dr.| N.| Aksoy| ve| II.| Selim",
        "Martin| O'Neill|'e| ve| McDonald's|'ta| o|'nun",
        "@elif_k|'ya| #Hatay|'da| https://example.com/a?b=c|.",
        "ali@example.com|'a| yaz| :)))| 👨‍👩‍👧|🙂|👍🏽|🇹🇷|🇦🇿",
        "%|42,5|'e| $|20| $eker| 50tl| s3n",
        "Arçelik|®| '|Ankara|'| Ankara|-|İzmir",
        "oran| yüzde| 17|.",
    ],
)
def test_tokens(case):
    text = case.replace("|", "")
    assert [text[t.start : t.end] for t in tokenize(text)] == [t.strip() for t in case.split("|")]


@pytest.mark.parametrize("apostrophe", APOSTROPHES)
def test_every_apostrophe_starts_a_suffix(apostrophe):
    assert [t.kind for t in tokenize(f"Bolu{apostrophe}ya")] == [Kind.WORD, Kind.SUFFIX]


def test_decomposed_letters_and_invisible_characters_keep_their_offsets():
    text = "\ufeff" + unicodedata.normalize("NFD", "Eski\u00adşehir'e İpeğ") + "\u200b geldi"
    tokens = tokenize(text)
    assert [t.text for t in tokens] == ["Eskişehir", "'e", "İpeğ", "geldi"]
    assert [clean(text[t.start : t.end]).text for t in tokens] == [t.text for t in tokens]
    assert text[tokens[2].end] == "\u200b"


def test_text_without_punctuation_is_cut_into_bounded_sentences():
    text = "sonsuz " * 5000
    spans = split_sentences(text)
    assert max(end - start for start, end in spans) <= MAX_SENTENCE_CHARACTERS + len("sonsuz ")
    assert sum(len(text[start:end].split()) for start, end in spans) == 5000


def test_junk_without_spaces_is_bounded_but_a_list_of_lines_is_not_junk():
    assert len(tokenize("a-" * 5000)) == MAX_CHUNK_TOKENS + 1
    assert len(tokenize("ali\n" * 5000)) == 5000


@given(st.text() | AWKWARD)
def test_tokens_cover_what_is_visible_in_order(text):
    tokens = tokenize(text)
    assert all(t.start < t.end <= len(text) for t in tokens)
    assert all(a.end <= b.start for a, b in zip(tokens, tokens[1:], strict=False))
    assert "".join(t.text for t in tokens) == "".join(clean(text).text.split())


@given(st.lists(st.sampled_from(CHUNK_PARTS), max_size=5))
def test_the_short_cut_for_plain_chunks_changes_nothing(parts):
    assert split_chunk("".join(parts)) == split_any_chunk("".join(parts))


@given(st.text())
def test_casing_keeps_the_length(text):
    assert len(lower(text)) == len(upper(text)) == len(fold(text)) == len(text)


def test_turkish_casing():
    assert lower("IĞDIR İZMİR") == "ığdır izmir"
    assert upper("ığdır izmir") == "IĞDIR İZMİR"
    assert fold("Hakkâri’ye IŞIK") == "hakkari'ye isik"


@pytest.mark.parametrize(
    "link", ["goo.gl/fb/Abcde", "ornek.com.tr/ikea-mal", "t.co/Ab1", "örnek.org/Ankara?il=İzmir"]
)
def test_a_link_without_a_scheme_is_one_token(link):
    tokens = tokenize(f"Bak ({link}).")
    assert [(token.text, token.kind) for token in tokens][2] == (link, "url")


@pytest.mark.parametrize("text", ["sahibinden.com", "geldi.Ali/Veli", "T.C./Ankara", "1.de/da"])
def test_a_site_or_a_slash_is_no_link(text):
    assert "url" not in [token.kind for token in tokenize(text)]


@pytest.mark.parametrize("apostrophe", "’‘´`ʼʹ′ʻ＇‛")
def test_every_apostrophe_gives_the_same_entities(tagger, written, apostrophe):
    texts = [doc.text for doc in written if "'" in doc.text][:100]
    texts += ["'Kar' romanı çıktı.' Sonra İzmir'de Adnan Menderes Havalimanı'na indik."]

    def found(texts):
        return [[(e.start, e.end, e.label) for e in doc.entities] for doc in tagger.batch(texts)]

    assert found([text.replace("'", apostrophe) for text in texts]) == found(texts)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("İşi Özkan İnş. Taah. Nak. San. Tic. Ltd. Şti. aldı.", 1),
        ("Belen Tur. ve Tic. A.Ş. kuruldu.", 1),
        ("Kazanan Ali Dağ. Ödülünü dün aldı.", 2),
    ],
)
def test_a_trade_in_a_companys_name_ends_no_sentence(text, count):
    assert len(split_sentences(text)) == count
