"""What stands for what. A key holds the originals, so it is as private as they are."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Container
from typing import Any, NamedTuple

from turkner.errors import InputError, OutputError
from turkner.files import StrPath, atomic_output, make_private
from turkner.formats.lines import read_text
from turkner.formats.rows import encode
from turkner.redact.placeholders import placeholder

FORMAT = 1
_KIND = "turkner redaction key"

Edit = tuple[int, int, str]  # a stretch of a line of the copy, and what stood there


class Substitution(NamedTuple):
    label: str
    identity: str  # the same for every way to write the original
    original: str
    replacement: str


def _digest(line: str) -> str:
    return hashlib.blake2b(encode(line), digest_size=10).hexdigest()


class Key:
    """Give one key to several calls, and each person keeps one placeholder or surrogate.

    A key is changed by redacting, so threads must not share one.
    """

    def __init__(self) -> None:
        self.style: str | None = None
        self.substitutions: dict[tuple[str, str], Substitution] = {}
        self.replacements: set[str] = set()
        self._numbers: Counter[str] = Counter()
        # By a line of a copy: its exact wording, such as a first name for the full one.
        self._wordings: dict[str, list[Edit]] = {}
        self._file: tuple[str, int] | None = (
            None  # that it was read from, and when that was written
        )

    def __len__(self) -> int:
        return len(self.substitutions)

    def use_for(self, style: str) -> None:
        if self.style not in (None, style) and self.substitutions:
            raise InputError(f"the key is for the style {self.style}; use that, or a new key")
        self.style = style

    def add(self, substitution: Substitution) -> str:
        self.substitutions[substitution[:2]] = substitution
        self.replacements.add(substitution.replacement)
        self._numbers[substitution.label] += 1
        return substitution.replacement

    def next_placeholder(self, label: str, text: Container[str]) -> str:
        """One that neither the key nor the text has yet."""
        number = self._numbers[label] + 1
        while (new := placeholder(label, number)) in self.replacements or new in text:
            number += 1
        return new

    def remember(self, line: str, edits: list[Edit]) -> None:
        """Where two originals have one copy, as `Ayşe` and `Ayşe Kaya` may, the fuller stays."""
        digest = _digest(line)
        earlier = self._wordings.get(digest, edits)
        self._wordings[digest] = max(earlier, edits, key=lambda one: sum(len(e[2]) for e in one))

    def wording(self, line: str) -> list[Edit] | None:
        return self._wordings.get(_digest(line)) if self._wordings else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": _KIND,
            "format": FORMAT,
            "style": self.style,
            "substitutions": [one._asdict() for one in self.substitutions.values()],
            "wordings": dict(self._wordings),
        }

    @classmethod
    def from_dict(cls, record: Any, source: object = "the key") -> "Key":
        key = cls()
        try:
            if record["kind"] != _KIND:
                raise ValueError
            if record["format"] > FORMAT:
                raise InputError(f"{source}: is from a newer release; upgrade turkner")
            key.style = record["style"] if record["style"] in ("placeholder", "surrogate") else None
            for fields in record["substitutions"]:
                substitution = Substitution(**fields)
                if not all(isinstance(field, str) for field in substitution):
                    raise ValueError
                key.add(substitution)
            for digest, edits in record["wordings"].items():
                key._wordings[digest] = [(int(a), int(b), "" + text) for a, b, text in edits]
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise InputError(f"{source}: is damaged, or is no key of turkner redact") from None
        return key

    @classmethod
    def load(cls, path: StrPath) -> "Key":
        try:
            text = read_text(path)
            record = json.loads(text) if text.strip() else cls().to_dict()
        except (ValueError, RecursionError):
            record = None
        key = cls.from_dict(record, path)
        key._file = _stamp(path)
        return key

    def save(self, path: StrPath) -> None:
        """Only its owner can read the file. One that another run has written to is not replaced."""
        if os.path.isfile(path) and os.path.getsize(path) and _stamp(path) != self._file:
            raise OutputError(
                f"{path}: has changed since it was read, or was never read; "
                "use a key in one run at a time, and redact this input again"
            )
        with atomic_output(path) as stream:
            make_private(stream.name)
            stream.write(encode(json.dumps(self.to_dict(), ensure_ascii=False) + "\n"))
        self._file = _stamp(path)


def _stamp(path: StrPath) -> tuple[str, int]:
    return os.path.realpath(path), os.stat(path).st_mtime_ns
