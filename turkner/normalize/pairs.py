"""Raw lines with their corrections, to fit the normalizer and to score it."""

from itertools import groupby

import regex

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines, source_name
from turkner.text.casing import APOSTROPHES, lower

Pair = tuple[str, str]

_APOSTROPHE = regex.compile(f"[{APOSTROPHES}]")
_WORD = regex.compile(r"[\w$]+(?:'\w+)*")
_HEADERS = frozenset("raw input text noisy source original ham".split())


def read_pairs(path: StrPath, encoding: str = "utf-8") -> list[Pair]:
    """Read raw TAB corrected: a text a line or, in a `.norm` file, a token a line."""
    by_token = str(path).lower().endswith(".norm")
    rows: list[list[str] | None] = []
    for number, line in read_lines(path, encoding):
        cells = line.split("\t")
        if not line.strip():
            rows.append(None)
        elif len(cells) < 2 or any(cell.strip() for cell in cells[2:]):
            raise LineError(
                path, number, "needs two columns; write raw text, a tab, corrected text"
            )
        elif rows or by_token or cells[0].strip().lower() not in _HEADERS:
            rows.append(cells)
    if by_token:
        texts = [list(filter(None, run)) for _, run in groupby(rows, bool)]
    else:
        texts = [[row] for row in rows if row]
    pairs = [(" ".join(r[0] for r in t), " ".join(r[1] for r in t)) for t in texts if t]
    if not pairs:
        raise InputError(f"{source_name(path)}: is empty; write raw text, a tab, corrected text")
    return pairs


def comparable_words(text: str) -> list[str]:
    """The words without case and punctuation. An apostrophe inside a word counts."""
    return _WORD.findall(lower(_APOSTROPHE.sub("'", text)))
