"""Tagged texts as one self-contained web page, written a text at a time."""

from turkner.doc import Doc
from turkner.text.highlight import STYLE, highlight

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
{STYLE}</style>
<body>
"""


def render(doc: Doc) -> str:
    """One text of the page. HTML needs no closing tags, so the page is whole after each."""
    return highlight(doc.text, doc.entities, doc.relations) + "\n"
