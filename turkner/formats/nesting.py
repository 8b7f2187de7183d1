"""JSON can be nested so deeply that Python reads it, and then cannot write it."""

from typing import Any

MAX_NESTING = 100
TOO_DEEP = f"is nested over {MAX_NESTING} levels deep; flatten it"


def is_too_deep(record: object, source: str) -> bool:
    """`source` is the JSON that the record was read from."""
    if source.count("[") + source.count("{") <= MAX_NESTING:
        return False
    level: list[Any] = [record] if isinstance(record, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for value in level
            for child in (value.values() if isinstance(value, dict) else value)
            if isinstance(child, dict | list)
        ]
    return bool(level)
