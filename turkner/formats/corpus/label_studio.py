"""Label Studio tasks: its JSON export, and pre-labelled tasks to import."""

from typing import Any

from turkner.doc import Doc
from turkner.formats.corpus.jsonl import parse_entities, parse_relations
from turkner.formats.corpus.records import Malformed, Unlabelled, with_fields

_UNNAMED_RELATION = "related"


def _objects(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise Malformed("is not a Label Studio task; export the project again, as JSON")
    return value


def _results(task: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of the last annotation. Only a task that was never in a project gives predictions."""
    key = next((key for key in ("annotations", "predictions") if key in task), None)
    answers = [
        answer for answer in _objects(task.get(key or "", [])) if not answer.get("was_cancelled")
    ]
    if not answers:
        raise Unlabelled("has no annotation")
    return _objects(answers[-1].get("result"))


def _text_key(data: dict[str, Any]) -> str:
    keys = ["text"] if "text" in data else [k for k, v in data.items() if isinstance(v, str)]
    if len(keys) != 1 or not isinstance(data[keys[0]], str):
        raise Malformed('has no "text" in its data; give the labelled field that name')
    return keys[0]


def _relation(result: dict[str, Any]) -> dict[str, Any]:
    labels = result.get("labels")
    label = labels[0] if isinstance(labels, list) and labels else _UNNAMED_RELATION
    ends = result.get("from_id"), result.get("to_id")
    head, tail = reversed(ends) if result.get("direction") == "left" else ends
    return {"from_id": head, "to_id": tail, "label": label}


def parse(task: dict[str, Any]) -> Doc:
    data, results = task["data"], _results(task)
    text = data.pop(_text_key(data))
    spans = []
    for result in results:
        if result.get("type") == "labels":
            (value,) = _objects([result.get("value")])
            labels = value.get("labels")
            details = {**value, "id": result.get("id"), "score": result.get("score")}
            spans += (
                [{**details, "labels": label} for label in labels]
                if isinstance(labels, list)
                else [details]
            )
    links = [_relation(result) for result in results if result.get("type") == "relation"]
    return Doc(text, parse_entities(text, spans), parse_relations(links, spans) or None, data)


def to_record(doc: Doc) -> dict[str, Any]:
    """The names `label` and `text` must be those of the project's Labels and Text tags."""
    results: list[dict[str, Any]] = [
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
        for relation in doc.relations or ()
    ]
    return {
        "data": with_fields(doc, {"text": doc.text}),
        "predictions": [{"model_version": "turkner", "result": results}],
    }
