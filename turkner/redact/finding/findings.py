"""A piece of personal data in a text, and the labels that it can have."""

from collections.abc import Iterable
from dataclasses import dataclass

from turkner.doc import IDENTIFIER_LABELS, Entity

PERSON, ADDRESS, BIRTH_DATE = "PERSON", "ADDRESS", "BIRTH_DATE"
PERSONAL_LABELS = (PERSON, ADDRESS, BIRTH_DATE, *IDENTIFIER_LABELS)


@dataclass(slots=True)
class PersonalSpan:
    start: int
    end: int
    label: str
    score: float
    bare: str = ""  # as a reader sees it, without `ending`
    ending: str = ""  # a suffix that is typed without an apostrophe, and so is inside the span
    value: str | None = None  # an identifier's standard form
    entity: Entity | None = None  # of a further label, as the tagger gave it


def merged(findings: Iterable[PersonalSpan]) -> list[PersonalSpan]:
    """In order. Findings that overlap become one, labelled as the longer, so no part leaks."""
    result: list[PersonalSpan] = []
    for finding in sorted(findings, key=lambda finding: (finding.start, -finding.end)):
        if not result or result[-1].end <= finding.start:
            result.append(finding)
        elif finding.end > (last := result[-1]).end:
            longer = max(last, finding, key=lambda one: one.end - one.start)
            result[-1] = PersonalSpan(last.start, finding.end, longer.label, longer.score)
    return result
