"""A recipe: which raw text and labelled corpora make a model, and what it is scored on."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from turkner.doc import FURTHER_LABELS, NAME_LABELS, VALUE_LABELS
from turkner.errors import InputError
from turkner.formats.lines import read_text

_MARKS = {
    "names": NAME_LABELS,
    "seven": NAME_LABELS + VALUE_LABELS,
    "all": NAME_LABELS + VALUE_LABELS + FURTHER_LABELS,
}


@dataclass(frozen=True)
class RawText:
    path: str  # in the data folder; a labelled corpus gives its text alone
    edited: bool
    terms: str


@dataclass(frozen=True)
class Corpus:
    name: str
    labelled_by: str
    terms: str
    path: str = ""  # in the data folder
    own: str = ""  # or a pattern of files beside the recipe
    our_rules: bool = True  # if not, only its names count, as `conventions.py` mends them
    marks: tuple[str, ...] = NAME_LABELS + VALUE_LABELS  # the labels whose every mention it has
    full_stops: bool = True  # whether its sentences kept their final full stop
    noise: float = 0.0  # the share of its texts that get a carelessly typed copy
    swaps: float = 0.0  # how many copies with other names each text gets
    weight: float = 1.0  # how many times a pass reads it


def _corpus(marks: str = "seven", **fields: Any) -> Corpus:
    return Corpus(marks=_MARKS[marks], **fields)


@dataclass(frozen=True)
class Recipe:
    folder: Path
    name: str
    notes: list[str]
    texts: list[RawText]
    corpora: list[Corpus]
    dev: list[str]
    test: list[str]
    test_values: list[str]  # those of `test` that mark dates and amounts by our rules
    corrections: list[str]  # raw and corrected text, on which the normalizer is fitted
    teacher: str = ""  # the teacher's labels for the raw text, beside the recipe

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        try:
            fields = tomllib.loads(read_text(path))
            if "extends" in fields:
                fields = tomllib.loads(read_text(path.parent / fields.pop("extends"))) | fields
            corpora = fields.pop("corpus")
            return cls(
                path.parent,
                texts=[RawText(**text) for text in fields.pop("text")],
                corpora=[_corpus(**corpora[name]) for name in fields.pop("keep", corpora)],
                **fields,
            )
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(
                f"{path}: is no recipe ({error}); follow corpora/default.toml"
            ) from error
