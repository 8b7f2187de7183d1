"""The files that paths and folders stand for, and what their names say that they hold."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import STDIN, source_name

# What a folder's files must end in to be read.
FORMAT_OF_SUFFIX = {
    **dict.fromkeys(["", ".txt", ".text", ".md", ".log"], "lines"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    ".csv": "csv",
    ".tsv": "tsv",
}
_NOT_TEXT = {
    **dict.fromkeys([".xlsx", ".xls", ".ods"], "is a workbook; save it as 'CSV UTF-8'"),
    **dict.fromkeys([".docx", ".doc", ".odt", ".pdf"], "is not plain text; save it as UTF-8 text"),
    **dict.fromkeys([".zip", ".tar", ".bz2", ".xz", ".zst"], "is an archive; unpack it"),
}


class InputFile(NamedTuple):
    path: str
    folder: str | None = None  # the folder that was named, if the file was found in one


def suffix(path: StrPath) -> str:
    """`.csv` for `A.CSV.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def find_sources(paths: Iterable[StrPath]) -> tuple[list[InputFile], list[str]]:
    """The files to read, in order, and the files in folders that are not text by their names."""
    sources, left_out = [], []
    for path in [os.fspath(given) for given in paths]:
        if path != STDIN and os.path.isdir(path):
            files = list(walk(path))
            texts = [file for file in files if suffix(file) in FORMAT_OF_SUFFIX]
            if not texts:
                kinds = ", ".join(filter(None, FORMAT_OF_SUFFIX))
                raise InputError(f"{source_name(path)}: holds no {kinds} file; name the files")
            sources += [InputFile(file, path) for file in texts]
            left_out += [file for file in files if suffix(file) not in FORMAT_OF_SUFFIX]
        elif path != STDIN and not os.path.exists(path):
            hint = "pipe a text in with echo" if " " in path else "use - for stdin"
            raise InputError(f"{source_name(path)}: no such file; check the path, or {hint}")
        elif suffix(path) in _NOT_TEXT:
            raise InputError(f"{source_name(path)}: {_NOT_TEXT[suffix(path)]}")
        else:
            sources.append(InputFile(path))
    return sources, left_out


def walk(folder: str) -> Iterator[str]:
    """Files by name, without hidden ones, Office's lock files, or linked folders."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(
            f"{source_name(folder)}: cannot be read ({error.strerror}); check its permissions"
        ) from None
    for entry in entries:
        if entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk(entry.path)
        elif entry.is_file():
            yield Path(entry.path).as_posix()
