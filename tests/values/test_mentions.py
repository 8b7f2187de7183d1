import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turkner.doc import VALUE_LABELS
from turkner.names.values import value
from turkner.text.casing import asciify, upper
from turkner.text.numbers import number_words

SETTLED = {
    "DATE": """
        26 Aralık 1985 = 1985-12-26 | 12.03.2021 = 2021-03-12 | 2021-03-12 = 2021-03-12
        1/2/2020 = 2020-02-01 | 03.2021 = 2021-03 | 1963 yılında = 1963 | 571 yılı = 0571
        on dört nisan = --04-14 | ondört nisanda = --04-14 | Ekim ayında = --10 | ocağa = --01
        nisanın on dördü = --04-14 | Nisan'ın 14'ü = --04-14 | ayın on beşinde = ---15
        29 Şubat = --02-29 | 4 Mart Salı günü = --03-04 | 2016 yılının Mayıs ayı = 2016-05
        yirmi üç nisan bin dokuz yüz yirmide = 1920-04-23 | 5 Ara 2020 = 2020-12-05
    """,
    "TIME": """
        saat 14:00 = 14:00 | 09.30 = 09:30 | 9:30 = 09:30 | 23:59:07 = 23:59:07 | 24.00 = 00:00
        sabah dokuzda = 09:00 | akşam 9 buçukta = 21:30 | gece on ikide = 00:00 | gece ikide = 02:00
        öğlen birde = 13:00 | öğleden sonra dörde = 16:00 | akşam 8.15 = 20:15
        saat on dörtte = 14:00
        sabah yedi kırk beşte = 07:45 | sıfır dokuz sıfır beş = 09:05 | akşamüstü beşte = 17:00
        akşam sekize çeyrek var = 19:45 | sabah 9'u 5 geçe = 09:05 | gece on ikiye on kala = 23:50
    """,
    "MONEY": """
        35,20 TL = 35.2 TRY | 1 milyar lira = 1000000000 TRY | 20 bin tl = 20000 TRY | $20 = 20 USD
        133 milyon dolarlık = 133000000 USD | beş euro = 5 EUR | 1.250,75₺ = 1250.75 TRY
        50tlye = 50 TRY | 1.650 dolar = 1650 USD | 2.5 milyon sterlin = 2500000 GBP
        2m€ = 2000000 EUR
        iki buçuk milyon liraya = 2500000 TRY | yarım milyon avro = 500000 EUR
        10 000 TL = 10000 TRY
        bir milyon iki yüz elli bin lira = 1250000 TRY | 3 milyon 40 bin 5 dolar = 3040005 USD
        5 lira 50 kuruş = 5.5 TRY | 75 kuruşa = 0.75 TRY | 40 Kanada doları = 40 CAD
        100 İsviçre frangı = 100 CHF | 1,000,000 USD = 1000000 USD
        1,1 milyar lira = 1100000000 TRY
    """,
    "DURATION": "üç gündür = P3D | 1,5 saat = PT1H30M",
    "PHONE": "0532 123 45 67 = +905321234567 | 212 555 11 22 = +902125551122",
    "NATIONAL_ID": "123 456 789 01 = 12345678901",
    "PERCENT": """
        yüzde 17 = 17 | %42,5 = 42.5 | 90% = 90 | yüzde ellisi = 50 | yüzde yüz = 100
        binde 5 = 0.5
        yüzde üç virgül sıfır beş = 3.05 | yüzde iki buçuk = 2.5 | yüzde eksi 3 = -3 | %-1,2 = -1.2
    """,
}
UNSETTLED = {
    "DATE": """
        cuma günü | 20. yüzyıl | 1980'ler | 80'li yıllar | doksanlarda | 3-10 Mayıs | 2019-2020
        30 Şubat | 29 Şubat 2023 | 12.13.2021 | 12.03.21 | Mart 24 | 92 | M.Ö. 330 | 0 Ocak
        martın dördüncü pazartesi | 2011 - 2013 yıllarında | Ekim Kasım | Ocak arası | 2000 öncesi
    """,
    "TIME": """
        saat beşte | 2.30 | saat 9 | sabah 15:00 | 25:00 | 10:75 | akşam dokuz on | 14:00-15:00
        gece 4-5 | yediyi on geçe | sabah
    """,
    "MONEY": """
        5-6 bin lira | üç beş lira | yüz iki yüz lira | milyonlarca dolar | milyon dolarlık | 20
        7,000 dolar | 1.250 milyar lira | 100 küsur lira | 50 peso | 10 sent | 5 euro 20 kuruş
        100 200 tl | 5 Fiji doları | 1 milyon 2 milyar lira | 20 binlerde TL
    """,
    "PERCENT": "yüzde 3-5 | yüzde on yirmi | yüzde 90'lar | 17 | yüzde | yüzde 10 - 20",
}


def _cases(table):
    cells = ((label, re.split(r"[|\n]", text)) for label, text in table.items())
    return [(label, cell.strip()) for label, row in cells for cell in row if cell.strip()]


@pytest.mark.parametrize(("label", "case"), _cases(SETTLED))
def test_value_however_it_is_typed(label, case):
    text, expected = case.split(" = ")
    if label == "MONEY":
        amount, currency = expected.split()
        expected = {"amount": float(amount), "currency": currency}
    elif label == "PERCENT":
        expected = float(expected)
    for typed in (text, upper(text), asciify(text), text.replace(" ", "\u00a0")):
        assert value(typed, label) == expected


@pytest.mark.parametrize(("label", "text"), _cases(UNSETTLED))
def test_no_value_where_the_text_does_not_settle_it(label, text):
    assert value(text, label) is None


def test_other_labels_and_endless_texts_have_no_value():
    assert value("1963", "PERSON") is None
    assert value("9" * 5000 + " TL", "MONEY") is None


@given(st.integers(1, 10**12 - 1), st.sampled_from([" ", ""]))
def test_any_number_in_words(number, space):
    text = space.join(number_words(number)) + " liraya"
    assert value(text, "MONEY") == {"amount": number, "currency": "TRY"}


@given(st.dates(date(1000, 1, 1), date(2999, 12, 31)))
def test_any_date_in_digits(day):
    assert value(f"{day:%d.%m.%Y}", "DATE") == day.isoformat()


_PIECES = "0 5 12 2020 1,5 9.30 sıfır on yüz bin buçuk virgül mart ayın gece var tl kuruş % - 'de ٣"


@given(st.lists(st.sampled_from(_PIECES.split()) | st.text(max_size=3), max_size=6))
def test_any_text_gives_a_well_formed_value_or_none(pieces):
    day, time, money, percent = (value(" ".join(pieces), label) for label in VALUE_LABELS)
    assert day is None or re.fullmatch(r"(\d{4}|-|--)(-\d\d){0,2}", day)
    assert time is None or re.fullmatch(r"([01]\d|2[0-3])(:[0-5]\d){1,2}", time)
    assert money is None or money["amount"] >= 0 or "-" in "".join(pieces)
    assert percent is None or isinstance(percent, int | float)
