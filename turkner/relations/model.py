"""A relation model: a classifier of any kind, the relations it knows, and its card."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from turkner.doc import Doc, Relation
from turkner.errors import InputError, ModelError
from turkner.files import StrPath
from turkner.relations.candidates import (
    REACH,
    Sentence,
    candidates,
    gold_classes,
    labelled_candidates,
    pair_places,
    pair_types,
)
from turkner.relations.classifier import (
    BUNDLED_MODEL,
    KINDS,
    MODEL_KIND,
    Classifier,
    ReadsParses,
    Training,
    classifier_class,
    softmax,
)
from turkner.relations.schema import NO_RELATION, Schema
from turkner.store import (
    Array,
    Tables,
    nest,
    pack_json,
    read_tables,
    section,
    unpack_json,
    write_tables,
)

# F1 peaks where a relation is kept at a chance of about half the F1 itself.
THRESHOLD = 0.37
_THRESHOLDS = (THRESHOLD, 0.3, 0.45, 0.5, 0.25, 0.6)
_SLICE_PAIRS = 8000


@dataclass(frozen=True, eq=False)
class RelationModel:
    kind: str
    schema: Schema
    classifier: Classifier
    card: dict[str, Any]
    threshold: float = THRESHOLD
    # Whether a score is the chance that one relation and its two entities are right. In the first
    # release, it was that of the pair's whole class.
    scores_each: bool = True

    @classmethod
    def train(
        cls,
        docs: Sequence[Doc],
        kind: str = "default",
        training: Training | None = None,
        dev: Sequence[Doc] = (),
    ) -> "RelationModel":
        """Learn from documents with entities and relations. `dev` only chooses the threshold."""
        trainer = classifier_class(kind)
        schema = Schema.of(docs)
        sentences = labelled_candidates(docs, schema)
        gold = gold_classes(sentences, schema)
        if not gold.any():
            raise InputError(
                f"no relation joins two separate entities of one sentence, at most {REACH} "
                "entities apart; label relations within sentences"
            )
        classifier = trainer.train(sentences, gold, schema, training or Training())
        counts = Counter(relation.label for doc in docs for relation in doc.relations or ())
        card = {"records": len(docs), "pairs": len(gold), "relations": dict(sorted(counts.items()))}
        model = cls(kind, schema, classifier, card)
        return model._tuned(dev) if dev else model

    def _tuned(self, dev: Sequence[Doc]) -> "RelationModel":
        sentences = candidates(dev, self.schema)
        gold = gold_classes(sentences, self.schema)
        classes, chances = likeliest(self.probabilities(sentences))

        def f1(threshold: float) -> float:
            kept = chances >= threshold
            return float((classes == gold)[kept].sum() / (kept.sum() + np.count_nonzero(gold) or 1))

        return replace(self, threshold=max(_THRESHOLDS, key=f1))

    def probabilities(self, sentences: Sequence[Sentence]) -> Array:
        """A row for each pair, a column for each class. Slices keep the memory flat."""
        slices = np.cumsum([len(sentence.pairs) for sentence in sentences]) // _SLICE_PAIRS
        edges = [*np.flatnonzero(np.diff(slices, prepend=-1)), len(sentences)]
        rows = [np.zeros((0, len(self.schema.classes)))]
        for start, end in pairwise(edges):
            part = sentences[start:end]
            rows.append(
                softmax(self.classifier.logits(part), self.schema.allowed(pair_types(part)))
            )
        return np.concatenate(rows)

    def _decide(self, sentences: Sequence[Sentence]) -> tuple[Array, Array, Array]:
        """The pair, arc and chance of each relation in a pair's likeliest class that is likely
        enough. `works_for` may be sure where `joined` beside it is not."""
        probabilities = self.probabilities(sentences)
        (pairs,) = (1 - probabilities[:, NO_RELATION] >= self.threshold - 1e-9).nonzero()
        classes, chances = likeliest(probabilities[pairs])
        membership = self.schema.membership[1:]  # (arcs, classes)
        found, arcs = membership.T[classes].nonzero()
        pairs, chances = pairs[found], chances[found]
        if self.scores_each:
            chances = (probabilities[pairs] * membership[arcs]).sum(axis=1)
            scores = np.array([e.score or 1.0 for sentence in sentences for e in sentence.entities])
            chances *= scores.clip(0, 1)[pair_places(sentences)[:, pairs]].prod(axis=0)
        is_likely = chances >= self.threshold
        return pairs[is_likely], arcs[is_likely], chances[is_likely]

    def predict(self, docs: Sequence[Doc]) -> list[list[Relation]]:
        """The relations of each document, by head and tail."""
        distinct = [Doc(doc.text, doc.entities, meta=doc.meta) for doc in docs]
        found: dict[int, list[Relation]] = {id(doc): [] for doc in distinct}
        sentences = candidates(distinct, self.schema)
        rows, arcs, chances = self._decide(sentences)
        firsts = np.cumsum([0, *(len(sentence.pairs) for sentence in sentences)])
        owners = np.searchsorted(firsts, rows, side="right") - 1
        columns = owners, rows - firsts[owners], arcs, chances.astype(float).round(3)
        for owner, place, number, score in zip(*(c.tolist() for c in columns), strict=True):
            doc, _, _, indexes, _, pairs = sentences[owner]
            left, right = (indexes[member] for member in pairs[place])
            label, forward = self.schema.arcs[number]
            head, tail = (left, right) if forward else (right, left)
            found[id(doc)].append(Relation(head, tail, label, score))
        return [sorted(relations, key=lambda r: (r.head, r.tail)) for relations in found.values()]

    def save(self, path: StrPath) -> None:
        header: dict[str, Any] = {"kind": self.kind, "threshold": self.threshold, "card": self.card}
        header["scores_each"] = self.scores_each
        tables = {
            "header": pack_json(header),
            **nest("schema", self.schema.to_tables()),
            **nest("classifier", self.classifier.to_tables()),
        }
        write_tables(path, MODEL_KIND, tables)

    @classmethod
    def load(cls, path: StrPath | None = None, parses: StrPath | None = None) -> "RelationModel":
        """Read a model file, or the bundled model. `parses` is CoNLL-U for the Markov kind."""

        def build(tables: Tables) -> "RelationModel":
            header = unpack_json(tables["header"])
            kind = header["kind"]
            if kind not in KINDS:
                raise ModelError(f"{path}: holds a {kind!r} classifier; upgrade turkner to read it")
            schema = Schema.from_tables(section("schema", tables))
            classifier = classifier_class(kind).from_tables(section("classifier", tables), schema)
            if parses is not None:
                if not isinstance(classifier, ReadsParses):
                    raise InputError(f"a {kind} model reads no parses; drop --parses")
                from turkner.syntax.stored import StoredParses

                classifier = classifier.with_parser(StoredParses(parses))
            threshold, scores_each = float(header["threshold"]), header.get("scores_each", False)
            return cls(kind, schema, classifier, header["card"], threshold, scores_each)

        return read_tables(BUNDLED_MODEL if path is None else path, MODEL_KIND, build)


def likeliest(probabilities: Array) -> tuple[Array, Array]:
    """Each pair's likeliest class other than "no relation", and its probability."""
    return probabilities[:, 1:].argmax(axis=1) + 1, probabilities[:, 1:].max(axis=1)
