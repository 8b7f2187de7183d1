"""The spelling under which vectors, clusters and weights know a token."""

import re

from turkner.text.casing import fold
from turkner.text.cleaning import clean
from turkner.text.tokens import Kind, split_chunk

CAPITAL_MARK = "^"

_DIGIT = re.compile(r"\d")
_STRETCH = re.compile(r"(.)\1{2,}")
_ANONYMOUS = frozenset({Kind.HANDLE, Kind.URL, Kind.EMAIL, Kind.EMOTICON, Kind.EMOJI})
LONGEST_KEY = 40


def word_key(text: str, kind: Kind = Kind.WORD) -> str:
    """Folded, with digits as 0, and with nothing left of a handle, address or phone number."""
    if kind in _ANONYMOUS:
        return f"<{kind.value}>"
    key = fold(text[:LONGEST_KEY])
    if key.isalpha():
        return key
    if kind is Kind.PUNCTUATION:
        return _STRETCH.sub(r"\1\1", key)[:3] if key.isascii() or key.isprintable() else "<other>"
    if kind is Kind.HASHTAG:
        key = key[1:]
    if len(key) == 4 and key.isdecimal() and "1000" < key < "2100":
        return "<year>"
    return _DIGIT.sub("0", key)


def phrase_key(text: str) -> tuple[str, ...]:
    """The keys of a name's tokens."""
    if text.isascii() and text.isalpha():
        return (text[:LONGEST_KEY].lower(),)
    chunks = clean(text).text.split()
    return tuple(
        [word_key(piece, kind) for chunk in chunks for _, piece, kind in split_chunk(chunk)]
    )
