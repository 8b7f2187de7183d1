"""The text as a reader sees it, with the way back to the offsets of the text as it came."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple
from unicodedata import is_normalized, normalize

import regex

from turkner.text.casing import APOSTROPHES
from turkner.text.reflow import mend_line_ends

_ODD_SPACE = regex.compile(r"[\p{Z}\p{Cc}\p{Cs}--[ \n]]", regex.V1)
# A joiner stays after an emoji, where it shapes the picture.
_INVISIBLE = r"(?:[\p{Cf}--\u200d]|(?<![\p{ExtPict}\p{EMod}\ufe0f])\u200d)"
_REWRITTEN = regex.compile(rf"{_INVISIBLE}++|\p{{L}}(?:{_INVISIBLE}{{0,8}}+\p{{M}})++", regex.V1)
_FORMATTING = regex.compile(r"\p{Cf}+")
_MOST_MARKS = 8
# Any but the plain one, and the curly ones where print has them: ‘ before a word, and ’ after it.
_ODD_APOSTROPHE = re.compile(rf"""[{APOSTROPHES.replace("'", "")}](?<!\S’)(?<!\s‘)(?<!^‘)""")


class Cleaned(NamedTuple):
    text: str
    # After each edit that shortened the text: its end in `text`, and the characters lost so far.
    edit_ends: list[int]
    lost: list[int]
    deletions: frozenset[int]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the cleaned text lies in the original."""
        before_end = bisect_left(self.edit_ends, end)
        ends_with_edit = before_end < len(self.edit_ends) and self.edit_ends[before_end] == end
        if ends_with_edit and before_end not in self.deletions:
            before_end += 1
        return start + self.lost[bisect_right(self.edit_ends, start)], end + self.lost[before_end]


def is_clean(text: str) -> bool:
    is_plain = text.isprintable() and is_normalized("NFC", text) and "\u0307" not in text
    return is_plain and not _ODD_APOSTROPHE.search(text)


def clean(text: str) -> Cleaned:
    """Drop invisible characters, compose letters, and join hard-wrapped lines.

    Odd spaces and controls become spaces, and odd apostrophes the plain one.
    """
    if is_clean(text):
        return Cleaned(text, [], [0], frozenset())
    edit_ends: list[int] = []
    lost = [0]
    deletions = set()

    def rewrite(match: regex.Match[str]) -> str:
        visible = _FORMATTING.sub("", match[0])[:_MOST_MARKS]
        # Lower-casing İ without knowing Turkish leaves a second dot on the i.
        composed = normalize("NFC", visible).replace("i\u0307", "i")
        if len(composed) > len(match[0]):
            return match[0]
        if not composed:
            deletions.add(len(edit_ends))
        lost.append(lost[-1] + len(match[0]) - len(composed))
        edit_ends.append(match.end() - lost[-1])
        return composed

    # Up to the last step, the length stays.
    text = _ODD_APOSTROPHE.sub("'", _ODD_SPACE.sub(" ", text))
    cleaned = _REWRITTEN.sub(rewrite, mend_line_ends(text) if "\n" in text else text)
    return Cleaned(cleaned, edit_ends, lost, frozenset(deletions))
