"""The lines of a PDF in paragraphs, without page numbers, and with each running head once."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import BinaryIO, NamedTuple

from turkner.formats.lines import MAX_PDF_CHARACTERS, FileError
from turkner.formats.pdf.columns import reading_order
from turkner.formats.pdf.pdfium import MAX_PAGES, PAGE_NUMBER, Cause, Page, Row, read_pages
from turkner.text.reflow import Line, ends_sentence, is_list_item

_DIGITS = re.compile(r"\d+")
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
_DOUBLE_SPACING = 2.6  # times the height of a line
_LIST_WIDTH, _LAST_LINE_WIDTH = 0.5, 0.9  # of a full line
_OTHER_SIZE = 1.18  # times the height of a line
_WIDE_LINE = 40  # times its height
_LONGEST_NAME = 4  # words
_NUMBER_AT_EDGE = re.compile(r"(?i)^\d{1,4}\s|(?:(?:sayfa|page) ?|\s)\d{1,4}(?: ?/ ?\d{1,4})?$")
_SHORT_FORM = re.compile(r"\b(?:[A-ZÇĞİÖŞÜ]\w{0,3}|\d{1,3})\.$")  # `Dr.` and `3.` end no sentence
_NUMBERED_CLAUSE = re.compile(r"\d{1,3}(?:\.\d{1,2}){0,3}[.-]\s|(?:MADDE|Madde) \d")
# Old Turkish fonts put their letters where Latin-1 has Icelandic ones.
_FROM_LATIN_1 = str.maketrans("ýþðÝÞÐ", "ışğİŞĞ")

_REASONS: dict[Cause, str] = {
    "encrypted": "is an encrypted PDF; open it with its password and save an unprotected copy",
    "scanned": "is a scanned PDF, with no readable text; run OCR first (ocrmypdf -l tur IN OUT)",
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
    scanned_pages: list[int]  # those whose text is a picture


def _spacing(above: Row, below: Row) -> float:
    return (above.baseline - below.baseline) / min(above.height, below.height)


def _margin_rows(rows: list[Row], gap: float) -> list[Row]:
    """The rows of the one or two lines at the head and at the foot that stand apart."""
    levels = {round(row.baseline): row for row in rows}
    down = sorted(levels, reverse=True)
    cuts = [i for i in range(1, len(down)) if _spacing(levels[down[i - 1]], levels[down[i]]) > gap]
    head = max((cut for cut in cuts if cut <= 2), default=0)
    foot = min((cut for cut in cuts if cut >= len(down) - 2), default=len(down))
    apart = {*down[:head], *down[foot:]}
    return [row for row in rows if round(row.baseline) in apart]


def _split_furniture(pages: list[list[Row]], gap: float) -> Iterator[tuple[list[Row], list[Row]]]:
    """Each page's body, and those of its running heads and feet that no earlier page has."""

    def key(row: Row) -> tuple[str, int]:
        return _DIGITS.sub("", row.text), round(row.baseline)

    margins = [_margin_rows(rows, gap) for rows in pages]
    seen = Counter(found for rows in margins for found in set(map(key, rows)))
    heights = [row.height for rows in pages for row in rows]
    heading_height = _OTHER_SIZE * median(heights or [0])
    said: set[str] = set()
    for rows, margin in zip(pages, margins, strict=True):
        numbers = {row for row in margin if PAGE_NUMBER.fullmatch(row.text)}
        running = [
            row
            for row in margin
            if row not in numbers and seen[key(row)] > 1 and row.height < heading_height
        ]
        # A sentence of the body may well be repeated, but not in smaller type.
        small = heading_height / _OTHER_SIZE**2
        running = [row for row in running if row.height < small or not ends_sentence(row.text)]
        # Nothing but its place tells a running head from a repeated heading, so one of each stays.
        wordings = {_NUMBER_AT_EDGE.sub("", row.text): row for row in running}
        furniture = numbers.union(running)
        yield (
            [row for row in rows if row not in furniture],
            [row for wording, row in wordings.items() if wording not in said],
        )
        said.update(wordings)


def _is_name(text: str) -> bool:
    words = text.split()
    return len(words) <= _LONGEST_NAME and not any(word[0].islower() for word in words)


def _width(row: Row) -> float:
    return row.right - row.left


class _Measure(NamedTuple):
    full_width: float  # of a line, in points
    is_prose: bool  # whether lines often start in the middle of a sentence

    @classmethod
    def of(cls, pages: list[list[Row]]) -> "_Measure":
        rows = [row for rows in pages for row in rows if not row.is_cell]
        widths = sorted(map(_width, rows))
        runs_on = sum(row.text[0].islower() for row in rows)
        return cls(widths[3 * len(widths) // 4] if widths else 0, 5 * runs_on > len(rows))


def _continues(above: Row, row: Row, is_apart: bool, is_new_page: bool, measure: _Measure) -> bool:
    if row.is_cell or is_list_item(row.text):
        return False
    if row.wraps_in_cell or above.text.endswith("-"):
        return True
    if row.text[0].islower() and not ends_sentence(above.text):
        return True
    if is_apart or not 1 / _OTHER_SIZE < row.height / above.height < _OTHER_SIZE:
        return False
    if above.text.endswith((".", ":", ";")) and _NUMBERED_CLAUSE.match(row.text):
        return False
    is_full = _width(above) + row.first_word_width > _LAST_LINE_WIDTH * measure.full_width
    if ends_sentence(above.text):
        return is_full and (not is_new_page or bool(_SHORT_FORM.search(above.text[-8:])))
    if is_full and measure.is_prose:
        return True
    if _is_name(above.text) and _is_name(row.text) and not ends_sentence(row.text):
        return False
    # A heading or an item of a list ends long before the margin.
    short = _LIST_WIDTH * measure.full_width
    if max(_width(above), _width(row)) < short and not ends_sentence(row.text):
        return False
    return _width(above) > _LIST_WIDTH * min(_width(row), row.height * _WIDE_LINE)


def page_lines(stored: list[Page]) -> list[Line[int]]:
    pages = [reading_order(page.rows) for page in stored]
    spacings = Counter(
        round(_spacing(above, below), 1)
        for rows in pages
        for above, below in pairwise(rows)
        if 0.5 < _spacing(above, below) < _DOUBLE_SPACING
    )
    # In a document of short paragraphs, the distance between them is the commonest.
    common = [spacing for spacing, count in spacings.items() if 3 * count >= max(spacings.values())]
    gap = _PARAGRAPH_GAP * min(common, default=1)
    measure = _Measure.of(pages)
    lines: list[Line[int]] = []
    waiting: list[Line[int]] = []  # running heads, for the end of the paragraph
    above = None
    for number, (body, heads) in enumerate(_split_furniture(pages, gap), 1):
        waiting += [Line(row.text, number, False) for row in heads]
        for index, row in enumerate(body):
            is_apart = above is not None and index > 0 and _spacing(above, row) > gap
            goes_on = above is not None and _continues(above, row, is_apart, index == 0, measure)
            if not goes_on:
                lines += waiting
                waiting = []
            lines.append(Line(row.text, number, goes_on))
            above = row
    return _in_turkish_letters(lines + waiting)


def _in_turkish_letters(lines: list[Line[int]]) -> list[Line[int]]:
    text = "".join(line.text for line in lines)
    # Icelandic and Czech have á, which is far commoner there than ý.
    if text.count("ý") + text.count("þ") <= max(text.count("á"), len(text) / 200):
        return lines
    return [line._replace(text=line.text.translate(_FROM_LATIN_1)) for line in lines]


def read_pdf(source: bytes | BinaryIO, name: str, max_characters: int = MAX_PDF_CHARACTERS) -> Pdf:
    """Read the text layer of a PDF's bytes or open file. `name` is for messages."""
    pages = read_pages(source, max_characters)
    if isinstance(pages, str) or not any(rows and not is_scanned for rows, is_scanned in pages):
        cause = pages if isinstance(pages, str) else "scanned"
        reason = _REASONS[cause].format(pages=MAX_PAGES, characters=max_characters)
        raise PdfError(name, reason, cause)
    scanned = [number for number, page in enumerate(pages, 1) if page.is_scanned]
    return Pdf(page_lines(pages), scanned)
