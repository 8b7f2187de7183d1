"""The paragraphs of a Word file: its body with tables and text boxes, then its other parts."""

import re
import zipfile
from collections.abc import Iterator

from turkner.files import StrPath
from turkner.formats.lines import FileError
from turkner.formats.office import open_office, reporting_damage
from turkner.formats.places import Place, PlacedLine
from turkner.text.reflow import Line, unwrap

MAX_UNPACKED_BYTES = 100_000_000

_PARTS = ("document", "footnotes", "endnotes", "header", "footer", "comments")
_PART_FILE = re.compile(rf"word/({'|'.join(_PARTS)})\d*\.xml")
# Deleted text, the old place of moved text, a text box's second copy, and tab stops.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPr")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# What is set side by side with tabs, as the names under a contract are, is not one text.
_TAB = re.compile(r"(?<=\S)(?: *+\t| {5})\s*+")
_TEXT_TAGS = ["{*}" + name for name in ("t", *_CHARACTERS)]


def read_docx(source: StrPath, data: bytes | None = None) -> Iterator[PlacedLine]:
    """Paragraphs are numbered within each part. Tracked changes are read as if accepted."""
    texts: dict[str, list[str]] = {part: [] for part in _PARTS}
    with (
        open_office(source, data, ".docx", MAX_UNPACKED_BYTES) as stream,
        reporting_damage(source, ".docx"),
        zipfile.ZipFile(stream) as archive,
    ):
        files = list(filter(None, map(_PART_FILE.fullmatch, sorted(archive.namelist()))))
        if "document" not in (file[1] for file in files):
            raise FileError(source, "holds no Word document; open it and save it again as .docx")
        for file in files:
            texts[file[1]] += _paragraphs(archive.read(file[0]), source)
    for part in ("header", "footer"):  # which each section repeats, often with a page number
        texts[part] = [text for text in dict.fromkeys(texts[part]) if not text.strip().isdecimal()]
    for part, paragraphs in texts.items():
        for number, text in enumerate(paragraphs, 1):
            place: Place = {} if part == "document" else {"part": part}
            place["paragraph"] = number
            for line in unwrap((place, line) for line in text.split("\n")):
                first, *beside = _TAB.split(line.text)
                yield line._replace(text=first)
                yield from (Line(cell, place, False) for cell in beside)


def _paragraphs(xml: bytes, source: StrPath) -> list[str]:
    from lxml import etree

    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    if root.find(".//{*}altChunk") is not None:
        raise FileError(source, "holds its text in another format; open it in Word and save it")
    etree.strip_elements(root, *_UNSEEN)
    texts = []
    # Last first, so that a text box is emptied before the paragraph that holds it is read.
    for paragraph in reversed(list(root.iter("{*}p"))):
        pieces = (
            _CHARACTERS.get(element.tag.rpartition("}")[2]) or element.text or ""
            for element in paragraph.iter(_TEXT_TAGS)
        )
        texts.append("".join(pieces))
        paragraph.clear()
    return [text for text in reversed(texts) if text.strip()]
