"""The errors that turkner raises on purpose. Each message is one line: where, why, and the fix."""

import importlib
from types import ModuleType


class TurknerError(Exception):
    """The root of every error that a caller can expect."""


class InputError(TurknerError):
    """A text, corpus, list or option that cannot be used as given."""


class ModelError(TurknerError):
    """A model file that is missing, damaged, of another kind, or from a newer release."""


class OutputError(TurknerError):
    """A result that cannot be written."""


class MissingExtraError(TurknerError):
    """A feature whose optional dependencies are not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the '{extra}' extra ({module} is missing); "
            f'in turkner\'s folder, run: pip install ".[{extra}]"'
        ) from error
