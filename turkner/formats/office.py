"""The zip archive that a Word file or a workbook is, opened within limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from turkner.errors import TurknerError
from turkner.files import StrPath
from turkner.formats.lines import FileError, TooLongError, open_binary

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapping of an encrypted file
# Real files unpack to at most some tens of times their size.
_MOST_COMPRESSION, _ALWAYS_UNPACKED = 200, 20_000_000
_PICTURES = ("word/media/", "xl/media/", "word/embeddings/", "xl/embeddings/")


@contextmanager
def open_office(
    source: StrPath, data: bytes | None, ending: str, max_bytes: int
) -> Iterator[BinaryIO]:
    """The open file, if it unpacks to at most `max_bytes`, not counting its pictures."""
    import zipfile

    with open_binary(source, data) as stream:
        if stream.read(len(_OLD_OFFICE)) == _OLD_OFFICE:
            reason = f"is encrypted, or in an old Office format; save an unprotected {ending} copy"
            raise FileError(source, reason)
        with reporting_damage(source, ending), zipfile.ZipFile(stream) as archive:
            # zipfile reads no more of a member than the size that it states.
            members = archive.infolist()
        unpacked = sum(m.file_size for m in members if not m.filename.startswith(_PICTURES))
        if unpacked > max_bytes:
            raise TooLongError(source, f"unpacks to over {max_bytes // 10**6:,} MB; split it")
        whole = sum(member.file_size for member in members)
        if whole > max(_ALWAYS_UNPACKED, _MOST_COMPRESSION * stream.seek(0, 2)):
            reason = f"unpacks to over {_MOST_COMPRESSION} times its size; save it again"
            raise FileError(source, reason)
        yield stream


@contextmanager
def reporting_damage(source: StrPath, ending: str) -> Iterator[None]:
    try:
        yield
    except (TurknerError, MemoryError):
        raise
    except Exception as error:  # zipfile, lxml and openpyxl raise dozens of kinds between them
        reason = f"is damaged or is no {ending} file; open it and save it again as {ending}"
        raise FileError(source, reason) from error
