import io
import json
import zipfile
from datetime import datetime
from itertools import combinations

import openpyxl
import pytest
from fpdf import FPDF
from playwright.sync_api import expect

from turkner.formats import html
from turkner.formats.table_writer import workbook_bytes

BORN = "Orhan Pamuk 1952'de İstanbul'da doğdu."
HOSTILE = (
    "👩‍👩‍👧🇹🇷 <script>document.title='x'</script><img src=x onerror=alert(1)> &amp; 🎉 " + BORN
)
TWEETS = """\
dogum gunun kutlu olsun zeynep
mehmet yine gec kaldi ya
en guzel sehir bence izmir
ankara cok soguk bugun
macin adami kesinlikle arda guler
fenerbahce baskani istifa etsin artik
"""
BIOGRAPHY = """\
Sabahattin Ali, Türk yazar ve şairdir. 25 Şubat 1907'de Eğridere'de doğdu. \
1927'de İstanbul Muallim Mektebi'nden mezun oldu.

2 Nisan 1948'de Kırklareli'nde öldürüldü.
"""
CITIES = "Ankara Bursa Konya Adana Trabzon Samsun Mardin Edirne Sivas Malatya".split()
MANY = " ".join(
    [f"Aziz Sancar, {city}'da yaşadı." for city in CITIES]
    + [f"Aziz Sancar, {city} Üniversitesi'nden mezun oldu." for city in CITIES]
    + ["Aziz Sancar 8 Eylül 1946'da Mardin'in Savur ilçesinde doğdu."]
)
BOXES = """() => [...document.querySelectorAll("#graph .node rect, #graph .caption")]
  .map((node) => node.getBoundingClientRect().toJSON())"""


def test_markup_stays_text_and_emoji_shift_nothing(page, user, tagger):
    user.analyze(HOSTILE)
    assert page.text_content("#documents") == HOSTILE
    assert user.marks() == [(entity.text, entity.label) for entity in tagger(HOSTILE).entities]
    assert page.locator("main :is(script, img)").count() == 0
    assert page.title() == "turkner"


def test_the_static_view_keeps_markup_as_text_too(page, tagger):
    doc = tagger(HOSTILE)
    for markup in (html.HEAD + html.render(doc), doc._repr_html_()):
        page.goto("about:blank")
        page.set_content(markup)
        assert page.text_content(".turkner") == HOSTILE
        assert page.locator("mark").all_text_contents() == [e.text for e in doc.entities]


def test_tweets_a_line_are_texts_of_their_own(page, user):
    user.analyze(TWEETS)
    assert "6 texts" in page.text_content("#sources")
    assert page.locator("rt").first.get_attribute("data-text") == "doğum"
    records = list(map(json.loads, user.download("#download").read_text("utf-8").splitlines()))
    assert [record["text"] for record in records] == TWEETS.splitlines()
    assert "Zeynep Mehmet" not in user.texts("#entities b")


def test_a_biography_has_its_subject_in_the_graph_and_an_edge_gives_its_sentence(page, user):
    user.analyze(BIOGRAPHY)
    assert "Sabahattin Ali" in user.texts("#graph .node")
    user.click("#graph .edge", "died in")
    assert user.texts("#sentences li") == ["2 Nisan 1948'de Kırklareli'nde öldürüldü."]
    cells = page.locator("#facts tr", has_text="died in").locator("td").all_text_contents()
    assert cells[:3] == ["Sabahattin Ali", "died in", "Kırklareli"]
    assert cells[4].endswith("%") and "öldürüldü" in cells[5]


def test_an_entity_gives_its_sentences_wherever_it_is_clicked(page, user):
    user.analyze(f"{BORN} Hava soğuktu. Ödül Orhan Pamuk'a verildi.")
    for part in ("#graph .node", "#documents mark", "#entities button", "#facts button"):
        user.click(part, "Orhan Pamuk")
        assert user.texts("#sentences li") == [BORN, "Ödül Orhan Pamuk'a verildi."]
        user.press("Escape")
        expect(page.locator("#inspector")).to_be_hidden()


def test_the_table_gives_a_role(page, user, tagger):
    if "TITLE" not in tagger.all_labels:
        pytest.skip("needs a model that finds titles")
    user.analyze("Turkcell Genel Müdürü Ali Kaya dün bir açıklama yaptı.")
    assert user.texts("#facts td:nth-child(4)") == ["Genel Müdür"]


@pytest.mark.parametrize("width", [1280, 390])
def test_every_relation_is_drawn_and_nothing_is_covered(page, user, width):
    page.set_viewport_size({"width": width, "height": 800})
    user.analyze(MANY)
    assert page.locator("#graph .node").count() > 14
    drawn = {name.replace("…", "") for name in user.texts("#graph .node")}
    assert drawn == set(user.texts("#facts [data-label]:is(button)"))
    boxes = page.evaluate(BOXES)
    for one, other in combinations(boxes, 2):
        is_beside = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert is_beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]
    assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_surname_joins_its_full_name_across_files_until_the_user_objects(page, user):
    user.drop({"a.txt": BORN})
    user.drop({"b.txt": "Ünlü yazar Pamuk'un yeni romanı çıktı. Ödül Sayın Pamuk'a verildi."})
    people = "#entities [data-label=PERSON]"
    assert user.texts(f"{people} b") == ["Orhan Pamuk"]
    assert "Pamuk" in page.get_attribute(f"{people} .guess", "title")
    user.click(people)
    assert set(user.texts("#sentences cite")) == {"a.txt, line 1", "b.txt, line 1"}
    user.click("#joins button")
    assert sorted(user.texts(f"{people} b")) == ["Orhan Pamuk", "Pamuk"]
    user.press("Control+z")
    assert user.texts(f"{people} b") == ["Orhan Pamuk"]


def test_nothing_that_is_open_is_lost_to_another_text(page, user):
    user.drop({"a.txt": BORN})
    user.drop({"b.txt": "Ankara çok soğuk."})
    user.analyze("Kendi metnim.")
    user.click("#examples button", "Speech")
    names = ["a.txt", "b.txt", "Text box", "Speech"]
    assert page.input_value("#text") == "Kendi metnim."
    page.reload()
    user.wait()
    assert user.texts("#sources button:first-child") == names
    user.click("#sources [aria-label='Close: a.txt']")
    assert "Pamuk" not in page.text_content("#results")


def test_long_work_shows_progress_outlives_a_bad_file_and_can_be_cancelled(page, user):
    # Requests wait here until they are let through, so that the test need not race them.
    page.evaluate("""() => {
      const send = window.fetch;
      window.held = [];
      window.fetch = async (url, options) => {
        if (url.endsWith("inspect")) await new Promise((go) => held.push(go));
        return send(url, options);
      };
    }""")
    release = "async () => { while (!held.length) await new Promise((r) => setTimeout(r, 50)); "
    release += "held.shift()(); }"
    user.drop({"long.txt": "bu bir deneme\n" * 1500}, wait=False)
    page.evaluate(release)
    expect(page.locator("#documents p")).to_have_count(500)
    user.drop({"photo.png": b"\x89PNG"}, wait=False)
    expect(page.locator("#messages")).to_contain_text("photo.png: is a picture")
    page.evaluate(release)
    expect(page.locator("#documents p")).to_have_count(1000)
    assert float(page.get_attribute("#sources progress", "value")) == pytest.approx(2 / 3)
    expect(page.locator("#download")).to_be_disabled()
    page.locator("#sources button", has_text="Cancel").click()
    page.evaluate(release)
    user.wait()
    assert user.texts("#sources li, #documents p") == []


def word_file(text):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<body><p><r><t>{text}</t></r></p></body>"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<document xmlns="{namespace}">{body}</document>')
    return data.getvalue()


def pdf_file(*pages):
    pdf = FPDF()
    pdf.set_font("Helvetica")
    for text in pages:
        pdf.add_page()
        pdf.cell(text=text)
    return bytes(pdf.output())


def test_each_kind_of_file_is_read_and_cited(page, user):
    text = "Dün Orhan Pamuk geldi."
    user.drop(
        {
            "<b>.txt": f"\ufeff{text}\r\n".encode("utf-16-le"),
            "book.pdf": pdf_file("Bu bir denemedir.", text),
            "letter.docx": word_file(text),
            "list.xlsx": workbook_bytes({"Ocak": [["text"], [text]]}),
            "page.html": f"<!doctype html><meta charset=utf-8><p>{text}",
            "film.srt": f"1\n00:00:05,000 --> 00:00:07,000\n{text}\n",
            "array.json": json.dumps([{"text": text}]),
        }
    )
    user.click("#entities button", "Orhan Pamuk")
    assert user.texts("#messages p") == []
    assert user.texts("#sentences cite") == [
        "<b>.txt, line 1",
        "book.pdf, p. 2",
        "letter.docx, paragraph 1",
        "list.xlsx, Ocak, row 2",
        "page.html, paragraph 1",
        "film.srt, 00:00:05.000",
        "array.json, line 1",
    ]


def test_the_user_chooses_an_encoding(page, user, tmp_path):
    (tmp_path / "old.txt").write_text("Ayşe Işık İzmir'e gitti.", "cp1254")
    page.set_input_files("#files", tmp_path / "old.txt")
    expect(page.locator("#messages q")).to_contain_text("Ayşe Işık")
    user.click("#messages form button")
    assert ("Ayşe Işık", "PERSON") in user.marks() and user.texts("#messages p") == []


def test_the_user_names_the_field_of_a_record(page, user):
    user.drop({"posts.jsonl": json.dumps({"id": 1, "body": BORN})})
    assert "'body'" in page.text_content("#messages p")
    page.fill("#messages input", "body")
    user.press("Enter")
    assert user.texts("#documents p") == [BORN]


def test_further_labels_the_redacted_copy_and_the_workbook(page, user):
    user.analyze(f"{BORN} Ona 1.250 TL ödedim, 14 Mart 2025'te 0532 123 45 67 numarasından aradım.")
    assert "PHONE" not in dict(user.marks()).values()
    user.click("#further")
    assert ("0532 123 45 67", "PHONE") in user.marks()

    book = openpyxl.load_workbook(user.download("#download-workbook"))
    titles, *rows = book["entities"].values
    entities = [dict(zip(titles, row, strict=True)) for row in rows]
    assert sum(entity["amount"] or 0 for entity in entities) == 1250
    assert datetime(2025, 3, 14) in [entity["value"] for entity in entities]
    assert ("Orhan Pamuk", "born_in", "İstanbul") in [row[:3] for row in book["facts"].values]

    user.click("#view-redacted")
    copy = user.download("#download-redacted").read_text("utf-8")
    assert copy.strip() == page.text_content("#redacted")
    assert "1.250 TL" in copy and "Pamuk" not in copy and "0532" not in copy


def test_turkish_at_phone_width(page, user):
    page.set_viewport_size({"width": 360, "height": 740})
    page.click("#languages [lang=tr]")
    page.reload()
    expect(page.locator("#analyze")).to_have_text("Çözümle")
    user.analyze(f"{BORN} {'uzun' * 40}")
    assert "doğum yeri" in user.texts("#graph .caption")
    assert page.evaluate("document.documentElement.scrollWidth <= 360")


def test_the_openapi_view_works_offline(page):
    page.click("nav a")
    expect(page.get_by_text("/api/redact")).to_be_visible()
