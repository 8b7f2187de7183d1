"""Clean texts in, scored spans out: the CRF at work."""

from collections.abc import Collection, Iterator, Sequence
from threading import Lock

import numpy as np

from turkner.ner.decoding.lattice import forward_backward, viterbi
from turkner.ner.decoding.repeats import repeat_bonuses
from turkner.ner.decoding.scoring import Scored, Scorer
from turkner.ner.decoding.tags import Spans, find_spans, span_probabilities, tags_of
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
        # By optional label: its number, and that of the label that it is reported as.
        self._merged = {
            label: (model.labels.index(label), model.labels.index(shown))
            for label, shown in model.optional_labels.items()
            if shown
        }
        self._is_own = np.isin(model.labels, model.own_labels)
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
        again = runs.some(
            np.bincount(runs.starts.searchsorted(positions, "right") - 1).nonzero()[0]
        )
        revised = again.positions()
        tags[revised] = viterbi(emissions, weights.transitions, *again)[revised]
        return tags

    def decode(
        self, sentences: Sentences, scored: Scored, apart: Collection[str] = ()
    ) -> tuple[Spans, Array]:
        """The best spans, and the chance that each is right."""
        weights = self.model.weights
        tags = self.best_tags(sentences, scored)
        if not tags.any():
            return Spans(tags[:0], tags[:0], tags[:0]), np.zeros(0)
        spans = find_spans(tags)
        named = scored.runs.some(np.bitwise_or.reduceat(tags, scored.runs.starts) > 0)
        lattice = forward_backward(scored.emissions, weights.transitions, *named, weights.unit)
        probabilities = span_probabilities(lattice, tags, spans, scored.is_open)
        for label, pair in self._merged.items():
            (either,) = ((spans.labels == pair[0]) | (spans.labels == pair[1])).nonzero()
            if label not in apart and len(either):
                other = spans.some(either)._replace(labels=sum(pair) - spans.labels[either])
                probabilities[either] += span_probabilities(
                    lattice, tags_of(other, len(tags)), other, scored.is_open
                )
        return spans, self.model.calibrated(probabilities)

    def find(self, texts: Sequence[str], apart: Collection[str] = ()) -> Iterator[Mention]:
        """The mentions, in order.

        An optional label shares its score with the label that it is reported as, unless it is one
        of those that the caller tells `apart`.
        """
        for sentences in batch_sentences(texts):
            scored = self.score(sentences)
            spans, scores = self.decode(sentences, scored, apart)
            if terms := self.model.terms:
                listed, rows = terms.find(scored.columns)
                if len(rows):
                    percents = terms.entries.values[rows, 1]
                    spans, scores = _add_terms(spans, scores, listed, percents / 100, self._is_own)
            if self.own_names:
                own = self.own_names.find(scored.stream, scored.columns, spans)
                if len(own.first):
                    own = own._replace(labels=own.labels + len(self.model.labels))
                    own = own.some(~self._would_shrink(own, spans))
                    spans, scores = _overrule(spans, scores, own, np.ones(len(own.first)))
            if len(scores):
                yield from _mentions(sentences, scored, spans, scores)

    def _would_shrink(self, own: Spans, spans: Spans) -> Array:
        """Whether each list entry lies inside a longer entity of its own label."""
        assert self.own_names
        labels, optional = self.model.labels, self.model.optional_labels
        shrinks = np.zeros(len(own.first), bool)
        starts, stops = spans.overlapping(own)
        for span in np.flatnonzero(starts < stops).tolist():
            inside = own.some(np.arange(starts[span], stops[span]))
            first, last, label = spans.first[span], spans.last[span], labels[spans.labels[span]]
            listed = {self.own_names.entries[n - len(labels)].label for n in inside.labels}
            # Entries that fill the entity between them are several names, which the model joined.
            shrinks[starts[span] : stops[span]] |= (
                listed <= {label, optional.get(label)}
                and first <= inside.first[0]
                and inside.last[-1] <= last
                and (first, last) != (inside.first[0], inside.last[-1])
            )
        return shrinks


def _add_terms(
    spans: Spans, scores: Array, terms: Spans, term_scores: Array, is_own: Array
) -> tuple[Spans, Array]:
    """A term replaces the spans inside it, and gives way to one that reaches past it.

    It also gives way to another of the user's own labels, which was learned from the same texts.
    """
    starts, stops = terms.overlapping(spans)
    wins = np.ones(len(starts), bool)
    (met,) = (starts < stops).nonzero()
    earliest, latest = spans.some(starts[met]), spans.some(stops[met] - 1)
    wins[met] = (earliest.first >= terms.first[met]) & (latest.last <= terms.last[met])
    wins[met] &= ~is_own[earliest.labels] | (earliest.labels == terms.labels[met])
    is_same = (np.array(earliest) == np.array(terms.some(met))).all(axis=0)
    term_scores[met] = np.maximum(term_scores[met], scores[starts[met]] * is_same)
    return _overrule(spans, scores, terms.some(wins), term_scores[wins])


def _overrule(
    spans: Spans, scores: Array, winners: Spans, their_scores: Array
) -> tuple[Spans, Array]:
    """Put `winners` in place of the spans that they overlap."""
    clear = np.equal(*spans.overlapping(winners))
    merged = np.hstack([np.array(spans)[:, clear], np.array(winners)])
    order = merged[0].argsort()
    return Spans(*merged[:, order]), np.append(scores[clear], their_scores)[order]


def _mentions(
    sentences: Sentences, scored: Scored, spans: Spans, scores: Array
) -> Iterator[Mention]:
    starts, ends, suffixed = spans.offsets(scored.stream, scored.edges)
    owners = np.array(sentences.owners)[scored.stream.sentence_of(spans.first)]
    kept = starts < ends
    fields = (owners, starts, ends, spans.labels, scores.round(3), suffixed)
    return zip(*(field[kept].tolist() for field in fields), strict=True)
