"""The paragraphs of an HTML page, as a browser shows them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from turkner.formats.lines import LineReader
from turkner.formats.places import Place, PlacedLine
from turkner.text.reflow import unwrap

MAX_CHARACTERS = 100_000_000

_BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr label legend li main menu "
    "nav ol option p pre section summary table td textarea th title tr ul".split()
)
_UNSEEN = frozenset("script style template noscript svg math iframe object rt xml".split())
_HIDDEN_STYLE = re.compile(r"display\s?:\s?none")
_FOOTNOTE_MARK = re.compile(r"\[?\d{1,3}\]?|\*")
_CHARSET = re.compile(rb"""<meta\s[^<>]{0,200}?charset\s?=\s?["']?([\w-]{1,20})""", re.IGNORECASE)
_SPACES = re.compile("[ \t\n\r\f]+")
_DECLARATION_BYTES = 20_000


class _Paragraphs:
    """A target for lxml's parser, which closes every tag that the page leaves open."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._pieces: list[str] = []
        self._unseen_depth = self._preformatted = 0
        self._after_link = self._raised = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_hidden = "hidden" in attributes or _HIDDEN_STYLE.search(attributes.get("style", ""))
        # A page may hide all of itself until a script has run.
        if self._unseen_depth or tag in _UNSEEN or (is_hidden and tag not in ("html", "body")):
            self._unseen_depth += 1
        elif tag in _BLOCKS:
            self.close()
            self._preformatted += tag == "pre"
        elif tag == "br" or (tag == "a" and self._after_link):  # a menu's links touch
            self._pieces.append("\n")
        elif tag == "sup":
            self._raised = True

    def end(self, tag: str) -> None:
        if self._unseen_depth:
            self._unseen_depth -= 1
        elif tag in _BLOCKS:
            self.close()
            self._preformatted -= tag == "pre"
        elif tag == "a":
            self._after_link = True
        elif tag == "sup":
            self._raised = False

    def data(self, text: str) -> None:
        # `Ankara<sup>1</sup>` is no word `Ankara1`, but `m<sup>2</sup>` is `m2`.
        is_mark = self._raised and _FOOTNOTE_MARK.fullmatch(text)
        if is_mark and not "".join(self._pieces[-1:]).endswith((" m", "km", "cm")):
            return
        if not self._unseen_depth:
            self._pieces.append(text if self._preformatted else _SPACES.sub(" ", text))
            self._after_link = False

    def close(self) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        if text.strip():
            self.texts.append(text if self._preformatted else re.sub("  +", " ", text))


def read_html(reader: LineReader) -> Iterator[PlacedLine]:
    from lxml import etree

    declared = _CHARSET.search(reader.start()[:_DECLARATION_BYTES])
    if declared and reader.encoding == "utf-8":
        with suppress(LookupError, UnicodeError):
            # Browsers read Latin-5 as Windows' superset of it, which has the curly apostrophe.
            name = declared[1].decode().lower().replace("iso-8859-9", "cp1254")
            if "<".encode(name) == b"<":
                reader.encoding = name
    paragraphs = _Paragraphs()
    page = reader.text(MAX_CHARACTERS).replace("\0", " ").encode(errors="replace")
    if page.strip():
        parser = etree.HTMLParser(target=paragraphs, encoding="utf-8", huge_tree=True)
        etree.fromstring(page, parser)
    for number, text in enumerate(paragraphs.texts, 1):
        place: Place = {"paragraph": number}
        yield from unwrap((place, line) for line in text.split("\n"))
