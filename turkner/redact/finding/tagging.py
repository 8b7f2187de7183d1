"""The tagger's view of texts: its entities, and every token that it thinks could be a person's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from turkner.ner.decoding.lattice import forward_backward
from turkner.ner.decoding.scoring import Scored
from turkner.ner.decoding.tags import Spans, find_spans
from turkner.ner.features.stream import Sentences, batch_sentences
from turkner.ner.recognizer import Recognizer
from turkner.redact.finding.findings import PERSON, PersonalSpan
from turkner.store import Array

_LEAST_CHANCE = 0.01


class TaggerView(NamedTuple):
    entities: list[PersonalSpan]  # each scored by the chance that its first token has its label
    chances: list[PersonalSpan]  # single tokens, scored by the chance of being in a person's name


def _findings(
    sentences: Sentences, scored: Scored, spans: Spans, scores: Array, labels: Sequence[str]
) -> Iterator[tuple[int, PersonalSpan]]:
    starts, ends, _ = spans.offsets(scored.stream, scored.edges)
    owners = np.array(sentences.owners)[scored.stream.sentence_of(spans.first)]
    fields = (owners, starts, ends, spans.labels, scores.round(3))
    for owner, start, end, label, score in zip(*(field.tolist() for field in fields), strict=True):
        if start < end:
            yield owner, PersonalSpan(start, end, labels[label], score)


def tag(recognizer: Recognizer, texts: Sequence[str]) -> list[TaggerView]:
    """The texts must be clean."""
    results = [TaggerView([], []) for _ in texts]
    labels, weights = recognizer.model.labels, recognizer.model.weights
    person = labels.index(PERSON)
    for sentences in batch_sentences(texts):
        scored = recognizer.score(sentences)
        (positions,) = scored.is_open.nonzero()
        if not len(positions):
            continue
        spans = find_spans(recognizer.best_tags(sentences, scored))
        lattice = forward_backward(
            scored.emissions, weights.transitions, *scored.runs, weights.unit
        )
        by_tag = lattice.marginals(positions)  # (open tokens, tags)
        by_label = by_tag[:, 1::2] + by_tag[:, 2::2]  # (open tokens, labels)
        scores = by_label[positions.searchsorted(spans.first), spans.labels]
        for owner, entity in _findings(sentences, scored, spans, scores, labels):
            results[owner].entities.append(entity)
        is_possible = by_label[:, person] > _LEAST_CHANCE
        possible = positions[is_possible]
        tokens = Spans(possible, possible, np.full(len(possible), person))
        for owner, token in _findings(
            sentences, scored, tokens, by_label[is_possible, person], labels
        ):
            results[owner].chances.append(token)
    return results
