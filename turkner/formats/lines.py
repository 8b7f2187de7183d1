"""Files, gzip files and standard input as numbered lines. Only a line feed ends a line."""

import codecs
import gzip
import io
import os
import select
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain
from typing import BinaryIO, cast

from turkner.errors import InputError
from turkner.files import StrPath, can_seek
from turkner.formats.encodings import console_encoding, encoding_of, why_no_text
from turkner.formats.terminal import one_line

STDIN = "-"
MAX_LINE_CHARACTERS = 20_000_000  # a long novel has 3 million
MAX_FILE_CHARACTERS = 500_000_000  # for files that are read whole
MAX_PDF_CHARACTERS = 100_000_000
MAX_PIPED_BYTES = 200_000_000  # of a PDF or an Office file that comes gzipped or by a pipe
BLOCK_BYTES = 220_000  # about 200,000 characters of Turkish

_OPENING_BYTES = 10_000
_BOM = "\ufeff"
# Lone surrogates, which decoded text cannot hold, mark the lines that cannot be used.
_UNDECODABLE = "\udcff"
_TOO_LONG = "\udcfe"
_MARK_UNDECODABLE = "turkner.mark"
codecs.register_error(
    _MARK_UNDECODABLE, lambda error: (_UNDECODABLE, cast(UnicodeDecodeError, error).end)
)

# A program that fills its output buffer is writing fast, and is worth a moment's wait.
_BUFFERED_WRITE_BYTES = 4096
_FAST_WRITER_SECONDS = 0.02


class LineError(InputError):
    """A line or record that cannot be used. The reason gives the cause and the fix.

    `where` names the place of one that is no line, such as a worksheet's row.
    """

    def __init__(self, source: StrPath, line: int, reason: str, where: str | None = None) -> None:
        super().__init__(source, line, reason, where)
        self.source, self.line, self.reason = source_name(source), line, reason
        self.where = where or f"line {line}"

    def __str__(self) -> str:
        return one_line(f"{self.source}, {self.where}: {self.reason}")


class FileError(LineError):
    """A whole file that cannot be used, and that `--keep-going` passes over like a bad line."""

    def __init__(self, source: StrPath, reason: str) -> None:
        super().__init__(source, 1, reason)
        self.args = source, reason

    def __str__(self) -> str:
        return one_line(f"{self.source}: {self.reason}")


class TooLongError(FileError):
    """A file with more text than its reader was told to take."""


def source_name(source: StrPath) -> str:
    """How messages name a source."""
    return "stdin" if source == STDIN else one_line(os.fspath(source))


def read_lines(source: StrPath, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Each line's number, from 1, and its text without the line end or a byte-order mark."""
    reader = LineReader(source, encoding)
    for number, line in reader:
        if error := reader.error_in(number, line):
            raise error
        yield number, line


def read_text(source: StrPath, encoding: str = "utf-8", limit: int = MAX_FILE_CHARACTERS) -> str:
    """A whole file, without its byte-order mark and with CRLF as LF."""
    return LineReader(source, encoding).text(limit)


class LineReader:
    """For readers that go on after a bad line: ask `error_in` about each line before using it."""

    def __init__(self, source: StrPath, encoding: str = "utf-8", data: bytes | None = None) -> None:
        """With `data`, that is the file's content, and `source` only its name."""
        try:
            "".encode(encoding)
        except (LookupError, ValueError):
            raise InputError(
                f"{encoding!r} is not a text encoding; try --encoding utf-8, cp1254 or utf-16"
            ) from None
        self.source, self.encoding, self.data = source, encoding, data
        self._blocks = self.raw_blocks()
        self._start: bytes | None = None
        self.position = 0  # bytes read so far, as they lie on the disk
        self.paused = False  # whether the writer had nothing more ready at the last read
        self.drained = False  # whether iteration has handed out the last line of a block

    def start(self) -> bytes:
        """The first bytes to arrive. They are still read as the start of the text."""
        if self._start is None:
            self._start = next(self._blocks, b"")
        return self._start

    def opening(self) -> str:
        """The start of the text, for telling what kind it is."""
        start = self.start()
        with suppress(UnicodeError):  # which reading the text then reports
            return start[:_OPENING_BYTES].decode(encoding_of(start, self.encoding), "replace")
        return ""

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for first, lines in self.blocks():
            last = first + len(lines) - 1
            for number, line in enumerate(lines, first):
                self.drained = number == last
                yield number, line

    def blocks(self) -> Iterator[tuple[int, list[str]]]:
        """The lines that arrived together, with the number of the first."""
        number = 1
        unfinished: list[str] = []
        unfinished_size = 0
        for piece in self._pieces():
            lines = piece.split("\n")
            skipping = unfinished_size > MAX_LINE_CHARACTERS
            unfinished_size += len(lines[0])
            if unfinished_size <= MAX_LINE_CHARACTERS:
                unfinished.append(lines[0])
            elif not skipping:
                # Refused now, since its end may never come.
                unfinished = []
                yield number, [_TOO_LONG]
                number += 1
            if len(lines) == 1:
                continue
            lines[:1] = ["".join(unfinished)] if unfinished else []
            unfinished = [lines.pop()]
            unfinished_size = len(unfinished[0])
            if lines:
                yield number, _trimmed(lines)
                number += len(lines)
        if (last := "".join(unfinished)).removeprefix(_BOM):
            yield number, _trimmed([last])

    def text(self, limit: int) -> str:
        data = bytearray()  # as a string, one emoji makes every letter take four bytes
        size = 0
        for piece in self._pieces():
            size += len(piece)
            if _UNDECODABLE in piece:
                before = piece.partition(_UNDECODABLE)[0]
                raise self._undecodable(data.count(b"\n") + before.count("\n") + 1)
            if size > limit:
                raise LineError(self.source, 1, f"the file has over {limit:,} characters; split it")
            data += piece.encode(errors="surrogatepass")
        return data.decode(errors="surrogatepass").removeprefix(_BOM).replace("\r\n", "\n")

    def error_in(self, number: int, text: str) -> LineError | None:
        if _UNDECODABLE in text:
            return self._undecodable(number)
        if _TOO_LONG in text:
            reason = f"has over {MAX_LINE_CHARACTERS:,} characters; split it into lines"
            return LineError(self.source, number, reason)
        return None

    def _undecodable(self, number: int) -> LineError:
        fix = (
            "save the file as UTF-8, or name its encoding with --encoding "
            "(Turkish Windows writes cp1254)"
        )
        if self.source == STDIN and not can_seek(sys.stdin) and (page := console_encoding()):
            fix = f"this console writes {page}, so add --encoding {page}, or use --text"
        return LineError(self.source, number, f"is not {self.encoding.upper()} text; {fix}")

    def _pieces(self) -> Iterator[str]:
        """Decoded text, as it arrives."""
        start = self.start()
        self.encoding = encoding_of(start, self.encoding)
        if reason := why_no_text(start, self.encoding):
            raise FileError(self.source, reason)
        decoder = codecs.getincrementaldecoder(self.encoding)(_MARK_UNDECODABLE)
        try:
            yield from map(decoder.decode, chain([start], self._blocks))
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            reason = f"{error}; try another --encoding, such as utf-16-le"
            raise FileError(self.source, reason) from None

    def raw_blocks(self) -> Iterator[bytes]:
        with _reporting_failure(self.source), _open(self.source, self.data) as stream:
            yield from self._unzipped(stream) if is_gzip(self.source) else self._arrivals(stream)

    def _unzipped(self, stream: io.BufferedReader) -> Iterator[bytes]:
        with gzip.open(stream) as unzipped:
            while data := unzipped.read(BLOCK_BYTES):
                self.position = stream.tell()
                yield data

    def _arrivals(self, stream: io.BufferedReader) -> Iterator[bytes]:
        """Full blocks from a file or a fast writer, and whatever has come from a slow one."""
        block = bytearray()
        while data := stream.read1(BLOCK_BYTES - len(block)):
            block += data
            self.position += len(data)
            wait = _FAST_WRITER_SECONDS if len(data) >= _BUFFERED_WRITE_BYTES else 0
            self.paused = not _has_more(stream, wait)
            if self.paused or len(block) == BLOCK_BYTES:
                yield bytes(block)
                block.clear()
        yield bytes(block)


def _open(source: StrPath, data: bytes | None) -> AbstractContextManager[io.BufferedReader]:
    if data is not None:
        return cast(io.BufferedReader, io.BytesIO(data))
    if source != STDIN:
        return open(source, "rb")
    if sys.stdin is None:
        raise InputError("stdin is closed; name a file to read")
    return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))


@contextmanager
def _reporting_failure(source: StrPath) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(source, f"is not a whole gzip file ({error}); copy it again") from None
    except OSError as error:
        raise FileError(source, f"cannot be read ({error.strerror}); check the path") from None


@contextmanager
def open_binary(source: StrPath, data: bytes | None = None) -> Iterator[BinaryIO]:
    """A file to be read in any order, as a PDF or a zip archive is. A pipe is read into memory."""
    with _reporting_failure(source), _open(source, data) as stream:
        if can_seek(stream) and not is_gzip(source):
            yield stream
            return
        with gzip.open(stream) if is_gzip(source) else nullcontext(stream) as unzipped:
            content = unzipped.read(MAX_PIPED_BYTES + 1)
        if len(content) > MAX_PIPED_BYTES:
            reason = f"has over {MAX_PIPED_BYTES // 10**6} MB; give it as a file, not gzipped"
            raise FileError(source, reason)
        yield io.BytesIO(content)


def is_gzip(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _has_more(stream: io.BufferedReader, wait: float) -> bool:
    if can_seek(stream) and not stream.isatty():
        return True
    if sys.platform == "win32":
        from turkner.windows import pipe_has_data

        return pipe_has_data(stream.fileno(), wait)
    return bool(select.select([stream], [], [], wait)[0])


def _trimmed(lines: list[str]) -> list[str]:
    # Files joined with `cat` have a byte-order mark at the start of each part.
    return [line.removeprefix(_BOM).removesuffix("\r") for line in lines]
