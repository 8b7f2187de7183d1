"""spaCy's transition parser, and a part-of-speech layer, over one encoder of our own cues.

Sentences are read from their end: Turkish puts heads last, and the parser does better when it
meets a head before its dependents.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from spacy.ml.models.parser import build_tb_parser_model
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc import api as thinc

from turkner.store import Array, Tables, checked, pack_json, unpack_json
from turkner.syntax.tree import ROOT
from turkner.syntax.words import Form, Lexicon

_WIDTH = 128
_DEPTH = 4
_STATE_WIDTH = 96
_FARTHEST = 3
_TAG_WEIGHT = 0.5

# thinc's own array types do not accept numpy's, although its functions do.
Model = Any
Ragged: Any = thinc.Ragged


class Inputs(NamedTuple):
    """The words of a sentence, last first, or of several."""

    cues: Array  # every word's cue numbers, end to end
    counts: Array  # how many of them each word has
    vectors: Array


class Answer(NamedTuple):
    tags: list[str]
    heads: list[int]
    deprels: list[str]

    def mirrored(self) -> "Answer":
        last = len(self.heads) - 1
        heads = [ROOT if head == ROOT else last - head for head in self.heads]
        return Answer(self.tags[::-1], heads[::-1], self.deprels[::-1])


def context_cues(forms: Sequence[Form], treebank: int) -> list[list[str]]:
    """What lies beyond the encoder's window: the verbs, commas and possessives still to come."""
    cues = []
    verbs = commas = 0
    verb = "none"
    order = ""  # of the roles, by which comes first
    for place, form in enumerate(reversed(forms)):
        cues.append(
            [
                f"treebank={treebank}",
                f"ahead={min(verbs, _FARTHEST)},{min(commas, 2)}",
                f"order={order}",
                f"verb={verb}",
                f"left={(len(forms) - 1 - place).bit_length()}",
                f"right={place.bit_length()}",
            ]
        )
        order = form.role[:1] + order.replace(form.role[:1], "")
        verbs += form.role == "verb"
        commas += form.role == ","
        if form.role == "verb":
            verb = form.verb
    return cues[::-1]


def _embed(model: Model, inputs: Inputs, is_train: bool) -> tuple[Array, Callable[[Array], None]]:
    """The sum of a word's cue embeddings and its projected vectors."""
    table, projection = model.get_param("cues"), model.get_param("projection")
    weights, vectors = np.ones(len(inputs.cues), np.float32), inputs.vectors
    if is_train:
        weights = model.ops.get_dropout_mask(weights.shape, model.attrs["dropout_rate"])
        vectors = vectors * model.ops.get_dropout_mask(vectors.shape, model.attrs["dropout_rate"])
    bounds = np.append(0, inputs.counts.cumsum())
    present = csr_array((weights, inputs.cues, bounds), (len(vectors), len(table)))

    def backprop(gradient: Array) -> None:
        model.inc_grad("cues", present.T @ gradient)
        model.inc_grad("projection", vectors.T @ gradient)

    return present @ table + vectors @ projection, backprop


def _hand_over(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Array], Any]:
    """Gives spaCy's parser the encoder's output, and the encoder its gradient."""
    return [doc.tensor for doc in docs], model.attrs.get("backprop")


class ParserNetwork:
    """Not thread-safe. `moves` is spaCy's table of the labels of each transition."""

    def __init__(
        self, lexicon: Lexicon, cues: list[str], tags: list[str], moves: dict[int, dict[str, int]]
    ) -> None:
        self.lexicon = lexicon
        self._names = {"cues": cues, "tags": tags, "moves": list(moves.items())}
        self._cues = {cue: number for number, cue in enumerate(cues)}
        self._tags = tags
        self._vocab = Vocab()
        start: dict[str, Any] = {
            "cues": np.random.normal(0, 0.03, (len(cues), _WIDTH)).astype(np.float32),
            "projection": np.random.normal(0, 0.1, (lexicon.width, _WIDTH)).astype(np.float32),
        }
        self._embedding: Model = thinc.Model(
            "embedding", _embed, params=start, attrs={"dropout_rate": 0.0}
        )
        window: Model = thinc.chain(
            thinc.expand_window(1),
            thinc.with_array(thinc.Maxout(_WIDTH, 3 * _WIDTH, 2, dropout=0.0, normalize=True)),
        )
        self._encoder: Model = thinc.chain(
            thinc.with_array(thinc.LayerNorm(_WIDTH)), thinc.clone(thinc.residual(window), _DEPTH)
        )
        self._tagger: Model = thinc.Softmax(len(tags), _WIDTH)
        self._bridge: Model = thinc.Model("bridge", _hand_over, dims={"nO": _WIDTH})
        states = build_tb_parser_model(self._bridge, "parser", False, _STATE_WIDTH, 2, True)
        self._parser = DependencyParser(self._vocab, states, update_with_oracle_cut_size=0)
        (sample,) = self._docs(Ragged(np.zeros((1, _WIDTH), np.float32), np.ones(1, np.int32)))
        self._parser.initialize(lambda: [Example(sample, sample)], labels=moves)
        self._encoder.initialize()
        self._tagger.initialize()
        self._layers = [self._embedding, self._encoder, self._tagger, states]
        for node in self._nodes():
            node.ops = thinc.NumpyOps(use_blis=False)  # numpy's OpenBLAS is faster

    def inputs(self, forms: Sequence[Form], treebank: int = 0) -> Inputs:
        known = self._cues
        rows = [
            [known[cue] for cue in chain(form.cues, context) if cue in known]
            for form, context in zip(forms, context_cues(forms, treebank), strict=True)
        ][::-1]
        cues = np.fromiter(chain.from_iterable(rows), np.int32)
        return Inputs(
            cues, np.fromiter(map(len, rows), np.int32), self.lexicon.vectors(forms[::-1])
        )

    def predict(self, sentences: Sequence[Inputs]) -> list[Answer]:
        encoded, _ = self._encode(sentences, training=False)
        tags = [self._tags[best] for best in self._tagger.predict(encoded.data).argmax(1).tolist()]
        docs, starts = self._docs(encoded), [0, *accumulate(encoded.lengths.tolist())]
        self._parser.set_annotations(docs, self._parser.predict(docs))
        answers = []
        for doc, start in zip(docs, starts, strict=False):
            steps, labels = doc.to_array(["HEAD", "DEP"]).T
            heads = [i + step if step else ROOT for i, step in enumerate(steps.view(int).tolist())]
            deprels = [self._vocab.strings[label] for label in labels.tolist()]
            answers.append(Answer(tags[start : start + len(doc)], heads, deprels).mirrored())
        return answers

    def update(
        self, batch: Sequence[tuple[Inputs, Answer]], optimizer: thinc.Optimizer, dropout: float
    ) -> None:
        for layer in self._layers:
            thinc.set_dropout_rate(layer, dropout)
        encoded, backprop = self._encode([inputs for inputs, _ in batch], training=True)
        chances, backprop_tags = self._tagger.begin_update(encoded.data)
        gold = [self._tags.index(tag) for _, answer in batch for tag in answer.tags[::-1]]
        from_tags = backprop_tags(
            _TAG_WEIGHT * (chances - np.eye(len(self._tags), dtype="f")[gold])
        )
        references = [gold_doc(self._vocab, answer) for _, answer in batch]
        examples = list(map(Example, self._docs(encoded), references))
        self._bridge.attrs["backprop"] = lambda d: backprop(from_tags + np.concatenate(d))
        self._parser.update(examples, drop=dropout)
        for layer in self._layers:
            layer.finish_update(optimizer)

    def _encode(
        self, sentences: Sequence[Inputs], training: bool
    ) -> tuple[Ragged, Callable[[Array], None]]:
        lengths = np.array([len(sentence.counts) for sentence in sentences], np.int32)
        inputs = Inputs(*map(np.concatenate, zip(*sentences, strict=True)))
        embedded, backprop_embedding = self._embedding(inputs, training)
        encoded, backprop = self._encoder(Ragged(embedded, lengths), training)
        return encoded, lambda d: backprop_embedding(backprop(Ragged(d, lengths)).data)

    def _docs(self, encoded: Ragged) -> list[Doc]:
        """Sentences of blank words: spaCy reads only our tensor, and its vocabulary never grows."""
        docs = []
        for tensor in np.split(encoded.data, encoded.lengths.cumsum()[:-1]):
            doc = Doc(self._vocab, ["_"] * len(tensor))
            doc.tensor = tensor
            opens: Any = np.full(len(tensor), -1)  # so that spaCy cuts no sentences
            opens[0] = 1
            docs.append(doc.from_array("SENT_START", opens.view(np.uint64)))
        return docs

    def _nodes(self) -> list[Model]:
        return [node for layer in self._layers for node in layer.walk()]

    def _weights(self) -> list[tuple[Model, str]]:
        return [(node, name) for node in self._nodes() for name in node.param_names]

    def to_tables(self) -> Tables:
        tables = {"names": pack_json(self._names)}
        for number, (node, name) in enumerate(self._weights()):
            weights = node.get_param(name)
            scale = np.abs(weights).max(axis=-1, keepdims=True).clip(1e-9) / 127
            tables[f"{number}/bytes"] = (weights / scale).round().astype(np.int8)
            tables[f"{number}/scale"] = scale
        return tables

    @classmethod
    def from_tables(cls, tables: Tables, lexicon: Lexicon) -> "ParserNetwork":
        names = unpack_json(tables["names"])
        cues, tags, moves = names["cues"], names["tags"], dict(names["moves"])
        rows = len(cues) + len(tags) + lexicon.width
        needed = _WIDTH * rows + _STATE_WIDTH * sum(map(len, moves.values()))
        if needed > sum(table.size for table in tables.values()):
            raise ValueError("the names ask for more weights than there are")
        network = cls(lexicon, cues, tags, moves)
        for number, (node, name) in enumerate(network._weights()):
            shape = node.get_param(name).shape
            whole = checked(tables[f"{number}/bytes"], "i", *shape)
            scale = checked(tables[f"{number}/scale"], "f", *shape[:-1], 1)
            node.set_param(name, (whole * scale).astype(np.float32))
        network._parser.model.attrs["unseen_classes"].clear()
        return network


def gold_doc(vocab: Vocab, answer: Answer) -> Doc:
    answer = answer.mirrored()
    heads = [index if head == ROOT else head for index, head in enumerate(answer.heads)]
    deprels = ["ROOT" if deprel == "root" else deprel for deprel in answer.deprels]
    return Doc(vocab, ["_"] * len(heads), heads=heads, deps=deprels)
