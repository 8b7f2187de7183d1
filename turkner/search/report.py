"""Findings as text or a web page for people, JSONL for scripts, and CSV for spreadsheets."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from turkner.doc import Doc, Entity
from turkner.formats.rows import encode, json_lines
from turkner.formats.table_writer import TABLE_FORMATS, table_bytes
from turkner.formats.terminal import one_line
from turkner.search.findings import IN_LONGER_NAME, OTHER, Finding, Place

_HEADINGS = {OTHER: "other mentions", IN_LONGER_NAME: "inside longer names"}
_FORMS_NAMED = 8


def cite(places: list[Place]) -> str:
    """`a.pdf, pages 3, 17; b.txt, line 4`."""
    parts = []
    for (file, section, unit), same in groupby(places, lambda p: (p.file, p.section, p.unit)):
        file += f", {section}" if section else ""
        numbers = [str(place.number) for place in same]
        parts.append(f"{file}, {unit}{'s' * (len(numbers) > 1)} {', '.join(numbers)}")
    return "; ".join(parts)


def _outline(findings: list[Finding]) -> Iterator[str]:
    for relation, group in groupby(findings, key=lambda finding: finding.claim.relation):
        yield _HEADINGS.get(relation, relation)
        for claim, same in groupby(group, key=lambda finding: finding.claim):
            if claim.head:
                yield f"  {claim.head} → {claim.tail}"
            for finding in same:
                yield f"    {finding.score:.2f}  {finding.text}"
                yield f"          {cite(finding.places)}"
        yield ""


def as_text(findings: list[Finding]) -> bytes:
    return encode("\n".join(map(one_line, _outline(findings))))


def _marked(finding: Finding) -> Doc:
    text = finding.text
    return Doc(text, [Entity(start, end, "", text[start:end]) for start, end in finding.mentions])


def as_html(findings: list[Finding]) -> bytes:
    from turkner.reports.page import Example, Page  # jinja2 is slow to import

    forms = Counter(entity.text for finding in findings for entity in _marked(finding).entities)
    found_as = ", ".join(form for form, _ in forms.most_common(_FORMS_NAMED))
    summary = f"Found as {found_as}{' and more' * (len(forms) > _FORMS_NAMED)}."
    page = Page("Search results", summary if findings else "No sentence was found.")
    page.figures(
        {
            "facts": f"{len({finding.claim for finding in findings if finding.claim.head}):,}",
            "sentences": f"{len({finding.text for finding in findings}):,}",
            "files": f"{len({place.file for finding in findings for place in finding.places}):,}",
        }
    )
    for relation, group in groupby(findings, key=lambda finding: finding.claim.relation):
        page.section(_HEADINGS.get(relation, relation))
        for claim, same in groupby(group, key=lambda finding: finding.claim):
            if claim.head:
                page.heading(f"{claim.head} → {claim.tail}")
            page.examples(
                Example(f"{cite(f.places)} · score {f.score:.2f}", {"": _marked(f)}) for f in same
            )
    return encode(page.render())


def as_jsonl(findings: list[Finding]) -> bytes:
    return json_lines(finding.to_dict() for finding in findings)


def as_table(format: str, findings: list[Finding]) -> bytes:
    rows = [(*f.claim, f.score, f.text, len(f.places), cite(f.places)) for f in findings]
    return table_bytes(
        format, ("relation", "head", "tail", "score", "text", "count", "places"), rows
    )


FORMATS: dict[str, Callable[[list[Finding]], bytes]] = {
    "text": as_text,
    "html": as_html,
    "jsonl": as_jsonl,
    **{format: partial(as_table, format) for format in TABLE_FORMATS},
}
