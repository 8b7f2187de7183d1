"""PDFs, Word files, web pages and subtitles as lines that know their paragraphs and places."""

from collections.abc import Callable, Iterator

from turkner.formats.lines import MAX_PDF_CHARACTERS, LineReader, open_binary, source_name
from turkner.formats.places import PlacedLine
from turkner.text.reflow import Line

# By format, the keys of a text's place.
DOCUMENT_PLACES = {
    "pdf": ("page",),
    "docx": ("part", "paragraph"),
    "html": ("paragraph",),
    "srt": ("time",),
    "vtt": ("time",),
}
_PAGES_NAMED = 5

Notify = Callable[[str], object]


def document_lines(
    reader: LineReader, format: str, notify: Notify, max_characters: int = MAX_PDF_CHARACTERS
) -> Iterator[PlacedLine]:
    """`max_characters` stops a PDF early; the other formats are limited by their bytes."""
    is_empty = True
    lines = (
        _pdf_lines(reader, notify, max_characters) if format == "pdf" else _lines(reader, format)
    )
    for line in lines:
        is_empty = False
        yield line
    if is_empty:
        notify(f"{source_name(reader.source)}: holds no text; if it holds pictures, run OCR first")


def _lines(reader: LineReader, format: str) -> Iterator[PlacedLine]:
    if format == "docx":
        from turkner.formats.docx import read_docx

        return read_docx(reader.source, reader.data)
    if format == "html":
        from turkner.formats.web_pages import read_html

        return read_html(reader)
    from turkner.formats.subtitles import read_subtitles

    return read_subtitles(reader)


def _pdf_lines(reader: LineReader, notify: Notify, max_characters: int) -> Iterator[PlacedLine]:
    from turkner.formats.pdf.pages import read_pdf

    name = source_name(reader.source)
    with open_binary(reader.source, reader.data) as stream:
        lines, scanned = read_pdf(stream, name, max_characters)
    if scanned:
        pages = ", ".join(map(str, scanned[:_PAGES_NAMED])) + ", …" * (len(scanned) > _PAGES_NAMED)
        notify(f"{name}: scanned pages were not read ({pages}); run OCR first")
    return (Line(text, {"page": page}, continues) for text, page, continues in lines)
