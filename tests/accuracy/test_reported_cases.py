"""Each sentence of tests/cases/ is its own test, so that one failure cannot hide among passes."""

import re
from pathlib import Path

import pytest

MENTION = re.compile(r"\[([A-Z]+) ([^]|]+)(?:\|([^]]+))?\]")
# A word of each sentence that the bundled model gets wrong.
KNOWN_FAILURES = ("Dronun", "Denver", "aydınlara", "dalgalıydı")


def cases():
    for name in ("entities.txt", "documents.txt"):
        for line in (Path(__file__).parents[1] / "cases" / name).read_text("utf-8").splitlines():
            if not line.startswith("# "):
                fails = any(word in line for word in KNOWN_FAILURES)
                known = pytest.mark.xfail(fails, reason="the model gets it wrong", strict=True)
                yield pytest.param(line, marks=known, id=MENTION.sub(r"\2", line)[:40])


@pytest.mark.parametrize("case", list(cases()))
def test_case(tagger, case):
    entities = tagger(MENTION.sub(r"\2", case)).entities
    expected = [(label, text, name or text) for label, text, name in MENTION.findall(case)]
    assert [(e.label, e.text, e.name or e.text) for e in entities] == expected
