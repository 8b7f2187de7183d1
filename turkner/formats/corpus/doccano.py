"""Records that doccano imports as labelled examples. `jsonl.parse` reads its exports."""

from typing import Any

from turkner.doc import Doc
from turkner.formats.corpus.offsets import Utf16
from turkner.formats.corpus.records import with_fields


def to_record(doc: Doc) -> dict[str, Any]:
    """For a sequence labelling project. One with relations switched on wants other keys."""
    units = Utf16(doc.text).to_units
    spans = [(units(entity.start), units(entity.end), entity.label) for entity in doc.entities]
    if doc.relations is None:
        return with_fields(doc, {"text": doc.text, "label": spans})
    entities = [
        {"id": n, "start_offset": start, "end_offset": end, "label": label}
        for n, (start, end, label) in enumerate(spans)
    ]
    relations = [
        {"from_id": r.head, "to_id": r.tail, "type": r.label}
        | ({} if r.role is None else {"role_id": r.role})
        for r in doc.relations
    ]
    return with_fields(doc, {"text": doc.text, "entities": entities, "relations": relations})
