import csv
import json

import pytest

from turkner.errors import InputError
from turkner.relations.extractor import load_extractor
from turkner.search.findings import search

BORN = "Orhan Pamuk 1952'de İstanbul'da doğdu."


@pytest.fixture(scope="module")
def extractor():
    return load_extractor()


@pytest.fixture
def find(tagger, extractor, tmp_path):
    def find(entity, *lines):
        path = tmp_path / "notes.txt"
        path.write_text("\n\n".join(lines), encoding="utf-8")
        return search(entity, path, tagger=tagger, extractor=extractor).findings

    return find


def mentioned(findings):
    return {finding.text[start:end] for finding in findings for start, end in finding.mentions}


@pytest.mark.parametrize(
    ("entity", "forms"),
    [
        ("Eskişehir", "Eskişehir, ESKİŞEHİR, eskisehirde, eskişehirrr, Eskişehri, eskşehirden"),
        ("Zonguldak", "zonguldaga, zonguldakta, Zonguldk"),
        ("Orhan Pamuk", "orhan pamuk, orhan pamugun, Orhan Pamk, ORHAN PAMUK, OrhanPamuk"),
        ("eskisehir'de", "Eskişehir"),
        ("Coca-Cola", "Coca-Cola, coca cola, cocacolayı"),
        ("Zırvantek", "Zırvantek, zirvantekte, Zırvantke"),
        ("İzmir", "I\u0307zmir, İz\u200bmir"),
    ],
)
def test_inflected_and_misspelled_forms_are_found(find, entity, forms):
    lines = [f"{n} kez {form} dedim ama duymadı" for n, form in enumerate(forms.split(", "))]
    found = {place.number for finding in find(entity, *lines) for place in finding.places}
    assert found == set(range(1, 2 * len(lines), 2))


@pytest.mark.parametrize(
    ("entity", "line"),
    [
        ("İran", "Irak'ta seçim yapıldı."),
        ("Avusturya", "Avustralya'ya taşındı."),
        ("İzmir", "İzmit'te yağmur var."),
        ("İzmir", "bence o bir izmirli değil"),
        ("Ali", "Dün Aliye geldi."),
        ("Ali Kaya", "Dün Ali Kara geldi."),
        ("Orhan Pamuk", "Şevket Pamuk geldi. Tarlada pamuk topladılar."),
        ("Orhan Pamuk", "Geç kaldın Orhan. Pamuk tarlası seni bekliyor."),
        ("Ordu", "Düşman büyük bir ordu topladı."),
    ],
)
def test_other_names_and_common_words_are_not(find, entity, line):
    assert find(entity, line) == []


def test_a_bare_surname_and_an_alias_count(find):
    assert mentioned(find("Orhan Pamuk", BORN, "Pamuk, ödülü aldı.")) == {"Orhan Pamuk", "Pamuk"}
    assert mentioned(find("Pamuk", BORN)) == {"Pamuk"}
    assert mentioned(find("Türkiye Büyük Millet Meclisi", "Yasa TBMM'de görüşüldü.")) == {"TBMM"}
    assert len(find("TBMM", "Yasa Türkiye Büyük Millet Meclisi'nde görüşüldü.")) == 1


def test_a_shared_surname_means_the_latest_to_bear_it(find):
    lines = [BORN, "Pamuk, ödülü aldı.", "Şevket Pamuk iktisatçıdır.", "Pamuk, ders verdi."]
    assert {finding.text for finding in find("Orhan Pamuk", *lines)} == set(lines[:2])


def test_a_relative_does_not_take_over_the_surname(find):
    lines = ["Kerem Yalçın, eşi Defne Yalçın ile geldi.", "Törende konuşan Yalçın teşekkür etti."]
    assert {finding.text for finding in find("Kerem Yalçın", *lines)} == set(lines)


def test_relations_come_first_and_longer_names_last(find):
    findings = find("İstanbul", "İstanbul Üniversitesi açıldı.", "Dün İstanbul'a kar yağdı.", BORN)
    assert [tuple(finding.claim) for finding in findings] == [
        ("born_in", "Orhan Pamuk", "İstanbul"),
        ("other", None, None),
        ("in_longer_name", None, None),
    ]


def test_repeats_are_merged(find):
    (finding,) = find("İzmir", "Yarın İzmir'e gidiyoruz.", "Başka.", "yarin izmire gidiyoruz")
    assert [place.number for place in finding.places] == [1, 5]


@pytest.mark.parametrize("entity", ["", " ?! ", "a" * 201])
def test_a_query_that_is_no_name_is_refused(find, entity):
    with pytest.raises(InputError, match="must be a name"):
        find(entity, BORN)


def test_the_command_cites_pages_and_goes_on_past_a_scan(run, make_pdf, tmp_path):
    make_pdf("Önsöz burada biter.", "Orhan Pa-\nmuk 1952'de İstanbul'da doğdu.", BORN)
    make_pdf(None, name="scan.pdf")
    (tmp_path / "notes.txt").write_text("\ufeff\r\nOrhan Pamuk \x1b[31m geldi.\r\n", "utf-8")
    result = run("search", "orhan pamuk", ".", cwd=tmp_path)
    assert "born_in\n  Orhan Pamuk → İstanbul\n" in result.stdout
    assert "book.pdf, pages 2, 3\n" in result.stdout and "notes.txt, line 2\n" in result.stdout
    assert "\x1b" not in result.stdout
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "scan.pdf: is a scanned PDF" in result.stderr


def test_the_result_is_saved_in_the_format_that_its_name_says(run, make_pdf, tmp_path):
    book = make_pdf(BORN, "# =1+1 dedi Orhan Pamuk.")
    for name in ("out.jsonl", "out.csv"):
        assert run("search", "Orhan Pamuk", book, "-o", tmp_path / name).returncode == 0
    first = json.loads((tmp_path / "out.jsonl").read_text("utf-8").splitlines()[0])
    assert (first["text"], first["places"]) == (BORN, [{"file": str(book), "page": 1}])
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines()))
    assert rows[-1]["text"] == "'=1+1 dedi Orhan Pamuk."


def test_a_failed_search_leaves_the_earlier_result(run, make_pdf, tmp_path):
    saved = tmp_path / "out.txt"
    saved.write_text("earlier")
    assert run("search", "Ali", make_pdf(None), "-o", saved).returncode == 1
    assert "is also an input" in run("search", "Ali", tmp_path, "-o", saved).stderr
    assert saved.read_text() == "earlier"


def test_a_shared_surname_is_a_doubtful_mention_and_a_namesake_is_none(tmp_path, tagger):
    text = "Ayşe Kaya ile kızı Ayşe Nur Kaya geldi. Kaya, Van'da doğdu. Ayşe Nur Kaya ressamdır."
    (tmp_path / "a.txt").write_text(text, "utf-8")
    findings = search("Ayşe Kaya", tmp_path / "a.txt", tagger=tagger).findings
    scores = {finding.text: finding.score for finding in findings}
    assert scores.keys() == {"Ayşe Kaya ile kızı Ayşe Nur Kaya geldi.", "Kaya, Van'da doğdu."}
    assert scores["Kaya, Van'da doğdu."] <= 0.5
