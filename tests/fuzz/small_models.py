"""A model of each kind, cut down so that it loads in a moment. They need not give good answers."""

from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from turkner.lexicon.codes import KeyTable
from turkner.lexicon.gazetteers import Gazetteers
from turkner.ner.decoding.weights import WeightTable
from turkner.ner.model import Model
from turkner.relations.classifier import classifier_class
from turkner.relations.papers.markov.classifier import MarkovClassifier
from turkner.relations.papers.markov.ties import role_table
from turkner.relations.schema import Schema
from turkner.store import BUNDLED, nest, pack_json, pack_lines, section, unpack_json, unpack_lines
from turkner.syntax.words import Lexicon

ROWS = 5


def _cut(name, table):
    if table.dtype == np.uint8 and table.ndim == 1:
        with suppress(ValueError):
            value = unpack_json(table)
            is_dict = isinstance(value, dict)
            return pack_json(dict(list(value.items())[:ROWS]) if is_dict else value[:ROWS])
        with suppress(ValueError):
            if lines := unpack_lines(table):
                return pack_lines(lines[:ROWS])
    if name.endswith("set_numbers"):
        return table[:ROWS] % ROWS
    return table[: ROWS + name.endswith("values")]  # a map's first value is for unknown keys


def cut(tables):
    return {name: _cut(name, table) for name, table in tables.items()}


def taggers():
    tables = load_file(BUNDLED / "default.model") | load_file(BUNDLED / "default.resources")
    small = {"header": tables["header"]} | nest("resources", cut(section("resources", tables)))
    weights = Model.from_tables(tables | small).weights

    def cut_weights(width, **parts):
        groups = [
            WeightTable(
                KeyTable(table.keys.keys[:ROWS]),
                table.values[: ROWS + 1],
                table.vectors[: ROWS + 1, :width],
            )
            for table in weights.tables
        ]
        return small | nest("weights", replace(weights, tables=groups, **parts).to_tables())

    assert weights.network and weights.gate is not None
    yield "network", cut_weights(None)
    yield "plain", cut_weights(0, network=None, gate=None)


def relation_models():
    tables = load_file(Path(__file__).parents[1] / "relations/frozen/default.model")
    yield "default", tables
    schema = Schema.from_tables(section("schema", tables))
    roles = role_table(schema).shape[2]
    keys = [7, 11]
    weights = csr_array(np.eye(len(keys), len(schema.classes), 1))
    gazetteers = Gazetteers.build({"provinces": ["Van", "Muş"]})
    others = [("markov", MarkovClassifier(schema, gazetteers, keys, weights, np.eye(roles)))]
    if find_spec("torch"):
        import tokenizers

        pieces = tokenizers.Tokenizer(
            tokenizers.models.BPE({"e": 0, "v": 1, "ev": 2}, [("e", "v")])
        )
        pieces.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
        pieces.add_special_tokens(["ev"])
        for kind, words in {
            "cnn": {"words": pack_lines(["ev", "su", "ve"]), "keyed": pack_json(True)},
            "bilstm": {"tokenizer": pack_json(pieces.to_str())},
        }.items():
            pretrained = words | {"matrix": np.eye(3, dtype=np.int8)}
            others.append((kind, classifier_class(kind)([3, 5], pretrained, schema)))
    for kind, classifier in others:
        header = pack_json(unpack_json(tables["header"]) | {"kind": kind})
        parts = nest("schema", schema.to_tables()) | nest("classifier", classifier.to_tables())
        yield kind, {"header": header} | parts


def parsers():
    if find_spec("spacy"):
        from turkner.syntax.network import ParserNetwork

        tables = load_file(BUNDLED / "parser.model")
        lexicon = cut(section("lexicon", tables))
        names = unpack_json(tables["network/names"])
        moves = {move: dict(list(labels.items())[:2]) for move, labels in names["moves"]}
        network = ParserNetwork(Lexicon(lexicon), names["cues"][:ROWS], names["tags"], moves)
        yield "default", nest("lexicon", lexicon) | nest("network", network.to_tables())


def vectors():
    yield "default", cut(load_file(BUNDLED / "vectors.model"))
