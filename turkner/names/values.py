"""The value of a mention whose label is known, where its text settles it."""

from turkner.doc import Value
from turkner.text.cleaning import clean
from turkner.values.grammar import READERS
from turkner.values.terms import read_terms

MAX_VALUE_CHARACTERS = 200


def value(text: str, label: str) -> Value | None:
    """ISO 8601 for a date, time or duration; an amount with its currency or unit; a percentage."""
    if label not in READERS or len(text) > MAX_VALUE_CHARACTERS:
        return None
    terms = read_terms(clean(text).text.strip(" .\n"))
    return READERS[label](terms) if terms else None
