"""What the two networks share: training, prediction and storage."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor, nn

from turkner.relations.candidates import Sentence, pair_types
from turkner.relations.classifier import Training
from turkner.relations.papers.keys import text_key
from turkner.relations.papers.neural.encoding import Encoded, frequent_cues
from turkner.relations.papers.neural.pretrained import (
    MAX_DIMENSIONS,
    open_pretrained,
    read_pretrained,
)
from turkner.relations.papers.neural.windows import windows
from turkner.relations.schema import Schema
from turkner.store import Array, Tables, checked, nest, section, unpack_json

_BATCH = 48
_BATCHES_PER_POOL = 6
_PREDICTED_AT_ONCE = 128
_FEWEST_UPDATES = 150  # a small corpus needs more passes
_MOST_EPOCHS = 100
_WEIGHT_DECAY = 0.05


class NeuralClassifier:
    network_class: ClassVar[type[nn.Module]]  # of cues, dimensions, classes
    markers: ClassVar[bool]
    epochs: ClassVar[int]
    learning_rate: ClassVar[float]

    def __init__(self, cues: list[int], pretrained: Tables, schema: Schema) -> None:
        self._schema = schema
        self._cues = {cue: number for number, cue in enumerate(cues, 1)}
        self._pretrained = pretrained
        self._vectors = open_pretrained(pretrained)
        sizes = len(cues), self._vectors.dimensions, len(schema.classes)
        self._network = self.network_class(*sizes).eval()

    @classmethod
    def train(
        cls, sentences: Sequence[Sentence], gold: Array, schema: Schema, training: Training
    ) -> Self:
        if training.vectors is None:
            training.log("using the bundled Turkish vectors; give --vectors for another language")
        pretrained = read_pretrained(training.vectors)
        examples = list(windows(sentences, cls.markers))
        allowed = torch.from_numpy(schema.allowed(pair_types(sentences)))
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(training.seed)
            model = cls(frequent_cues(examples), pretrained, schema)
            encoded = Encoded(examples, model._cues, model._vectors)
            model._fit(encoded, torch.from_numpy(gold), allowed, training)
        return model

    def _fit(self, encoded: Encoded, gold: Tensor, allowed: Tensor, training: Training) -> None:
        batches = -(-len(gold) // _BATCH)
        epochs = training.epochs or min(max(self.epochs, _FEWEST_UPDATES // batches), _MOST_EPOCHS)
        network = self._network.train()
        optimizer = torch.optim.AdamW(
            network.parameters(), self.learning_rate, weight_decay=_WEIGHT_DECAY, fused=True
        )
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * batches)
        for epoch in range(1, epochs + 1):
            total = 0.0
            for rows in _shuffled_batches(encoded.lengths):
                logits = network(encoded.batch(rows)).masked_fill(~allowed[rows], -torch.inf)
                loss = nn.functional.cross_entropy(logits, gold[rows], reduction="sum")
                optimizer.zero_grad()
                torch.autograd.backward(loss / _BATCH)
                optimizer.step()
                schedule.step()
                total += loss.item()
            training.log(f"epoch {epoch} of {epochs}: loss {total / len(gold):.3f}")
        network.eval()

    def logits(self, sentences: Sequence[Sentence]) -> Array:
        examples = list(windows(sentences, self.markers))
        logits = np.zeros((len(examples), len(self._schema.classes)), np.float32)
        if examples:
            encoded = Encoded(examples, self._cues, self._vectors)
            with torch.inference_mode():
                for rows in torch.split(encoded.lengths.argsort(stable=True), _PREDICTED_AT_ONCE):
                    logits[rows.numpy()] = self._network(encoded.batch(rows)).numpy()
        return logits

    def to_tables(self) -> Tables:
        weights = {name: tensor.numpy() for name, tensor in self._network.state_dict().items()}
        parts = nest("weights", weights) | nest("pretrained", self._pretrained)
        return parts | {"keys": np.array(list(self._cues), np.int64)}

    @classmethod
    def from_tables(cls, tables: Tables, schema: Schema) -> Self:
        if "cues" in tables:  # the first release stored their texts
            cues = list(map(text_key, unpack_json(tables["cues"])))
        else:
            cues = checked(tables["keys"], "i", None).tolist()
        pretrained = section("pretrained", tables)
        # The network is made to these sizes before its weights are compared with it.
        checked(tables["weights/tokens.own.weight"], "f", len(cues) + 1, None)
        if pretrained["matrix"].shape[1] > MAX_DIMENSIONS:
            raise ValueError("the vectors are too wide")
        with torch.random.fork_rng(devices=[]):
            model = cls(cues, pretrained, schema)
        weights = {name: torch.tensor(array) for name, array in section("weights", tables).items()}
        model._network.load_state_dict(weights)
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_tables, (self.to_tables(), self._schema)


def _shuffled_batches(lengths: Tensor) -> Iterator[Tensor]:
    """Batches of similar lengths, which waste little on padding."""
    batches = [
        batch
        for pool in torch.split(torch.randperm(len(lengths)), _BATCH * _BATCHES_PER_POOL)
        for batch in torch.split(pool[lengths[pool].argsort(stable=True)], _BATCH)
    ]
    return (batches[number] for number in torch.randperm(len(batches)).tolist())
