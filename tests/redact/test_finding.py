import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.errors import InputError
from turkner.redact.redactor import Redactor
from turkner.text.casing import lower, upper

CASES = """
[PERSON Gülsüm Karataş] aradı, [PERSON karatasa] ve [PERSON GULSUM]'e dönün.
[PERSON Zeynep Aksoy] geldi, [PERSON zeynebe] söyledim, [PERSON Zeynepp] duymadı.
Eşim [PERSON Deniz] ile deniz manzaralı oda ayırttık.
[PERSON Umut] Bey kaba davrandı, umut ediyorum ki düzelir.
personel güler yüzlü, odalar temiz
adım [PERSON recep] soyadım [PERSON boz]
Adı: [PERSON Sevgi]⏎Soyadı: [PERSON Güzel]⏎Medeni Hali: Evli
Tanık [PERSON S.K.] ile sanık [PERSON M.A.]'nın T.C. vatandaşı olduğu anlaşıldı.
Para [PERSON Z*** K***] hesabına gitti.
Kızımı Mehmet Akif Ersoy Ortaokulu'na yazdırdım.
Adresim [ADDRESS Yeşiltepe Mah. 8012. Sok. No:14 D:3 Seyhan/Adana]. Kargo gelmedi.
adresim [ADDRESS menekşe sokak numara on dört daire üç ümraniye istanbul] evet
[ADDRESS Büyükdere Cad. No:185 Kat:12⏎34394 Levent / İstanbul]
Almanya'da [ADDRESS Lindenstraße 24, 50674 Köln] adresindeyim.
Bağdat Caddesi'ndeki mağaza 14 Mart'ta kapalıydı.
doğum tarihi [BIRTH_DATE 03.07.1951], başvuru 04.05.2024
[BIRTH_DATE 1994] Samsun doğumlu, 2018 mezunu
doğum tarihinizi alabilir miyim [BIRTH_DATE on iki mart bin dokuz yüz seksen beş]
adıma kayıtlı [PHONE 533 717 5110] nolu hat
Şikayet [NATIONAL_ID 10000000146] üzerinden açıldı.
Sipariş no 784512369, fatura no GIB2024000012345, dönem 1/1/2022-30/6/2025.
numaram [PHONE sıfır beş yüz otuz iki yüz on bir yirmi iki otuz üç] tamam
sicil no [ACCOUNT 10457], şifrem [ACCOUNT Kedi1234!] idi
[URL https://www.facebook.com/nermin.akdag.71] ve https://ornek.com/rapor/2024
snap [HANDLE brky06] ekle
""".strip().split("\n")
MARK = re.compile(r"\[[A-Z_]+ ([^]]*)\]")


@pytest.mark.parametrize("case", CASES)
def test_what_is_hidden(redactor, case):
    expected = case.replace("⏎", "\n")
    text = marked = MARK.sub(r"\1", expected)
    for item in reversed(redactor(text).hidden):
        marked = f"{marked[: item.start]}[{item.label} {item.text}]{marked[item.end :]}"
    assert marked == expected


@pytest.mark.parametrize("recase", [str, lower, upper])
def test_few_items_of_the_development_texts_are_left(redactor, recase):
    path = Path(__file__).parents[2] / "benchmarks/personal-data/dev.txt"
    lines = [line.replace("⏎", "\n") for line in path.read_text("utf-8").splitlines()]
    copies = redactor.batch([recase(MARK.sub(r"\1", line)) for line in lines])
    is_left = [
        recase(item) in copy.text
        for line, copy in zip(lines, copies, strict=True)
        for item in MARK.findall(line)
    ]
    assert sum(is_left) < 0.04 * len(is_left)


def test_tag_shows_what_redact_hides(tagger, redactor):
    texts = [MARK.sub(r"\1", case) for case in CASES]
    shown = tagger.with_labels("personal").batch(texts)
    for doc, copy in zip(shown, redactor.batch(texts), strict=True):
        assert [(e.start, e.end, e.label) for e in doc.entities] == [
            (item.start, item.end, item.label) for item in copy.hidden
        ]


def test_invisible_characters_hide_nothing(redactor):
    copy = redactor("Ays\u0327e Yıl\u200bmaz\u00a0aradı: 0532\u00a0111\u200b 22 33")
    assert copy.text == "[KİŞİ-1]\u00a0aradı: [TELEFON-1]"


def test_labels_can_be_added_and_kept(tagger):
    redactor = Redactor(tagger, hide="LOCATION", keep=["phone"])
    copy = redactor("Ayşe Yılmaz Ankara'da, 0532 111 22 33").text
    assert copy == "[KİŞİ-1] [YER-1]'da, 0532 111 22 33"
    with pytest.raises(InputError, match="PERSONN"):
        Redactor(tagger, keep="PERSONN")


def test_names_can_be_added_and_kept(tagger):
    redactor = Redactor(tagger, hide_names=["Kavun"], keep_names=["Orhan Pamuk", "Kemal"])
    copy = redactor("Orhan Pamuk'u Kemal Aksu okudu, kavuna verdi.").text
    assert copy == "Orhan Pamuk'u [KİŞİ-1] okudu, [KİŞİ-2]'a verdi."


PIECES = """Ayşe ayşeye Yılmaz 'ye bey Dr. A. K. Mah. Sok. No : , . / - ( ) 12 1985
05321112233 @ ⏎ adım doğum tarihi doğumlu adres Ad Soyad kat daire bir iki *
’ İ ı ² ٣ ß O'Neill ve [KİŞİ-1] pk""".split()


@given(st.lists(st.sampled_from([*PIECES, *" " * 25]), max_size=30), st.booleans())
def test_any_text_comes_back_whole(tagger, pieces, is_spaced):
    text = (" " * is_spaced).join(pieces).replace("⏎", "\n")
    masked = Redactor(tagger, "mask")(text).text
    assert len(masked) == len(text)
    for style in ("placeholder", "surrogate"):
        redactor = Redactor(tagger, style)
        copy = redactor(text)
        assert copy.text.count("\n") == text.count("\n")
        if "\n" not in text:
            assert redactor.restore(copy.text, copy.key) == text
