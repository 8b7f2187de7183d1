"""A linear model judges every pair, and small LSTMs have their say while doubt remains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from turkner.errors import ModelError
from turkner.relations.candidates import Sentence, pair_types, possible_classes
from turkner.relations.classifier import BUNDLED_MODEL, MODEL_KIND, Training, softmax
from turkner.relations.default.embeddings import Embeddings
from turkner.relations.default.features import VERSION, Features, describe
from turkner.relations.default.lexicon import Lexicon
from turkner.relations.default.reading import Reader
from turkner.relations.default.sequence import SEGMENTS, Lstm
from turkner.relations.schema import NO_RELATION, Schema
from turkner.store import Array, Tables, checked, nest, read_tables, section

# For each LSTM, the chances of no relation between which it is asked. All that spoke are averaged.
DOUBTS = ((0.02, 0.93), (0.2, 0.85), (0.4, 0.8))
_BATCH = 128


def bundled_lexicon() -> Lexicon:
    def build(tables: Tables) -> Lexicon:
        return Lexicon.from_tables(section("classifier/lexicon", tables))

    return read_tables(BUNDLED_MODEL, MODEL_KIND, build)


class SequenceModel(NamedTuple):
    words: Embeddings
    lstm: Lstm

    def logits(self, features: Features, pairs: Array) -> Array:
        """`pairs` come longest first. Words repeat, so each is projected once for all of them."""
        batches = [
            features.windows.batch(pairs[start : start + _BATCH])
            for start in range(0, len(pairs), _BATCH)
        ]
        keys = [SEGMENTS * features.word_of[steps.places] + steps.segments for steps in batches]
        is_used = np.bincount(np.concatenate(keys, axis=None)) > 0
        words, segments = np.divmod(np.flatnonzero(is_used), SEGMENTS)
        projected = self.lstm.project(self.words.sum(features.of_words[:, words]), segments)
        rows = np.cumsum(is_used) - 1
        summaries = [
            self.lstm.summarize(projected, rows[own], steps)
            for own, steps in zip(keys, batches, strict=True)
        ]
        return self.lstm.logits(np.concatenate(summaries)).astype(float)


@dataclass(frozen=True, eq=False)
class DefaultClassifier:
    schema: Schema
    reader: Reader
    weights: Embeddings  # a column for each relation; in version 1, for each class
    sequence_models: list[SequenceModel]
    version: int = VERSION  # of the features

    @classmethod
    def train(
        cls, sentences: Sequence[Sentence], gold: Array, schema: Schema, training: Training
    ) -> "DefaultClassifier":
        from turkner.relations.default import fitting  # brings in scipy

        reader = Reader(training.lexicon or bundled_lexicon())
        features = describe(reader.read(sentences), sentences)
        allowed = schema.allowed(pair_types(sentences))
        examples = fitting.PairExamples(
            features, allowed, possible_classes(sentences, gold, schema)
        )
        classifier = cls(
            schema, reader, fitting.fit_pairs(examples, schema.membership, training), []
        )
        unrelated = classifier._linear_chances(features, allowed)[:, NO_RELATION]
        is_easy = (gold == NO_RELATION) & (unrelated > fitting.EASY_CHANCE)
        for number in range(len(DOUBTS)):
            training.log(f"training LSTM {number + 1} of {len(DOUBTS)}")
            seeded = replace(training, seed=training.seed + number)
            fitted = fitting.fit_sequences(examples, is_easy, seeded)
            classifier.sequence_models.append(SequenceModel(*fitted))
        return classifier

    def _linear_chances(self, features: Features, allowed: Array) -> Array:
        sums = self.weights.sum(features.of_pairs)
        logits = sums @ self.schema.membership if self.version > 1 else sums
        return softmax(logits.astype(float), allowed)

    def logits(self, sentences: Sequence[Sentence]) -> Array:
        features = describe(self.reader.read(sentences), sentences, self.version)
        allowed = self.schema.allowed(pair_types(sentences))
        chances = self._linear_chances(features, allowed)
        doubtful = np.argsort(-features.windows.lengths())
        for asked, (model, (low, high)) in enumerate(
            zip(self.sequence_models, DOUBTS, strict=False), 2
        ):
            unrelated = chances[doubtful, NO_RELATION]
            doubtful = doubtful[(low < unrelated) & (unrelated < high)]
            if len(doubtful):
                opinion = softmax(model.logits(features, doubtful), allowed[doubtful])
                chances[doubtful] += (opinion - chances[doubtful]) / asked
        logits: Array = np.log(chances + 1e-30)
        return logits

    def to_tables(self) -> Tables:
        tables = nest("lexicon", self.reader.lexicon.to_tables())
        tables |= nest("weights", self.weights.to_tables())
        tables["version"] = np.array([self.version])
        for number, (words, lstm) in enumerate(self.sequence_models):
            tables |= nest(f"words{number}", words.to_tables())
            tables |= nest(
                f"lstm{number}", {n: w.astype(np.float16) for n, w in lstm._asdict().items()}
            )
        return tables

    @classmethod
    def from_tables(cls, tables: Tables, schema: Schema) -> "DefaultClassifier":
        sequence_models = [
            SequenceModel(
                Embeddings.from_tables(section(f"words{number}", tables)),
                Lstm(
                    **{n: w.astype(np.float32) for n, w in section(f"lstm{number}", tables).items()}
                ),
            )
            for number in range(len(DOUBTS))
        ]
        reader = Reader(Lexicon.from_tables(section("lexicon", tables)))
        weights = Embeddings.from_tables(section("weights", tables))
        version = int(tables["version"][0]) if "version" in tables else 1
        if version > VERSION:
            raise ModelError("the relation model has newer features; upgrade turkner to read it")
        width = len(schema.membership if version > 1 else schema.classes)
        checked(weights.levels, "i", None, width)
        return cls(schema, reader, weights, sequence_models, version)
