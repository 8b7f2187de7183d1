"""Labelled corpora: a module for each format, behind `read_corpus` and `write_corpus`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turkner.formats.corpus.reading import read_corpus
    from turkner.formats.corpus.writing import FORMATS, write_corpus

__all__ = ["FORMATS", "read_corpus", "write_corpus"]


def __getattr__(name: str) -> Any:
    """Imported on first use, since `tag` needs only `labels`, and should start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "reading" if name == "read_corpus" else "writing"
    return getattr(import_module(f"{__name__}.{home}"), name)
