"""The answers' shapes, for the OpenAPI description. Answers are not built from these classes."""

from typing import Any

from pydantic import BaseModel, Field


class Entity(BaseModel):
    start: int = Field(description="Counts code points, not bytes or UTF-16 units.")
    end: int
    label: str
    text: str
    score: float = Field(description="The chance that span and label are right.")
    name: str | None = Field(None, description="The dictionary form of a name.")
    value: str | float | dict[str, Any] | None = Field(
        None, description="Of a date, amount or code."
    )


class Tagged(BaseModel):
    text: str
    entities: list[Entity]


class Relation(BaseModel):
    head: int = Field(description="An index into `entities`, as `tail` is.")
    tail: int
    label: str
    score: float
    role: int | None = Field(None, description="The TITLE entity that names an office.")


class Related(Tagged):
    relations: list[Relation]


class Change(BaseModel):
    start: int = Field(description="In the code points of `text`.")
    end: int
    replacement: str
    rule: str


class Normalized(BaseModel):
    text: str
    normalized: str
    changes: list[Change]


class Hidden(BaseModel):
    start: int = Field(description="In the code points of the copy.")
    end: int
    label: str
    score: float


class Redacted(BaseModel):
    text: str = Field(description="The copy.")
    hidden: list[Hidden]
    key: dict[str, Any] | None = Field(None, description="If asked for. It holds the originals.")


class Restored(BaseModel):
    text: str


class Health(BaseModel):
    status: str
    version: str
    labels: list[str] = Field(description="Those that are reported by default.")
    all_labels: list[str] = Field(description="Those that a request can ask for.")


class Refusal(BaseModel):
    detail: str = Field(description="What was wrong, and how to fix it.")
