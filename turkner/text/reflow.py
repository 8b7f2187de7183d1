"""Hard-wrapped lines put back into paragraphs, so that no name is broken by a line end or a hyphen.

`find_wraps` is the one rule that tells wrapped prose from lines that are texts of their own.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, islice, pairwise
from typing import Generic, NamedTuple, TypeVar

from turkner.text.casing import APOSTROPHES

SOFT_HYPHEN = "\u00ad"
_HYPHENS = "-\u2010" + SOFT_HYPHEN
_CLOSERS = "\"”’'»)]"
_BULLET = re.compile(r"[-–—•●▪◦*#>\uf0b7]+\s|(?:\d\d?|\w)\)\s|\(\w\w?\)\s")
_NUMBERED = re.compile(r"\d{1,3}(?:\.\d{1,2}){0,3}[.-]\s")
_FORM_FIELD = re.compile(r"[^\W\d][^:,.]{0,24}:\s")
_POST_START = re.compile(r"RT |[@#]\w")
_POST_END = re.compile(
    r"(?:[:;=]-?[()DdPp]+|<3|[@#]\w+|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])$"
)
_OPENING_QUOTE = re.compile(rf"(?<!\w)[{APOSTROPHES}]\w")
_QUOTED_LINES = 5
_NARROWEST_WRAP, _USUAL_WRAPS, _WIDEST_WRAP = 16, range(55, 133), 200
_FULL = 0.8  # of the width: with proportional type, lines hold unequal numbers of letters
_MANY_LINES = 6
_LINES_JUDGED_TOGETHER, _LINES_CARRIED = 500, 20

Place = TypeVar("Place")


class Line(NamedTuple, Generic[Place]):
    text: str  # never blank
    place: Place  # such as its page in a PDF, or its number in a text file
    continues: bool  # whether it belongs to the paragraph of the line before


class Flow(NamedTuple, Generic[Place]):
    """Running text, and where each part of it came from."""

    text: str
    starts: list[int]
    places: list[Place]

    def place(self, offset: int = 0) -> Place:
        return self.places[bisect_right(self.starts, offset) - 1]


def ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))


def is_list_item(line: str) -> bool:
    return _BULLET.match(line) is not None


def find_wraps(lines: Sequence[str]) -> list[bool]:
    """Whether each line goes on from the one before, which wrapping cut. Lines may be blank."""
    runs = [list(run) for _, run in groupby(map(str.rstrip, lines), key=bool)]
    widths = [_wrap_width(run) for run in runs]
    # A paragraph too short to show that it is wrapped is judged by the others.
    known = sorted(filter(None, widths))
    usual = known[len(known) // 2] if known else 0
    continues = []
    for run, width in zip(runs, widths, strict=True):
        if not width and max(map(len, run)) <= usual / _FULL:
            width = usual
        continues.append(False)
        continues += [_goes_on(line, following, width) for line, following in pairwise(run)]
    return continues


def _goes_on(line: str, following: str, width: int) -> bool:
    if not line or _starts_item(line.lstrip(), following.lstrip()):
        return False
    is_broken = line[-1] in _HYPHENS and line[-2:-1].isalpha()
    if is_broken and not following.lstrip()[:2].istitle():
        return True
    if " " in line.lstrip() and len(line) > width / _FULL:
        return False  # wrapping would have cut it
    return 0 < _FULL * width < _reach(line, following)


def _reach(line: str, following: str) -> int:
    """The line's length, had the next word stayed on it."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _starts_item(line: str, following: str) -> bool:
    """Whether the following line is a list's item, a post, a numbered clause or a form's field."""
    if is_list_item(following) or _POST_START.match(following) or _POST_END.search(line[-30:]):
        return True
    if _NUMBERED.match(following):  # unless it is an ordinal: `19. yüzyılda`
        return line.endswith((".", ":", ";")) or bool(_NUMBERED.match(line))
    return bool(_FORM_FIELD.match(following) and _FORM_FIELD.match(line)) and following[0].isupper()


def _wrap_width(run: list[str]) -> int:
    """The width to which these lines, none of them blank, were wrapped, or else 0."""
    # A link cannot be wrapped, and a few other lines may stick out.
    lengths = sorted(len(line) for line in run if " " in line.lstrip())
    width = lengths[-1 - len(lengths) // 20] if lengths else 0
    if len(run) < 2 or not _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return 0
    pairs = [(a, b.lstrip()) for a, b in pairwise(run) if not _starts_item(a.lstrip(), b.lstrip())]
    unfinished = [(line, following) for line, following in pairs if not ends_sentence(line)]
    cut = [pair for pair in unfinished if _reach(*pair) > _FULL * width]
    full = sum(_reach(*pair) > _FULL * width for pair in pairs)
    # Wrapping cuts lines near one width, and mostly within a sentence.
    if not cut or 3 * len(cut) < 2 * len(unfinished) or 3 * len(cut) < full:
        return 0
    openings = [run[0].lstrip(), *(following for line, following in pairs if ends_sentence(line))]
    is_edited = 4 * sum(line[0].islower() for line in openings) <= len(openings)
    lower_starts = sum(following[0].islower() for _, following in cut)
    # A few lines prove little, unless they end as a paragraph does.
    if len(cut) < _MANY_LINES and any(map(_POST_START.match, run)):
        return 0
    ending = run if len(cut) >= 3 else run[-1:]
    if is_edited and any(ends_sentence(line) or line.endswith(":") for line in ending):
        if width in _USUAL_WRAPS and not all(_is_heading(line) for line, _ in cut):
            return width
        if lower_starts >= (1 if width < _USUAL_WRAPS.stop else 3):
            return width
    # Capitals and full stops tell nothing, so no next word may have fitted on its line. Lines made
    # from one template also have one length, but they start or end alike.
    tight = [line.split() for line, following in cut if _reach(line, following) > width]
    variety = min(len({words[end] for words in tight}) for end in (0, -1))
    is_tight = len(tight) >= _MANY_LINES and 3 * len(tight) >= 2 * len(unfinished)
    return width if is_tight and 2 * variety > len(tight) and width >= 2 * _NARROWEST_WRAP else 0


def _is_heading(line: str) -> bool:
    return not any(word[0].islower() and len(word) > 3 for word in line.split())


def unwrap(numbered: Iterable[tuple[Place, str]]) -> Iterator[Line[Place]]:
    """A stream's lines, without the blank ones. Each is a paragraph, unless it was wrapped."""
    numbered = iter(numbered)
    carried: list[str] = []
    while block := list(islice(numbered, _LINES_JUDGED_TOGETHER)):
        texts = carried + [text for _, text in block]
        continues = find_wraps(texts)[len(carried) :]
        for (place, text), goes_on in zip(block, continues, strict=True):
            if stripped := text.strip():
                yield Line(stripped, place, goes_on)
        carried = texts[-_LINES_CARRIED:]


def _ready_for(following: str, lines: list[str]) -> str:
    """The last of the lines, ending as it must for the next to be appended."""
    line = lines[-1]
    body = line.rstrip(_HYPHENS)
    if body != line and body[-1:].strip():
        # `İstan-bul` and `İSTAN-BUL` are one word; `Ankara-İzmir`, `F-16` and `e-posta` are not.
        in_capitals = body[-2:].isalpha() and body[-2:].isupper() and following[:2].isupper()
        goes_on = following[0].islower() or following[0] in APOSTROPHES or in_capitals
        is_compound = body[-1].isdigit() or body[-2:].strip() in ("e", "E")
        is_broken = line.endswith(SOFT_HYPHEN) or (goes_on and not is_compound)
        return body if is_broken else line
    # Turkish breaks `Edirne'nin` after the apostrophe, with no hyphen.
    before_suffix = line[-1] in APOSTROPHES and following[0].islower()
    if before_suffix and not any(map(_OPENING_QUOTE.search, lines[-_QUOTED_LINES:])):
        return line
    return line + " "


def join_lines(lines: Iterable[Line[Place]], size: int) -> Iterator[Flow[Place]]:
    """Flows of a little over `size` characters, with a blank line between their paragraphs."""
    pieces: list[str] = []
    starts: list[int] = []
    places: list[Place] = []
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


def paragraphs(lines: Iterable[Line[Place]], size: int) -> Iterator[Flow[Place]]:
    """A flow for each paragraph, or several for one of over `size` characters."""
    count = 0

    def paragraph_number(line: Line[Place]) -> int:
        nonlocal count
        count += not line.continues
        return count

    for _, paragraph in groupby(lines, paragraph_number):
        yield from join_lines(paragraph, size)


def _placed_lines(text: str) -> Iterator[Line[int]]:
    """Each line's place is the offset at which its words start."""
    lines = text.split("\n")
    offsets = accumulate((len(line) + 1 for line in lines), initial=0)
    return unwrap(
        (offset + len(line) - len(line.lstrip()), line)
        for offset, line in zip(offsets, lines, strict=False)
    )


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each wrapped paragraph, and of each line that is a text of its own."""
    spans: list[tuple[int, int]] = []
    for line in _placed_lines(text):
        start = spans.pop()[0] if line.continues else line.place
        spans.append((start, line.place + len(line.text)))
    return spans


def mend_line_ends(text: str) -> str:
    """The text with wrapped lines joined, at the same length: what falls away is soft hyphens."""
    pieces: list[str] = []
    position = 0
    recent: list[str] = []
    end = 0
    for line in _placed_lines(text):
        if line.continues:
            start = end - len(recent[-1])
            mended = _ready_for(line.text, recent).ljust(line.place - start, SOFT_HYPHEN)
            pieces += text[position:start], mended
            position = line.place
        recent = [*recent[-_QUOTED_LINES:], line.text] if line.continues else [line.text]
        end = line.place + len(line.text)
    return "".join(pieces) + text[position:]


def unwrap_document(text: str) -> Flow[int]:
    """A whole text, changed only at line ends, with the number of each line.

    Wrapped lines are joined. A blank line comes before a line of its own that starts in lower case,
    which would else be read as the rest of a sentence.
    """
    lines = text.split("\n")
    pieces = [line + "\n" for line in lines[:-1]] + lines[-1:]
    previous = 0
    for line in unwrap(enumerate(lines)):
        index = line.place
        if line.continues:
            pieces[index - 1] = pieces[index - 1].rstrip()
            pieces[index - 1] = _ready_for(line.text, pieces[max(index - _QUOTED_LINES, 0) : index])
            pieces[index] = pieces[index].lstrip()
        elif index == previous + 1 and line.text[0].islower() and lines[previous].strip():
            pieces[previous] += "\n" * (not ends_sentence(lines[previous].rstrip()))
        previous = index
    starts = list(accumulate(map(len, pieces[:-1]), initial=0))
    return Flow("".join(pieces), starts, list(range(1, len(lines) + 1)))
