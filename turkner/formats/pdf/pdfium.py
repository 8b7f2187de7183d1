"""The rows of text on a PDF's pages. The only user of PDFium, which runs in a process of its own.

A PDF of a few kilobytes can unpack to gigabytes, and nothing inside PDFium can be interrupted. So
this file is also the script of that process, and imports nothing of ours.
"""

import ctypes
import io
import json
import math
import os
import re
import stat
import subprocess
import sys
import threading
import time
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import pairwise
from typing import BinaryIO, Literal, NamedTuple

import pypdfium2
from pypdfium2 import raw

MAX_PAGES = 20_000
# The process's allowance, to which each byte of the file adds.
_MEMORY_BYTES, _MEMORY_PER_BYTE = 2**30, 2
_CPU_SECONDS, _CPU_PER_BYTE = 20, 1e-5

PAGE_NUMBER = re.compile(
    r"(?i)\W{0,3}(?:(?:sayfa|page|s\.) ?)?\d{1,4}(?: ?/ ?\d{1,4})?[ \-–\])]{0,3}"
)
_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark, which replaces both the hyphen and the line end
_ROW = re.compile(f"[^\r\n{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_WORD = re.compile(r"[^\s\0]\S*")
_GONE = "\0"  # stands for a character that was taken out, so that the others keep their indexes
_WIDE_GAP = 0.7  # of a line's height; a space is about 0.25
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# What a font without a map to Unicode gives.
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LIGATURES = str.maketrans(
    {chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)}
)
_COMBINING = dict(zip("¸˘˙¨ˆ^´`", "\u0327\u0306\u0307\u0308\u0302\u0302\u0301\u0300", strict=True))
_COMBINING |= {mark: mark for mark in _COMBINING.values()}
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
_ACCENTED = re.compile("[aceginosuıACEGINOSU]")
# Digits that touch the word before them, or that PDFium has put on a line of their own.
_LAST_DIGITS = re.compile(r"(?<=\S)(?<![\s\dkc]m)(?:\r\n)?\d{1,3}(?!\w|[.,:/]\d)")
_PICTURE_SHARE = 0.6  # of a scanned page
_MARGIN = 0.15  # of a page's height and width, where a scanner or a signature puts its stamp
_STAMP_CHARACTERS = 40

Cause = Literal["encrypted", "scanned", "damaged", "long", "heavy"]


class Row(NamedTuple):
    """A line of text, or a piece of one. Positions are in points, along the text's direction."""

    text: str
    baseline: float  # from the foot of the page
    height: float
    left: float
    right: float
    is_cell: bool = False  # whether it starts a table's cell
    wraps_in_cell: bool = False  # whether it goes on with one

    @property
    def first_word_width(self) -> float:
        """With a space, by its share of the letters."""
        return (self.right - self.left) * (len(self.text.partition(" ")[0]) + 1) / len(self.text)


class Page(NamedTuple):
    rows: list[Row]
    is_scanned: bool  # whether it is a picture with at most a stamp, or its letters are unreadable


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


def read_pages(source: bytes | BinaryIO, max_characters: int) -> list[Page] | Cause:
    """The pages of a PDF's bytes or open file, or why there are none."""
    if isinstance(source, io.BytesIO):
        source = source.getvalue()
    process = subprocess.run(
        [sys.executable, "-P", __file__, str(max_characters)],
        input=source if isinstance(source, bytes) else None,
        stdin=None if isinstance(source, bytes) else source,
        capture_output=True,
    )
    if process.returncode:
        return "heavy"
    pages = [json.loads(line) for line in process.stdout.splitlines()]
    if pages and isinstance(pages[-1], str):
        cause: Cause = pages.pop()
        return cause
    return [Page([Row(*row) for row in rows], is_scanned) for rows, is_scanned in pages]


def pages_here(stream: BinaryIO, max_characters: int) -> Iterator[Page | Cause]:
    """The pages, read in this process and with no allowance. A cause ends them."""
    characters = 0
    try:
        with closing(pypdfium2.PdfDocument(stream)) as document:
            for page in document:
                with closing(page):
                    content = _read_page(page)
                    characters += sum(len(row.text) for row in content.rows)
                    if len(document) > MAX_PAGES or characters > max_characters:
                        yield "long"
                        return
                    yield content
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        yield "encrypted" if is_locked else "damaged"


def _read_page(page: pypdfium2.PdfPage) -> Page:
    with closing(page.get_textpage()) as text_page:
        layer = _TextLayer(text_page)
        if 3 * len(_UNMAPPED.findall(layer.text)) > len(layer.text):
            return Page([], is_scanned=True)
        layer.attach_accents()
        layer.drop_footnote_marks()
        rows = list(layer.rows())
        pictures = [
            _Box(*image.get_bounds()) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        ]
        if not pictures or all(PAGE_NUMBER.fullmatch(row.text) for row in rows):
            return Page(rows, bool(pictures))
        left, bottom, right, top = page.get_bbox()
        covered = sum((box.right - box.left) * (box.top - box.bottom) for box in pictures)
        if covered < _PICTURE_SHARE * (right - left) * (top - bottom):
            return Page(rows, is_scanned=False)
        across, down = _MARGIN * (right - left), _MARGIN * (top - bottom)
        middle = text_page.get_text_bounded(
            left + across, bottom + down, right - across, top - down
        )
        return Page(rows, len(middle.strip()) < _STAMP_CHARACTERS)


class _TextLayer:
    """A page's text, and the positions of its characters."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._raw = text_page.raw
        self.text: str = text_page.get_text_range(errors="replace")
        # PDFium counts UTF-16 units, and has some characters that it leaves out of the text.
        self._astral = [match.start() for match in _ASTRAL.finditer(self.text)]
        self._is_aligned = not self._astral and len(self.text) == text_page.count_chars()
        self._rectangle = raw.FS_RECTF()

    def _index(self, offset: int) -> int:
        if self._is_aligned:
            return offset
        units = offset + bisect_left(self._astral, offset)
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._raw, units))

    def _cell(self, offset: int) -> _Box:
        """The room that a character takes in its line."""
        box = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._raw, self._index(offset), box)
        return _Box(box.left, box.bottom, box.right, box.top)

    def _ink(self, offset: int) -> _Box:
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._raw, self._index(offset), left, right, bottom, top)
        return _Box(left.value, bottom.value, right.value, top.value)

    def attach_accents(self) -> None:
        """TeX and old typesetters draw ş as an s and a cedilla, stored in any order."""
        accents = [match.start() for match in _ACCENT.finditer(self.text)]
        if not accents:
            return
        characters = list(self.text)
        inks = (
            (self._ink(match.start()), match.start()) for match in _ACCENTED.finditer(self.text)
        )
        letters = sorted((ink.bottom, ink, offset) for ink, offset in inks)
        attached = []
        for accent in accents:
            ink = self._ink(accent)
            middle, size = (ink.left + ink.right) / 2, self._cell(accent)
            reach = size.top - size.bottom
            # A cedilla hangs from its letter's foot, and any other accent stands over its letter.
            low, high, slack = ink.bottom - reach, ink.bottom, reach / 8
            if _COMBINING[self.text[accent]] == "\u0327":
                low, high = ink.bottom, ink.top + reach / 4
            elif self.text[accent] in "´`^":  # which also stand between letters, as themselves
                slack = -reach / 50
            near = letters[bisect_left(letters, (low,)) : bisect_left(letters, (high,))]
            distances = [
                (abs((letter.left + letter.right) / 2 - middle), offset)
                for _, letter, offset in near
                if letter.left - slack <= middle <= letter.right + slack
            ]
            if distances:
                offset = min(distances)[1]
                plain = characters[offset].replace("ı", "i")
                composed = unicodedata.normalize("NFC", plain + _COMBINING[self.text[accent]])
                if len(composed) == 1 or composed == "i\u0307":
                    characters[offset], characters[accent] = composed[0], _GONE
                    attached.append(accent)
        for accent in attached:
            self._close_gap(characters, accent)
        self.text = "".join(characters)

    def drop_footnote_marks(self) -> None:
        """Raised digits would become part of a name, or of an amount."""
        characters = None
        for match in _LAST_DIGITS.finditer(self.text):
            digits = range(match.end() - len(match[0].lstrip()), match.end())
            word = self._cell(match.start() - 1)
            height = word.top - word.bottom
            for offset in digits:
                box = self._cell(offset)
                is_raised = 0.2 * height < box.bottom - word.bottom < 0.7 * height
                if is_raised and box.top - box.bottom < 0.85 * height and box.left > word.left:
                    characters = characters or list(self.text)
                    characters[offset : match.end()] = _GONE * (match.end() - offset)
                    self._close_gap(characters, offset)
                    break
        self.text = "".join(characters) if characters else self.text

    def _close_gap(self, characters: list[str], accent: int) -> None:
        """PDFium takes the jump to an accent or a mark, and back, for a space or a new line."""
        start, end = accent, accent + 1
        while start > max(accent - 6, 0) and characters[start - 1] in " \r\n" + _GONE:
            start -= 1
        while end < min(accent + 6, len(characters)) and characters[end] in " \r\n" + _GONE:
            end += 1
        if start > 0 and end < len(characters):
            before, after = self._cell(start - 1), self._cell(end)
            height = after.top - after.bottom
            if abs(before.bottom - after.bottom) < height / 2 and after.left > before.left:
                characters[start:end] = _GONE * (end - start)
                is_apart = after.left - before.right > height / 8
                if is_apart and characters[end] not in ".,;:)'’":
                    characters[start] = " "

    def rows(self) -> Iterator[Row]:
        """The stored lines, each cut where it has a gap that may lie between two columns."""
        for line in _ROW.finditer(self.text):
            words = [
                (word.start(), word.start() + len(word[0].rstrip(_GONE)))
                for word in _WORD.finditer(self.text, *line.span())
            ]
            if words:
                pieces = self._pieces(words)
                yield from (row for row in pieces if row.text and math.isfinite(sum(row[1:])))

    def _pieces(self, words: list[tuple[int, int]]) -> Iterator[Row]:
        # Clockwise; a page may lie sideways.
        angle = raw.FPDFText_GetCharAngle(self._raw, self._index(words[len(words) // 2][0]))
        sin, cos = math.sin(angle), math.cos(angle)
        # A tall letter, such as İ, may stand out of its line.
        boxes = [self._cell(end - 1) for _, end in words[:: len(words) // 3 or 1]]
        heights = [abs(cos) * (b.top - b.bottom) + abs(sin) * (b.right - b.left) for b in boxes]
        height = max(sorted(heights)[(len(heights) - 1) // 2], 1)
        lefts = [self._edge(start, sin, cos, is_end=False) for start, _ in words]
        rights = [self._edge(end - 1, sin, cos, is_end=True) for _, end in words]
        cuts = [i for i in range(1, len(words)) if lefts[i] - rights[i - 1] > _WIDE_GAP * height]
        x, y = ctypes.c_double(), ctypes.c_double()
        for first, stop in pairwise([0, *cuts, len(words)]):
            # The middle word is seldom a bullet or a footnote mark.
            raw.FPDFText_GetCharOrigin(self._raw, self._index(words[(first + stop) // 2][0]), x, y)
            text = self.text[words[first][0] : words[stop - 1][1]].replace(_GONE, "")
            text = " ".join(text.replace(_LINE_END_HYPHEN, "-").translate(_LIGATURES).split())
            yield Row(text, y.value * cos + x.value * sin, height, lefts[first], rights[stop - 1])

    def _edge(self, offset: int, sin: float, cos: float, is_end: bool) -> float:
        """Where a character starts or ends, along a line at the given angle."""
        box = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._raw, self._index(offset), box)
        x = box.right if is_end == (cos > 0) else box.left
        y = box.bottom if is_end == (sin > 0) else box.top
        return float(x * cos - y * sin)


def _limit_this_process(file_bytes: int) -> None:
    memory = _MEMORY_BYTES + _MEMORY_PER_BYTE * file_bytes
    seconds = _CPU_SECONDS + int(_CPU_PER_BYTE * file_bytes)
    if sys.platform == "win32":
        threading.Thread(target=_watch_this_process, args=(memory, seconds), daemon=True).start()
        return
    import resource

    for kind, allowance in {
        resource.RLIMIT_AS: memory,
        resource.RLIMIT_CPU: seconds,
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(kind, (allowance, allowance))


def _watch_this_process(memory: int, seconds: int) -> None:
    """Windows has no `setrlimit`. This thread runs while PDFium works, as ctypes frees the GIL."""
    if sys.platform == "win32":
        counters = (ctypes.c_size_t * 10)()  # PROCESS_MEMORY_COUNTERS, on 64 bits
        peak_working_set, this_process = 1, ctypes.c_void_p(-1)
        measure = ctypes.windll.psapi.GetProcessMemoryInfo
        while time.process_time() < seconds and counters[peak_working_set] < memory:
            time.sleep(0.05)
            measure(this_process, counters, ctypes.sizeof(counters))
        os._exit(1)


def _main() -> None:
    stream = sys.stdin.buffer
    if not stat.S_ISREG(os.fstat(stream.fileno()).st_mode):  # on Windows a pipe is `seekable`
        stream = io.BytesIO(stream.read())
    _limit_this_process(stream.seek(0, io.SEEK_END))
    for page in pages_here(stream, int(sys.argv[1])):
        print(json.dumps(page))


if __name__ == "__main__":
    _main()
