"""Writing files so that a failure never costs what was there before."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from turkner.errors import OutputError

StrPath = str | os.PathLike[str]


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse, before any long work, an output that is an input or that cannot be written."""
    target = Path(path)
    if target.is_dir():
        raise OutputError(f"{path}: is a folder; name a file to write")
    if target.exists():
        if any(os.path.exists(source) and target.samefile(source) for source in inputs):
            raise OutputError(f"{path}: is also an input; choose another output name")
        if not target.is_file():
            return
    folder = target.resolve().parent
    if not folder.is_dir():
        raise OutputError(f"{path}: its folder does not exist; create it or choose another path")
    if not os.access(folder, os.W_OK):
        raise OutputError(f"{path}: its folder is not writable; choose another path")


@contextmanager
def atomic_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """Open a binary file that appears under `path` only once it is complete."""
    check_output(path, inputs)
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # Renaming over a pipe or a device would destroy it.
            with open(path, "wb") as stream:
                yield stream
            return
        try:
            with open(draft, "xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(
            f"{path}: cannot be written ({error.strerror}); free some space or choose another path"
        ) from error
