"""Sizes that a model claims and does not hold, which would each cost gigabytes if believed."""

import json

import numpy as np
import pytest
from safetensors.numpy import load_file

from turkner import store
from turkner.errors import ModelError
from turkner.morphology.analyzer import Morphology
from turkner.relations.papers.neural.pretrained import PieceVectors
from turkner.syntax.parser import load_parser


@pytest.mark.parametrize(
    "part, reason",
    [
        ({"model": {"type": "BPE", "vocab": {"a": 2**31}, "merges": []}}, "no row"),
        ({"normalizer": {"type": "Precompiled", "precompiled_charsmap": "8P///w=="}}, "cut short"),
    ],
)
def test_a_tokenizer(part, reason):
    with pytest.raises(ValueError, match=reason):
        PieceVectors(json.dumps(part), np.eye(3))


def test_a_state_whose_number_becomes_the_length_of_a_bit_set(tagger):
    tables = tagger.resources.morphology.to_tables()
    (_, *start), *rest = store.unpack_json(tables["paradigms"])[0]
    paradigms = store.pack_json([[[2**62, *start], *rest]])
    with pytest.raises(ValueError, match="out of range"):
        Morphology.from_tables(tables | {"paradigms": paradigms})


def test_a_parser_with_more_cues_than_weights(tmp_path):
    pytest.importorskip("spacy")
    tables = load_file(store.BUNDLED / "parser.model")
    names = store.unpack_json(tables["network/names"]) | {"cues": [""] * 10**6}
    tables["network/names"] = store.pack_json(names)
    store.write_tables(tmp_path / "bad.model", "parser", tables)
    with pytest.raises(ModelError, match="is damaged") as refusal:
        load_parser(tmp_path / "bad.model")
    assert "more weights than there are" in str(refusal.value.__cause__)
