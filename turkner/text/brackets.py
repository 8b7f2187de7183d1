"""Keeps a name from holding one bracket of a pair."""

import re

_BRACKET = re.compile(r"[()\[\]{}“”«»\"]")

_CLOSING = {"(": ")", "[": "]", "{": "}", "“": "”", "«": "»", '"': '"'}
_EDGES = " \n,;:-–/"


def _first_lone(text: str, start: int, end: int) -> int | None:
    opened: list[int] = []
    for match in _BRACKET.finditer(text, start, end):
        place = match.start()
        if opened and _CLOSING[text[opened[-1]]] == match[0]:
            opened.pop()
        elif match[0] in _CLOSING:
            opened.append(place)
        else:
            return opened[0] if opened else place
    return opened[0] if opened else None


def has_lone_bracket(text: str) -> bool:
    return _BRACKET.search(text) is not None and _first_lone(text, 0, len(text)) is not None


def balanced_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The span, or its words before a lone bracket, and those after it if they fill the pair.

    `Türk Hava Yolları (THY` gives both names, and `DSİ) Genel Müdürlüğü` the first.
    """
    while start < end and text[start] in _EDGES:
        start += 1
    while start < end and text[end - 1] in _EDGES:
        end -= 1
    lone = _first_lone(text, start, end)
    if lone is None:
        return [(start, end)] if start < end else []
    before = balanced_spans(text, start, lone)
    fills_pair = text[end : end + 1] == _CLOSING.get(text[lone])
    # The other bracket may stand after a nickname: `Cemal "Baba` + `"`.
    if before and fills_pair and text[lone] not in "([{":
        return [(start, end + 1)]
    is_name = not before or (fills_pair and text[lone + 1 : lone + 2].isupper())
    return before + (balanced_spans(text, lone + 1, end) if is_name else [])
