"""Users keep their models across releases. If this fails, a stored model has changed its meaning:
give the new behaviour a new column name, and never rebuild the frozen files."""

import json
import lzma
from pathlib import Path

import pytest
from safetensors.numpy import load, load_file

import turkner
from turkner.store import nest, section, write_tables

FOLDER = Path(__file__).parent


def first_format(folder):
    (folder / "1.model").write_bytes(lzma.decompress((FOLDER / "frozen.model.xz").read_bytes()))
    return folder / "1.model"


def second_format(folder):
    """An adapted model with optional labels and terms.

    To stay small, it has the first one's resources, and only the weights that its texts read.
    """
    resources = nest("resources", section("resources", load_file(first_format(folder))))
    own = load(lzma.decompress((FOLDER / "frozen-2.tables.xz").read_bytes()))
    write_tables(folder / "2.model", "tagger", resources | own)
    return folder / "2.model"


@pytest.mark.parametrize(
    ("stored", "answers"), [(first_format, "frozen.jsonl"), (second_format, "frozen-2.jsonl")]
)
def test_a_stored_model_gives_the_answers_that_it_gave(tmp_path, stored, answers):
    tagger = turkner.load(stored(tmp_path))
    for line in (FOLDER / answers).read_text("utf-8").splitlines():
        text, expected = json.loads(line)
        found = [
            [e.start, e.end, e.label, pytest.approx(e.score, abs=0.002)]
            for e in tagger(text).entities
        ]
        assert found == expected, text
