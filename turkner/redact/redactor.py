"""`load_redactor()` gives a Redactor, which turns texts into copies without personal data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turkner.errors import InputError
from turkner.pipeline import Tagger

STYLES = ("placeholder", "surrogate", "mask")
DOUBTFUL = 0.7  # a score under this is worth a person's look


@dataclass(slots=True)
class Hidden:
    """One stretch of the original, and what stands for it in the copy."""

    start: int
    end: int
    label: str
    text: str
    score: float
    replacement: str
    copy_start: int

    def to_dict(self) -> dict[str, Any]:
        """Its place in the copy, with nothing of the original."""
        end = self.copy_start + len(self.replacement)
        return {"start": self.copy_start, "end": end, "label": self.label, "score": self.score}


@dataclass(slots=True)
class Redacted:
    text: str  # the copy
    hidden: list[Hidden]

    @property
    def counts(self) -> Counter[str]:
        return Counter(item.label for item in self.hidden)

    def to_dict(self) -> dict[str, Any]:
        """A record that is as safe to share as the copy."""
        return {"text": self.text, "hidden": [item.to_dict() for item in self.hidden]}


class Redactor:
    def __init__(self, tagger: Tagger, style: str = "placeholder") -> None:
        if style not in STYLES:
            raise InputError(f"{style!r} is no style; use {', '.join(STYLES)}")
        self._tagger = tagger.with_labels("PERSON,identifiers")
        self._style = style

    def __call__(self, text: str) -> Redacted:
        return self.batch([text])[0]

    def batch(self, texts: Sequence[str]) -> list[Redacted]:
        results = []
        for doc in self._tagger.batch(texts):
            copy, position, hidden = "", 0, []
            numbers: dict[object, int] = {}
            for e in doc.entities:
                number = numbers.setdefault(e.name or e.text, len(numbers) + 1)
                new = "*" * len(e.text) if self._style == "mask" else f"[{e.label}-{number}]"
                copy += doc.text[position : e.start]
                hidden.append(Hidden(e.start, e.end, e.label, e.text, e.score or 1, new, len(copy)))
                copy, position = copy + new, e.end
            results.append(Redacted(copy + doc.text[position:], hidden))
        return results
