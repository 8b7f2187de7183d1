"""Clean texts in, scored spans out: the CRF at work."""

from collections.abc import Iterator, Sequence
from threading import Lock

import numpy as np

from turkner.ner.decoding.lattice import forward_backward, viterbi
from turkner.ner.decoding.repeats import repeat_bonuses
from turkner.ner.decoding.scoring import Scored, Scorer
from turkner.ner.decoding.tags import Spans, find_spans, span_probabilities
from turkner.ner.features.stream import Sentences, batch_sentences
from turkner.ner.model import Model
from turkner.ner.own_names import OwnNames
from turkner.store import Array

# Which text, start, end, label, score, and whether an apostrophe suffix follows. Labels are
# numbered as the model has them, and go on through the entries of the user's own names.
Mention = tuple[int, int, int, int, float, bool]


class Recognizer:
    def __init__(
        self, model: Model, normalize: bool = True, own_names: OwnNames | None = None
    ) -> None:
        self.own_names = own_names
        self.model = model
        self._scorer = Scorer(model, normalize, own_names)
        self._person = model.labels.index("PERSON") if "PERSON" in model.labels else -1
        self._lock = Lock()

    def score(self, sentences: Sentences) -> Scored:
        with self._lock:
            return self._scorer.score(sentences)

    def best_tags(self, sentences: Sentences, scored: Scored) -> Array:
        """Decode, let repeated names adjust each other's emissions, and decode those again."""
        emissions, runs, weights = scored.emissions, scored.runs, self.model.weights
        tags = viterbi(emissions, weights.transitions, *runs)
        if not any(sentences.passages) or not tags.any():
            return tags
        positions, labels, bonuses = repeat_bonuses(
            scored, np.array(sentences.passages), find_spans(tags), self._person
        )
        if not len(positions):
            return tags
        emissions[positions, 2 * labels + 1] += np.rint(bonuses / weights.unit).astype(np.int32)
        again = runs.some(np.unique(runs.starts.searchsorted(positions, side="right") - 1))
        revised = again.positions()
        tags[revised] = viterbi(emissions, weights.transitions, *again)[revised]
        return tags

    def decode(self, sentences: Sentences, scored: Scored) -> tuple[Spans, Array]:
        """The best spans, and the chance that each is right."""
        weights = self.model.weights
        tags = self.best_tags(sentences, scored)
        if not tags.any():
            return Spans(tags[:0], tags[:0], tags[:0]), np.zeros(0)
        spans = find_spans(tags)
        named = scored.runs.some(np.bitwise_or.reduceat(tags, scored.runs.starts) > 0)
        lattice = forward_backward(scored.emissions, weights.transitions, *named, weights.unit)
        probabilities = span_probabilities(lattice, tags, spans, scored.is_open)
        return spans, self.model.calibrated(probabilities)

    def find(self, texts: Sequence[str]) -> Iterator[Mention]:
        """The mentions, in order."""
        for sentences in batch_sentences(texts):
            scored = self.score(sentences)
            spans, scores = self.decode(sentences, scored)
            if self.own_names:
                own = self.own_names.find(scored.stream, scored.columns, spans)
                spans, scores = _overrule(
                    spans, scores, own._replace(labels=own.labels + len(self.model.labels))
                )
            if len(scores):
                yield from _mentions(sentences, scored, spans, scores)


def _overrule(spans: Spans, scores: Array, winners: Spans) -> tuple[Spans, Array]:
    """Put sure spans in place of those that they overlap."""
    clear = winners.last.searchsorted(spans.first) == winners.first.searchsorted(
        spans.last, "right"
    )
    merged = np.hstack([np.array(spans)[:, clear], np.array(winners)])
    order = merged[0].argsort()
    return Spans(*merged[:, order]), np.append(scores[clear], np.ones(len(winners.first)))[order]


def _mentions(
    sentences: Sentences, scored: Scored, spans: Spans, scores: Array
) -> Iterator[Mention]:
    starts, ends, suffixed = spans.offsets(scored.stream, scored.edges)
    owners = np.array(sentences.owners)[scored.stream.sentence_of(spans.first)]
    kept = starts < ends
    fields = (owners, starts, ends, spans.labels, scores.round(3), suffixed)
    return zip(*(field[kept].tolist() for field in fields), strict=True)
