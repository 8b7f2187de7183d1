"""The lines of a PDF, without page numbers and running heads. The only user of PDFium."""

import ctypes
import math
import re
from collections import Counter
from contextlib import closing
from statistics import median
from threading import Lock
from typing import BinaryIO, Literal, NamedTuple

import pypdfium2
from pypdfium2 import raw

from turkner.errors import InputError
from turkner.search.reflow import Line, ends_sentence, is_list_item

MAX_PAGES = 20_000

_PDFIUM = Lock()  # it is not thread-safe, even across documents
_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark, which replaces both the hyphen and the line end
_ROW = re.compile(f"[^\r\n{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_PAGE_NUMBER = re.compile(
    r"(?i)\W{0,3}(?:(?:sayfa|page|s\.) ?)?\d{1,4}(?: ?/ ?\d{1,4})?[ \-–\])]{0,3}"
)
_DIGITS = re.compile(r"\d+")
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
_DOUBLE_SPACING = 2.6  # times the height of a line
_LIST_WIDTH = 0.5  # of a full line

Cause = Literal["encrypted", "scanned", "damaged", "long"]
_REASONS: dict[Cause, str] = {
    "encrypted": "is an encrypted PDF; open it with its password and save an unprotected copy",
    "scanned": "is a scanned PDF, with no text in it; run OCR first (ocrmypdf -l tur IN OUT)",
    "damaged": "is damaged or is not a PDF; copy or export it again",
    "long": f"has over {MAX_PAGES:,} pages; split it",
}


class PdfError(InputError):
    def __init__(self, name: str, cause: Cause) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"{self.name}: {_REASONS[self.cause]}"


class Pdf(NamedTuple):
    lines: list[Line]
    scanned_pages: list[int]  # those that hold a picture and no text


class _Row(NamedTuple):
    text: str
    baseline: float  # from the foot of the page
    height: float


def _rows(page: pypdfium2.PdfPage) -> list[_Row]:
    rows = []
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    with closing(page.get_textpage()) as layer:
        text = layer.get_text_range(errors="replace")
        for match in _ROW.finditer(text):
            if match[0].isspace():
                continue
            # The middle of a line is seldom a bullet or a footnote mark, and a space has no height.
            middle = len(match[0][: len(match[0]) // 2 + 1].rstrip()) - 1
            index = raw.FPDFText_GetCharIndexFromTextIndex(layer, match.start() + max(middle, 0))
            raw.FPDFText_GetCharOrigin(layer, index, x, y)
            raw.FPDFText_GetLooseCharBox(layer, index, box)
            words = " ".join(match[0].replace(_LINE_END_HYPHEN, "-").split())
            angle = raw.FPDFText_GetCharAngle(layer, index)  # clockwise; a page may lie sideways
            sin, cos = math.sin(angle), math.cos(angle)
            height = abs(cos) * (box.top - box.bottom) + abs(sin) * (box.right - box.left)
            rows.append(_Row(words, y.value * cos + x.value * sin, max(height, 1)))
    return rows


def _spacing(above: _Row, below: _Row) -> float:
    return (above.baseline - below.baseline) / min(above.height, below.height)


def _margin_rows(rows: list[_Row], gap: float) -> list[_Row]:
    """The one or two rows at the head and at the foot that stand apart from the rest."""
    down = sorted(rows, key=lambda row: -row.baseline)
    cuts = [i for i in range(1, len(down)) if _spacing(down[i - 1], down[i]) > gap]
    head = max((cut for cut in cuts if cut <= 2), default=0)
    foot = min((cut for cut in cuts if cut >= len(down) - 2), default=len(down))
    return down[:head] + down[max(head, foot) :]


def _without_furniture(pages: list[list[_Row]], gap: float) -> list[list[_Row]]:
    def key(row: _Row) -> tuple[str, int]:
        return _DIGITS.sub("", row.text), round(row.baseline)

    margins = [_margin_rows(rows, gap) for rows in pages]
    seen = Counter(key(row) for rows in margins for row in rows)
    bodies = []
    for rows, margin in zip(pages, margins, strict=True):
        furniture = [
            row
            for row in margin
            if _PAGE_NUMBER.fullmatch(row.text)
            or (seen[key(row)] > 1 and not ends_sentence(row.text))
        ]
        bodies.append([row for row in rows if row not in furniture])
    return bodies


def _lines(pages: list[list[_Row]]) -> list[Line]:
    spacings = Counter(
        round(_spacing(above, below), 1)
        for rows in pages
        for above, below in zip(rows, rows[1:], strict=False)
        if 0.5 < _spacing(above, below) < _DOUBLE_SPACING
    )
    gap = _PARAGRAPH_GAP * max(spacings, key=spacings.__getitem__, default=1)
    placed = [(n, row) for n, rows in enumerate(_without_furniture(pages, gap), 1) for row in rows]
    if not placed:
        return []
    rows = [row for _, row in placed]
    usual = median(len(row.text) for row in rows)
    width = median(len(row.text) for row in rows if len(row.text) >= usual)
    is_short = [len(row.text) < _LIST_WIDTH * width and not ends_sentence(row.text) for row in rows]

    def continues(index: int) -> bool:
        above, row = rows[index - 1], rows[index]
        if is_list_item(row.text):
            return False
        if row.text[0].islower() or above.text.endswith("-"):
            return True
        changes_type = not 0.85 < row.height / above.height < 1.18
        is_apart = placed[index - 1][0] == placed[index][0] and _spacing(above, row) > gap
        in_list = is_short[index - 1] and is_short[index]
        return not (changes_type or is_apart or in_list)

    return [Line(row.text, n, i > 0 and continues(i)) for i, (n, row) in enumerate(placed)]


def read_pdf(stream: BinaryIO, name: str) -> Pdf:
    """Read a PDF's text layer. `name` is for messages."""
    pages, scanned = [], []
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(stream)) as document:
            if len(document) > MAX_PAGES:
                raise PdfError(name, "long")
            for number, page in enumerate(document, 1):
                with closing(page):
                    rows = _rows(page)
                    is_bare = all(_PAGE_NUMBER.fullmatch(row.text) for row in rows)
                    if is_bare and any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number)
                        rows = []
                    pages.append(rows)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise PdfError(name, "encrypted" if is_locked else "damaged") from None
    if not any(pages):
        raise PdfError(name, "scanned")
    return Pdf(_lines(pages), scanned)
