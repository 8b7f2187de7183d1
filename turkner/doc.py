"""A text and what was found in it. The text never changes; offsets count its code points."""

from dataclasses import dataclass, field
from typing import Any

from turkner.text.sentences import split_sentences
from turkner.text.tokens import Token, tokenize

NAME_LABELS = ("PERSON", "LOCATION", "ORGANIZATION")
VALUE_LABELS = ("DATE", "TIME", "MONEY", "PERCENT")
FURTHER_LABELS = ("PRODUCT", "WORK_OF_ART", "EVENT", "LAW", "TITLE", "NORP")
FURTHER_VALUE_LABELS = ("DURATION", "QUANTITY", "RELATIVE_DATE")
IDENTIFIER_LABELS = (
    *("NATIONAL_ID", "TAX_ID", "PASSPORT", "IBAN", "CARD", "ACCOUNT"),
    *("PHONE", "EMAIL", "URL", "HANDLE", "IP", "PLATE"),
)

Value = str | int | float | dict[str, Any]


@dataclass(slots=True)
class Entity:
    start: int
    end: int
    label: str
    text: str
    score: float | None = None  # the chance that span and label are right; None in a corpus
    name: str | None = None  # the dictionary form of a name
    value: Value | None = None  # of a date, amount, identifier and the like, if the text settles it

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "start": self.start,
            "end": self.end,
            "label": self.label,
            "text": self.text,
        }
        if self.score is not None:
            record["score"] = self.score
        if self.name is not None:
            record["name"] = self.name
        if self.value is not None:
            record["value"] = self.value
        return record


@dataclass(slots=True)
class Relation:
    head: int  # head and tail are indexes into `Doc.entities`
    tail: int
    label: str
    score: float | None = None
    role: int | None = None  # the TITLE entity that names the office of `works_for` or `leads`

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"head": self.head, "tail": self.tail, "label": self.label}
        if self.score is not None:
            record["score"] = self.score
        if self.role is not None:
            record["role"] = self.role
        return record


@dataclass(slots=True)
class Doc:
    text: str
    entities: list[Entity] = field(default_factory=list)
    relations: list[Relation] | None = None  # None until relations have been looked for
    meta: dict[str, Any] = field(default_factory=dict)  # an input record's other fields

    def tokens(self) -> list[Token]:
        return tokenize(self.text)

    def sentences(self) -> list[tuple[int, int]]:
        """The start and end of each sentence."""
        return split_sentences(self.text)

    def to_dict(self) -> dict[str, Any]:
        """The JSONL record."""
        record = {**self.meta, "text": self.text, "entities": [e.to_dict() for e in self.entities]}
        if self.relations is not None:
            record["relations"] = [relation.to_dict() for relation in self.relations]
        return record

    def _repr_html_(self) -> str:
        from turkner.text.highlight import standalone

        return standalone(self.text, self.entities, self.relations)
