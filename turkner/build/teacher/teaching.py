"""Trains the teacher on a recipe, and keeps what it makes of the raw text."""

from collections.abc import Sequence

import numpy as np

from turkner.build.teacher.network import Teacher
from turkner.build.teacher.windows import Windows
from turkner.build.sources import Corpora, training_texts
from turkner.doc import Doc
from turkner.lexicon.keys import CAPITAL_MARK, word_key
from turkner.ner.noise import noisy_copies
from turkner.store import Array

_LABEL_EPOCHS, _LABEL_BATCH = 4, 8192
_COPY_BATCH = 24_576
_COPIED_SHARE = 0.7
_MIN_COUNT = 3
_DIMENSIONS = 64


def learn_corpora(teacher: Teacher, corpora: Corpora) -> None:
    parts = {corpus: training_texts({corpus: docs}) for corpus, docs in corpora.items()}
    names_only = np.array([not corpus.our_rules for corpus, docs in parts.items() for _ in docs])
    windows = teacher.windows([doc for docs in parts.values() for doc in docs])
    teacher.learn_labels(windows, _LABEL_EPOCHS, _LABEL_BATCH, names_only)


def learn_careless_text(teacher: Teacher, labelled: Sequence[Doc]) -> None:
    """Names that capitals made plain are learned again without them."""
    copies = list(noisy_copies(labelled, _COPIED_SHARE))
    teacher.learn_labels(teacher.windows([*labelled[::3], *copies]), 1, _COPY_BATCH)


def word_vectors(
    teacher: Teacher, windows: Windows, edited: Array, layer: int
) -> tuple[list[str], Array]:
    """Word keys, most frequent first, and their vectors, as `Clusters.build` takes them."""
    texts, stream = windows.vocabulary.texts, windows.stream
    keys, key_of = np.unique(
        np.array(list(map(word_key, texts, windows.vocabulary.kinds))), return_inverse=True
    )
    capitalized = np.array([text[:1].isupper() for text in texts])[stream.types]
    capitalized &= edited[windows.owners][stream.sentence_of(np.arange(len(stream.types)))]
    capitalized[stream.starts] = False
    numbers = key_of[stream.types]
    # Key number 0 is the empty one of the padding, and stands for "no use" here.
    uses = np.array([numbers, (numbers + len(keys)) * capitalized])
    counts = np.bincount(uses.ravel(), minlength=2 * len(keys))
    counts[0] = 0
    frequent = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _MIN_COUNT)]
    rows = np.zeros(len(counts), np.int64)
    rows[frequent] = 1 + np.arange(len(frequent))
    vectors = teacher.average_states(windows, rows[uses], layer, _DIMENSIONS)[1:]
    return [CAPITAL_MARK * int(n >= len(keys)) + keys[n % len(keys)] for n in frequent], vectors
