"""Tagged texts as one self-contained web page, written a text at a time."""

from turkner.doc import Doc
from turkner.text.highlight import STYLE, escape, highlight

HEAD = f"""\
<!doctype html>
<html lang="tr">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>turkner</title>
<style>
:root {{ color-scheme: light dark; font: 17px system-ui, sans-serif }}
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem }}
body > .turkner {{ padding: .5rem 0; border-bottom: 1px solid #8883 }}
body > .turkner:empty {{ border: 0 }}
h2 {{ margin: 2rem 0 0; font-size: 1rem; overflow-wrap: anywhere }}
small {{ display: block; margin: .5rem 0 -.5rem; opacity: .65; font-size: .75rem }}
{STYLE}</style>
<body>
"""


def file_heading(name: str) -> str:
    return f"<h2>{escape(name)}</h2>\n"


def render(doc: Doc, place: str = "") -> str:
    """One text of the page. HTML needs no closing tags, so the page is whole after each."""
    where = f"<small>{escape(place)}</small>" if place and doc.text.strip() else ""
    return where + highlight(doc.text, doc.entities, doc.relations) + "\n"
