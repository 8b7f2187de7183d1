"""Other text, on which an adapted model must go on behaving as its base does."""

import numpy as np

from turkner.doc import Doc
from turkner.learning.examples import Examples
from turkner.learning.noise import as_headline
from turkner.learning.similarity import RawText
from turkner.store import BUNDLED, Array

_HEADLINE_EVERY = 5
_HELD_OUT_EVERY = 8


def _texts() -> list[Doc]:
    """Our own sentences in the styles of news, encyclopedias, tweets and speech, and headlines."""
    docs = list(map(Doc, (BUNDLED / "rehearsal.txt").read_text("utf-8").splitlines()))
    edited = [doc for doc in docs if doc.text[0].isupper() and doc.text.endswith(".")]
    return docs + [as_headline(doc, n % 3 == 0) for n, doc in enumerate(edited[::_HEADLINE_EVERY])]


def rehearsal_texts() -> list[Doc]:
    return [doc for number, doc in enumerate(_texts()) if number % _HELD_OUT_EVERY]


def held_out_texts() -> list[Doc]:
    """Texts of the same kinds that adapting never reads, to show what it changed."""
    return _texts()[::_HELD_OUT_EVERY]


def unlike_the_users(
    examples: Examples, is_users: Array, is_own: Array, is_named: Array, raw: RawText
) -> Array:
    """By sentence: false for one in which the user's own labels might rightly be found.

    That is a sentence in the words of the user's texts, or with a word that the user labels and
    the base does not. The arguments are flags by stream position: of the user's texts, of their
    mentions of own labels, and of the base's entities.
    """
    stream = examples.stream
    distinct, numbers = np.unique(examples.words["stem"], return_inverse=True)
    stems, is_token = numbers[stream.types], stream.types > 0
    users, others, labelled = (
        np.bincount(stems[flags], minlength=numbers.max() + 1)
        for flags in (is_users & is_token, ~is_users & is_token, is_own)
    )
    # A word's count in the user's texts beside what other text predicts, less its own occurrence.
    uses = users + raw.stem_counts[distinct]
    expected = (others - 1).clip(0) * (users.sum() + raw.stem_counts.values.sum()) / others.sum()
    likeness = np.log((uses + 0.5) / (expected + 0.5))[stems] * is_token
    is_alike = np.add.reduceat(likeness, stream.starts) > 1
    is_term = ((2 * labelled > users) & (others < others.sum() / 1000))[stems] & ~is_named
    unlike: Array = ~(is_alike | np.logical_or.reduceat(is_term, stream.starts))
    return unlike
