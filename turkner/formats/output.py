"""Where results go: a file, gzipped by its name and whole or not at all, or standard output."""

import gzip
import os
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

from turkner.errors import OutputError
from turkner.files import StrPath, atomic_output
from turkner.formats.lines import is_gzip, source_name
from turkner.formats.sources import suffix
from turkner.formats.terminal import visible

# The formats that an ending may ask for, the likeliest first.
_FORMATS_OF_ENDING = {
    **dict.fromkeys([".jsonl", ".ndjson"], ("jsonl",)),
    **dict.fromkeys([".html", ".htm"], ("html",)),
    ".json": ("json", "jsonl"),
    ".csv": ("csv", "excel"),
    ".tsv": ("tsv", "triples"),
    ".ansi": ("highlight",),
    ".conll": ("conll", "conllu"),
    ".conllu": ("conllu",),
    ".graphml": ("graphml",),
}
# Other programs fail on a file with one of these endings, unless it is of that very format.
_STRICT_ENDINGS = frozenset(
    ".xlsx .xlsm .xlsb .xls .ods .docx .doc .odt .rtf .pdf .pptx .ppt .epub .xml .gexf .yaml .yml "
    ".parquet .feather .arrow .sqlite .db .pkl .pickle .sav .spacy .model .png .jpg .jpeg .svg "
    ".zip .tar .tgz .bz2 .xz .zst .7z .rar".split()
)


def output_format(
    output: StrPath | None, format: str | None, formats: Collection[str]
) -> str | None:
    """The given format, or else the one of a command's `formats` that the output's name asks for.

    None if neither says. A name that promises what the command cannot write is refused.
    """
    ending = "" if output is None else suffix(output)
    if ending in _STRICT_ENDINGS:
        asked = ending.removeprefix(".")
        if asked in formats:
            if format in (None, asked) or (format, asked) == ("excel", "xlsx"):
                return asked
            raise OutputError(f"{output}: would hold {format}; drop --format, or change the ending")
    elif ending not in _FORMATS_OF_ENDING:
        return format
    elif format == "xlsx":
        raise OutputError(f"{output}: would hold a workbook; end its name in .xlsx")
    elif found := format or next(filter(formats.__contains__, _FORMATS_OF_ENDING[ending]), None):
        return found
    raise OutputError(
        f"{output}: this command cannot write a {ending} file; it writes {', '.join(formats)}"
    )


def is_stdout(output: StrPath | None) -> bool:
    return output is None or os.fspath(output) in ("-", "/dev/stdout")


@contextmanager
def open_output(
    output: StrPath | None, inputs: Iterable[StrPath] = (), coloured: bool = False
) -> Iterator[Callable[[bytes], object]]:
    """A function that writes UTF-8. A terminal gets no control codes but our own colours."""
    if output is None or is_stdout(output):
        _check_stdout(inputs)
        yield partial(_write, sys.stdout.buffer, sys.stdout.isatty() and not coloured)
        return
    with atomic_output(output, inputs) as file:
        if is_gzip(output):
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as zipped:
                yield zipped.write
        else:
            yield partial(_write, file, file.isatty() and not coloured)


def _check_stdout(inputs: Iterable[StrPath]) -> None:
    """`turkner tag a.txt >> a.txt` would read its own output until the disk is full."""
    try:
        target = os.fstat(sys.stdout.fileno())
    except OSError:  # no file at all, as in a notebook
        return
    for path in inputs if stat.S_ISREG(target.st_mode) else ():
        if os.path.exists(path) and os.path.samestat(target, os.stat(path)):
            raise OutputError(f"{source_name(path)}: is both input and output; write elsewhere")


def _write(stream: BinaryIO, visibly: bool, data: bytes) -> None:
    rest = memoryview(visible(data.decode()).encode() if visibly else data)
    while rest:  # under `python -u`, a write may be partial
        rest = rest[stream.write(rest) :]
    stream.flush()
