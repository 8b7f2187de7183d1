"""Where results go: a file, gzipped by its name and whole or not at all, or standard output."""

import gzip
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

from turkner.errors import OutputError
from turkner.files import StrPath, atomic_output
from turkner.formats.lines import is_gzip, source_name
from turkner.formats.terminal import visible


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
