"""Users keep their models across releases. If this fails, a stored model has changed its meaning:
give the new behaviour a new column name, and never rebuild the frozen files."""

import json
import lzma
from pathlib import Path

import pytest

import turkner

FOLDER = Path(__file__).parent


def test_a_stored_model_gives_the_answers_that_it_gave(tmp_path):
    (tmp_path / "frozen.model").write_bytes(
        lzma.decompress((FOLDER / "frozen.model.xz").read_bytes())
    )
    tagger = turkner.load(tmp_path / "frozen.model")
    for line in (FOLDER / "frozen.jsonl").read_text("utf-8").splitlines():
        text, expected = json.loads(line)
        found = [
            [e.start, e.end, e.label, pytest.approx(e.score, abs=0.002)]
            for e in tagger(text).entities
        ]
        assert found == expected, text
