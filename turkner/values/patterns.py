"""A user's own patterns: a file of labels and regular expressions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from turkner.doc import Entity
from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError, read_lines, source_name
from turkner.formats.sources import suffix
from turkner.formats.tables import read_list
from turkner.text.casing import fold
from turkner.text.cleaning import clean

MAX_PATTERNS = 1000
MAX_PATTERN_CHARACTERS = 5000
MATCH_SECONDS = 1.0  # for one pattern in one text, and as much again for each million characters

_TITLES = ("label|type|tag|etiket|tür", "pattern|regex|regexp|expression|desen|kalıp|örüntü")
_LINE = re.compile(r"([^\t]+?) *\t\s*(.+)|([\w.-]+)(?: *[,;] *| +)(.+)")
_LABEL = re.compile(r"\w[\w .-]*")


class OwnPattern(NamedTuple):
    label: str
    expression: regex.Pattern[str]
    source: str
    line: int


def _rows(path: StrPath, encoding: str) -> Iterator[tuple[int, str, str]]:
    if suffix(path) in (".csv", ".xlsx"):
        for number, (label, pattern, *more) in read_list(path, _TITLES, encoding=encoding):
            if any(more):
                raise LineError(path, number, "has over two cells; put the pattern in quotes")
            yield number, label, pattern
        return
    for number, line in read_lines(path, encoding):
        line = line.strip()
        if not line or line.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(line)):
            raise LineError(path, number, "needs a label, a tab and a regular expression")
        label, pattern = filter(None, match.groups())
        if fold(pattern) not in fold(_TITLES[1]).split("|"):
            yield number, clean(label).text, clean(pattern).text


def read_patterns(path: StrPath, encoding: str = "utf-8") -> list[OwnPattern]:
    """A label and a regular expression on each line, or in each row of a table."""
    patterns: list[OwnPattern] = []
    for line, label, pattern in _rows(path, encoding):
        if not _LABEL.fullmatch(label):
            raise LineError(path, line, f"{label!r} is no label; put the label before the pattern")
        if len(patterns) == MAX_PATTERNS or len(pattern) > MAX_PATTERN_CHARACTERS:
            raise LineError(
                path,
                line,
                f"is past the limit of {MAX_PATTERNS:,} patterns of {MAX_PATTERN_CHARACTERS:,} "
                "characters; put fixed names in a list of names instead",
            )
        try:
            expression = regex.compile(pattern)
        except (regex.error, RecursionError, OverflowError) as error:
            raise LineError(path, line, f"is no regular expression ({error}); correct it") from None
        patterns.append(OwnPattern(label, expression, source_name(path), line))
    if not patterns:
        raise InputError(f"{path}: holds no patterns; write a label and a pattern on each line")
    return patterns


def _is_whole(text: str, start: int, end: int) -> bool:
    """A match begins where a word or number does, and cuts no number. A suffix may follow it."""
    starts_inside = start > 0 and text[start - 1 : start + 1].isalnum()
    ends_inside = end < len(text) and text[end - 1 : end + 1].isdecimal()
    return start < end and not starts_inside and not ends_inside


def find_patterns(patterns: Sequence[OwnPattern], text: str) -> list[Entity]:
    """The matches in order. Of two that overlap, the earlier wins, and then the longer."""
    seconds = MATCH_SECONDS * (1 + len(text) / 1e6)
    matches = []
    for pattern in patterns:
        group = "entity" if "entity" in pattern.expression.groupindex else 0
        try:
            spans = [m.span(group) for m in pattern.expression.finditer(text, timeout=seconds)]
        except TimeoutError:
            raise LineError(
                pattern.source,
                pattern.line,
                f"the pattern of {pattern.label} took over {seconds:.0f} s on one text; "
                "simplify it, above all a repeat inside a repeat",
            ) from None
        matches += [(*span, pattern.label) for span in spans if _is_whole(text, *span)]
    entities: list[Entity] = []
    for start, end, label in sorted(matches, key=lambda match: (match[0], -match[1])):
        if not entities or start >= entities[-1].end:
            entities.append(Entity(start, end, label, text[start:end], 1.0))
    return entities
