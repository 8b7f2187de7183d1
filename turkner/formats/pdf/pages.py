"""The lines of a PDF, without page numbers and running heads."""

import re
from collections import Counter
from statistics import median
from typing import BinaryIO, NamedTuple

from turkner.formats.lines import FileError
from turkner.formats.pdf.pdfium import MAX_PAGES, PAGE_NUMBER, Cause, Row, read_pages
from turkner.text.reflow import Line, ends_sentence, is_list_item

MAX_CHARACTERS = 100_000_000

_DIGITS = re.compile(r"\d+")
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
_DOUBLE_SPACING = 2.6  # times the height of a line
_LIST_WIDTH = 0.5  # of a full line

_REASONS: dict[Cause, str] = {
    "encrypted": "is an encrypted PDF; open it with its password and save an unprotected copy",
    "scanned": "is a scanned PDF, with no text in it; run OCR first (ocrmypdf -l tur IN OUT)",
    "damaged": "is damaged or is not a PDF; copy or export it again",
    "long": "has over {pages:,} pages or {characters:,} characters; split it",
    "heavy": "takes far more memory or time than a PDF of its size should; export it again",
}


class PdfError(FileError):
    def __init__(self, source: str, reason: str, cause: Cause) -> None:
        super().__init__(source, reason)
        self.args, self.cause = (source, reason, cause), cause


class Pdf(NamedTuple):
    lines: list[Line[int]]
    scanned_pages: list[int]  # those that hold a picture and no text


def _spacing(above: Row, below: Row) -> float:
    return (above.baseline - below.baseline) / min(above.height, below.height)


def _margin_rows(rows: list[Row], gap: float) -> list[Row]:
    """The one or two rows at the head and at the foot that stand apart from the rest."""
    down = sorted(rows, key=lambda row: -row.baseline)
    cuts = [i for i in range(1, len(down)) if _spacing(down[i - 1], down[i]) > gap]
    head = max((cut for cut in cuts if cut <= 2), default=0)
    foot = min((cut for cut in cuts if cut >= len(down) - 2), default=len(down))
    return down[:head] + down[max(head, foot) :]


def _without_furniture(pages: list[list[Row]], gap: float) -> list[list[Row]]:
    def key(row: Row) -> tuple[str, int]:
        return _DIGITS.sub("", row.text), round(row.baseline)

    margins = [_margin_rows(rows, gap) for rows in pages]
    seen = Counter(key(row) for rows in margins for row in rows)
    bodies = []
    for rows, margin in zip(pages, margins, strict=True):
        furniture = [
            row
            for row in margin
            if PAGE_NUMBER.fullmatch(row.text)
            or (seen[key(row)] > 1 and not ends_sentence(row.text))
        ]
        bodies.append([row for row in rows if row not in furniture])
    return bodies


def page_lines(pages: list[list[Row]]) -> list[Line[int]]:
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


def read_pdf(source: bytes | BinaryIO, name: str, max_characters: int = MAX_CHARACTERS) -> Pdf:
    """Read the text layer of a PDF's bytes or open file. `name` is for messages."""
    pages = read_pages(source, max_characters)
    if isinstance(pages, str) or not any(pages):
        cause = pages if isinstance(pages, str) else "scanned"
        reason = _REASONS[cause].format(pages=MAX_PAGES, characters=max_characters)
        raise PdfError(name, reason, cause)
    scanned = [number for number, page in enumerate(pages, 1) if page is None]
    return Pdf(page_lines([page or [] for page in pages]), scanned)
