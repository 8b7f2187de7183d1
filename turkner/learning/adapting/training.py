"""The course of adapting: the user's texts mixed with other text, then what is still wrong."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from turkner.learning.adapting.adapter import Adapter, base_scores
from turkner.learning.adapting.merging import merge
from turkner.learning.adapting.opening import fit_added_gate, passes_gates
from turkner.learning.adapting.rehearsal import rehearsal_texts, unlike_the_users
from turkner.learning.crf.targets import find_targets
from turkner.learning.crf.training import batches
from turkner.learning.defaults import ADAPTING_C2, Optimizer
from turkner.learning.examples import Examples
from turkner.learning.labelled import model_labels
from turkner.learning.lessons import Lesson
from turkner.learning.similarity import RawText, bundled_vectors
from turkner.ner.decoding.runs import Runs
from turkner.ner.model import Model
from turkner.store import Array

_BATCH_TOKENS, _REPAIR_BATCH_TOKENS = 512, 128
_REHEARSALS, _MOST_REHEARSALS, _TOKENS_PER_REHEARSAL = 2, 6, 300
_REPAIR_ROUNDS, _REPAIR_READS = 15, 4
_FEW_OWN_LABELS = 6


def _passes(tokens: int) -> float:
    """15 for a thousand tokens, more for fewer."""
    return float(np.clip(15 * (1000 / tokens) ** 0.2, 6, 40))


def _says_anything(lesson: Lesson, labels: Collection[str]) -> bool:
    """Whether the lesson gives, marks or rules out any of these labels."""
    for doc in lesson.docs:
        marks = lesson.marked_in(doc)
        mentioned = {*(labels if marks is None else marks), *(e.label for e in doc.entities)}
        if doc.meta.get("not_entities") or not mentioned.isdisjoint(labels):
            return True
    return False


def _repair(
    adapter: Adapter, by_user: Array, rehearsed: Array, rounds: int, rng: np.random.Generator
) -> None:
    """Reread the user's sentences that are still wrong, with some other text beside them."""
    stream = adapter.examples.stream
    sentences = Runs(stream.starts, stream.lengths)
    for _ in range(rounds):
        wrong = np.zeros(len(by_user), bool)
        wrong[by_user] = adapter.is_doubtful(sentences.some(by_user))
        if not wrong.any():
            return
        share = min(0.2, 10 * wrong.sum() / len(wrong))
        times = _REPAIR_READS * wrong + share * rehearsed
        for batch, _ in batches(sentences, times, stream, _REPAIR_BATCH_TOKENS, rng):
            adapter.step(batch, 1)


def adapt_tagger(
    base: Model,
    lesson: Lesson,
    own_labels: Collection[str],
    raw_texts: Sequence[str],
    optimizer: Optimizer,
    seed: int = 0,
    progress: bool = False,
) -> Model:
    """`own_labels` are learned freely; the base's other labels are only corrected."""
    rng = np.random.default_rng(seed)
    labels = model_labels(lesson.docs, base.labels)
    rehearsal = Lesson(rehearsal_texts(), marks=labels[len(base.labels) :])
    docs = [*lesson.docs, *rehearsal.docs]
    examples = Examples(docs, labels, base.features)
    stream, targets = examples.stream, find_targets(examples, [lesson, rehearsal], labels)
    by_user = examples.owners < len(lesson.docs)  # by sentence
    is_users = stream.spread(by_user)
    own_tags = 1 + np.flatnonzero(np.repeat([label in own_labels for label in labels], 2))
    is_own = np.isin(examples.tags, own_tags)

    raw = RawText.of(raw_texts if own_labels else [], base.features)
    # Vectors by word cost the model 56,000 weights for each tag, and those by stem far fewer.
    vectors = (
        bundled_vectors(base.features, len(own_labels) <= _FEW_OWN_LABELS) if own_labels else []
    )
    vectors += raw.vectors
    adapter = Adapter(
        base,
        examples,
        targets,
        base_scores(base, docs, examples),
        is_users,
        own_tags,
        vectors,
        corrects=_says_anything(lesson, base.labels),
        stiffness=(optimizer.c2 / ADAPTING_C2) ** 2,
        rng=rng,
    )
    rehearsed = unlike_the_users(examples, is_users, is_own, adapter.is_named, raw)

    tokens = int(stream.lengths[by_user].sum())
    passes = min(optimizer.iterations, _passes(max(1, tokens)))
    # Sentences with entities are where a new label could take over, the more the more it has seen.
    is_named = np.logical_or.reduceat(adapter.is_named, stream.starts)
    taken_over = passes * np.count_nonzero(is_own & adapter.is_named)
    rehearsals = _REHEARSALS + is_named * min(_MOST_REHEARSALS, taken_over / _TOKENS_PER_REHEARSAL)
    times = np.where(by_user, passes, rehearsals * rehearsed)
    sentences, total = Runs(stream.starts, stream.lengths), int(times @ stream.lengths)
    with tqdm(None, "adapting", total, False, disable=not progress, unit_scale=True) as bar:
        for batch, done in batches(sentences, times, stream, _BATCH_TOKENS, rng):
            adapter.step(batch, min(1, 1.6 - 1.5 * done))
            bar.update(len(batch.positions))
    # A few texts are corrections, each meant to hold. In many, what stays wrong is mostly noise.
    rounds = int(min(_REPAIR_ROUNDS, optimizer.iterations - passes, 100_000 / max(1, tokens)))
    _repair(adapter, by_user, rehearsed, rounds, rng)

    gate = None
    is_open = passes_gates(base, examples)
    wanted = is_own | (examples.tags > 0) & ~is_open
    if base.weights.thresholds and wanted.any():
        elsewhere = stream.spread(~by_user) & ~is_open & (stream.types > 0)
        is_outside = is_users & (examples.tags == 0) & (stream.types > 0)
        reads = 3 * passes * wanted + passes / 3 * is_outside + elsewhere * stream.spread(rehearsed)
        gate = fit_added_gate(examples, wanted, reads, elsewhere, vectors, rng)
    return replace(
        base,
        labels=labels,
        weights=merge(base, adapter, gate),
        tags_addresses=base.tags_addresses or examples.tags_addresses,
    )
