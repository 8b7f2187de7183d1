"""Runs of digit groups, however they are spaced, masked or spoken. All text here is folded."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turkner.values.numbers import SMALL, spoken_groups

MASK = "*"
NUMBER_WORD = "|".join(sorted([*SMALL, "yuz", "bin"], key=len, reverse=True))
_SAID = rf"(?:cift )?(?:{NUMBER_WORD})++"
_CASE = r"(?:[dt][iu]r|[dt][ae]n?|y?[aeiu]|n?[iu]n|y?l[ae])?(?![a-z])"
_MASKED = r"[*•]++|(?<![a-z])x{2,}+(?![a-z])"
_ATOM = rf"(?:[0-9]++|{_MASKED}|(?<![a-z]){_SAID}(?={_CASE}))"
_GAP = r"(?:[ \n.()/_–-]{0,4}+|, )"
_RUN = re.compile(rf"{_ATOM}(?:(?:{_GAP}{_ATOM})++|(?<=[0-9]{{5}}))")
# Ends where a run could begin. Searching from a character that is no letter is far faster.
_OPENING = re.compile(
    rf"[^a-z](?:(?<=[0-9*•])|(?=xx|cift |(?:{NUMBER_WORD})++{_GAP}(?:[0-9*•xc]|{NUMBER_WORD})))"
)
_PART = re.compile(rf"[0-9]+|[*•x]+|cift|{NUMBER_WORD}")
_DATE = re.compile(
    r"(?<![0-9./-])(?:[0-3]?[0-9]([./-])[01]?[0-9]\1(?:19|20)[0-9][0-9]"
    r"|(?:19|20)[0-9][0-9]([./-])[01][0-9]\2[0-3][0-9])(?![./-]?[0-9])"
)
# The last group is another number's if a decimal part, minutes or a unit follows.
_MEASURED = re.compile(
    r"[,:][0-9][0-9]?(?![0-9])|[ ,.-]{0,3}(?:tl|try|lira|turk lira|usd|eur|dolar|avro|adet|kisi|kez"
    r"|kere|milyon|milyar|gun(?:dur|luk)?\b|aydir|[%$€₺](?! ?[0-9]))(?![bcfghjkpvz])"
)
_THOUSANDS = re.compile(r"[0-9] ?bin")  # `508 bin 354` is a count
_FEWEST_DIGITS = 5


class Group(NamedTuple):
    start: int
    end: int
    digits: str  # with MASK for a hidden one
    is_spoken: bool = False


def _said(words: list[re.Match[str]]) -> Iterator[Group]:
    """`çift sıfır` is two zeros."""
    doubled = {place + 1 for place, word in enumerate(words) if word[0] == "cift"}
    places = [place for place, word in enumerate(words) if word[0] != "cift"]
    groups = spoken_groups([words[place][0] for place in places]) or {}
    for (first, digits), end in zip(groups.items(), [*groups, len(places)][1:], strict=True):
        is_doubled = places[first] in doubled
        start = words[places[first] - is_doubled].start()
        yield Group(start, words[places[end - 1]].end(), digits * (1 + is_doubled), True)


def groups_in(text: str, start: int, end: int) -> list[Group]:
    groups: list[Group] = []
    words: list[re.Match[str]] = []
    for part in _PART.finditer(text, start, end):
        is_word = part[0].isalpha() and part[0][0] != "x"
        if words and not (is_word and text[words[-1].end() : part.start()] in ("", " ", "\n")):
            groups += _said(words)
            words = []
        if is_word:
            words.append(part)
        else:
            groups.append(Group(*part.span(), re.sub("[x•]", MASK, part[0])))
    return [*groups, *(_said(words) if words else ())]


def _without_measure(text: str, groups: list[Group]) -> list[Group]:
    if _MEASURED.match(text, groups[-1].end):
        last = groups.pop()
        while groups and text[groups[-1].end : last.start] in (".", "", " " * last.is_spoken):
            last = groups.pop()
    return groups


def _runs(text: str) -> Iterator[re.Match[str]]:
    """As `_RUN.finditer`, which would try every letter."""
    end = 0
    for opening in _OPENING.finditer(" " + text):
        for start in (opening.start() - 1, opening.start()):
            if start >= end and (run := _RUN.match(text, start)):
                end = run.end()
                yield run


def digit_runs(text: str) -> Iterator[list[Group]]:
    """The runs that are long enough for an identifier, without their dates and amounts."""
    for run in _runs(text):
        start, end = run.span()
        if end - start < _FEWEST_DIGITS or _THOUSANDS.search(run[0]):
            continue
        edges = [start, *(at for day in _DATE.finditer(text, start, end) for at in day.span()), end]
        for first, last in zip(edges[::2], edges[1::2], strict=True):
            groups = groups_in(text, first, last)
            if groups and re.fullmatch("[0-9][,:]", text[max(0, first - 2) : first]):
                groups = groups[len(groups[0].digits) <= 2 :]
            groups = _without_measure(text, groups) if groups else groups
            if sum(len(group.digits) for group in groups) >= _FEWEST_DIGITS:
                yield groups
