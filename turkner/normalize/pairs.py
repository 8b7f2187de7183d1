"""Raw lines with their corrections, to fit the normalizer and to score it."""

from collections.abc import Iterator
from itertools import groupby

import regex

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines, source_name
from turkner.formats.tables import read_list
from turkner.text.casing import APOSTROPHES, lower

Pair = tuple[str, str]

_APOSTROPHE = regex.compile(f"[{APOSTROPHES}]")
_WORD = regex.compile(r"[\w$]+(?:'\w+)*")
_COLUMNS = [
    "raw text|raw|input|text|noisy|source|original|ham",
    "corrected text|corrected|gold|normalized|output|clean|target|standard|doğrusu",
]


def read_pairs(path: StrPath, encoding: str = "utf-8") -> list[Pair]:
    """Read a table of raw and corrected text or, from a `.norm` file, a token a line."""
    if str(path).lower().endswith(".norm"):
        pairs = list(_token_pairs(path, encoding))
    else:
        rows = read_list(path, _COLUMNS, 2, encoding, tidy=False)
        pairs = [(row.cells[0], row.cells[1]) for row in rows]
    if not pairs:
        raise InputError(f"{source_name(path)}: is empty; write raw text, a tab, corrected text")
    return pairs


def _token_pairs(path: StrPath, encoding: str) -> Iterator[Pair]:
    for has_text, lines in groupby(read_lines(path, encoding), lambda line: bool(line[1].strip())):
        rows = []
        for number, line in lines if has_text else ():
            rows.append(cells := [cell.strip() for cell in line.split("\t")])
            if len(cells) < 2 or any(cells[2:]):
                raise LineError(
                    path, number, "needs two columns; write a token, a tab, its correction"
                )
        if rows:
            yield " ".join(row[0] for row in rows), " ".join(row[1] for row in rows)


def comparable_words(text: str) -> list[str]:
    """The words without case and punctuation. An apostrophe inside a word counts."""
    return _WORD.findall(lower(_APOSTROPHE.sub("'", text)))
