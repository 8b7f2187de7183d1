import lxml.html
import pytest

from turkner.discovery import pages
from turkner.discovery.counting import KIND_TITLES, Counted, Triple

BORN = "Orhan Pamuk 1952'de İstanbul'da doğdu."
MARKUP = "<img src=x onerror=alert(1)>"


def opened(path):
    page = lxml.html.fromstring(path.read_text("utf-8"))
    anchors = page.xpath("//@id[not(ancestor::svg)]")
    assert len(anchors) == len(set(anchors))
    assert {link.removeprefix("#") for link in page.xpath("//a/@href")} <= set(anchors)
    assert not page.xpath("//img | //script")
    return page


def test_search_writes_a_page_in_which_markup_stays_text(run, tmp_path):
    (tmp_path / "notlar.txt").write_text(f"{BORN}\n\nOrhan Pamuk {MARKUP} dedi.\n", "utf-8")
    run("search", "Orhan Pamuk", "notlar.txt", "-o", "found.html", cwd=tmp_path, check=True)
    page = opened(tmp_path / "found.html")
    assert "born_in" in page.xpath("//h2/text()")
    assert set(page.xpath("//mark/text()")) == {"Orhan Pamuk"}
    assert MARKUP in page.text_content() and "notlar.txt, line 3" in page.text_content()


def test_tagging_a_folder_names_each_file(run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a&b.txt").write_text(BORN, "utf-8")
    (tmp_path / "in/film.srt").write_text(f"1\n00:00:05,000 --> 00:00:07,000\n{BORN}\n", "utf-8")
    run("tag", "in", "-o", "all.html", cwd=tmp_path, check=True)
    page = opened(tmp_path / "all.html")
    assert [name[3:] for name in page.xpath("//h2/text()")] == ["a&b.txt", "film.srt"]
    assert page.xpath("//small/text()") == ["time 00:00:05.000"]


def test_an_evaluation_leads_with_its_kinds_of_error(run, tmp_path):
    record = '{"text": "Ali Kaya İzmir", "entities": [%s]}\n'
    span = '{"start": %d, "end": %d, "label": "%s"}'
    gold = f"{span % (0, 8, 'PERSON')}, {span % (9, 14, 'LOCATION')}"
    (tmp_path / "gold.jsonl").write_text(record % gold, "utf-8")
    (tmp_path / "found.jsonl").write_text(record % (span % (0, 3, "PERSON")), "utf-8")
    arguments = "gold.jsonl --predictions found.jsonl --report report.html".split()
    run("evaluate", *arguments, cwd=tmp_path, check=True)
    page = opened(tmp_path / "report.html")
    assert page.xpath("//h2/text()")[0] == "Kinds of error"
    missed, wrong_span = (row.text_content() for row in page.xpath("(//tbody)[1]/tr"))
    assert "nothing was found" in missed and "LOCATION (1), such as İzmir" in missed
    assert "too many or too few words" in wrong_span and "Ali Kaya → Ali" in wrong_span


@pytest.mark.parametrize(("count", "listed"), [(197, 197), (1003, 1000)])
def test_the_count_report_lists_every_triple_or_says_that_it_does_not(tmp_path, count, listed):
    kind = next(iter(KIND_TITLES))
    counts = [Counted(Triple(kind, "PERSON", "DATE", f"v{n}"), 5, 1.0, []) for n in range(count)]
    pages.count_page(counts, 1, False).save(tmp_path / "report.html")
    page = opened(tmp_path / "report.html")
    assert len(page.xpath("//tbody/tr")) == listed
    assert ("first 1,000 of 1,003" in page.text_content()) == (listed < count)


def test_a_cluster_row_links_to_its_examples(run, tmp_path):
    people = ["Ali Kaya", "Ayşe Demir", "Mehmet Yılmaz", "Zeynep Şahin"]
    verbs = ["doğdu", "öldü"]
    text = "".join(f"{person} Ankara'da {verb}.\n" for person in people for verb in verbs)
    run("relations", "cluster", "-k", 2, "--report", tmp_path / "c.html", stdin=text, check=True)
    page = opened(tmp_path / "c.html")
    rows = page.xpath("//tbody/tr")
    assert len(rows) == 2
    for row in rows:
        (heading,) = page.xpath("//*[@id=$name]", name=row.xpath(".//a/@href")[0][1:])
        assert heading.text.startswith(f"{row[0].text_content()}. ")
        assert heading.getnext().tag == "figure"
