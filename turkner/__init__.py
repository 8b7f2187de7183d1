"""Names, and the relations between them, in Turkish as people write it."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turkner.doc import Doc, Entity, Relation
    from turkner.errors import TurknerError
    from turkner.pipeline import Tagger, load

__all__ = ["Doc", "Entity", "Relation", "Tagger", "TurknerError", "load"]
__version__ = "0.1.0"

# Imported on first use, so that `turkner --help` does not wait for numpy.
_HOMES = {
    "Doc": "doc",
    "Entity": "doc",
    "Relation": "doc",
    "TurknerError": "errors",
    "Tagger": "pipeline",
    "load": "pipeline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'turkner' has no attribute {name!r}")
    return getattr(importlib.import_module(f"turkner.{_HOMES[name]}"), name)
