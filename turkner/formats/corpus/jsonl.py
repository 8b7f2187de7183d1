"""A JSON record with a text and its spans: ours, and those of spaCy, Prodigy and doccano."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from turkner.doc import Doc, Entity, Relation
from turkner.formats.corpus.offsets import Utf16
from turkner.formats.corpus.records import (
    MAX_DEPTH,
    Malformed,
    Reading,
    checked_label,
    make_entity,
    quoted,
    with_fields,
)
from turkner.formats.corpus.spans import cuts_a_word
from turkner.formats.corpus.word_pieces import are_pieces, join_pieces

SPAN_KEYS = ("entities", "spans", "ents", "label", "labels")
_LABEL_KEYS = ("label", "labels", "entity_group", "type", "entity")


class _Span(NamedTuple):
    start: Any
    end: Any
    label: Any
    details: dict[str, Any]


def _offset(value: object) -> object:
    """Data frames and spreadsheets write 7 as 7.0 or "7"."""
    if type(value) is float and value.is_integer():
        return int(value)
    is_digits = isinstance(value, str) and value.isdecimal() and len(value) < 10
    return int(str(value)) if is_digits else value


def _span(item: object) -> _Span:
    if isinstance(item, list) and len(item) == 3:
        return _Span(_offset(item[0]), _offset(item[1]), item[2], {})
    if not isinstance(item, dict):
        raise Malformed(f"has the span {quoted(item)}; give its start, end and label")
    label = next((item[key] for key in _LABEL_KEYS if key in item), None)
    return _Span(
        _offset(item.get("start", item.get("start_offset"))),
        _offset(item.get("end", item.get("end_offset"))),
        label[0] if isinstance(label, list) and len(label) == 1 else label,
        item,
    )


def _size(span: _Span, text: str) -> int:
    is_whole = type(span.start) is int and type(span.end) is int
    return min(max(span.end - span.start, 0), len(text)) if is_whole else 0


def _letters(text: str) -> str:
    # Label Studio spells a line break in a span as a backslash and an n.
    return "".join(text.replace("\\n", "").split())


def _entity(text: str, span: _Span, to_points: Callable[[int], int] | None) -> Entity:
    start, end, label, details = span
    if to_points and type(start) is int and type(end) is int:
        start, end = to_points(start), to_points(end)
    said = details.get("text", details.get("val"))
    if type(start) is int and type(end) is int and end > len(text) and said == text[start:]:
        end = len(text)  # the text was trimmed after it was labelled
    entity = make_entity(text, start, end, label)
    if isinstance(said, str) and said != entity.text and _letters(said) != _letters(entity.text):
        raise Malformed(
            f"the span {start}-{end} is {quoted(entity.text)}, not {quoted(said)}; "
            "correct its offsets"
        )
    score, name = details.get("score"), details.get("name")
    if type(score) is float and math.isfinite(score) or score in (0, 1):
        entity.score = float(score)
    entity.name = name if isinstance(name, str) else None
    entity.value = details.get("value")
    return entity


def _is_whole(text: str, entity: Entity) -> bool:
    return entity.text == entity.text.strip() and not cuts_a_word(text, entity)


def parse_entities(text: str, items: list[Any], *, from_browser: bool = False) -> list[Entity]:
    """Offsets count UTF-16 units where a browser made them, or where only that fits the spans."""
    spans = [_span(item) for item in items]
    if len(spans) > MAX_DEPTH and sum(_size(span, text) for span in spans) > MAX_DEPTH * len(text):
        raise Malformed(f"its spans cover the text over {MAX_DEPTH} times; remove the overlaps")
    may_be_units = from_browser or any("text" in span.details for span in spans)
    if not (may_be_units and text and max(text) > "\uffff"):
        return [_entity(text, span, None) for span in spans]
    readings, errors = [], []
    to_points = Utf16(text).to_points
    for convert in (to_points, None) if from_browser else (None, to_points):
        try:
            readings.append([_entity(text, span, convert) for span in spans])
        except Malformed as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    if not from_browser:
        return readings[0]
    # Scripts write doccano files too, and count code points.
    return max(readings, key=lambda entities: all(_is_whole(text, e) for e in entities))


def parse_relations(items: object, spans: list[Any]) -> list[Relation]:
    """`head`, `tail` and `role` index the spans; `from_id`, `to_id` and `role_id` name ids."""
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Malformed("its relations are not a list of objects; give head, tail and label")
    # Of the spans that share an id, one for each of a region's labels, the first stands for all.
    numbered = reversed(list(enumerate(spans)))
    index_of = {str(span.get("id")): n for n, span in numbered if isinstance(span, dict)}
    relations = []
    for item in items:
        head, tail = item.get("head"), item.get("tail")
        if "from_id" in item:
            head, tail = index_of.get(str(item["from_id"])), index_of.get(str(item.get("to_id")))
        if not all(type(end) is int and 0 <= end < len(spans) for end in (head, tail)):
            raise Malformed(
                f"the relation {quoted(item)} does not join two of its {len(spans)} entities; "
                "give head and tail as indexes from 0"
            )
        role = item.get("role")
        if item.get("role_id") is not None:
            role = index_of.get(str(item["role_id"]))
        if role is not None and not (type(role) is int and 0 <= role < len(spans)):
            raise Malformed(
                f"the relation {quoted(item)} has a role that is none of its {len(spans)} "
                "entities; give it as an index from 0"
            )
        score = item["score"] if type(item.get("score")) is float else None
        label = checked_label(item.get("label", item.get("type")))
        relations.append(Relation(head, tail, label, score, role))
    return relations


def parse(record: dict[str, Any], key: str, reading: Reading) -> Doc:
    """`key` is the field that holds the spans."""
    text, items = record.pop("text"), record.pop(key)
    first = items[0] if items else None
    is_doccano = "start_offset" in first if isinstance(first, dict) else key in ("label", "labels")
    entities = parse_entities(text, items, from_browser=is_doccano)
    relations = record.pop("relations", None)
    if not relations and are_pieces(items, entities):
        entities = join_pieces(text, entities, reading)
    return Doc(
        text, entities, None if relations is None else parse_relations(relations, items), record
    )


def to_record(doc: Doc) -> dict[str, Any]:
    return with_fields(doc, Doc(doc.text, doc.entities, doc.relations).to_dict())
