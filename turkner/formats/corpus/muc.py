"""MUC tags: `<ENAMEX TYPE="PERSON">Ali</ENAMEX>`, or `<b_enamex TYPE="PERSON">Ali<e_enamex>`."""

import re
from collections.abc import Sequence
from functools import partial

from turkner.doc import Doc
from turkner.formats.corpus.inline import Builder, escaper, marked_line
from turkner.formats.corpus.records import Malformed, Records, quoted

TAG = re.compile(r"<(/|[be]_|)(?:ENAMEX|TIMEX|NUMEX)\b([^<>]*)(>?)", re.IGNORECASE)
_TYPE = re.compile(r"""\bTYPE ?= ?(?:"([^"]+)"|['“”]?([\w-]+))""", re.IGNORECASE)
_WRAPPER = re.compile(r"(?:\s*</?(?:DOCS?|TEXT|TXT|P|S)>)*\s*", re.IGNORECASE)
_ELEMENTS = {"DATE": "TIMEX", "TIME": "TIMEX", "MONEY": "NUMEX", "PERCENT": "NUMEX"}

_escape = escaper("<")
_escape_label = escaper('[<>"]')


def _parse(line: str) -> Doc:
    builder = Builder()
    position = 0
    for tag in TAG.finditer(line):
        builder.add(line[position : tag.start()])
        position = tag.end()
        closes, label = tag[1].lower() in ("/", "e_"), _TYPE.search(tag[2])
        if not tag[3] or (tag[2].strip() if closes else not label):
            raise Malformed(
                f'has the broken tag {quoted(tag[0])}; write <ENAMEX TYPE="PERSON">name</ENAMEX>'
            )
        if label:
            builder.open(label[1] or label[2])
        else:
            builder.close()
    builder.add(line[position:])
    return builder.finish()


def read(lines: Sequence[str]) -> Records:
    for number, line in enumerate(lines, 1):
        if not _WRAPPER.fullmatch(line):
            yield number, partial(_parse, line)


def _marks(label: str) -> tuple[str, str]:
    element = _ELEMENTS.get(label, "ENAMEX")
    return f'<{element} TYPE="{_escape_label(label)}">', f"</{element}>"


def write(doc: Doc) -> str:
    return marked_line(doc, _marks, _escape)
