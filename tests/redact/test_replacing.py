import json
import re

import pytest

from turkner.errors import InputError, OutputError
from turkner.redact.finding.name_lists import FEMALE, MALE, given_names
from turkner.redact.key import Key
from turkner.redact.redactor import Redactor
from turkner.text.casing import fold
from turkner.values import checks

FAMILY = "Ayşe Yılmaz ile Mehmet Yılmaz geldi. Ayşe'ye ve mehmete Yılmaz'ın borcunu sorduk."


def test_one_person_has_one_number_and_a_shared_surname_its_own(redactor):
    assert redactor(FAMILY).text == (
        "[KİŞİ-1] ile [KİŞİ-2] geldi. [KİŞİ-1]'ye ve [KİŞİ-2]'e [KİŞİ-3]'ın borcunu sorduk."
    )


def test_one_number_in_two_layouts(redactor):
    assert redactor("0532 111 22 33, +905321112233").text == "[TELEFON-1], [TELEFON-1]"


def test_a_placeholder_in_the_input_is_not_used_again(redactor):
    assert redactor("[KİŞİ-1] ile Ayşe Yılmaz geldi.").text == "[KİŞİ-1] ile [KİŞİ-2] geldi."


def test_a_result_shows_nothing_of_the_original(redactor):
    copy = redactor(FAMILY)
    assert "Yılmaz" not in repr(copy) + json.dumps(copy.to_dict(), ensure_ascii=False)


@pytest.mark.parametrize("filler", range(8))
def test_surrogates_keep_gender_family_and_harmony(tagger, surrogates, filler):
    copy = surrogates(f"{FAMILY} Saat {filler}.")
    (her, surname), (his, same) = (item.replacement.split() for item in copy.hidden[:2])
    assert surname == same != "Yılmaz"
    assert (given_names()[fold(her)][1], given_names()[fold(his)][1]) == (FEMALE, MALE)
    attach = tagger.resources.morphology.suffixes.attach
    assert f"{attach(her, 'e')} ve {fold(his)[:3]}" in copy.text.replace(
        copy.hidden[3].replacement, fold(his)
    )
    assert attach(surname, "ın", after="Yılmaz") in copy.text


@pytest.mark.parametrize(("word", "gender"), [("Hanım", FEMALE), ("Bey", MALE)])
def test_a_name_of_either_gender_follows_its_title(surrogates, word, gender):
    (item,) = surrogates(f"Dün Deniz {word} aradı.").hidden
    assert given_names()[fold(item.replacement)][1] == gender


def test_the_surrogate_says_nothing_of_the_original(surrogates):
    copies = {surrogates(f"Dün {name} aradı.").text for name in ("Gülsüm Çapar", "Nazife Tosun")}
    assert len(copies) == 1


@pytest.mark.parametrize("filler", range(8))
def test_invented_numbers_belong_to_nobody(surrogates, filler):
    text = "TC 10000000146, kart 4111 1111 1111 1111, TR330006100519786457841326, 0532 111 22 33"
    identity, card, iban, phone = (
        item.replacement for item in surrogates(f"{text} ve {'a' * filler}").hidden
    )
    assert re.fullmatch(r"\d{11}", identity) and not checks.is_national_id(identity)
    assert re.fullmatch(r"(\d{4} ?){4}", card) and not checks.is_card(card.replace(" ", ""))
    assert re.fullmatch(r"TR\d{24}", iban) and not checks.is_iban(iban)
    assert re.fullmatch(r"0580 \d{3} \d\d \d\d", phone) and not checks.standard_phone(phone)


@pytest.mark.parametrize(
    ("rewritten", "restored"),
    [
        ("[KİŞİ-1]'e yazdım.", "Ayşe Kaya'ya yazdım."),
        ("[KİŞİ-1]in ve **[KİŞİ-2]**'nin", "Ayşe Kaya'nın ve **Mehmet Öz**'ün"),
        ("[KISI-2]'den, \\[Kişi 1\\] ve KİŞİ-2", "Mehmet Öz'den, Ayşe Kaya ve Mehmet Öz"),
        ("[TELEFON-1]'i arayın.", "0532 111 22 33'ü arayın."),
        ("her kişi 1 bilet alır, [KİŞİ-12] hariç", "her kişi 1 bilet alır, [KİŞİ-12] hariç"),
    ],
)
def test_restoring_a_rewritten_text(redactor, rewritten, restored):
    key = redactor("Ayşe Kaya ve Mehmet Öz: 0532 111 22 33").key
    assert redactor.restore(rewritten, key) == restored


def test_restoring_rewritten_surrogates(tagger, surrogates):
    copy = surrogates("Ayşe Kaya aradı: 0532 111 22 33")
    name, phone = (item.replacement for item in copy.hidden)
    attach = tagger.resources.morphology.suffixes.attach
    rewritten = f"{attach(name.split()[0], 'den')} ve {attach(name, 'e')}: {phone.replace(' ', '')}"
    assert surrogates.restore(rewritten, copy.key) == "Ayşe'den ve Ayşe Kaya'ya: 0532 111 22 33"


def test_a_key_keeps_numbers_and_is_not_overwritten_by_a_stale_one(redactor, tagger, tmp_path):
    path, key = tmp_path / "key", Key()
    redactor.batch(["Ali Demir geldi.", "Ayşe Kaya geldi."], key)
    key.save(path)
    assert redactor("AYSE KAYA geldi.", Key.load(path)).text == "[KİŞİ-2] geldi."
    with pytest.raises(OutputError, match="has changed"):
        Key().save(path)
    with pytest.raises(InputError, match="style"):
        Redactor(tagger, "surrogate")("Ali Demir", key)


def test_every_string_number_and_key_of_a_record(redactor):
    record = {
        "musteri": {"adSoyad": "Su Güzel", "tel": [5321112233], "dogum": "1990-01-02"},
        "not": "Güzel'e ulaşıldı",
        "urun": {"name": "Kırmızı Kazak", "adet": 3, "fiyat": 12.5, "stokta": True},
        "ali@ornek.com": None,
        "imza": "Ali Demir",
    }
    copy, _ = redactor.record(record, exempt=["imza"])
    assert copy == {
        "musteri": {"adSoyad": "[KİŞİ-1]", "tel": ["[TELEFON-1]"], "dogum": "[DOĞUM-TARİHİ-1]"},
        "not": "[KİŞİ-1]'e ulaşıldı",
        "urun": record["urun"],
        "[E-POSTA-1]": None,
        "imza": "Ali Demir",
    }


def test_an_address_of_several_lines_loses_none(redactor):
    copy = redactor("Büyükdere Cad. No:185 Kat:12\n34394 Levent / İstanbul\nson")
    assert copy.text == "[ADRES-1]\n\nson"
    assert redactor.restore(copy.text, copy.key) == (
        "Büyükdere Cad. No:185 Kat:12 34394 Levent / İstanbul\n\nson"
    )


def test_a_key_can_grow_between_restorings(redactor):
    key = redactor("Ali Demir geldi.").key
    assert redactor.restore("[KİŞİ-1], [KİŞİ-2]", key) == "Ali Demir, [KİŞİ-2]"
    redactor("Ayşe Kaya geldi.", key)
    assert redactor.restore("[KİŞİ-1], [KİŞİ-2]", key) == "Ali Demir, Ayşe Kaya"
