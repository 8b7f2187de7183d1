"""The bodies of the page's requests."""

from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, model_validator

from turkner.doc import Doc, Entity, Relation
from turkner.formats.places import Passage, Place
from turkner.names.joins import Pair
from turkner.names.linking import Mention
from turkner.text.reflow import Flow

Label = Annotated[str, Field(min_length=1, max_length=100)]


class Span(BaseModel):
    start: int = Field(ge=0)
    end: int


def _check_spans(text: str, spans: list[Any]) -> None:
    edges = [(span.start, span.end) for span in sorted(spans, key=lambda span: span.start)]
    is_inside = all(start < end <= len(text) for start, end in edges)
    if not is_inside or any(before[1] > after[0] for before, after in pairwise(edges)):
        raise ValueError("spans must lie in the text, and apart")


class Correction(Span):
    label: Label | None  # None where the user removed an entity


class CorrectedText(BaseModel):
    text: str
    corrections: list[Correction] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_spans(self.text, self.corrections)
        return self


class ModelChoice(BaseModel):
    model: str | None = None  # the key of a model that the tab has trained


class Inspection(ModelChoice):
    texts: list[CorrectedText]
    labels: list[Label] = []  # to report beside the tagger's own


class Linking(BaseModel):
    mentions: list[tuple[Mention, Annotated[int, Field(gt=0)]]]  # each with its count
    apart: list[Pair] = []


class LabelledSpan(Span):
    label: Label
    score: float | None = None
    name: str | None = None
    value: str | int | float | dict[str, str | int | float | None] | None = None


class LabelledText(BaseModel):
    text: str
    entities: list[LabelledSpan]
    not_entities: list[Span] = []
    relations: list[Relation] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_spans(self.text, [*self.entities, *self.not_entities])
        ends = {end for r in self.relations or () for end in (r.head, r.tail, r.role or 0)}
        if not all(0 <= end < len(self.entities) for end in ends):
            raise ValueError("relations must point at entities")
        return self

    def doc(self) -> Doc:
        entities = [
            Entity(e.start, e.end, e.label, self.text[e.start : e.end], e.score, e.name, e.value)
            for e in self.entities
        ]
        return Doc(self.text, entities, self.relations)

    def partly_labelled(self) -> Doc:
        doc = self.doc()
        doc.meta = {"complete": False, "not_entities": [dict(span) for span in self.not_entities]}
        return doc


class Training(ModelChoice):
    records: list[LabelledText] = Field(min_length=1)


class PlacedText(BaseModel):
    record: LabelledText
    file: str
    starts: list[int]
    places: list[Place] = Field(min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.starts) != len(self.places):
            raise ValueError("each start needs a place")
        return self

    def passage(self) -> Passage:
        return Flow(self.record.text, self.starts, self.places)


class Results(BaseModel):
    texts: list[PlacedText]
    apart: list[Pair] = []
