import csv
import io
from datetime import datetime
from xml.etree import ElementTree

import openpyxl
import pytest

from turkner.formats.fact_table import FACT_COLUMNS, fact_rows
from turkner.formats.graphml import graphml
from turkner.formats.table_writer import table_bytes
from turkner.names.values import value
from turkner.relations.facts import collect_facts, triples
from turkner.relations.roles import dictionary_role


@pytest.fixture(scope="module")
def told(marked):
    """A Doc from markup and relations such as `acquired 0 1`, with its values read."""

    def doc_of(markup, relations):
        parts = (relation.split() for relation in relations.split(", "))
        doc = marked(markup, *((label, int(head), int(tail)) for label, head, tail in parts))
        for entity in doc.entities:
            entity.value = value(entity.text, entity.label)
        return doc

    return doc_of


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Bakanı", "Bakan"),
        ("Genel Müdürü", "Genel Müdür"),
        ("teknik direktörü", "teknik direktör"),
        ("Kurucu Ortağı", "Kurucu Ortak"),
        ("Genel Müdürlüğü", "Genel Müdür"),
        ("Yönetim Kurulu Başkanlığı", "Yönetim Kurulu Başkanı"),
        ("Yönetim Kurulu üyeliği", "Yönetim Kurulu üyesi"),
        ("Mali İşler Direktörü", "Mali İşler Direktörü"),
        ("Genel Müdür Yardımcısı", "Genel Müdür Yardımcısı"),
        ("Cumhurbaşkanı", "Cumhurbaşkanı"),
        ("Cumhurbaşkanımız Sayın", "Cumhurbaşkanı"),
        ("Milletvekili", "Milletvekili"),
        ("Rektörü Prof. Dr.", "Rektör"),
        ("Büyükelçisi", "Büyükelçi"),
        ("Vali", "Vali"),
        ("GENEL MÜDÜRÜ", "Genel Müdür"),
        ("Komutanı Oramiral", "Komutan"),
        ("Başkan Yardımcılığı", "Başkan Yardımcısı"),
        ("Genel Müdürü ve Yönetim Kurulu Üyesi", "Genel Müdür ve Yönetim Kurulu Üyesi"),
    ],
)
def test_a_role_is_in_dictionary_form(tagger, title, expected):
    assert dictionary_role(title, tagger) == expected


def test_a_role_comes_from_the_title_with_or_without_its_entity(tagger, told):
    plain = told("[Akel|O] (AKL) Mali İşler Direktörü [Can Er|P] konuştu.", "works_for 1 0")
    tagged = told("[Akel|O] [Genel Müdürlüğüne|TITLE] [Ece Ak|P] atandı.", "leads 2 0, joined 2 0")
    tagged.relations[0].role = 1
    found = [(fact.label, fact.role) for fact in collect_facts([plain, tagged], tagger)]
    assert found == [
        ("works_for", "Mali İşler Direktörü"),
        ("joined", "Genel Müdür"),
        ("leads", "Genel Müdür"),
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (" Yönetim Kurulu Başkanlığına seçildi.", "Yönetim Kurulu Başkanı"),
        (" Genel Müdür Yardımcılığı görevine atandı.", "Genel Müdür Yardımcısı"),
        ("'in genel müdürü oldu.", "genel müdür"),
        (" Teknik Direktörü olarak başladı.", "Teknik Direktör"),
        (" birlikteliğini övdü.", None),
    ],
)
def test_a_role_may_be_the_post_that_someone_takes(tagger, told, words, expected):
    (fact,) = collect_facts([told("[Can Er|P], [Akel|O]" + words, "works_for 0 1")], tagger)
    assert fact.role == expected


A, B, C, X, Y = "[Akel|O]", "[Bora|O]", "[Ceviz|O]", "[Can Er|P]", "[Ece Ak|P]"
DAY, YEAR, SUM, SHARE = (
    "[3 Mart 2025|D]",
    "[1995|D]",
    "[5 milyon dolar|MONEY]",
    "[yüzde 60|PERCENT]",
)
# A sentence, its relations, and the date, amount and percentage of the first.
EVENTS = [
    (f"{A}, {DAY}'te {B}'nın {SHARE}'ını {SUM}'a satın aldı.", "acquired 0 2", "2025-03-03 5e6 60"),
    (f"{A}, {B}'nın {SHARE} hissesini {SUM} karşılığında devraldı.", "acquired 0 1", "- 5e6 60"),
    (f"{DAY} tarihinde {A}, {B}'yı satın aldı.", "acquired 1 2", "2025-03-03 - -"),
    (f"{A}, {B}'yı [5 milyon dolara|MONEY] satın aldı.", "acquired 0 1", "- 5e6 -"),
    (f"{A}, {B}'yı {SUM} ödeyerek satın aldı.", "acquired 0 1", "- 5e6 -"),
    (f"{A}, {YEAR}'te kurulan {B}'yı satın aldı.", "acquired 0 2", "- - -"),
    (f"{YEAR}'te kurulan {A}, {B}'yı {DAY}'te satın aldı.", "acquired 1 2", "2025-03-03 - -"),
    (f"{A}, {YEAR}'ten beri ortağı olduğu {B}'yı satın aldı.", "acquired 0 2", "- - -"),
    (f"{A}, {B}'yı {SUM} ([200 milyon TL|MONEY]) bedelle aldı.", "acquired 0 1", "- 5e6 -"),
    (f"{A}, {B}'daki [%5|PERCENT] ve {C}'deki {SHARE} payı aldı.", "acquired 0 1", "- - -"),
    (f"{A}, {SUM} cirolu {B}'yı satın aldı.", "acquired 0 2", "- - -"),
    (f"{A}, kârı {SHARE} artan {B}'yı satın aldı.", "acquired 0 2", "- - -"),
    (f"{A}, pazarda {SHARE} paya sahip {B}'yı satın aldı.", "acquired 0 2", "- - -"),
    (f"Cirosu {SUM}'a ulaşan {A}, {B}'yı satın aldı.", "acquired 1 2", "- - -"),
    (f"{A}, {B}'yı satın aldığını {DAY}'te açıkladı.", "acquired 0 1", "- - -"),
    (f"{A}, {B}'yı satın aldı ve hisseleri {SHARE} oranında yükseldi.", "acquired 0 1", "- - -"),
    (f"{B}'yı {YEAR}'te satın alan {A}, {DAY}'te kâr açıkladı.", "acquired 2 0", "1995 - -"),
    (f"{YEAR}'te {A} tarafından satın alınan {B} büyüdü.", "acquired 1 2", "1995 - -"),
    (
        f"{A}, {YEAR}'te {B}'yı {SUM}'a, {C}'i [7 milyon dolar|MONEY]'a satın aldı.",
        "acquired 0 4, acquired 0 2",
        "1995 7e6 -",
    ),
    (f"{A}, {B} ve {C}'i {SUM}'a satın aldı.", "acquired 0 2, acquired 0 1", "- - -"),
    (f"{X}, {DAY} itibarıyla {A} Genel Müdürlüğüne atandı.", "joined 0 2", "2025-03-03 - -"),
    (
        f"{A} Genel Müdürlüğüne {DAY} tarihinden itibaren {X} atanmıştır.",
        "joined 2 0",
        "2025-03-03 - -",
    ),
    (f"{X}, {SUM} bonservis bedeliyle {A}'e transfer oldu.", "joined 0 2", "- 5e6 -"),
    (f"{X}, {DAY}'e kadar {A} ile sözleşme imzaladı.", "joined 0 2", "- - -"),
    (f"{YEAR} doğumlu {X}, {A}'e transfer oldu.", "joined 1 2", "- - -"),
    (f"{X}, {YEAR}'te katıldığı {A}'den {DAY}'te ayrıldı.", "left 0 2", "2025-03-03 - -"),
    (f"{X}, {YEAR}'te katıldığı {A}'den {DAY}'te ayrıldı.", "joined 0 2", "1995 - -"),
    (f"{X}, {A}'deki görevinden {DAY} tarihinde istifa etti.", "left 0 1", "2025-03-03 - -"),
    (f"{X}, {DAY}'te {Y} ile görüştü.", "met_with 0 2", "2025-03-03 - -"),
    (f"{X}, {DAY}'te yapılacak zirve için {Y} ile görüştü.", "met_with 0 2", "- - -"),
    (f"{A} ile {B} [5 milyon dolarlık|MONEY] anlaşma imzaladı.", "partner_of 0 1", "- 5e6 -"),
    (f"{X}, {DAY}'te {A} adına konuştu.", "works_for 0 2", "- - -"),
]


@pytest.mark.parametrize(("markup", "relations", "expected"), EVENTS)
def test_an_event_carries_only_its_own_values(tagger, told, markup, relations, expected):
    facts = collect_facts([told(markup, relations)], tagger)
    (fact,) = (fact for fact in facts if fact.evidence[0].relation == 0)
    day, *numbers = (None if part == "-" else part for part in expected.split())
    assert [fact.date, fact.amount, fact.percent] == [day, *(n and float(n) for n in numbers)]


def test_two_tellings_of_an_event_are_one_row_and_two_events_are_two(tagger, told):
    docs = [
        told(f"{A}, {B}'yı {DAY}'te {SUM}'a satın aldı.", "acquired 0 1"),
        told(f"{A}, {B}'yı [2025|D]'te satın aldı.", "acquired 0 1"),
        told(f"{X}, {Y} ile {DAY}'te görüştü.", "met_with 0 1"),
        told(f"{Y}, {X} ile görüştü.", "met_with 0 1"),
        told(f"{Y}, {X} ile {YEAR}'te görüştü.", "met_with 0 1"),
    ]
    facts = collect_facts(docs, tagger)
    assert [(fact.head, fact.count, fact.date) for fact in facts] == [
        ("Akel", 2, "2025-03-03"),
        ("Can Er", 1, "1995"),
        ("Can Er", 1, "2025-03-03"),
        ("Can Er", 1, None),
    ]


@pytest.fixture(scope="module")
def news(told):
    return [
        told("[Rize|L] Valisi [Kenan Ersöz|P] konuştu.", "leads 1 0"),
        told("[Rize|L] Valisi [Ersöz|P] geldi.", "leads 1 0"),
        told(f"{A}, {DAY}'te {B}'yı {SUM}'a satın aldı.", "acquired 0 2"),
    ]


def test_facts_do_not_depend_on_the_order_of_the_texts(tagger, news):
    one, other = (fact_rows(collect_facts(docs, tagger, 1)) for docs in (news, news[::-1]))
    assert list(one) == list(other)


def test_a_workbook_has_typed_cells_forms_and_places(tagger, news):
    data = table_bytes("xlsx", FACT_COLUMNS, fact_rows(collect_facts(news, tagger), typed=True))
    titles, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    governor, deal = (dict(zip(titles, row, strict=True)) for row in rows)
    wanted = "head count role head_forms tail_country tail_province".split()
    assert [governor[title] for title in wanted] == [
        *("Kenan Ersöz", 2, "Vali", "Ersöz; Kenan Ersöz", "TR", "Rize")
    ]
    assert (deal["date"], deal["amount"], deal["currency"]) == (datetime(2025, 3, 3), 5e6, "USD")


def test_a_graph_has_one_node_for_each_entity(tagger, news):
    root = ElementTree.fromstring(graphml(collect_facts(news, tagger)))
    nodes = [[data.text for data in node] for node in root.findall(".//{*}node")]
    assert [node[0] for node in nodes] == ["Akel", "Bora", "Kenan Ersöz", "Rize"]
    assert nodes[-1][3:5] == ["TR", "Rize"]


def test_an_alias_is_told_by_its_own_form(tagger, told):
    doc = told("[Toprak Ürünleri Ofisi|O] ([TÜO|O]) açıkladı.", "alias_of 1 0")
    assert [found[:3] for found in triples(doc, tagger)] == [
        ("TÜO", "alias_of", "Toprak Ürünleri Ofisi")
    ]


def test_a_triple_is_never_a_formula(run):
    record = (
        '{"text": "=Can Er 1970\'te Van\'da doğdu.", "entities": [[0, 7, "PERSON"], '
        '[16, 19, "LOCATION"]]}'
    )
    result = run("relations", "extract", "--input-format", "jsonl", "-f", "triples", stdin=record)
    assert result.stdout == "'=Can Er\tborn_in\tVan\n"


def test_a_web_page_is_read_as_a_document_unless_told_otherwise(run, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<p>Orhan Pamuk bir yazardır.</p><p>İstanbul'da doğdu.</p>", "utf-8")
    (tmp_path / "posts.txt").write_text("Ayla Demir bir ressamdır.\nVan'da doğdu.\n", "utf-8")
    (row,) = csv.DictReader(io.StringIO(run("relations", "extract", tmp_path, "-f", "csv").stdout))
    assert (row["head"], row["tail"]) == ("Orhan Pamuk", "İstanbul")
    assert row["sources"] == f"{page}, paragraph 2"
    assert run("relations", "extract", page, "--no-documents").stdout == ""
