"""The sentences of a CoNLL-U file, each over the text that its forms and `SpaceAfter` spell out."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines, source_name

_INDEX = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")


class Row(NamedTuple):
    """A syntactic word. A written token, such as `evdeydi`, may hold several."""

    line: int
    start: int
    end: int
    token: str  # the whole token in its first word, and "" in the others
    form: str
    lemma: str
    upos: str
    features: str
    head: int | None  # counted from 1, with 0 for the root
    deprel: str


def read_sentences(path: StrPath) -> Iterator[tuple[str, list[Row]]]:
    found = False
    for blank, group in groupby(read_lines(path), lambda line: not line[1].strip()):
        lines = [] if blank else [line for line in group if not line[1].lstrip().startswith("#")]
        if lines:
            found = True
            yield _sentence(path, lines)
    if not found:
        raise InputError(f"{source_name(path)}: holds no sentences; give a parser's CoNLL-U")


def _sentence(path: StrPath, lines: list[tuple[int, str]]) -> tuple[str, list[Row]]:
    rows: list[Row] = []
    pieces: list[str] = []
    token, start, length, last_part, used = "", 0, 0, 0, 0
    for number, line in lines:
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        index = _INDEX.fullmatch(cells[0])
        if not index or len(cells) != 10 or not cells[1]:
            raise LineError(path, number, "is not an index and nine tabbed columns; give CoNLL-U")
        _, form, lemma, upos, _, features, head, deprel, _, misc = cells
        if index[2] == ".":  # an empty node of the enhanced graph
            continue
        if int(index[1]) != len(rows) + 1:
            reason = f"should be word {len(rows) + 1}; end each sentence with a blank line"
            raise LineError(path, number, reason)
        if len(rows) >= last_part:
            token, start, used, last_part = form, length, 0, int(index[3] or 0)
            pieces.append(token + " " * ("SpaceAfter=No" not in misc.split("|")))
            length += len(pieces[-1])
        if index[2] == "-":
            continue
        # A part that is not spelled as in its token stands for all that is left of the token.
        size = len(form) if token.startswith(form, used) else len(token) - used
        span = (start + min(used, len(token) - 1), start + used + size)
        parent = int(head) if head.isdecimal() and _INDEX.fullmatch(head) else None
        whole, features = "" if used else token, features.strip("_")
        rows.append(Row(number, *span, whole, form, lemma, upos, features, parent, deprel))
        used += size
    if not rows:
        raise LineError(path, lines[0][0], "starts a sentence without words; remove it")
    return "".join(pieces).rstrip(), rows
