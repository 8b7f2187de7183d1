"""The value of a mention whose label is known, where its text settles it."""

from turkner.doc import IDENTIFIER_LABELS, Value
from turkner.text.cleaning import clean
from turkner.values.grammar import READERS
from turkner.values.terms import read_terms

MAX_VALUE_CHARACTERS = 200


def value(text: str, label: str) -> Value | None:
    """ISO 8601 for a date, time or duration, a number for a percentage, an amount with its currency
    or unit, or an identifier's standard form."""
    if len(text) > MAX_VALUE_CHARACTERS:
        return None
    text = clean(text).text.strip(" .\n")
    if label in IDENTIFIER_LABELS:
        from turkner.values.identifiers import standard_form  # slow to import

        return standard_form(text, label)
    terms = read_terms(text) if label in READERS else None
    return READERS[label](terms) if terms else None
