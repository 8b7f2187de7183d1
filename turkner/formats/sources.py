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
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    **dict.fromkeys([".docx", ".docm"], "docx"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **{f".{format}": format for format in ("csv", "tsv", "pdf", "srt", "vtt")},
}
_REFUSALS = {
    ".xls .xlsb .ods .numbers": "is a workbook in a format that is not read; save it as .xlsx",
    ".doc .odt .rtf .pages .udf": "is a document in a format that is not read; save it as .docx",
    ".ppt .pptx .odp .epub .mobi .xps .djvu .ps": "is in a format that is not read; save it as PDF",
    ".xml .tex .eml .msg .mht .mhtml .ass .ssa .ttml": "is markup that is not read; save its "
    "text as .txt, or add --input-format lines to read the markup too",
    ".zip .tar .tgz .bz2 .xz .zst .7z .rar": "is an archive; unpack it",
    ".png .jpg .jpeg .gif .tif .tiff .bmp .webp .heic": "is a picture; run OCR on it first",
    ".mp3 .mp4 .m4a .wav .ogg .mkv .mov .avi": "is a recording; give its transcript or subtitles",
    ".parquet .feather .sqlite .db .sav .pkl": "is a binary table; export it as CSV",
}
_REFUSAL_OF_SUFFIX = {
    ending: why for endings, why in _REFUSALS.items() for ending in endings.split()
}


class InputFile(NamedTuple):
    path: str
    folder: str | None = None  # the folder that was named, if the file was found in one
    data: bytes | None = None  # its content, if it is held in memory and `path` only names it


class Sources(NamedTuple):
    files: list[InputFile]  # in order
    left_out: list[str]  # the files in folders that are not read, by their names
    errors: list[InputError]  # one for each named path that cannot be read


def suffix(path: StrPath) -> str:
    """`.csv` for `A.CSV.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def refusal(path: StrPath) -> InputError | None:
    """The error for a file whose name says that it is of a kind that is not read."""
    reason = _REFUSAL_OF_SUFFIX.get(suffix(path))
    return InputError(f"{source_name(path)}: {reason}") if reason else None


def find_sources(paths: Iterable[StrPath | InputFile], by_name: bool = True) -> Sources:
    """With `by_name`, a named file is refused if its ending is of a kind that is not read."""
    found = Sources([], [], [])
    for given in paths:
        file = given if isinstance(given, InputFile) else InputFile(os.fspath(given))
        path, on_disk = file.path, file.data is None and file.path != STDIN
        if on_disk and os.path.isdir(path):
            inside = list(walk(path))
            texts = [InputFile(name, path) for name in inside if suffix(name) in FORMAT_OF_SUFFIX]
            found.files.extend(texts)
            found.left_out.extend(name for name in inside if suffix(name) not in FORMAT_OF_SUFFIX)
            if not texts:
                kinds = ", ".join(filter(None, FORMAT_OF_SUFFIX))
                raise InputError(f"{source_name(path)}: holds no {kinds} file; name the files")
        elif on_disk and not os.path.exists(path):
            hint = "give a text with --text" if " " in path else "use - for stdin"
            reason = f"no such file; check the path, or {hint}"
            found.errors.append(InputError(f"{source_name(path)}: {reason}"))
        elif by_name and (error := refusal(path)):
            found.errors.append(error)
        else:
            found.files.append(file)
    return found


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
