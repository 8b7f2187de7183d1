"""A tagger's model file: labels, templates, weights, the resources they read, and a card."""

import os
from dataclasses import asdict, dataclass, field

import numpy as np

from turkner.doc import VALUE_LABELS, Entity
from turkner.files import StrPath
from turkner.lexicon.codes import code
from turkner.lexicon.resources import Resources
from turkner.names.namer import MAX_NAME_CHARACTERS
from turkner.ner.decoding.weights import MAX_LABELS, Weights
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import WINDOW
from turkner.ner.features.templates import Template
from turkner.ner.term_forms import common_form
from turkner.ner.terms import Terms
from turkner.store import (
    BUNDLED,
    Array,
    Tables,
    nest,
    pack_json,
    read_tables,
    section,
    unpack_json,
    write_tables,
)
from turkner.text.casing import fold
from turkner.values.spans import overlaid

DEFAULT = "default"
_MOST_COLUMNS = 1000  # over all templates; ten times the largest set


def mention_code(entity: Entity) -> int:
    return code(f"{entity.label} {fold(entity.text)}")


@dataclass(frozen=True)
class Source:
    name: str
    words: int
    labelled_by: str = "not stated"
    terms: str = "not stated"


@dataclass(frozen=True)
class Card:
    """Where a model comes from, and what it scored."""

    name: str = "custom"
    features: str = "full"
    sources: tuple[Source, ...] = ()
    notes: tuple[str, ...] = ()
    scores: dict[str, dict[str, float]] = field(default_factory=dict)  # F1 by file and label group


@dataclass(frozen=True, eq=False)
class Model:
    labels: tuple[str, ...]
    features: Features
    weights: Weights
    card: Card = field(default_factory=Card)
    # The slope and intercept that take a span's log-odds under the CRF to its true log-odds.
    calibration: tuple[float, float] = (1.0, 0.0)
    # Whether handles, links and e-mail addresses were entities in the training data.
    tags_addresses: bool = False
    # Labels reported only when asked for, each with the label that it is reported as otherwise.
    optional_labels: dict[str, str | None] = field(default_factory=dict)
    # Labels whose spans follow the toolkit's conventions, so that its grammar may correct them.
    grammar_labels: tuple[str, ...] = ()
    # The `mention_code`s of values on which a user's labels overruled the grammar.
    settled_values: frozenset[int] = frozenset()
    # Labels that a user's corpus brought. Their mentions may be ordinary words, and not names.
    own_labels: tuple[str, ...] = ()
    terms: Terms | None = None

    @property
    def resources(self) -> Resources:
        return self.features.resources

    def calibrated(self, probabilities: Array) -> Array:
        slope, intercept = self.calibration
        sure = probabilities.clip(1e-9, 1 - 1e-9)
        scores: Array = 1 / (1 + (1 / sure - 1) ** slope * np.exp(-intercept))
        return scores

    def name(self, text: str, label: str, before_apostrophe: bool = False) -> str:
        """The dictionary form of a mention."""
        resources = self.resources
        if label in self.own_labels and len(text) <= MAX_NAME_CHARACTERS:
            listed = self.terms and self.terms.name(text, resources.morphology.suffixes)
            if name := listed or (not before_apostrophe and common_form(text, resources)):
                return name
        return resources.namer.name(text, label, before_apostrophe)

    def settle(self, found: list[Entity], corrected: list[Entity]) -> list[Entity]:
        """The grammar's `corrected` entities, but the model's own where a user settled a value."""
        ours, theirs = (
            {(e.start, e.end): e for e in entities if mention_code(e) in self.settled_values}
            for entities in (found, corrected)
        )
        others = [e for e in corrected if (e.start, e.end) not in theirs.keys() - ours.keys()]
        return overlaid(others, [entity for span, entity in ours.items() if span not in theirs])

    def to_tables(self) -> Tables:
        header = {
            "labels": self.labels,
            "templates": [(template.name, template.reach) for template in self.features.templates],
            "calibration": self.calibration,
            "tags_addresses": self.tags_addresses,
            "optional_labels": self.optional_labels,
            "grammar_labels": self.grammar_labels,
            "settled_values": sorted(self.settled_values),
            "own_labels": self.own_labels,
            "card": asdict(self.card),
        }
        return {
            "header": pack_json(header),
            **nest("weights", self.weights.to_tables()),
            **nest("resources", self.resources.to_tables()),
            **nest("terms", self.terms.to_tables() if self.terms else {}),
        }

    @classmethod
    def from_tables(cls, tables: Tables) -> "Model":
        header = unpack_json(tables["header"])
        labels = tuple(map(str, header["labels"]))
        templates = [Template.parse(name, reach) for name, reach in header["templates"]]
        distances = [abs(offset) for template in templates for _, offset in template.columns]
        if len(labels) > MAX_LABELS or len(distances) > _MOST_COLUMNS or max(distances) > WINDOW:
            raise ValueError("labels or columns out of range")
        if not all(t.columns and 0 <= t.reach <= WINDOW for t in templates):
            raise ValueError("templates out of range")
        features = Features(templates, Resources.from_tables(section("resources", tables)))
        reaches = [group.reach for group in features.groups]
        weights = Weights.from_tables(section("weights", tables), reaches, 2 * len(labels) + 1)
        card = header["card"]
        card |= {
            "sources": tuple(Source(**s) for s in card["sources"]),
            "notes": tuple(card["notes"]),
        }
        slope, intercept = map(float, header["calibration"])
        optional = dict(header.get("optional_labels", {}))
        if not {*optional, *filter(None, optional.values())} <= set(labels):
            raise ValueError("an optional label is not among the labels")
        grammar = header.get("grammar_labels", VALUE_LABELS if card["name"] == DEFAULT else ())
        terms = section("terms", tables)
        return cls(
            labels,
            features,
            weights,
            Card(**card),
            (slope, intercept),
            header["tags_addresses"],
            optional,
            tuple(label for label in labels if label in grammar),
            frozenset(map(int, header.get("settled_values", ()))),
            tuple(label for label in labels if label in header.get("own_labels", ())),
            Terms.from_tables(terms, len(labels)) if terms else None,
        )

    def save(self, path: StrPath) -> None:
        write_tables(path, "tagger", self.to_tables())

    @classmethod
    def load(cls, path: StrPath | None = None) -> "Model":
        """Open a model file; with no path, or `"default"`, the bundled one."""
        if path is None or os.fspath(path) == DEFAULT:
            path = BUNDLED / "default.model"
        return read_tables(path, "tagger", cls.from_tables)
