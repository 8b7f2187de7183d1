import re
from pathlib import Path

import pytest

from turkner.doc import IDENTIFIER_LABELS, VALUE_LABELS
from turkner.values.identifiers import find_identifiers
from turkner.values.labels import GRAMMAR_LABELS

MARK = re.compile(r"\[([A-Z_]+) ([^|\]]+)(?:\|([^\]]+))?\]")
CASES = [
    line
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if not line.startswith("# ")
]


def marked(text, entities, labels):
    for entity in reversed([entity for entity in entities if entity.label in labels]):
        value = entity.value
        shown = " ".join(map(str, value.values())) if isinstance(value, dict) else value
        mark = f"[{entity.label} {entity.text}{'' if value is None else f'|{shown}'}]"
        text = text[: entity.start] + mark + text[entity.end :]
    return text


def only(case, labels):
    return MARK.sub(lambda mark: mark[0] if mark[1] in labels else mark[2], case)


@pytest.mark.parametrize("case", CASES)
def test_case(tagger, case):
    text = only(case, ())
    (doc,) = tagger.with_labels("all").batch([text], today="2025-03-14")
    assert marked(text, doc.entities, GRAMMAR_LABELS) == case
    if "RELATIVE_DATE" not in case:  # it may take the place of a DATE
        assert marked(text, tagger(text).entities, GRAMMAR_LABELS) == only(case, VALUE_LABELS)
    assert marked(text, find_identifiers(text), GRAMMAR_LABELS) == only(case, IDENTIFIER_LABELS)
