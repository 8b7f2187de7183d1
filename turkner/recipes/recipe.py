"""A recipe: which raw text and labelled corpora make a model, and what it is scored on."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from turkner.errors import InputError
from turkner.formats.lines import read_text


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
    our_rules: bool = True  # if not, only its names count, and a draft adds dates and amounts
    full_stops: bool = True  # whether its sentences kept their final full stop
    noise: float = 0.0  # the share of its texts that get a carelessly typed copy
    weight: float = 1.0  # how many times a pass reads it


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
                corpora=[Corpus(**corpora[name]) for name in fields.pop("keep", corpora)],
                **fields,
            )
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(
                f"{path}: is no recipe ({error}); follow corpora/default.toml"
            ) from error
