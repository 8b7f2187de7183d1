"""Entities shown in their text, for reading."""

import zlib
from collections.abc import Callable

from turkner.doc import Doc
from turkner.formats.terminal import visible

_RED, _GREEN, _YELLOW, _MAGENTA, _CYAN = 31, 32, 33, 35, 36
_COLOURS = {
    "PERSON": _MAGENTA,
    "LOCATION": _GREEN,
    "ORGANIZATION": _CYAN,
    "DATE": _YELLOW,
    "TIME": _YELLOW,
    "MONEY": _RED,
    "PERCENT": _RED,
}


def bracketed(doc: Doc) -> str:
    """`[LOCATION İzmir]'de`."""
    return _marked(doc, lambda label, text: f"[{label} {text}]")


def highlighted(doc: Doc) -> str:
    """For a terminal: each entity in its label's colour, and the label after it."""

    def highlight(label: str, text: str) -> str:
        colour = _COLOURS.get(label) or _RED + zlib.crc32(label.encode()) % 6
        return f"\x1b[1;{colour}m{text}\x1b[0;2;{colour}m[{label}]\x1b[0m"

    return _marked(doc, highlight)


def _marked(doc: Doc, mark: Callable[[str, str], str]) -> str:
    text = visible(doc.text)
    parts = []
    position = 0
    for entity in doc.entities:
        parts.append(text[position : entity.start])
        parts.append(mark(visible(entity.label), text[entity.start : entity.end]))
        position = entity.end
    return "".join(parts) + text[position:]
