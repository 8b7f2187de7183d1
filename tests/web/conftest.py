import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120_000  # milliseconds


@contextmanager
def _serving(*options, **settings):
    """The address of a real `turkner serve`, which must stay silent and stop cleanly."""
    command = [sys.executable, "-m", "turkner", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings) as server:
        try:
            announcement = server.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", announcement)
            assert address, announcement + server.stderr.read()
            yield address[0]
            if os.name == "posix":  # Windows cannot send Ctrl-C to one process
                server.send_signal(signal.SIGINT)
                assert (server.communicate(timeout=60)[1], server.returncode) == ("", 0)
        finally:
            server.kill()


@pytest.fixture(scope="package")
def serving():
    return _serving


@pytest.fixture(scope="package")
def server_folder(tmp_path_factory):
    """The service's working and temporary folder, which must stay empty."""
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="package")
def url(server_folder):
    folders = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(server_folder))
    with _serving("--allow-host", "ner.test", cwd=server_folder, env=os.environ | folders) as url:
        yield url


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# By module, since no other test can run an event loop while Playwright runs its own.
@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, downloads):
    path = {"chromium": CHROMIUM, "firefox": FIREFOX}[request.param]
    if not path:
        pytest.skip(f"needs a browser: put {request.param} on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=path, args=QUIET)
            return
        # This channel drives the stock build, through WebDriver BiDi.
        firefox = playwright.firefox.launch(
            executable_path=path, channel="moz-firefox", downloads_path=downloads
        )
        try:
            firefox.new_context().close()
        except api.Error as error:
            pytest.skip(f"this Playwright cannot drive this Firefox: {error.message}")
        yield firefox


@pytest.fixture
def page(browser, url):
    """Fails on a script error, and on any request that is not for this machine, which it stops."""
    faults = []
    size = {"width": 1280, "height": 900}
    with browser.new_context(locale="en-US", viewport=size) as context:
        context.set_default_timeout(PATIENCE)
        if browser.browser_type.name == "chromium":
            context.route(
                re.compile(r"^https?://(?!127\.0\.0\.1:)"),
                lambda route: (faults.append(route.request.url), route.abort()),
            )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url)
        yield page
    assert faults == []


@pytest.fixture
def user(page, tmp_path, downloads):
    return User(page, tmp_path, downloads)


class User:
    """What a person does on the page, with real mouse and keyboard events."""

    _LETTERS = """([wanted, nth]) => {
      const root = document.querySelector("#documents");
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      let start = -1;
      for (let n = 0; n <= nth; n++) start = root.textContent.indexOf(wanted, start + 1);
      const boxes = [];
      for (let node, at = 0; (node = walker.nextNode()); at += node.length) {
        for (const index of [start - at, start + wanted.length - 1 - at]) {
          if (index < 0 || index >= node.length) continue;
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + 1);
          if (!boxes.length) node.parentElement.scrollIntoView({ block: "nearest" });
          boxes.push([...range.getClientRects()].at(-1).toJSON());
        }
      }
      return boxes;
    }"""
    _DROP = """(files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(data, (c) => c.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""

    def __init__(self, page, folder=None, downloads=None):
        self.page, self.folder, self._downloads = page, folder, downloads

    def wait(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def analyze(self, text):
        self.page.fill("#text", text)
        self.page.click("#analyze")
        self.wait()

    def drop(self, files, wait=True):
        """No driver can drag from the desktop, so this one event is made by a script."""
        contents = {n: d.encode() if isinstance(d, str) else d for n, d in files.items()}
        self.page.evaluate(self._DROP, [[n, d.decode("latin-1")] for n, d in contents.items()])
        if wait:
            self.wait()

    def drag_over(self, words, nth=0):
        first, last = self.page.evaluate(self._LETTERS, [words, nth])
        self.page.mouse.move(first["left"] + 1, first["top"] + first["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(last["right"] - 1, last["top"] + last["height"] / 2, steps=4)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def click(self, selector, text=None):
        self.page.locator(selector, has_text=text).first.click()
        self.wait()

    def label_as_new(self, label):
        self.press("n")
        self.page.keyboard.type(label)
        self.press("Enter")

    def marks(self):
        script = "(marks) => marks.map((mark) => [mark.textContent, mark.dataset.label])"
        return list(map(tuple, self.page.locator("#documents mark").evaluate_all(script)))

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_text_contents()]

    def _saved_by_firefox(self):
        """Firefox tells its driver nothing of a download from memory, so its folder is watched."""
        for _ in range(PATIENCE // 200):
            self.page.wait_for_timeout(200)
            files = list(self._downloads.iterdir())
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
                return files[0].replace(self.folder / files[0].name)
        pytest.fail("nothing was downloaded")

    def download(self, button):
        if self.page.context.browser.browser_type.name == "firefox":
            self.page.click(button)
            return self._saved_by_firefox()
        with self.page.expect_download() as event:
            self.page.click(button)
        event.value.save_as(path := self.folder / event.value.suggested_filename)
        return path
