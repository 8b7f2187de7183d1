"""A text with its entities marked, as HTML in which the text stays text."""

from collections.abc import Iterable, Sequence
from html import escape as escape_markup
from typing import Protocol

# Tints are translucent and the ink is inherited, so the view suits light and dark pages alike.
STYLE = """\
.turkner { line-height: 2.1; white-space: pre-wrap; overflow-wrap: anywhere; text-align: start }
.turkner mark {
  padding: .16em .3em; border-radius: .35em; color: inherit;
  background: hsl(var(--hue) 85% 55% / .2); box-shadow: inset 0 -2px hsl(var(--hue) 70% 50% / .8);
  -webkit-box-decoration-break: clone; box-decoration-break: clone;
}
.turkner mark::after {
  content: attr(data-label); margin-left: .55em; opacity: .75; white-space: nowrap;
  font: 700 .62em system-ui, sans-serif; letter-spacing: .04em; vertical-align: .12em;
}
.turkner mark[data-label=""]::after { content: none }
.turkner ul { margin: 0; font-size: .85em; line-height: 1.6 }
[data-label] { --hue: 80 }
[data-label=PERSON] { --hue: 218 }
[data-label=LOCATION] { --hue: 152 }
[data-label=ORGANIZATION] { --hue: 28 }
[data-label=DATE] { --hue: 275 }
[data-label=TIME] { --hue: 320 }
[data-label=MONEY] { --hue: 50 }
[data-label=PERCENT] { --hue: 188 }
[data-label=PRODUCT] { --hue: 5 }
[data-label=WORK_OF_ART] { --hue: 340 }
[data-label=EVENT] { --hue: 120 }
[data-label=LAW] { --hue: 245 }
[data-label=TITLE] { --hue: 200 }
[data-label=NORP] { --hue: 170 }
[data-label=DURATION], [data-label$=_DATE] { --hue: 295 }
"""

# The page may be printed to a terminal, and half a surrogate pair cannot be encoded.
_UNPRINTABLE = {
    **{code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\t\n"},
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], "\ufffd"),
    ord("\r"): "&#13;",
}


class Span(Protocol):
    """What is read of a `doc.Entity`."""

    start: int
    end: int
    label: str
    score: float | None
    name: str | None


class Link(Protocol):
    """What is read of a `doc.Relation`."""

    head: int
    tail: int
    label: str


def escape(text: str) -> str:
    """Make a text safe in an element or a quoted attribute."""
    escaped = escape_markup(text)
    return escaped if escaped.isprintable() else escaped.translate(_UNPRINTABLE)


def _mark(text: str, span: Span) -> str:
    score = None if span.score is None else f"{span.score:.2f}"
    title = " · ".join(filter(None, (span.name, span.label, score)))
    return f'<mark data-label="{escape(span.label)}" title="{escape(title)}">{escape(text)}</mark>'


def highlight(text: str, entities: Sequence[Span], relations: Iterable[Link] | None = None) -> str:
    """One `<div>`, for a page that holds `STYLE`. Of overlapping spans, the earlier stays whole."""
    parts: list[str] = []
    position = 0
    for span in sorted(entities, key=lambda span: (span.start, -span.end)):
        start = max(span.start, position)
        if start < span.end:
            parts += escape(text[position:start]), _mark(text[start : span.end], span)
            position = span.end
    parts.append(escape(text[position:]))

    def name(index: int) -> str:
        span = entities[index]
        return escape(span.name or text[span.start : span.end])

    facts = "".join(
        f"<li>{name(link.head)} → <i>{escape(link.label)}</i> → {name(link.tail)}</li>"
        for link in relations or ()
    )
    if facts:
        parts.append(f"<ul>{facts}</ul>")
    # Notebooks would typeset whatever lies between two dollar signs.
    return f'<div class="turkner tex2jax_ignore mathjax_ignore" lang="tr">{"".join(parts)}</div>'


def standalone(text: str, entities: Sequence[Span], relations: Iterable[Link] | None = None) -> str:
    """`highlight` with its own style sheet, as a notebook cell needs."""
    return f"<style>{STYLE}</style>{highlight(text, entities, relations)}"
