"""What adapting learns, while the base's own weights stay as they are.

The base's tags get corrections, which go mostly to rare features, so that little changes on other
text. The user's own labels get weights on all features and on word vectors, so that they reach
words that the examples lack.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from turkner.doc import Doc
from turkner.learning.adapting.heads import Addition, VectorHead, additions
from turkner.learning.crf.layers import EmbeddingBag, thinned
from turkner.learning.crf.learner import ILL_FORMED
from turkner.learning.crf.loss import Batch, expectations
from turkner.learning.crf.targets import Targets
from turkner.learning.examples import Examples
from turkner.learning.optimizers import Adam
from turkner.learning.similarity import ColumnVectors
from turkner.ner.decoding.runs import Runs
from turkner.ner.decoding.scoring import Scorer
from turkner.ner.decoding.stacking import CLOSE, STACK_UNIT, closeness
from turkner.ner.decoding.tags import well_formed
from turkner.ner.features.stream import batch_sentences
from turkner.ner.model import Model
from turkner.store import Array
from turkner.text.cleaning import clean

_CORRECTION_RATE, _CORRECTION_DROPOUT = 0.15, 0.1
_OWN_RATE, _OWN_DROPOUT = 0.08, 0.3
_STACK_RATE, _TRANSITION_RATE = 0.06, 0.01
_HANDICAP = 4.0  # a new tag starts this far behind the best of the base's
# What a token of other text counts, beside one of the user's: in an entity, and outside.
_NAMED_WEIGHT, _OUTSIDE_WEIGHT = 1.0, 0.2
_DOUBT = 0.25
_SENTENCES_AT_ONCE = 500


def base_scores(base: Model, docs: Sequence[Doc], examples: Examples) -> Array:
    """(stream positions, the base's tags), in nats, before any stacking."""
    ungated = replace(base.weights, gate=None, added_gates=(), stacks=())
    scorer = Scorer(replace(base, weights=ungated, tags_addresses=True, terms=None))
    batches = map(scorer.score, batch_sentences([clean(doc.text).text for doc in docs]))
    scores = np.zeros((len(examples.tags), len(ungated.transitions)), np.float32)
    scores[examples.stream.types > 0] = np.vstack([s.emissions[s.is_open] for s in batches])
    return scores * np.float32(ungated.unit)


def _starting_transitions(base: Model, tag_count: int) -> Array:
    """A new tag starts with the transitions of "outside"."""
    known = len(base.weights.transitions)
    like = np.where(np.arange(tag_count) < known, np.arange(tag_count), 0)
    transitions = (base.weights.transitions * base.weights.unit)[np.ix_(like, like)]
    transitions[:, known:] += ILL_FORMED * ~well_formed(tag_count)[:, known:]
    return np.asarray(transitions, np.float32)


def _margins(examples: Examples, own_tags: Array, tag_count: int) -> Array:
    """By tag: how far it must lead in training. A label with few examples is otherwise too shy."""
    mentions = np.bincount(examples.tags, minlength=tag_count)[own_tags[::2]].repeat(2)
    margins = np.zeros(tag_count, np.float32)
    margins[own_tags] = np.clip(80 / (mentions + 2) - 2, 0, 8)
    return margins


class Adapter:
    def __init__(
        self,
        base: Model,
        examples: Examples,
        targets: Targets,
        scores: Array,
        is_users: Array,
        own_tags: Array,
        vectors: Sequence[ColumnVectors],
        *,
        corrects: bool,
        stiffness: float,
        rng: np.random.Generator,
    ) -> None:
        """`scores` are the base's. Unless it `corrects`, the base's tags stay as they are."""
        self.examples, self._targets, self._rng = examples, targets, rng
        self._base_scores, self._own_tags, self._corrects = scores, own_tags, corrects
        self._known = known = scores.shape[1]
        self._tag_count = tag_count = targets.tag_sets.shape[1]
        rows = examples.attribute_count
        # The more often other text has a feature, the less a correction may change its weights.
        elsewhere = examples.attributes(np.flatnonzero(~is_users & (examples.stream.types > 0)))
        uses = 1 + np.bincount(elsewhere.ravel(), minlength=rows).astype(np.float32)
        weights = np.zeros((rows, known), np.float32)
        self._corrections = EmbeddingBag(
            weights, _CORRECTION_RATE, _CORRECTION_DROPOUT, stiffness * uses
        )
        self._own = self._similar = None
        if len(own_tags):
            weights = np.zeros((rows, len(own_tags)), np.float32)
            self._own = EmbeddingBag(weights, _OWN_RATE, _OWN_DROPOUT, stiffness)
            self._similar = VectorHead(examples, vectors, len(own_tags))
        self._base_stacks = [STACK_UNIT * stack.astype(np.float32) for stack in base.weights.stacks]
        self.stack = Adam(np.zeros((known, tag_count - known), np.float32), _STACK_RATE)
        self.transitions = Adam(_starting_transitions(base, tag_count), _TRANSITION_RATE)
        self._free_transitions = well_formed(tag_count)
        self._free_transitions[:known, :known] = False
        self._margins = _margins(examples, own_tags, tag_count)
        # By stream position: whether the base's best tag is an entity's, and what the token counts.
        self.is_named = self._stacked(self._start(np.arange(len(scores))))[0].argmax(axis=1) > 0
        other_weights = np.where(self.is_named, _NAMED_WEIGHT, _OUTSIDE_WEIGHT)
        self._token_weights = np.where(is_users, 1, other_weights).astype(np.float32)

    def _stacked(self, scores: Array) -> tuple[Array, Array]:
        """As tagging completes the scores, and how close each of the base's tags is to the best."""
        scores, known = scores.copy(), self._known
        for matrix in (*self._base_stacks, self.stack.weights):
            earlier, new = matrix.shape
            best, close = closeness(scores[:, :earlier], CLOSE)
            close /= CLOSE
            scores[:, earlier : earlier + new] += best + close @ matrix
        scores[:, known:] -= _HANDICAP
        return scores, close

    def _start(self, positions: Array) -> Array:
        scores = np.zeros((len(positions), self._tag_count), np.float32)
        scores[:, : self._known] = self._base_scores[positions]
        return scores

    def is_doubtful(self, sentences: Runs) -> Array:
        """By sentence: whether some token is too likely to get a tag that its labels forbid."""
        errors = np.zeros(len(self._base_scores), np.float32)
        for first in range(0, len(sentences.starts), _SENTENCES_AT_ONCE):
            some = sentences.some(slice(first, first + _SENTENCES_AT_ONCE))
            batch = Batch.of(some, self.examples.stream)
            positions = batch.positions
            attributes, scores = self.examples.attributes(positions), self._start(positions)
            scores[:, : self._known] += self._corrections.sums(attributes)
            if self._own and self._similar:
                scores[:, self._own_tags] += self._own.sums(attributes) + self._similar.scores(
                    positions
                )
            scores, _ = self._stacked(scores)
            chances = expectations(scores[:, None], self.transitions.weights, batch).tags[:, 0]
            errors[positions] = (chances * ~self._targets.allowed(positions)).sum(axis=1)
        doubtful: Array = np.maximum.reduceat(errors, sentences.starts) > _DOUBT
        return doubtful

    def step(self, batch: Batch, rate_scale: float) -> None:
        positions, known, rng = batch.positions, self._known, self._rng
        attributes, scores = self.examples.attributes(positions), self._start(positions)
        own_backwards = []
        if self._own and self._similar:
            for own_scores, backward in (self._own(attributes, rng), self._similar(positions, rng)):
                scores[:, self._own_tags] += own_scores
                own_backwards.append(backward)
        # Among the tags that the labels leave open, the target is what the base believes.
        held, _ = self._stacked(np.hstack([self._base_scores[positions], scores[:, known:]]))
        if self._corrects:
            corrections, corrections_backward = self._corrections(attributes, rng)
            scores[:, :known] += corrections
        scores, close = self._stacked(scores)
        tag_sets, transitions = self._targets.allowed(positions), self.transitions.weights
        scores += self._margins[self.examples.tags[positions], None] * ~tag_sets
        free = expectations(scores[:, None], transitions, batch)
        allowed = expectations(held[:, None], transitions, batch, tag_sets)
        gradient = (free.tags - allowed.tags)[:, 0] * self._token_weights[positions, None]
        gradient, items = thinned(gradient, rng)
        for backward in own_backwards:
            backward(gradient[:, self._own_tags], rate_scale, items)
        self.stack.step(close[items].T @ gradient[:, known:], rate_scale)
        by_transition = (free.transitions - allowed.transitions) * self._free_transitions
        self.transitions.step(by_transition, rate_scale)
        if self._corrects:
            # What a new tag wins or loses is no reason to change the base's tags.
            shares = free.tags[items, 0, :known]
            excess = gradient[:, :known].sum(axis=1, keepdims=True)
            by_tag = gradient[:, :known] - excess * shares / shares.sum(axis=1, keepdims=True)
            by_tag *= tag_sets[items, :known].any(axis=1, keepdims=True)
            corrections_backward(by_tag, rate_scale, items)

    def additions(self) -> Iterator[tuple[Addition, Array]]:
        """Each with the tags that its scores are for."""
        weights = np.zeros((self.examples.attribute_count, self._tag_count), np.float32)
        weights[:, : self._known] = self._corrections.weights
        weights[self.examples.bias_attribute, self._known :] = -_HANDICAP
        if self._own and self._similar:
            weights[:, self._own_tags] += self._own.weights
            yield from ((addition, self._own_tags) for addition in self._similar.additions())
        for addition in additions(self.examples, weights):
            yield addition, np.arange(self._tag_count)
