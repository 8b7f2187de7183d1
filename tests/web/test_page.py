import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from turkner.formats import html
from turkner.formats.corpus import read_corpus

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: put chromium on PATH")

BORN = "Orhan Pamuk 1952'de İstanbul'da doğdu."
HOSTILE = (
    "👩‍👩‍👧🇹🇷 <script>document.title='x'</script><img src=x onerror=alert(1)> &amp; 🎉 " + BORN
)
SELECT = """(wanted) => {
  const root = document.querySelector("#documents");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let start = root.textContent.indexOf(wanted), end = start + wanted.length;
  const range = new Range();
  for (let node; (node = walker.nextNode()) && end > 0; start -= node.length, end -= node.length) {
    if (start >= 0 && start < node.length) range.setStart(node, start);
    if (end <= node.length) range.setEnd(node, end);
  }
  getSelection().removeAllRanges();
  getSelection().addRange(range);
}"""
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) dataTransfer.items.add(new File([new Uint8Array(data)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, url):
    """Fails on a script error, and on any request that is not for the service, which it stops."""
    faults = []
    with browser.new_context(locale="en-US") as context:
        context.route(
            lambda address: not address.startswith(url + "/"),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.goto(url)
        yield page
    assert faults == []


def analyze(page, text):
    page.fill("#text", text)
    page.click("#analyze")
    expect(page.locator("#documents")).to_have_text(text.replace("\n", ""))


def download(page, button, folder):
    with page.expect_download() as event:
        page.click(button)
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def test_markup_stays_text_and_emoji_shift_nothing(page, tagger):
    analyze(page, HOSTILE)
    marks = page.locator("#documents mark").all_text_contents()
    assert marks == [entity.text for entity in tagger(HOSTILE).entities] and "İstanbul" in marks
    assert page.locator("main :is(script, img)").count() == 0
    assert page.title() == "turkner"


def test_the_static_view_keeps_markup_as_text_too(page, tagger):
    doc = tagger(HOSTILE)
    for markup in (html.HEAD + html.render(doc), doc._repr_html_()):
        page.goto("about:blank")
        page.set_content(markup)
        assert page.text_content(".turkner") == HOSTILE
        assert page.locator("mark").all_text_contents() == [e.text for e in doc.entities]


def test_spellings_graph_sentences_and_download(page, tmp_path):
    text = f"{BORN} Hava soğuktu. Ödül Orhan Pamuk'a verildi.\nslm nasılsın"
    analyze(page, text)
    assert page.locator("rt").last.get_attribute("data-text").lower() == "selam"
    expect(page.locator("#graph .caption", has_text="born in")).to_be_visible()
    for part in ("#graph g", "#documents mark", "#entities button"):
        page.locator(part, has_text="Orhan Pamuk").first.click()
        expect(page.locator("#sentences li")).to_have_text([BORN, "Ödül Orhan Pamuk'a verildi."])
        page.keyboard.press("Escape")
        expect(page.locator("#inspector")).to_be_hidden()
    record = json.loads(download(page, "#download", tmp_path).read_text("utf-8"))
    assert record == page.request.post(page.url + "api/relations", data={"text": text}).json()


def test_corrections_become_training_data(page, tmp_path):
    first = "Bugün 🎉🎉 mavi kapı'ya gittik."
    analyze(page, f"Hava 🥶 soğuktu. {first} Sonra döndük.\n{BORN}")
    page.evaluate(SELECT, "avi kapı'y")
    page.click("#labels [data-label=ORGANIZATION]")
    for word in ("1952", "İstanbul"):
        page.locator("#documents mark", has_text=word).click()
        page.get_by_role("button", name="Remove").click()
    page.click("#undo")
    analyze(page, "Başka bir metin, düzeltmeleri silmez.")
    docs = read_corpus(download(page, "#download-corrections", tmp_path), standardize=False)
    assert [(doc.text, [(e.text, e.label) for e in doc.entities]) for doc in docs] == [
        (first, [("mavi kapı", "ORGANIZATION")]),
        (BORN, [("Orhan Pamuk", "PERSON"), ("İstanbul", "LOCATION")]),
    ]


def test_dropped_files_are_read_or_refused_by_name(page, browser):
    with browser.new_page() as printer:
        scan = printer.pdf()
        printer.set_content(
            f"<p>Önsöz bitti.<p style='break-before: page; width: 5em'>Ünlü yazar {BORN}"
        )
        book = printer.pdf()
    files = {
        "<b>.txt": "\ufeffDün Orhan Pamuk geldi.\r\n".encode(),
        "book.pdf": book,
        "scan.pdf": scan,
        "old.txt": "Ayşe".encode("cp1254"),
    }
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])
    page.locator("#entities button", has_text="Orhan Pamuk").click()
    expect(page.locator("#sentences cite")).to_have_text(["<b>.txt", "book.pdf, p. 2"])
    expect(page.locator("#messages p")).to_contain_text(
        ["scan.pdf: is a scanned", "old.txt: is nei"]
    )


def test_turkish_at_phone_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.click("#languages [lang=tr]")
    page.reload()
    expect(page.locator("#analyze")).to_have_text("Çözümle")
    analyze(page, f"{BORN} {'uzun' * 40}")
    expect(page.locator("#graph .caption", has_text="doğum yeri")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_openapi_view_works_offline(page):
    page.click("nav a")
    expect(page.get_by_text("/api/normalize")).to_be_visible()
