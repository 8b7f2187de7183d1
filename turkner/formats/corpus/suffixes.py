"""Tokenized corpora part a name from its suffix: `İzmir 'de`. Real text does not, so we rejoin."""

import re
from bisect import bisect_left
from collections.abc import Container
from itertools import chain

from turkner.doc import Doc
from turkner.formats.corpus.records import make_entity
from turkner.text.casing import APOSTROPHES, lower

_MARK = f"[{APOSTROPHES}]"
_GAP = re.compile(
    rf"(?<=[\w.%)])([ \xa0]{{1,4}}){_MARK}( ?)([^\W\d_]{{1,24}})(?![\w{APOSTROPHES}])"
)
_CLOSING_QUOTE = re.compile(rf"[\w.!?]{_MARK}(?!\w)")
_SUFFIX_LETTERS = re.compile("[aeıiuüâîcçdgğklmnrsştyz]+")
# A lone apostrophe is as often a quotation mark, so only a plain ending may follow it.
_PLAIN_ENDING = re.compile("[ny]?[aeıiuü]n?|n?[dt][ae](?:n|ki)?|y?l[ae]|l[ıiuü]|[dt][ıiuü]r")
_LOOK_BEHIND = 40
_LOOK_AHEAD = 200


def suffix_gaps(doc: Doc) -> list[tuple[int, int]]:
    """The runs of spaces that part a name or number from its suffix."""
    text, entity_ends = doc.text, {entity.end for entity in doc.entities}
    gaps = []
    for match in _GAP.finditer(text):
        start, suffix = match.start(), match[3]
        word = text[max(0, start - _LOOK_BEHIND) : start].rpartition(" ")[2]
        is_name = start in entity_ends or not word.islower()
        is_cased_alike = suffix.islower() or (suffix.isupper() and word == word.upper())
        is_suffix = (_PLAIN_ENDING if match[2] else _SUFFIX_LETTERS).fullmatch(lower(suffix))
        if not (is_name and is_cased_alike and is_suffix):
            continue
        opens_quote = _CLOSING_QUOTE.search(text[match.end() : match.end() + _LOOK_AHEAD])
        if not opens_quote or _PLAIN_ENDING.fullmatch(lower(suffix)):
            gaps += [match.span(1), match.span(2)]
    return [(start, end) for start, end in gaps if start < end]


def rejoined(doc: Doc, fixed: Container[int] = ()) -> Doc:
    """A copy without those gaps. A gap that starts at a `fixed` offset stays."""
    return without_gaps(doc, [gap for gap in suffix_gaps(doc) if gap[0] not in fixed])


def without_gaps(doc: Doc, gaps: list[tuple[int, int]]) -> Doc:
    """A copy without these stretches of its text, which are in order."""
    if not gaps:
        return doc
    removed = [offset for start, end in gaps for offset in range(start, end)]
    edges = [0, *chain.from_iterable(gaps), len(doc.text)]
    text = "".join(doc.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    entities = []
    for entity in doc.entities:
        start, end = (edge - bisect_left(removed, edge) for edge in (entity.start, entity.end))
        entities.append(make_entity(text, start, end, entity.label))
    return Doc(text, entities, meta=doc.meta)
