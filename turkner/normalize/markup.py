"""The marks of Çelikkaya, Torunoğlu and Eryiğit (2013) for what is not a word."""

import re

from turkner.normalize.rules import is_laughter
from turkner.text.casing import lower
from turkner.text.tokens import Kind

_OPENINGS = ("@mention[", "@hashtag[", "@vocative[", "@smiley[")
_REPEAT = re.compile(r"([)(DdPp3])\1+")


def markup_of(text: str, kind: Kind) -> str:
    """A token in its mark, or nothing if it takes none."""
    if kind is Kind.HANDLE:
        return f"@mention[{text}]"
    if kind is Kind.HASHTAG:
        return f"@hashtag[{text}]"
    if kind in (Kind.EMOTICON, Kind.EMOJI):
        face = _REPEAT.sub(r"\1", text)
        return f"@smiley[{face}]"
    if kind is Kind.WORD and is_laughter(word := lower(text)):
        vowel = max("aeıi", key=word.count)
        return f"@vocative[h{vowel}]"
    return ""


def is_marked(text: str, start: int) -> bool:
    """Whether the token at `start` is a mark, or stands in one."""
    return text.startswith(_OPENINGS, start) or text.endswith(_OPENINGS, 0, start)
