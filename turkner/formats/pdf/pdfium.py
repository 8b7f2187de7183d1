"""The rows of text on a PDF's pages. The only user of PDFium, which runs in a process of its own.

A PDF of a few kilobytes can unpack to gigabytes, and nothing inside PDFium can be interrupted. So
this file is also the script of that process, and imports nothing of ours.
"""

import ctypes
import io
import json
import math
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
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

Cause = Literal["encrypted", "scanned", "damaged", "long", "heavy"]


class Row(NamedTuple):
    text: str
    baseline: float  # from the foot of the page
    height: float


Page = list[Row] | None  # None for one that holds a picture and no text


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
    return [page and [Row(*row) for row in page] for page in pages]


def pages_here(stream: BinaryIO, max_characters: int) -> Iterator[Page | Cause]:
    """The pages, read in this process and with no allowance. A cause ends them."""
    characters = 0
    try:
        with closing(pypdfium2.PdfDocument(stream)) as document:
            for page in document:
                with closing(page):
                    rows = _rows(page)
                    characters += sum(len(row.text) for row in rows)
                    if len(document) > MAX_PAGES or characters > max_characters:
                        yield "long"
                        return
                    is_bare = all(PAGE_NUMBER.fullmatch(row.text) for row in rows)
                    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
                    yield None if is_bare and any(True for _ in pictures) else rows
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        yield "encrypted" if is_locked else "damaged"


def _rows(page: pypdfium2.PdfPage) -> list[Row]:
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
            baseline = y.value * cos + x.value * sin
            if not math.isfinite(baseline + height):
                baseline = height = 0
            rows.append(Row(words, baseline, max(height, 1)))
    return rows


def _limit_this_process(file_bytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, allowance in {
        resource.RLIMIT_AS: _MEMORY_BYTES + _MEMORY_PER_BYTE * file_bytes,
        resource.RLIMIT_CPU: _CPU_SECONDS + int(_CPU_PER_BYTE * file_bytes),
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(kind, (allowance, allowance))


def _main() -> None:
    stream = sys.stdin.buffer if sys.stdin.seekable() else io.BytesIO(sys.stdin.buffer.read())
    _limit_this_process(stream.seek(0, io.SEEK_END))
    for page in pages_here(stream, int(sys.argv[1])):
        print(json.dumps(page))


if __name__ == "__main__":
    _main()
