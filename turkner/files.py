"""Writing files so that a failure never costs what was there before.

A file is written as a hidden draft beside it, and renamed when complete. The writer holds a lock on
its draft, so a draft without one was left by a process that was killed outright.
"""

import errno
import os
import re
import stat
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, BinaryIO

from turkner.errors import OutputError

if sys.platform != "win32":  # Windows needs no lock: it refuses to delete an open file
    import fcntl

StrPath = str | os.PathLike[str]

_DRAFT = re.compile(r"\.(.+)\.[0-9a-f]{8}\.part", re.DOTALL)
_NAME_IN_DRAFT = 60  # characters, of up to 4 of the 255 bytes that a name may have


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse, before any long work, an output that is an input or that cannot be written."""
    if os.path.isdir(Path(path)):
        raise OutputError(f"{path}: is a folder; name a file to write")
    if os.path.exists(path):
        if any(os.path.exists(source) and os.path.samefile(path, source) for source in inputs):
            raise OutputError(f"{path}: is also an input; choose another output name")
        if not os.path.isfile(path):
            return
        if sys.platform == "win32":
            _check_not_held(path)
    folder = _real(path).parent
    if not os.path.isdir(folder):
        raise OutputError(f"{path}: its folder does not exist; create it or choose another path")
    if not os.access(folder, os.W_OK):
        raise OutputError(f"{path}: its folder is not writable; choose another path")


def _check_not_held(path: StrPath) -> None:
    try:
        open(path, "r+b").close()
    except PermissionError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: StrPath, error: OSError) -> OutputError:
    fix = "free some space"
    if error.errno in (errno.EINVAL, errno.ENAMETOOLONG, errno.ENOENT):
        fix = 'shorten its name, leave out signs such as ? * " |,'
    elif isinstance(error, PermissionError):
        # Windows gives this one error for a file that is open elsewhere and for a read-only one.
        is_windows = sys.platform == "win32"
        fix = "close it in Excel or any other program," if is_windows else "check its permissions"
    return OutputError(
        f"{path}: cannot be written ({error.strerror}); {fix} or choose another path"
    )


def is_pipe(stream: IO[Any]) -> bool:
    try:
        return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    except OSError:  # no file at all, as in memory
        return False


def can_seek(stream: IO[Any]) -> bool:
    """On Windows a pipe claims to be seekable, and then ignores a seek."""
    return stream.seekable() and not is_pipe(stream)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has left, which Windows calls an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None and is_pipe(sys.stdout)
    return isinstance(error, BrokenPipeError)


def make_private(path: StrPath) -> None:
    """Let only its owner read a file."""
    if not os.path.isfile(path):  # a device
        return
    if sys.platform == "win32":
        from turkner.windows import restrict_to_owner

        restrict_to_owner(os.fspath(path))
    else:
        os.chmod(path, 0o600)


def check_same_kind(path: StrPath, kind: str, is_of_kind: Callable[[StrPath], bool]) -> None:
    """Refuse to replace a file of another kind, such as a corpus where `kind` is "a model"."""
    if os.path.isfile(path) and os.path.getsize(path) and not is_of_kind(path):
        raise OutputError(f"{path}: exists and is not {kind}; choose another name, or delete it")


@contextmanager
def atomic_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """Open a binary file that appears under `path` only once it is complete."""
    check_output(path, inputs)
    # Renaming over a pipe or a device would destroy it.
    is_special = os.path.exists(path) and not os.path.isfile(path)
    try:
        with open(path, "wb") if is_special else _drafting(_real(path)) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from error


def remove_dead_drafts(outputs: Iterable[StrPath]) -> None:
    """For outputs whose writers may have been killed since this process began to write."""
    _drafts.cache_clear()
    for output in outputs:
        _remove_dead_drafts(_real(output))


def _real(path: StrPath) -> Path:
    return Path(os.path.realpath(path))  # `Path.resolve` raises on a loop of links


@contextmanager
def _drafting(target: Path) -> Iterator[BinaryIO]:
    _remove_dead_drafts(target)
    stream = _locked_draft(target)
    draft = Path(stream.name)
    try:
        with stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            if sys.platform == "win32":
                stream.close()
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _locked_draft(target: Path) -> BinaryIO:
    while True:
        draft = target.with_name(f".{target.name[:_NAME_IN_DRAFT]}.{os.urandom(4).hex()}.part")
        stream = draft.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # on a disk without locks, no draft is ever taken for dead
                fcntl.flock(stream, fcntl.LOCK_EX)
        if draft.exists():  # unless another run came between the opening and the lock
            return stream
        stream.close()


def _remove_dead_drafts(target: Path) -> None:
    for draft in _drafts(target.parent).get(target.name[:_NAME_IN_DRAFT], ()):
        with suppress(OSError):
            if sys.platform == "win32":
                draft.unlink()
                continue
            with draft.open("rb") as stream:
                fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
                draft.unlink()


@lru_cache(maxsize=1024)
def _drafts(folder: Path) -> dict[str, list[Path]]:
    """By their outputs' names. Listed once, since one run may write a folder's million files."""
    drafts = defaultdict(list)
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if (match := _DRAFT.fullmatch(entry.name)) and entry.is_file(follow_symlinks=False):
                drafts[match[1]].append(Path(entry))
    return drafts
