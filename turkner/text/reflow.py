"""Lines put back into paragraphs, so that no name is broken by a line end or a hyphen."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from turkner.text.casing import APOSTROPHES

SOFT_HYPHEN = "\u00ad"
_HYPHENS = "-\u2010" + SOFT_HYPHEN
_CLOSERS = "\"”’'»)]"
_BULLET = re.compile(r"[-–•●▪◦*#>\uf0b7]+\s|(?:\d\d?|\w)\)\s")
_OPENING_QUOTE = re.compile(rf"(?<!\w)[{APOSTROPHES}]\w")
_QUOTED_LINES = 5
_WIDEST_WRAP = 132
_NARROWEST_WRAP = 16
_LINES_JUDGED_TOGETHER = 500


class Line(NamedTuple):
    text: str  # never blank
    place: int  # its page in a PDF, its line number in a text file
    continues: bool  # whether it belongs to the paragraph of the line before


class Flow(NamedTuple):
    """Paragraphs with a blank line between them, and where each part of them came from."""

    text: str
    starts: list[int]
    places: list[int]

    def place(self, offset: int) -> int:
        return self.places[bisect_right(self.starts, offset) - 1]


def ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))


def is_list_item(line: str) -> bool:
    return _BULLET.match(line) is not None


def _ready_for(following: str, lines: list[str]) -> str:
    """The last of the lines, ending as it must for the next to be appended."""
    line = lines[-1]
    body = line.rstrip(_HYPHENS)
    if body != line and body[-1:].strip():
        # `İstan-bul` and `İSTAN-BUL` are one word; `Ankara-İzmir` and `F-16` keep their hyphen.
        in_capitals = body[-2:].isalpha() and body[-2:].isupper() and following[:2].isupper()
        goes_on = following[0].islower() or following[0] in APOSTROPHES or in_capitals
        is_broken = line.endswith(SOFT_HYPHEN) or (goes_on and not body[-1].isdigit())
        return body if is_broken else line
    # Turkish breaks `Edirne'nin` after the apostrophe, with no hyphen.
    before_suffix = line[-1] in APOSTROPHES and following[0].islower()
    if before_suffix and not any(map(_OPENING_QUOTE.search, lines[-_QUOTED_LINES:])):
        return line
    return line + " "


def join_lines(lines: Iterable[Line], size: int) -> Iterator[Flow]:
    """Flows of a little over `size` characters, each ending with a paragraph or a sentence."""
    pieces: list[str] = []
    starts: list[int] = []
    places: list[int] = []
    for line in lines:
        start = 0
        if pieces:
            last = pieces[-1]
            at_break = not line.continues or ends_sentence(last) or starts[-1] > 2 * size
            if starts[-1] + len(last) > size and at_break:
                yield Flow("".join(pieces), starts, places)
                pieces, starts, places = [], [], []
            else:
                pieces[-1] = _ready_for(line.text, pieces) if line.continues else last + "\n\n"
                start = starts[-1] + len(pieces[-1])
        pieces.append(line.text)
        starts.append(start)
        places.append(line.place)
    if pieces:
        yield Flow("".join(pieces), starts, places)


def _wraps(lines: list[str]) -> list[bool]:
    """Whether each line but the last was cut by wrapping. Tweets and list items are not."""
    width = max(map(len, lines))
    pairs = list(pairwise(lines))
    # A wrapped line is one on which the next word would hardly have fitted.
    full = [len(a) + 1 + len(b.split(maxsplit=1)[0]) > 0.8 * width for a, b in pairs]
    unfinished = [fits for line, fits in zip(lines, full, strict=False) if not ends_sentence(line)]
    openings = [lines[0], *(following for line, following in pairs if ends_sentence(line))]
    is_wrapped = (
        _NARROWEST_WRAP <= width <= _WIDEST_WRAP
        and any(map(ends_sentence, lines))
        and 4 * sum(line[0].islower() for line in openings) <= len(openings)
        and 3 * sum(unfinished) >= 2 * len(unfinished) > 0
    )
    return [
        not is_list_item(following)
        and ((is_wrapped and is_full) or (line[-1] in _HYPHENS and line[-2:-1].isalpha()))
        for (line, following), is_full in zip(pairs, full, strict=True)
    ]


def unwrap(numbered: Iterable[tuple[int, str]]) -> Iterator[Line]:
    """A text file's lines. Each is a paragraph, unless those around it were wrapped to a width."""
    stripped = ((number, text.strip()) for number, text in numbered)
    for has_text, run in groupby(stripped, key=lambda line: bool(line[1])):
        carried: list[str] = []
        while has_text and (block := list(islice(run, _LINES_JUDGED_TOGETHER))):
            texts = carried + [text for _, text in block]
            continues = [False, *_wraps(texts)][len(carried) :]
            for (number, text), goes_on in zip(block, continues, strict=True):
                yield Line(text, number, goes_on)
            carried = texts[-1:]
