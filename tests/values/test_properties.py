"""Whatever is written comes back as its own value or as none, never as another."""

from datetime import date
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn
from stdnum.tr import tckimlik

from turkner.text.casing import asciify, upper
from turkner.text.numbers import number_words
from turkner.values.identifiers import find_identifiers
from turkner.values.spoken import in_digits
from turkner.values.vocabulary import MONTHS

typings = st.sampled_from([str, upper, asciify])
sizes = st.integers(1, 12).flatmap(lambda digits: st.integers(1, 10**digits - 1))


def spoken(number, space=" "):
    return space.join(number_words(number))


def turkish(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


def values(tagger, text, label):
    return [entity.value for entity in tagger(text).entities if entity.label == label]


AMOUNT_STYLES = [
    lambda whole, cents: f"{turkish(whole)},{cents:02} TL",
    lambda whole, cents: f"{whole},{cents:02}₺",
    lambda whole, cents: f"₺{turkish(whole)},{cents:02}",
    lambda whole, cents: f"TRY {whole:,}.{cents:02}",
    lambda whole, cents: f"{turkish(whole)},{cents:02}.-TL",
    lambda whole, cents: f"{turkish(whole)} lira {cents} kuruş",
    lambda whole, cents: f"{turkish(whole)} ({spoken(whole, '')}) TL {cents} kuruş",
    lambda whole, cents: f"{spoken(whole)} lira {spoken(cents)} kuruş",
    lambda whole, cents: f"{spoken(whole, '')}lira{spoken(cents, '')}kuruş",
    lambda whole, cents: f"{spoken(whole)} virgül {'sıfır ' * (cents < 10)}{spoken(cents)} lira",
]


@given(sizes, st.integers(1, 99), st.sampled_from(AMOUNT_STYLES), typings, st.booleans())
def test_an_amount_in_any_style(tagger, whole, cents, style, typed, is_negative):
    written = style(whole, cents)
    sign = ("eksi " if written[0].isalpha() else "-") * is_negative
    amount = float(whole + Decimal(cents) / 100) * (-1 if is_negative else 1)
    found = values(tagger, typed(f"Bakiye {sign}{written} oldu."), "MONEY")
    assert found == [{"amount": amount, "currency": "TRY"}]


@given(sizes, st.sampled_from([" ", ",", "."]), st.sampled_from(["", " bin", " milyon"]))
def test_doubtful_separators_give_the_amount_or_none(tagger, number, separator, scale):
    text = f"Kalan {f'{number:,}'.replace(',', separator)}{scale} dolar oldu."
    amount = number * {"": 1, " bin": 10**3, " milyon": 10**6}[scale]
    (found,) = values(tagger, text, "MONEY")
    is_decimal = separator == "," and scale and 1000 <= number < 10**6  # as in `2,583 milyon`
    assert found in (None, {"amount": amount / 1000 if is_decimal else amount, "currency": "USD"})


@given(st.lists(st.decimals(-99, 999, places=1), min_size=1, max_size=6), st.booleans())
def test_a_row_of_percentages(tagger, rates, sign_first):
    cells = [
        f"{'-' * (r < 0)}{'%' * sign_first}{turkish(abs(r))}{'%' * (not sign_first)}" for r in rates
    ]
    assert values(tagger, "Marj " + " ".join(cells), "PERCENT") == list(map(float, rates))


DATE_STYLES = [
    lambda day: f"{day:%d.%m.%Y}",
    lambda day: f"{day.day}/{day.month}/{day.year}",
    lambda day: f"{day:%d-%m-%Y}",
    lambda day: f"{day:%Y-%m-%d}T10:30:00Z",
    lambda day: f"{day.day} {MONTHS[day.month - 1]} {day.year}",
    lambda day: f"{day:%d} {MONTHS[day.month - 1][:3]} {day.year}",
    lambda day: f"{spoken(day.day)} {MONTHS[day.month - 1]} {spoken(day.year)}",
]


@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.sampled_from(DATE_STYLES), typings)
def test_a_date_in_any_style(tagger, day, style, typed):
    text = typed(f"sözleşme {style(day)} tarihinde imzalandı")
    assert values(tagger, text, "DATE") == [day.isoformat()]


def _digits(count):
    return st.text("0123456789", min_size=count, max_size=count)


_NUMBERS = st.one_of(
    _digits(8).map(lambda d: ("NATIONAL_ID", "", f"1{d}{tckimlik.calc_check_digits('1' + d)}")),
    _digits(14).map(lambda d: ("CARD", "", f"4{d}{luhn.calc_check_digit('4' + d)}")),
    _digits(22).map(lambda d: ("IBAN", "TR", iban.calc_check_digits(f"TR00{d}") + d)),
    _digits(7).map(lambda d: ("PHONE", "", f"0532{d}")),
)


@given(_NUMBERS, st.sets(st.integers(1, 23)), st.sampled_from([" ", "-", "  "]), st.booleans())
def test_an_identifier_however_it_is_spaced(tagger, number, cuts, gap, is_spoken):
    label, prefix, digits = number
    parts = [digits[a:b] for a, b in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True)]
    written = (
        " ".join(spoken(int(d)) for d in digits) if is_spoken else gap.join(filter(None, parts))
    )
    written = f"{prefix} {written}".strip()
    text = f"buyurun {written} teşekkürler"
    assert [(e.label, e.text) for e in find_identifiers(text)] == [(label, written)]
    assert all(e.text in ("buyurun", "teşekkürler") for e in tagger(text).entities)


@given(st.integers(11, 999_999).filter(lambda number: len(number_words(number)) > 1))
def test_a_spoken_number_is_written_in_digits(number):
    ((_, _, digits),) = in_digits(f"toplam {spoken(number)} kitap")
    assert int(digits.replace(".", "")) == number


_PIECES = """
    0 5 12 2020 1,5 9.30 14:30 1.250 0532 sıfır çift on yüz bin milyon buçuk virgül mart ayın
    gece var TL kuruş % $ - + ( ) , . / : 'de ' ٣ ² saat gün önce geçen çeyrek 3Ç24 kg no tc iban
    TR @ nokta com plaka ABC ** Ali İ ß eksi yüzde ile arası
""".split()


@given(st.lists(st.tuples(st.sampled_from(_PIECES), st.sampled_from(["", " ", " ", "\n"]))))
def test_any_text_gives_spans_in_order_that_do_not_overlap(tagger, pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    (doc,) = tagger.with_labels("all").batch([text], today="2025-03-14")
    for spans in (doc.entities, find_identifiers(text, eager=True), in_digits(text)):
        edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
        assert edges == sorted(edges)
    assert all(entity.text == text[entity.start : entity.end] != "" for entity in doc.entities)
