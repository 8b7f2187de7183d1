"""Sentences, each with every triple that `turkner relations extract` prints for it."""

from pathlib import Path

import pytest

from turkner.relations.facts import triples

LINES = (Path(__file__).parents[1] / "cases/relations.tsv").read_text("utf-8").splitlines()
CASES = [line.split("\t") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_a_sentence_gives_its_triples_and_no_others(tagger, extractor, text, expected):
    doc = extractor(extractor.widen(tagger)(text))
    found = {" ".join(triple[:3]) for triple in triples(doc, tagger)}
    assert found == set(filter(None, expected.split("; ")))
