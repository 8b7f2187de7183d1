"""What produced each file of an output folder, so that a rerun does exactly what has changed.

File times cannot tell: a copied or unpacked file keeps an old one, and options have none.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import turkner
from turkner.files import StrPath
from turkner.scale.settings import TaggerSettings

NAME = ".turkner-ledger"


class Ledger:
    """A line is added for each finished output, so a killed run keeps what it has done."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries: dict[str, tuple[str, str]] = {}  # by output: its origin and its digest
        with suppress(OSError):
            for line in (folder / NAME).read_bytes().splitlines():
                with suppress(ValueError, TypeError, RecursionError):  # a line that a kill cut
                    name, origin, content = json.loads(line)
                    self._entries[name] = origin, content

    def has(self, output: Path, origin: str) -> bool:
        """Whether the output is there, as it was written from that origin."""
        entry = self._entries.get(self._name(output))
        return entry is not None and entry[0] == origin and entry[1] == file_digest(output)

    def add(self, output: Path, origin: str) -> None:
        if content := file_digest(output):
            with open(self._folder / NAME, "a", encoding="ascii") as file:
                file.write("\n" + json.dumps([self._name(output), origin, content]))

    def _name(self, output: Path) -> str:
        return output.relative_to(self._folder).as_posix()


def file_digest(path: StrPath) -> str | None:
    """None if it cannot be read, or is a pipe, which reading would empty."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    return None


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def settings_digest(settings: TaggerSettings) -> str:
    """Of the release, the options, and the contents of the model and the lists."""
    from turkner.store import BUNDLED

    options = asdict(settings)
    del options["changed"]
    if settings.model in (None, "default"):
        options["model"] = BUNDLED / "default.model"
    for name in ("model", "names", "patterns"):
        if options[name] is not None:
            options[name] = file_digest(options[name]) or os.urandom(8).hex()
    return digest(turkner.__version__, options)
