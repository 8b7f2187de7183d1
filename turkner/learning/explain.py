"""Why the model found an entity: the features that weighed most for and against it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from turkner.doc import Entity
from turkner.ner.decoding.lattice import forward_backward
from turkner.ner.decoding.scoring import Scored, Scorer
from turkner.ner.decoding.weights import Weights
from turkner.ner.features.stream import Vocabulary, batch_sentences
from turkner.ner.features.words import Words
from turkner.pipeline import Tagger
from turkner.store import Array
from turkner.text.cleaning import clean


class Reason(NamedTuple):
    feature: str  # a template's name, "network" for what features say together, or "term"
    token: str  # the token that it read
    offset: int  # how far that token is from the one it scored
    weight: float  # in log-odds, for the entity's label over its rival


class Explanation(NamedTuple):
    entity: Entity
    rival: str  # the next likeliest label; "O" for no entity
    reasons: list[Reason]  # the heaviest first


def _weights_at(
    position: int, scored: Scored, words: Words, tagger: Tagger
) -> Iterator[tuple[str, int, Array]]:
    """Each feature that scores a position: its template, offset, and weight for each tag."""
    features, tables = tagger.model.features, tagger.model.weights.tables
    for group, table, keys in zip(
        features.word_groups, tables, features.word_keys(words), strict=False
    ):
        for shift, offset in enumerate(range(-group.reach, group.reach + 1)):
            rows = table.keys.rows(keys[:, scored.stream.types[position + offset]])
            for template, row in zip(group.templates, rows, strict=True):
                yield template.name, offset, table.values[row, shift]
    rows = tables[-1].keys.rows(features.context_keys(scored.columns, np.array([position]))[:, 0])
    for template, row in zip(features.context_group.templates, rows, strict=True):
        yield template.name, 0, tables[-1].values[row, 0]


def _stacked(scores: Array, emissions: Array, weights: Weights) -> Array:
    """One feature's weights. A tag that adapting added also has those of the best earlier tag."""
    scores = scores.astype(np.int32)
    for earlier, new in (stack.shape for stack in weights.stacks):
        scores[earlier : earlier + new] += scores[emissions[:earlier].argmax()]
    return scores


def explain(text: str, tagger: Tagger) -> list[Explanation]:
    """Explain each entity that the model itself finds in a text."""
    plain = Tagger(tagger.model)
    weights, labels = plain.model.weights, ["O", *plain.model.labels]
    linear = Scorer(replace(plain.model, weights=replace(weights, network=None)))
    cleaned = clean(text)
    entities = plain(text).entities
    explanations = []
    for sentences in batch_sentences([cleaned.text]):
        vocabulary = Vocabulary()
        scored = plain.recognizer.score(sentences)._replace(stream=vocabulary.encode(sentences))
        stream = scored.stream
        words = plain.model.features.words(vocabulary.texts, vocabulary.kinds)
        from_network = scored.emissions - linear.score(sentences).emissions
        tags = plain.recognizer.best_tags(sentences, scored)
        lattice = forward_backward(
            scored.emissions, weights.transitions, *scored.runs, weights.unit
        )
        (tagged,) = tags.nonzero()
        ends = np.array(
            [
                cleaned.original_span(0, stream.offsets[p] + len(words.texts[stream.types[p]]))[1]
                for p in tagged
            ]
        )
        for entity in entities:
            positions = tagged[(ends > entity.start) & (ends <= entity.end)]
            number = labels.index(entity.label) if entity.label in labels else 0
            if entity.label in plain.model.own_labels and number not in (tags[positions] + 1) // 2:
                score = entity.score or 0.5
                odds = round(log(score / (1 - score)), 2)
                explanations.append(
                    Explanation(entity, "O", [Reason("term", entity.text, 0, odds)])
                )
                continue
            if not len(positions) or not number:
                continue
            marginals = lattice.marginals(positions)
            by_label = np.add.reduceat(
                marginals.sum(axis=0), [0, *range(1, 2 * len(labels) - 1, 2)]
            )
            by_label[[number, (tags[positions[0]] + 1) // 2]] = -1
            rival = int(by_label.argmax())
            totals: dict[tuple[str, str, int], float] = defaultdict(float)
            for position in positions.tolist():
                tag = tags[position]
                against = 2 * rival - tag % 2 if rival else 0
                parts = _weights_at(position, scored, words, plain)
                stacked = [
                    (*part[:2], _stacked(part[2], scored.emissions[position], weights))
                    for part in parts
                ]
                for feature, offset, scores in (*stacked, ("network", 0, from_network[position])):
                    token = words.texts[stream.types[position + offset]]
                    totals[feature, token, offset] += (
                        int(scores[tag]) - int(scores[against])
                    ) * weights.unit
            reasons = [Reason(*key, round(weight, 2)) for key, weight in totals.items() if weight]
            explanations.append(
                Explanation(entity, labels[rival], sorted(reasons, key=lambda r: -abs(r.weight)))
            )
    return explanations
