"""The course of training: the gate, a pass over everything, pruning, and the corpora again."""

from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from turkner.learning.examples import Examples
from turkner.learning.student.export import export
from turkner.learning.student.gate import LEAST_ODDS, entity_odds, fit_gate
from turkner.learning.student.student import Student
from turkner.learning.training import model_labels
from turkner.ner.decoding.runs import Runs
from turkner.ner.features.extraction import Features
from turkner.ner.features.stream import PADDING
from turkner.ner.model import Model
from turkner.recipes.lessons import Lesson
from turkner.store import Array

_MIN_COUNT = 3
_BATCH_TOKENS = 1024
_CLOSED_SHARE = 0.015
_CLOSED_RUN = 3
_LOOSENING = 0.1
_GATE_WORTH = 0.1  # beside the tags', in choosing the features to keep
# What is kept of the features, which sets the model's size.
_ATTRIBUTES, _VECTORS = 420_000, 100_000


def _runs_to_learn(examples: Examples, odds: Array, rng: np.random.Generator) -> Runs:
    """What the gate opens and a little of the rest, for models that are adapted and lose it."""
    drawn = rng.random(len(odds), np.float32) < _CLOSED_SHARE
    chosen = (odds > LEAST_ODDS) | (examples.tags > 0)
    for shift in range(_CLOSED_RUN):
        chosen |= np.roll(drawn, shift)
    return Runs.of(chosen & (examples.stream.types != PADDING))


def _read(
    student: Student, runs: Runs, times: Array, paces: tuple[float, float], rng: np.random.Generator
) -> None:
    """One pass, which reads each run so many `times`. The pace goes evenly between `paces`."""
    counts = (times + rng.random(len(times))).astype(np.intp)
    order = rng.permutation(np.arange(len(times)).repeat(counts))
    batches = np.array_split(order, runs.lengths[order].sum() // _BATCH_TOKENS + 1)
    steps = zip(batches, np.linspace(*paces, len(batches)).tolist(), strict=True)
    for batch, pace in tqdm(steps, "training", len(batches), leave=False, disable=None):
        student.learn(runs.some(batch), pace)


def _least(saliences: Array, kept: int) -> Array:
    return np.argsort(-saliences, kind="stable")[kept:]


def train_student(lessons: Sequence[Lesson], features: Features) -> Model:
    docs = [doc for lesson in lessons for doc in lesson.docs]
    labels = model_labels(docs)
    examples = Examples(docs, labels, features, _MIN_COUNT)
    rng = np.random.default_rng(0)
    gate = fit_gate(examples, rng)
    runs = _runs_to_learn(examples, entity_odds(gate, examples), rng)
    by_text = np.repeat([(x.first, x.later) for x in lessons], [len(x.docs) for x in lessons], 0)
    first, later = by_text[examples.owners[examples.stream.sentence_of(runs.starts)]].T
    student = Student(examples, 2 * len(labels) + 1, rng)
    _read(student, runs, first, (1, 1), rng)
    # After so much text, the steps would be too small to learn what sets a small corpus apart.
    student.weights.loosen(_LOOSENING)
    student.vectors.loosen(_LOOSENING)
    _read(student, runs, later, (0.7, 0.35), rng)
    # A key's offsets are stored together, so they stay or go together.
    by_key = examples.by_group(
        (student.weights.saliences() + _GATE_WORTH * gate.saliences())[:, None]
    )
    shared = [part.mean(axis=(1, 2)).repeat(part.shape[1]) for part in by_key]
    removed = _least(np.concatenate([[0], *shared]), _ATTRIBUTES)
    student.weights.remove(removed)
    student.vectors.remove(_least(student.vectors.saliences(), _VECTORS))
    _read(student, runs, later, (0.35, 0), rng)
    return Model(labels, features, export(student, fit_gate(examples, rng, removed)))
