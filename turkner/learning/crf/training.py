"""The course of training: the gate, a pass over everything, later passes, and pruning."""

from collections.abc import Iterator, Sequence

import numpy as np
from tqdm import tqdm

from turkner.doc import Doc
from turkner.learning.crf.export import export
from turkner.learning.crf.gate import entity_odds, fit_gate, new_gate
from turkner.learning.crf.hyperparameters import Hyperparameters
from turkner.learning.crf.learner import Learner
from turkner.learning.crf.loss import Batch
from turkner.learning.crf.targets import find_targets
from turkner.learning.defaults import Optimizer
from turkner.learning.examples import Examples, min_count_for
from turkner.learning.labelled import model_labels
from turkner.learning.lessons import Lesson
from turkner.ner.decoding.runs import Runs
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import PADDING, Stream
from turkner.ner.model import Model
from turkner.store import Array

_CLOSED_SHARE, _CLOSED_RUN = 0.015, 3
_WARM_UP_TOKENS = 200_000
_HISTORY_SHARE = 0.1
_LATER_RATE_SCALE = 0.7
_FEWEST_WORDS_FOR_GATE = 20_000
_GATE_WORTH = 0.1  # beside the tags', in choosing the features to keep


def runs_to_learn(examples: Examples, is_open: Array, rng: np.random.Generator) -> Runs:
    """The open tokens and a few others, since adapting can open the gate to any token."""
    drawn = rng.random(len(is_open), np.float32) < _CLOSED_SHARE
    chosen = is_open | (examples.tags > 0)
    for shift in range(_CLOSED_RUN):
        chosen |= np.roll(drawn, shift)
    return Runs.of(chosen & (examples.stream.types != PADDING))


def batches(
    runs: Runs, times: Array, stream: Stream, size: int, rng: np.random.Generator
) -> Iterator[tuple[Batch, float]]:
    """Each run about so many `times`, shuffled. Each batch comes with the share already done."""
    counts = (times + rng.random(len(times))).astype(np.intp)
    order = rng.permutation(np.arange(len(times)).repeat(counts))
    count = min(len(order), int(runs.lengths[order].sum()) // size + 1)
    for number, chosen in enumerate(np.array_split(order, count) if count else []):
        yield Batch.of(runs.some(chosen), stream), number / count


def _prune(learner: Learner, gate_saliences: Array, chosen: Hyperparameters) -> Array:
    """Returns the attributes that it removed."""
    saliences = learner.linear.optimizer.saliences() + _GATE_WORTH * gate_saliences
    # A key's offsets are stored together, so they stay or go together.
    by_key = learner.examples.by_group(saliences[:, None])
    shared = np.concatenate([[0], *(p.mean(axis=(1, 2)).repeat(p.shape[1]) for p in by_key)])
    removed = np.argsort(-shared, kind="stable")[chosen.max_attributes :]
    learner.linear.optimizer.prune(removed)
    if learner.network:
        vectors = learner.network.vectors.optimizer
        vectors.prune(np.argsort(-vectors.saliences(), kind="stable")[chosen.max_vectors :])
    return removed


def train_tagger(
    lessons: Sequence[Lesson],
    features: Features,
    hyperparameters: Hyperparameters | None = None,
    *,
    progress: bool = False,
) -> Model:
    """Train from nothing. The model's labels are those that the lessons' texts have, sorted."""
    chosen = hyperparameters or Hyperparameters()
    rng = np.random.default_rng(chosen.seed)
    docs = [doc for lesson in lessons for doc in lesson.docs]
    labels = model_labels(docs)
    examples = Examples(docs, labels, features, chosen.min_count)
    stream, targets = examples.stream, find_targets(examples, lessons, labels)
    by_lesson = np.array([(lesson.first, lesson.later) for lesson in lessons], np.float32)
    by_sentence = by_lesson.repeat([len(lesson.docs) for lesson in lessons], 0)[examples.owners]
    is_token = stream.types != PADDING
    gate_times = stream.spread(by_sentence[:, 0]) * is_token

    odds, gate_saliences = np.zeros(len(is_token)), np.zeros(examples.attribute_count)
    if chosen.gate:
        odds, gate_saliences = entity_odds(examples, targets, gate_times, rng)
    runs = runs_to_learn(examples, odds > chosen.least_odds, rng)
    sentences = stream.sentence_of(runs.starts)
    first, later = by_sentence[sentences].T
    # Where a label is unmarked, the model keeps whatever it believes of it. So it begins on the
    # texts that mark everything, and does not begin by believing that such labels are everywhere.
    is_partial = np.logical_or.reduceat(targets.is_uncertain(), stream.starts)[sentences]
    warm_up = first * ~is_partial * is_partial.any()
    warm_up *= min(1, _WARM_UP_TOKENS / max(1, warm_up @ runs.lengths))

    learner = Learner(examples, targets, chosen, rng)
    total = (warm_up + first + chosen.later_passes * later) @ runs.lengths
    with tqdm(None, "training", int(total), False, disable=not progress, unit_scale=True) as bar:

        def read(times: Array, start_scale: float, end_scale: float) -> None:
            for batch, done in batches(runs, times, stream, chosen.batch_tokens, rng):
                learner.step(batch, start_scale + done * (end_scale - start_scale))
                bar.update(len(batch.positions))

        read(warm_up, 1, 1)
        read(first, 1, 1)
        # After so much text, the steps would be too small to learn what sets a small corpus apart.
        learner.linear.optimizer.decay_history(_HISTORY_SHARE)
        if learner.network:
            learner.network.vectors.optimizer.decay_history(_HISTORY_SHARE)
        half = later * (chosen.later_passes / 2)
        read(half, _LATER_RATE_SCALE, _LATER_RATE_SCALE / 2)
        removed = _prune(learner, gate_saliences, chosen)
        read(half, _LATER_RATE_SCALE / 2, 0)

    if chosen.l1:
        learner.linear.optimizer.shrink(chosen.l1)
    gate = new_gate(examples) if chosen.gate else None
    if gate:
        gate.optimizer.prune(removed)
        fit_gate(gate, examples, learner.entity_chances, gate_times, odds, rng)
    weights = export(learner, gate.weights if gate else None, chosen)
    return Model(labels, features, weights, tags_addresses=examples.tags_addresses)


def train_on_corpus(
    docs: Sequence[Doc], features: Features, optimizer: Optimizer, seed: int, progress: bool
) -> Model:
    """`train_tagger`, with the hyperparameters that suit a corpus of this size."""
    words = sum(len(doc.text.split()) for doc in docs)
    passes = min(optimizer.iterations, float(np.clip(4000 / words**0.5, 5, 40)))
    chosen = Hyperparameters(
        seed=seed,
        gate=words >= _FEWEST_WORDS_FOR_GATE,
        # A gate that has seen little text is too sure of what it rules out.
        least_odds=-7.0,
        min_count=min_count_for(docs),
        batch_tokens=int(np.clip(words // 20, 64, 512)),
        weight_dropout=0.35,
        vector_dropout=0.4,
        hidden_dropout=0.25,
        l1=optimizer.c1,
        stiffness=(optimizer.c2 / Optimizer.c2) ** 2,
    )
    lesson = Lesson(docs, first=0.2 * passes, later=0.8 * passes / chosen.later_passes)
    return train_tagger([lesson], features, chosen, progress=progress)
