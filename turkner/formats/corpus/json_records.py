"""The records of a JSON file, a line each or in one list, and which tool's shape each one has."""

import json
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from turkner.doc import Doc
from turkner.formats.corpus import huggingface, jsonl, label_studio
from turkner.formats.corpus.records import Malformed, Reading, Records, quoted
from turkner.formats.nesting import TOO_DEEP, is_too_deep

_OPENING = re.compile(r'\s*(?:\{\s*["\'}]|\[\s*(?:[{\]]|\[\s*["{]))')
_LIST_OR_INDENTED = re.compile(r"\s*(?:\[|\{[ \t\r]*\n)")
_BETWEEN = re.compile(r"[\s,]*")
_BAD_JSON = (ValueError, RecursionError)


def is_json(text: str, lines: Sequence[str]) -> bool:
    """Looks past a first line that is broken or a title."""
    return any(_OPENING.match(start) for start in (text, *lines[1:4]))


def _list_key(record: dict[str, Any], keys: Sequence[str]) -> str | None:
    return next((key for key in keys if isinstance(record.get(key), list)), None)


def _lacks_its_text(record: object) -> bool:
    first = record[0] if isinstance(record, list) and record else record
    return isinstance(first, dict) and {"word", "score"} <= first.keys() and "text" not in first


def _parse(record: object, source: str, reading: Reading) -> Doc:
    if is_too_deep(record, source):
        raise Malformed(TOO_DEEP)
    if _lacks_its_text(record):
        raise Malformed(
            "is a Hugging Face pipeline's output without its text; "
            'write {"text": text, "entities": pipeline(text)} on a line for each text'
        )
    if isinstance(record, list) and len(record) == 2 and isinstance(record[1], dict):
        record = {"text": record[0], **record[1]}  # spaCy's training pairs
    if not isinstance(record, dict):
        raise Malformed('is not a JSON object; write {"text": ..., "entities": [...]}')
    has_text = isinstance(record.get("text"), str)
    span_key = _list_key(record, jsonl.SPAN_KEYS) if has_text else None
    token_key = _list_key(record, huggingface.TOKEN_KEYS)
    tag_key = _list_key(record, huggingface.TAG_KEYS)
    if token_key and tag_key and span_key != "entities":
        is_flat = not any(isinstance(tag, list | dict) for tag in record[tag_key])
        if not span_key or (is_flat and len(record[tag_key]) == len(record[token_key])):
            return huggingface.parse(record, token_key, tag_key, reading)
    controls = label_studio.span_controls(record)
    # A record of ours may carry a control's spans, or an annotation's id, as one more field.
    is_ours = span_key == "entities" and span_key not in controls
    if span_key and (is_ours or not controls):
        return jsonl.parse(record, span_key, reading)
    if isinstance(record.get("data"), dict) and not controls:
        return label_studio.parse(record)
    if controls or "annotation_id" in record:
        return label_studio.parse_row(record)
    wanted = 'an "entities" list, [] if it has none' if has_text else 'a "text" string'
    raise Malformed(f"has the fields {quoted(list(record))}; it needs {wanted}")


def _refuse(error: Exception, line: int) -> NoReturn:
    cause = "too deep or too large"
    if isinstance(error, json.JSONDecodeError):
        cause, line = f"{error.msg}: column {error.colno}", line + error.lineno - 1
    raise Malformed(f"is not valid JSON ({cause}); correct the record", line)


def _parse_line(line: str, number: int, reading: Reading) -> Doc:
    try:
        record = json.loads(line)
    except _BAD_JSON as error:
        _refuse(error, number)
    return _parse(record, line, reading)


def _read_whole(text: str, reading: Reading) -> Records:
    """One list of records, or indented records one after another."""
    decode = json.JSONDecoder().raw_decode
    body = text.rstrip()
    is_list = body.lstrip().startswith("[")
    position = body.index("[") + 1 if is_list else 0
    number, counted = 1, 0
    previous_task = None
    while True:
        position = _BETWEEN.match(body, position).end()  # type: ignore[union-attr]
        if position == len(body) - is_list and (not is_list or body[-1] == "]"):
            return
        number, counted = number + body.count("\n", counted, position), position
        try:
            record, position = decode(body, position)
        except _BAD_JSON as error:
            # Nothing shows where the next record starts, so this cannot be skipped.
            _refuse(error, 1 if isinstance(error, json.JSONDecodeError) else number)
        task = label_studio.task_of(record)
        if task is None or task != previous_task:
            yield number, partial(_parse, record, body[counted:position], reading)
        previous_task = task


def read(text: str, lines: Sequence[str], reading: Reading) -> Records:
    if _LIST_OR_INDENTED.match(text):
        yield from _read_whole(text, reading)
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, partial(_parse_line, line, number, reading)
