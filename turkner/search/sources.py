"""Text files, PDFs and folders as flows of text that know their pages or lines."""

import os
from collections.abc import Callable, Iterable, Iterator

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import source_name
from turkner.formats.pdf.pages import read_pdf
from turkner.formats.sources import FORMAT_OF_SUFFIX, suffix, walk
from turkner.formats.texts import Batch, TextInput
from turkner.text.reflow import Flow, Line, join_lines, unwrap

# A book is one flow, so that a surname in its last chapter finds the full name in its first.
FLOW_CHARACTERS = 1_000_000
_PAGES_NAMED = 5

Notify = Callable[[str], object]


def is_pdf(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".pdf")


def find_files(paths: Iterable[StrPath], notify: Notify) -> list[str]:
    """The named files, and the text files and PDFs in the named folders, each once."""
    files: dict[str, str] = {}
    for path in (os.fspath(path) for path in paths):
        found = [path]
        if os.path.isdir(path):
            inside = list(walk(path))
            found = [f for f in inside if is_pdf(f) or FORMAT_OF_SUFFIX.get(suffix(f)) == "lines"]
            if not found:
                raise InputError(f"{source_name(path)}: holds no .txt or .pdf file; name the files")
            if others := sorted(set(inside) - set(found)):
                notify(
                    f"{source_name(path)}: left out {len(others):,} of its files, neither text "
                    f"nor PDF by name, such as {source_name(others[0])}"
                )
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _pdf_lines(path: str, notify: Notify) -> list[Line]:
    name = source_name(path)
    try:
        with open(path, "rb") as stream:
            lines, scanned = read_pdf(stream, name)
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror}); check the path") from None
    if scanned:
        pages = ", ".join(map(str, scanned[:_PAGES_NAMED])) + ", …" * (len(scanned) > _PAGES_NAMED)
        notify(f"{name}: scanned pages hold no text and were not searched ({pages}); run OCR first")
    return lines


def _text_lines(path: str, encoding: str) -> Iterable[Line]:
    texts = TextInput(path, encoding=encoding)
    numbered = (
        line
        for batch in texts.batches()
        if isinstance(batch, Batch)
        for line in zip(batch.lines, batch.texts, strict=True)
    )
    if texts.formats == {"lines"}:
        return unwrap(numbered)
    return (Line(text.strip(), number, False) for number, text in numbered if text.strip())


def read_flows(path: str, encoding: str, notify: Notify) -> Iterator[Flow]:
    lines = _pdf_lines(path, notify) if is_pdf(path) else _text_lines(path, encoding)
    return join_lines(lines, FLOW_CHARACTERS)
