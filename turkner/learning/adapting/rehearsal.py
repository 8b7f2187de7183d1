"""Other text, on which an adapted model must go on behaving as its base does."""

import numpy as np

from turkner.doc import Doc
from turkner.learning.examples import Examples
from turkner.learning.noise import as_headline, in_lower_case, stripped
from turkner.learning.similarity import RawText
from turkner.ner.decoding.runs import Runs
from turkner.store import BUNDLED, Array

_HELD_OUT_EVERY = 8
_BLOCKS, _USERS_SHARE, _ALIKE = 24, 0.2, 0.03
_COMMON_SHARE = 0.001


def _texts() -> list[Doc]:
    """Our own sentences in the styles of news, encyclopedias, tweets and speech, and retyped."""
    docs = list(map(Doc, (BUNDLED / "rehearsal.txt").read_text("utf-8").splitlines()))
    edited = [doc for doc in docs if doc.text[0].isupper() and doc.text.endswith(".")]
    headlines = [as_headline(doc, n % 3 == 0) for n, doc in enumerate(edited[::5])]
    return [*docs, *headlines, *map(stripped, edited[1::10]), *map(in_lower_case, edited[2::3])]


def rehearsal_texts() -> list[Doc]:
    return [doc for number, doc in enumerate(_texts()) if number % _HELD_OUT_EVERY]


def held_out_texts() -> list[Doc]:
    """Texts of the same kinds that adapting never reads, to show what it changed."""
    return _texts()[::_HELD_OUT_EVERY]


def _likeness(block: Array, others: Array, users: Array) -> float:
    """In nats a word: how much better the user's words help to predict a block of other text.

    Each argument counts stems. `others` includes the block.
    """
    elsewhere = (others - block + 0.3) / max(1, others.sum() - block.sum())
    mixed = (1 - _USERS_SHARE) * elsewhere + _USERS_SHARE * users / max(1, users.sum())
    return float(block @ np.log(mixed / elsewhere) / block.sum())


def unlike_the_users(
    examples: Examples, is_users: Array, is_own: Array, is_named: Array, raw: RawText
) -> Array:
    """By sentence: those of other text in which the user's labels would not be right.

    That leaves out the kinds of text that are like the user's, and sentences with a word that the
    user labels and the base does not. The arguments are flags by stream position: of the user's
    texts, of their mentions of own labels, and of the base's entities.
    """
    stream = examples.stream
    distinct, numbers = np.unique(examples.words["stem"], return_inverse=True)
    stems, is_token = numbers[stream.types], stream.types > 0

    def counts(chosen: Array) -> Array:
        return np.bincount(stems[chosen], minlength=len(distinct))

    users, others = counts(is_users & is_token), counts(~is_users & is_token)
    is_term = (2 * counts(is_own) > users) & (others < _COMMON_SHARE * others.sum())
    unlike: Array = ~is_users[stream.starts]
    # The texts are stored by kind, and one sentence is too short to judge.
    for block in np.array_split(np.flatnonzero(unlike), _BLOCKS):
        positions = Runs(stream.starts[block], stream.lengths[block]).positions()
        likeness = _likeness(counts(positions), others, users + raw.stem_counts[distinct])
        unlike[block] = likeness < _ALIKE
    unlike &= ~np.logical_or.reduceat(is_term[stems] & ~is_named, stream.starts)
    return unlike
