"""Identity, tax, account, card and telephone numbers, plates and addresses on the internet."""

from bisect import insort
from collections.abc import Iterable

from turkner.doc import Entity, Value
from turkner.text.casing import fold
from turkner.values.addresses import find_addresses
from turkner.values.codes import find_codes
from turkner.values.cues import Cue, heading_cue
from turkner.values.serials import GUESSED, Found, find_serials
from turkner.values.spans import by_start, overlapping

_CONTEXT = 250  # characters, enough for a spoken IBAN and its cue


def _precedence(found: Found) -> tuple[bool, int, int]:
    return found.score <= GUESSED, found.start, -found.end


def find_identifiers(text: str, heading: str = "", eager: bool = False) -> list[Entity]:
    """The identifiers in clean text, in order, each with its standard form as its value.

    `heading` is a column's title or a field's key, which says what the numbers in the text are.
    With `eager`, any other long number that is no amount or date is given its likeliest label.
    """
    return _find(text, heading_cue(heading) if heading else Cue(), eager)


def standard_form(text: str, label: str) -> Value | None:
    """Of a mention that is known to be an identifier with this label."""
    found = _find(text, Cue(label, True), False)
    return found[0].value if [entity.label for entity in found] == [label] else None


def _find(text: str, cue: Cue, eager: bool) -> list[Entity]:
    written = text.replace("\n", " ")
    folded = fold(written)
    found = [
        *find_addresses(written, folded, cue.label),
        *find_codes(written, folded, cue),
        *find_serials(folded, cue, eager),
    ]
    entities: list[Entity] = []
    for start, end, label, score, value in sorted(found, key=_precedence):
        if not overlapping(entities, start, end):
            entity = Entity(start, end, label, text[start:end], score, None, value)
            insort(entities, entity, key=by_start)
    return entities


def identifiers_at(text: str, places: Iterable[tuple[int, int]]) -> list[Entity]:
    """The identifiers that overlap these places, without reading all of a long text."""
    entities: list[Entity] = []
    for start, end in sorted(places):
        if entities and end <= entities[-1].end:
            continue
        offset = max(0, start - _CONTEXT)
        nearby = find_identifiers(text[offset : end + _CONTEXT])
        for entity in overlapping(nearby, start - offset, end - offset):
            entity.start, entity.end = entity.start + offset, entity.end + offset
            if not entities or entities[-1].end <= entity.start:
                entities.append(entity)
    return entities
