"""Texts with entities, for the relation commands: a record's own, or else the tagger's."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from turkner.doc import Doc
from turkner.formats.corpus.jsonl import parse_entities, parse_relations
from turkner.formats.corpus.records import Malformed
from turkner.formats.lines import LineError
from turkner.formats.texts import Batch, Fields, TextInput
from turkner.scale.settings import TaggerSettings
from turkner.scale.stream import map_batches

if TYPE_CHECKING:
    from turkner.pipeline import Tagger


def _given(fields: Fields, text: str, related: bool) -> Doc:
    spans, listed = fields["entities"], fields.get("relations")
    if not isinstance(spans, list):
        raise Malformed('its "entities" are not a list; give spans, or drop the field')
    relations = parse_relations(listed, spans) if related and listed is not None else None
    return Doc(text, parse_entities(text, spans), relations, fields)


def batch_docs(
    batch: Batch,
    tagger: TaggerSettings,
    related: bool = False,
    widen: "Callable[[Tagger], Tagger]" = lambda tagger: tagger,
) -> list[Doc | LineError]:
    """Each text with its record's own entities, or else with the tagger's.

    `widen` may give a view of the tagger that reports more labels.
    """
    given: dict[int, Doc | LineError] = {}
    for place, fields in enumerate(batch.fields or ()):
        if not isinstance(fields.get("entities"), str | None):  # a string is a table's cell
            try:
                given[place] = _given(fields, batch.texts[place], related)
            except Malformed as fault:
                given[place] = LineError(batch.source, batch.lines[place], str(fault))
    raw = [place for place in range(len(batch.texts)) if place not in given]
    dates = [batch.dates[place] for place in raw] if batch.dates else None
    texts = [batch.texts[place] for place in raw]
    tagged = iter(widen(tagger.load()).batch(texts, dates) if raw else ())
    return [given.get(place) or next(tagged) for place in range(len(batch.texts))]


def without_faults(items: list[Doc | LineError]) -> list[Doc]:
    for item in items:
        if isinstance(item, LineError):
            raise item
    return [item for item in items if isinstance(item, Doc)]


def entity_docs(texts: TextInput, tagger: TaggerSettings, progress: bool = False) -> Iterator[Doc]:
    """Each text with its record's own entities and relations, or else the tagger's entities."""

    def read(batch: Batch) -> list[Doc]:
        return without_faults(batch_docs(batch, tagger, related=True))

    for docs in map_batches(read, texts, 1, progress):
        yield from () if isinstance(docs, LineError) else docs
