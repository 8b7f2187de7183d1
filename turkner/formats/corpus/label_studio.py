"""Label Studio tasks: its JSON and JSON-MIN exports, and pre-labelled tasks to import."""

from collections.abc import Iterator
from typing import Any

from turkner.doc import Doc
from turkner.formats.corpus.jsonl import parse_entities, parse_relations
from turkner.formats.corpus.records import Malformed, Unlabelled, quoted, with_fields

Json = dict[str, Any]

_UNNAMED_RELATION = "related"
# Their offsets count in a page or a dialogue as the browser drew it, which the export lacks.
_OTHER_CONTROLS = ("hypertextlabels", "paragraphlabels")
_SPAN_CONTROLS = ("labels", "taxonomy", *_OTHER_CONTROLS)
_BOOKKEEPING = ("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time")


def _objects(value: object) -> list[Json]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise Malformed("is not a Label Studio task; export the project again, as JSON")
    return value


def _results(task: Json) -> list[Json]:
    """Those of the ground truth, or else of the newest annotation.

    Only a task that was never in a project gives its predictions.
    """
    key = next((key for key in ("annotations", "completions", "predictions") if key in task), "")
    answers = [
        answer
        for answer in _objects(task.get(key, []))
        if not (answer.get("was_cancelled") or answer.get("skipped"))
    ]
    if not answers:
        raise Unlabelled("has no annotation")
    answers.sort(key=lambda a: (bool(a.get("ground_truth")), str(a.get("created_at") or "")))
    return _objects(answers[-1].get("result"))


def _is_region(value: object) -> bool:
    return isinstance(value, dict) and "start" in value and any(k in value for k in _SPAN_CONTROLS)


def _spans(region: Json) -> list[Json]:
    """One for each of the region's labels. A taxonomy gives a path, whose last step counts."""
    if control := next((control for control in _OTHER_CONTROLS if control in region), None):
        raise Malformed(
            f"has {control}, whose offsets do not count in plain text; "
            "label the text in a project with the Text and Labels tags"
        )
    given = region.get("labels", region.get("taxonomy"))
    labels = given if isinstance(given, list) else [given]
    if not labels:
        raise Malformed(f"has the span {quoted(region)} without a label; label it, or delete it")
    steps = [label[-1] if isinstance(label, list) and label else label for label in labels]
    return [{**region, "labels": label} for label in steps]


def _text_key(fields: Json, spans: list[Json]) -> str:
    """The field that was labelled: the export does not name it, but its spans quote it."""
    keys = [k for k, value in fields.items() if isinstance(value, str) and k not in _BOOKKEEPING]
    quotes = [span["text"] for span in spans[:10] if isinstance(span.get("text"), str)]
    quoting = [key for key in keys if all(quote in fields[key] for quote in quotes)] or keys
    if "text" in quoting:
        return "text"
    if len(quoting) != 1:
        raise Malformed('has no "text" in its data; give the labelled field that name')
    return quoting[0]


def _relations(result: Json) -> Iterator[Json]:
    """One for each label and direction."""
    labels = result.get("labels")
    forward = result.get("from_id"), result.get("to_id")
    directions = {"left": [forward[::-1]], "bi": [forward, forward[::-1]]}
    for label in labels if isinstance(labels, list) and labels else [_UNNAMED_RELATION]:
        for head, tail in directions.get(str(result.get("direction")), [forward]):
            yield {"from_id": head, "to_id": tail, "role_id": result.get("role_id"), "label": label}


def parse(task: Json) -> Doc:
    """A task of the JSON export. The answers of other controls, such as Choices, become fields."""
    fields, results = task["data"], _results(task)
    labelled = {str(result.get("id")) for result in results if result.get("type") == "labels"}
    spans: list[Json] = []
    links: list[Json] = []
    targets = set()
    answers: dict[str, list[object]] = {}
    for result in results:
        kind, value = result.get("type"), result.get("value")
        # A taxonomy on a region that has its label only describes that region further.
        describes = kind == "taxonomy" and str(result.get("id")) in labelled
        if kind == "relation":
            links += _relations(result)
        elif kind == "labels" or (_is_region(value) and not describes):
            (region,) = _objects([value])
            spans += _spans({**region, "id": result.get("id"), "score": result.get("score")})
            targets.add(str(result.get("to_name")))
        else:
            answers.setdefault(str(result.get("from_name", kind)), []).append(value)
    if len(targets) > 1:
        raise Malformed(f"has spans in {quoted(sorted(targets))}; give each text its own task")
    text = fields.pop(_text_key(fields, spans))
    relations = parse_relations(links, spans) or None
    return Doc(text, parse_entities(text, spans), relations, answers | fields)


def span_controls(row: Json) -> list[str]:
    """The fields of a JSON-MIN row that hold spans. Each has its control's name, whatever it is."""
    return [k for k, v in row.items() if isinstance(v, list) and v and all(map(_is_region, v))]


def parse_row(row: Json) -> Doc:
    """A row of the JSON-MIN export, which has no field for a control that marked nothing."""
    spans = [s for key in span_controls(row) for region in row.pop(key) for s in _spans(region)]
    if not spans and row.get("annotation_id") in (None, ""):
        raise Unlabelled("has no annotation")
    text = row.pop(_text_key(row, spans))
    links = row.pop("relations", None)
    relations = None if links is None else parse_relations(links, spans)
    return Doc(text, parse_entities(text, spans, from_browser=True), relations, row)


def task_of(row: object) -> str | None:
    """What the JSON-MIN rows of one task share. It has a row for each annotation, newest first."""
    if not (isinstance(row, dict) and "annotation_id" in row and "id" in row):
        return None
    return quoted([row["id"], row.get("text")])


def to_record(doc: Doc) -> Json:
    """The names `label` and `text` must be those of the project's Labels and Text tags."""
    results: list[Json] = [
        {
            "id": f"e{n}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {"start": e.start, "end": e.end, "text": e.text, "labels": [e.label]},
        }
        | ({} if e.score is None else {"score": e.score})
        for n, e in enumerate(doc.entities)
    ]
    results += [
        {
            "type": "relation",
            "from_id": f"e{relation.head}",
            "to_id": f"e{relation.tail}",
            "direction": "right",
            "labels": [relation.label],
        }
        | ({} if relation.role is None else {"role_id": f"e{relation.role}"})
        for relation in doc.relations or ()
    ]
    return {
        "data": with_fields(doc, {"text": doc.text}),
        "predictions": [{"model_version": "turkner", "result": results}],
    }
