"""A linear model judges every pair, and the LSTM has its say on those that it does not rule out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from turkner.relations.candidates import Sentence, pair_types
from turkner.relations.classifier import BUNDLED_MODEL, MODEL_KIND, Training, softmax
from turkner.relations.default.embeddings import Embeddings
from turkner.relations.default.features import Features, describe
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.default.reading import Reader
from turkner.relations.default.sequence import Lstm
from turkner.relations.schema import NO_RELATION, Schema
from turkner.store import Array, Tables, nest, read_tables, section

RULED_OUT = 0.93  # the chance of no relation at which the LSTM is not asked
_BATCH = 128


def bundled_lexicon() -> Lexicon:
    def build(tables: Tables) -> Lexicon:
        return Lexicon.from_tables(section("classifier/lexicon", tables))

    return read_tables(BUNDLED_MODEL, MODEL_KIND, build)


@dataclass(frozen=True, eq=False)
class DefaultClassifier:
    schema: Schema
    reader: Reader
    weights: Embeddings
    word_vectors: Embeddings
    lstm: Lstm

    @classmethod
    def train(
        cls, sentences: Sequence[Sentence], gold: Array, schema: Schema, training: Training
    ) -> "DefaultClassifier":
        from turkner.relations.default import fitting  # brings in scipy

        reader = Reader(training.lexicon or bundled_lexicon())
        examples = fitting.Examples(
            describe(reader.read(sentences), sentences),
            schema.allowed(pair_types(sentences)),
            gold,
        )
        pairs = fitting.fit_pairs(examples, training)
        return cls(schema, reader, pairs, *fitting.fit_sequences(examples, training))

    def logits(self, sentences: Sequence[Sentence]) -> Array:
        features = describe(self.reader.read(sentences), sentences)
        allowed = self.schema.allowed(pair_types(sentences))
        chances = softmax(self.weights.sum(features.of_pairs).astype(float), allowed)
        doubtful = np.flatnonzero(chances[:, NO_RELATION] < RULED_OUT)
        doubtful = doubtful[np.argsort(features.windows.lengths()[doubtful])]
        for start in range(0, len(doubtful), _BATCH):
            pairs = doubtful[start : start + _BATCH]
            chances[pairs] = (
                chances[pairs] + softmax(self._reread(features, pairs), allowed[pairs])
            ) / 2
        logits: Array = np.log(chances + 1e-30)
        return logits

    def _reread(self, features: Features, pairs: Array) -> Array:
        steps = features.windows.batch(pairs)
        words = self.word_vectors.sum(features.of_words[:, steps.places.ravel()])
        trace = self.lstm.forward(words.reshape(*steps.places.shape, -1), steps)
        return self.lstm.logits(trace.summary).astype(float)

    def to_tables(self) -> Tables:
        return {
            **nest("lexicon", self.reader.lexicon.to_tables()),
            **nest("weights", self.weights.to_tables()),
            **nest("word_vectors", self.word_vectors.to_tables()),
            **nest("lstm", self.lstm._asdict()),
        }

    @classmethod
    def from_tables(cls, tables: Tables, schema: Schema) -> "DefaultClassifier":
        return cls(
            schema,
            Reader(Lexicon.from_tables(section("lexicon", tables))),
            Embeddings.from_tables(section("weights", tables)),
            Embeddings.from_tables(section("word_vectors", tables)),
            Lstm(**section("lstm", tables)),
        )
