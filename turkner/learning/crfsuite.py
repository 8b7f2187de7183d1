"""The one place that calls CRFsuite: examples go in, real-valued weights come out."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, nullcontext
from itertools import pairwise, tee
from pathlib import Path

import numpy as np
import pycrfsuite
import sklearn_crfsuite
from tqdm import tqdm

from turkner.doc import Doc
from turkner.errors import OutputError
from turkner.learning.defaults import Optimizer
from turkner.learning.examples import Examples, min_count_for
from turkner.learning.labelled import model_labels
from turkner.ner.decoding.runs import Runs
from turkner.ner.decoding.weights import Weights
from turkner.ner.features.extraction import Features
from turkner.ner.model import Model
from turkner.store import Array

_SENTENCES_AT_ONCE = 2000


def sequences(examples: Examples) -> Iterator[tuple[list[list[str]], list[str]]]:
    """Each sentence's attributes and tags, by their numbers."""
    names = np.array([str(number) for number in range(examples.attribute_count)], object)
    for first in range(0, len(examples.stream.starts), _SENTENCES_AT_ONCE):
        some = slice(first, first + _SENTENCES_AT_ONCE)
        runs = Runs(examples.stream.starts[some], examples.stream.lengths[some])
        positions = runs.positions()
        attributes = examples.attributes(positions)
        active = attributes > 0
        flat = names[attributes[active]].tolist()
        bounds = [0, *active.sum(axis=1).cumsum().tolist()]
        tags = list(map(str, examples.tags[positions].tolist()))
        for start, stop in pairwise([0, *runs.lengths.cumsum().tolist()]):
            yield [flat[bounds[i] : bounds[i + 1]] for i in range(start, stop)], tags[start:stop]


def train_crf(
    examples: Examples, optimizer: Optimizer, path: Path, progress: bool = False
) -> sklearn_crfsuite.CRF:
    total = len(examples.stream.starts)
    reading = tqdm(sequences(examples), "reading", total, leave=False, disable=not progress)
    passes = tqdm(None, "training", optimizer.iterations, leave=False, disable=not progress)

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if message.startswith("***** Iteration"):
                passes.update()

    crf = sklearn_crfsuite.CRF(
        algorithm="lbfgs",
        c1=optimizer.c1,
        c2=optimizer.c2,
        max_iterations=optimizer.iterations,
        all_possible_transitions=True,
        model_filename=str(path),
        trainer_cls=Trainer,
    )
    for_items, for_tags = tee(reading)
    with reading, passes:
        return crf.fit((items for items, _ in for_items), (tags for _, tags in for_tags))


def fit(
    examples: Examples, tag_count: int, optimizer: Optimizer, progress: bool = False
) -> tuple[Array, Array]:
    """The weights by attribute and tag, and the transitions."""
    with tempfile.TemporaryDirectory() as folder:
        # On Windows, CRFsuite cannot open a path that has Turkish letters, as a user's folder may.
        path = Path(folder if folder.isascii() else "", "weights.crfsuite")
        with nullcontext() if folder.isascii() else chdir(folder):
            crf = train_crf(examples, optimizer, path, progress)
            return export(crf, path, examples.attribute_count, tag_count)


def _check_whole(path: Path) -> None:
    """CRFsuite says nothing when it cannot write, and crashes on a file that was cut short.

    Its header can agree with a cut file. Room for as much again shows that none was lacking, and
    reading the weights needs that room for a dump.
    """
    try:
        with path.open("r+b") as file:
            claimed, size = int.from_bytes(file.read(8)[4:], "little"), file.seek(0, os.SEEK_END)
            file.write(bytes(size))
            file.truncate(size)
    except OSError:
        claimed = size = 0
    if not 0 < claimed == size:
        raise OutputError(
            f"{path.absolute().parent}: training could not write here; free space, or set TMPDIR"
        )


def export(
    crf: sklearn_crfsuite.CRF, path: Path, attribute_count: int, tag_count: int
) -> tuple[Array, Array]:
    _check_whole(path)
    weights = np.zeros((attribute_count, tag_count), np.float32)
    for (attribute, tag), weight in crf.state_features_.items():
        weights[int(attribute), int(tag)] = weight
    transitions = np.zeros((tag_count, tag_count))
    for (before, after), weight in crf.transition_features_.items():
        transitions[int(before), int(after)] = weight
    # A tag that the data never shows has no weights, and must never win.
    unseen = sorted(set(range(tag_count)) - set(map(int, crf.classes_)))
    transitions[:, unseen] = -50
    return weights, transitions


def to_weights(examples: Examples, by_attribute: Array, transitions: Array) -> Weights:
    keys = [table.keys for table in examples.tables]
    sizes = [len(group.templates) for group in examples.features.groups]
    vectors = [np.zeros((len(group), 0), np.int8) for group in keys]
    return Weights.rounded(keys, examples.by_group(by_attribute), vectors, transitions, sizes)


def fit_model(
    docs: Sequence[Doc],
    features: Features,
    optimizer: Optimizer | None = None,
    *,
    progress: bool = False,
) -> Model:
    """Train Model A, B or C, or any templates as a plain CRF."""
    labels = model_labels(docs)
    examples = Examples(docs, labels, features, min_count_for(docs))
    fitted = fit(examples, 2 * len(labels) + 1, optimizer or Optimizer(), progress)
    return Model(
        labels, features, to_weights(examples, *fitted), tags_addresses=examples.tags_addresses
    )
