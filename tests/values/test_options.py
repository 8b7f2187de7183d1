"""Labels, reference dates, patterns, and what a user's own model keeps."""

import pickle
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

import turkner
from turkner.doc import NAME_LABELS, VALUE_LABELS
from turkner.errors import InputError
from turkner.ner.own_names import OwnName
from turkner.text.brackets import balanced_spans
from turkner.values import patterns
from turkner.values.identifiers import find_identifiers
from turkner.values.labels import choose_labels
from turkner.values.reference import reference_date

TEXT = "Ayşe Demir dün SP-12345 için 0532 123 45 67'den aradı ve -250 TL dedi."


def found(tagger, text=TEXT):
    return [(entity.label, entity.text) for entity in tagger(text).entities]


def test_the_default_is_the_seven_labels(tagger):
    assert sorted(tagger.labels) == sorted(NAME_LABELS + VALUE_LABELS)
    assert ("MONEY", "-250 TL") in found(tagger)
    assert {label for label, _ in found(tagger)} <= set(tagger.labels)


@pytest.mark.parametrize("labels", ["PHONE,PERSON", " phone , per ", ["PERSON", "PHONE"]])
def test_a_list_of_labels(tagger, labels):
    expected = [("PERSON", "Ayşe Demir"), ("PHONE", "0532 123 45 67")]
    assert found(tagger.with_labels(labels)) == expected
    assert "PHONE" not in tagger.labels


@pytest.mark.parametrize(("labels", "cause"), [("IBN", "IBAN"), ("", "no label"), ([1], "names")])
def test_bad_labels(tagger, labels, cause):
    with pytest.raises(InputError, match=cause):
        tagger.with_labels(labels)


def test_optional_labels_stand_for_others_until_they_are_named():
    def shown(labels, own=()):
        optional = {"PRODUCT": "ORGANIZATION", "LAW": None}
        return choose_labels(labels, ["ORGANIZATION", "PRODUCT", "LAW"], optional, own).shown

    assert shown(None) == shown(None, ["PRODUCT"]) == ("ORGANIZATION", "ORGANIZATION", "")
    assert shown("default,product") == ("ORGANIZATION", "PRODUCT", "")
    assert shown("all") == ("ORGANIZATION", "PRODUCT", "LAW")


def test_a_model_with_its_own_conventions_keeps_its_spans(tagger):
    own = turkner.Tagger(replace(tagger.model, grammar_labels=()))
    spans = [(start, end) for _, start, end, *_ in own.recognizer.find([TEXT])]
    entities = own(TEXT).entities
    assert {(entity.start, entity.end) for entity in entities} <= set(spans)
    assert [e.value["amount"] for e in entities if e.label == "MONEY"] == [-250]


def test_a_model_without_a_label_gets_it_only_by_asking(tagger):
    labels = tuple(label.replace("MONEY", "PRICE") for label in tagger.model.labels)
    own = turkner.Tagger(replace(tagger.model, labels=labels, grammar_labels=()))
    assert "MONEY" not in own.labels
    assert found(own.with_labels("MONEY"), "Teminat 10.000,-- EUR") == [("MONEY", "10.000,-- EUR")]


def test_own_names_win_over_the_grammar(tagger):
    own = turkner.Tagger(tagger.model, [OwnName("100 TL Paketi", "TARIFE")])
    assert found(own, "Dün 100 TL Paketi aldım.") == [("TARIFE", "100 TL Paketi")]


def test_a_relative_date_has_a_value_only_with_a_reference_date(tagger):
    relative = tagger.with_labels("RELATIVE_DATE")
    docs = relative.batch(["dün geldi"] * 3, today=[None, "01.03.2024", date(2025, 1, 1)])
    assert [doc.entities[0].value for doc in docs] == [None, "2024-02-29", "2024-12-31"]
    with pytest.raises(InputError, match="2 reference dates for 1 texts"):
        relative.batch(["dün"], today=[None, None])


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-14", "14.03.2025", "14/3/2025 10:22", "14 Mart 2025 Cuma", "2025/03/14"),
        *("2025-03-13T22:30:00Z", "2025-03-14T23:30:00+03:00", "Thu Mar 13 22:30:00 +0000 2025"),
        *(1741905000, "1741905000123", datetime(2025, 3, 13, 22, tzinfo=UTC)),
    ],
)
def test_reference_dates(written):
    assert reference_date(written) == date(2025, 3, 14)


@pytest.mark.parametrize("written", ["dün", "Mart 2025", "31.02.2025", "14.03.25", True, [1], 2025])
def test_bad_reference_dates(written):
    with pytest.raises(InputError, match="no reference date"):
        reference_date(written)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.tsv", "label\tpattern\r\nORDER\tSP-\\d{4,6}\r\n"),
        ("p.txt", "\ufeff# orders\n\nORDER SP-\\d{4,6}\n"),
        ("p.txt", "ORDER,(?i)dün (?P<entity>sp-\\d{4,6})"),
        ("p.csv", 'etiket,desen\nORDER,"SP-\\d{4,6}"\n'),
        ("p.csv", "ORDER;SP-\\d{4,6}\n"),
    ],
)
def test_patterns(tagger, tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    own = turkner.Tagger(tagger.model, patterns=patterns.read_patterns(tmp_path / name))
    assert ("ORDER", "SP-12345") in found(own)
    assert found(own.with_labels("ORDER"), "dün SP-1234567, dün XSP-1234") == []


def test_options_survive_pickling(tmp_path):
    (tmp_path / "p.tsv").write_text("ORDER\tSP-\\d+\n", "utf-8")
    own = turkner.load(labels="all", today="2025-03-14", patterns=tmp_path / "p.tsv")
    assert pickle.loads(pickle.dumps(own))(TEXT) == own(TEXT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("A\t\\d\nB\t(\\d", "line 2: is no regular"), ("ORDER", "line 1: needs"), ("", "no patterns")],
)
def test_bad_patterns(tmp_path, content, cause):
    (tmp_path / "p.tsv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=cause):
        patterns.read_patterns(tmp_path / "p.tsv")


def test_a_runaway_pattern_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(patterns, "MATCH_SECONDS", 0.05)
    (tmp_path / "p.tsv").write_text("SLOW\t(a|aa)+$\n", "utf-8")
    with pytest.raises(InputError, match="line 1: the pattern of SLOW took over"):
        patterns.find_patterns(patterns.read_patterns(tmp_path / "p.tsv"), "a" * 60 + "!")


@pytest.mark.parametrize(
    ("heading", "text", "label"),
    [
        ("TC Kimlik No", "12345678901", "NATIONAL_ID"),
        ("musteri_tel", "2125551122", "PHONE"),
        ("cepTel", "5321234567", "PHONE"),
        ("Vergi No", "1234567891", "TAX_ID"),
        ("Müşteri No", "482199", "ACCOUNT"),
        ("Plaka", "34 abc 12", "PLATE"),
        ("Sipariş No", "10000000146", None),
        ("Kart Limiti", "125000000000", None),
    ],
)
def test_a_heading_is_a_cue(heading, text, label):
    assert [entity.label for entity in find_identifiers(text, heading)] == [label] * bool(label)


def test_eager_takes_other_long_numbers_but_no_amounts_or_orders():
    text = "Bilgim 12345678901, borcum 123456789 TL, sipariş no 987654321012."
    assert find_identifiers(text) == []
    assert [entity.text for entity in find_identifiers(text, eager=True)] == ["12345678901"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<Türk Hava Yolları (THY>) açıkladı", ["Türk Hava Yolları", "THY"]),
        ("(<DSİ) Genel Müdürlüğü>", ["DSİ"]),
        ("<Boran Gıda (eski> adıyla)", ["Boran Gıda"]),
        ("<(Ankara>)", ["Ankara"]),
        ("<Boran (Türkiye) A.Ş.>", ["Boran (Türkiye) A.Ş."]),
        ("<Cemal “Baba>” geldi", ["Cemal “Baba”"]),
        ('"<Susuz Yaz">', ["Susuz Yaz"]),
    ],
)
def test_a_name_never_holds_one_bracket_of_a_pair(marked, expected):
    text = marked.replace("<", "").replace(">", "")
    spans = balanced_spans(text, marked.index("<"), marked.index(">") - 1)
    assert [text[start:end] for start, end in spans] == expected
