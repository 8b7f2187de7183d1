"""Text that a terminal shows and does not obey."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FIRST_CONTROL_PICTURE = 0x2400


def visible(text: str) -> str:
    """Turn control codes into pictures (`␛`), keeping tabs, line feeds and the length."""
    return text if text.isprintable() else _CONTROL.sub(_picture, text)


def one_line(text: str) -> str:
    """As `visible`, with tabs and line feeds as spaces: for a cell or a message."""
    return visible(text).replace("\n", " ").replace("\t", " ")


def _picture(match: re.Match[str]) -> str:
    if match[0] in "\x85\u2028\u2029":
        return "␤"
    return chr(_FIRST_CONTROL_PICTURE + ord(match[0])) if match[0] < " " else "\ufffd"
