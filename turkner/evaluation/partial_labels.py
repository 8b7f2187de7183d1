"""A partly labelled text cannot show that an entity found elsewhere in it is wrong."""

from dataclasses import replace

from turkner.doc import Doc, Entity
from turkner.evaluation.matching import overlapping
from turkner.formats.corpus.labels import OUTSIDE, standard_names


def _stretches(gold: Doc) -> list[Entity]:
    listed = gold.meta.get("not_entities")
    return [
        Entity(stretch["start"], stretch["end"], OUTSIDE, "")
        for stretch in (listed if isinstance(listed, list) else ())
        if isinstance(stretch, dict)
        and type(stretch.get("start")) is type(stretch.get("end")) is int
    ]


def judgeable(gold: Doc, found: Doc) -> Doc:
    """`found` with the entities that `gold`'s spans, `marks` and `not_entities` speak of."""
    marks = [] if gold.meta.get("complete") is False else gold.meta.get("marks")
    if not isinstance(marks, list) or not all(isinstance(label, str) for label in marks):
        return found
    marked = set(map(standard_names(entity.label for entity in found.entities), marks))
    settled = {place for place, _ in overlapping(found.entities, gold.entities + _stretches(gold))}
    entities = [
        e for place, e in enumerate(found.entities) if place in settled or e.label in marked
    ]
    return replace(found, entities=entities, relations=None)
