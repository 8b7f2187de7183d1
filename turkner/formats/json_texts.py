"""Records with a text in one field: as lines of JSON, or as one JSON array."""

import json
import re
from collections.abc import Iterator

from turkner.formats.batches import Entry
from turkner.formats.lines import MAX_FILE_CHARACTERS, LineError, LineReader
from turkner.formats.nesting import TOO_DEEP, is_too_deep
from turkner.formats.sources import suffix

# Not orjson, which rounds long ids, and refuses NaN and half an emoji.
_DECODER = json.JSONDecoder(strict=False)
# An array, or an object that is spread over lines.
_NOT_LINES = re.compile(r"\ufeff?\s*+(?:\[|\{[ \t\r]*+\n)")
_SPACE = re.compile(r"\s*")
_HUGE = "is not JSON of a usable size: a number or the nesting is huge; mend the line"


def is_json_lines(reader: LineReader) -> bool:
    return suffix(reader.source) in (".jsonl", ".ndjson") or not _NOT_LINES.match(reader.opening())


def read_json(reader: LineReader, field: str | None) -> Iterator[Entry | LineError | None]:
    """None stands for an empty line. Without a `field`, any value is read, as the field `value`."""
    return _lines(reader, field) if is_json_lines(reader) else _whole_file(reader, field)


def _lines(reader: LineReader, field: str | None) -> Iterator[Entry | LineError | None]:
    for number, line in reader:
        if error := reader.error_in(number, line):
            yield error
            continue
        try:
            yield (
                _entry(reader, number, _DECODER.decode(line), line, field) if line.strip() else None
            )
        except json.JSONDecodeError as fault:
            fix = "put one object on each line, or use --input-format lines"
            yield LineError(reader.source, number, f"{_cause(fault)}; {fix}")
        except (ValueError, RecursionError):
            yield LineError(reader.source, number, _HUGE)


def _whole_file(reader: LineReader, field: str | None) -> Iterator[Entry | LineError]:
    """A record's number stands for its line, so that the results are those of JSONL."""
    text = reader.text(MAX_FILE_CHARACTERS)
    number = 0
    position = _skip_space(text, 0)
    try:
        while position < len(text):
            in_array = text[position] == "["
            position = _skip_space(text, position + in_array)
            while not (in_array and text.startswith("]", position)):
                record, end = _DECODER.raw_decode(text, position)
                number += 1
                record = {field: record} if field and isinstance(record, str) else record
                entry = _entry(reader, number, record, text[position:end], field)
                if isinstance(entry, LineError):
                    entry = LineError(reader.source, number, entry.reason, f"record {number}")
                yield entry
                position = _skip_space(text, end)
                if not in_array:
                    break
                if not text.startswith((",", "]"), position):
                    raise json.JSONDecodeError("Expecting ',' or ']'", text, position)
                position = _skip_space(text, position + text.startswith(",", position))
            position = _skip_space(text, position + in_array)
    except json.JSONDecodeError as fault:
        yield LineError(
            reader.source, fault.lineno, f"{_cause(fault)}; mend it, or export it again"
        )
    except (ValueError, RecursionError):
        yield LineError(reader.source, text.count("\n", 0, position) + 1, _HUGE)


def _skip_space(text: str, position: int) -> int:
    return _SPACE.match(text, position).end()  # type: ignore[union-attr]


def _cause(fault: json.JSONDecodeError) -> str:
    return f"is not JSON ({fault.msg.removesuffix(' at')} at column {fault.colno})"


def _entry(
    reader: LineReader, number: int, record: object, source: str, field: str | None
) -> Entry | LineError:
    if field is None:
        if not is_too_deep(record, source):
            return Entry(number, "", {"value": record})
        reason = TOO_DEEP
    elif not isinstance(record, dict):
        reason = "is not a JSON object; give an object on each line, or one array in a .json file"
    elif field not in record:
        found = ", ".join(repr(name[:30]) for name in list(record)[:20]) or "none"
        reason = f"has no field {field!r} (it has {found}); name the text's field with --field"
    elif not isinstance(record[field], str):
        reason = f"has no text in {field!r}; make it a string, or skip such lines with --keep-going"
    elif is_too_deep(record, source):
        reason = TOO_DEEP
    else:
        return Entry(number, record[field], record)
    return LineError(reader.source, number, reason)
