"""Columns that depend on more than one word: the sentence's style, and phrases."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from turkner.lexicon.phrases import Phrases
from turkner.lexicon.resources import Resources
from turkner.ner.features.stream import Stream
from turkner.ner.features.surroundings import RUN_COLUMNS, capital_runs, quoted
from turkner.ner.features.words import (
    INFORMAL_HINT,
    LOWER_HINT,
    PUNCTUATION_HINT,
    TITLE_HINT,
    UPPER_HINT,
    Columns,
)
from turkner.store import Array

_CASES = np.array([[LOWER_HINT], [TITLE_HINT], [UPPER_HINT]], np.uint32)
_BARE = 2 * INFORMAL_HINT  # the next bit after a Style and that hint


class Style(IntEnum):
    """How a sentence uses capitals, which decides what a capital is worth."""

    NO_CAPITALS = 1
    FIRST_ONLY = 2
    MIXED = 3
    TITLE = 4
    UPPER = 5


def capital_styles(stream: Stream, hints: Array) -> Array:
    """The Style of each sentence."""
    counts = np.add.reduceat(hints & _CASES > 0, stream.starts, axis=1, dtype=np.intp)
    lower, title, upper = counts[0], counts[1], counts[2]
    capitals = title + upper
    opening = (hints[stream.starts] & (TITLE_HINT | UPPER_HINT)) > 0
    styles: Array = np.minimum(capitals, 1) + (capitals > opening) + 1
    (mostly,) = (capitals > 4 * lower + 1).nonzero()
    if len(mostly):
        styles[mostly] = np.where(upper[mostly] > title[mostly], Style.UPPER, Style.TITLE)
    return styles


def _style(stream: Stream, words: Columns, resources: Resources) -> Array:
    hints = words["hints"]
    present = np.bitwise_or.reduceat(hints, stream.starts)
    styles = capital_styles(stream, hints)
    # With neither capitals nor punctuation, it is likely a speech transcript.
    bare = styles + (present & PUNCTUATION_HINT) == Style.NO_CAPITALS.value
    return stream.spread((styles + (present & INFORMAL_HINT) + _BARE * bare).astype(np.uint32))


def _first_word(stream: Stream, words: Columns, resources: Resources) -> Array:
    flags = np.zeros(len(stream.types), np.uint32)
    flags[stream.starts] = 1
    return flags


def _last_cluster(stream: Stream, words: Columns, resources: Resources) -> Array:
    """Of the sentence's last word, where Turkish says what its subject is or does."""
    lasts = stream.starts + stream.lengths - 1
    lasts -= words["hints"][lasts] & PUNCTUATION_HINT > 0
    return stream.spread(words["cluster2"][lasts])


def _foreign_share(stream: Stream, words: Columns, resources: Resources) -> Array:
    """In quarters, how many of the sentence's words are common in another language; 0 if few."""
    is_word = words["hints"] & (LOWER_HINT | TITLE_HINT | UPPER_HINT) > 0
    foreign = np.add.reduceat(words["foreign"], stream.starts)
    total = np.add.reduceat(is_word, stream.starts, dtype=np.uint32)
    return stream.spread(4 * foreign // np.maximum(total, 2))


def _phrase_column(
    phrases: Phrases, begins: Array, words: Columns, classify: Callable[[Array], Array]
) -> Array:
    """Each token's place in the longest phrase that covers it, with that phrase's class."""
    column = np.zeros(len(begins), np.uint32)
    for length, starts, values in phrases.matches(
        begins.nonzero()[0], words["word"], words["base"]
    ):
        places = np.array([[1], *[[2]] * (length - 2), [3]])
        column[starts + np.arange(length)[:, None]] = 4 * classify(values) + places
    return column


def _listed_phrase(stream: Stream, words: Columns, resources: Resources) -> Array:
    gazetteers = resources.gazetteers
    begins = words["begins_listed"]
    return _phrase_column(gazetteers.phrases, begins, words, gazetteers.main_kind)


def _known_phrase(stream: Stream, words: Columns, resources: Resources) -> Array:
    return _phrase_column(resources.knowledge.phrases, words["begins_known"], words, np.asarray)


class ContextSource(NamedTuple):
    """A function that gives some context columns at once, and the word columns that it reads."""

    compute: Callable[[Stream, Columns, Resources], dict[str, Array]]
    reads: tuple[str, ...]


def _one_column(
    name: str, function: Callable[[Stream, Columns, Resources], Array], *reads: str
) -> dict[str, ContextSource]:
    return {name: ContextSource(lambda *inputs: {name: function(*inputs)}, reads)}


_CAPITAL_RUNS = ContextSource(
    lambda stream, words, _: capital_runs(words), ("hints", "link", "stem", "cluster1", "head")
)
CONTEXT_COLUMNS = {
    **_one_column("style", _style, "hints"),
    **_one_column("first_word", _first_word),
    **_one_column("last_cluster", _last_cluster, "hints", "cluster2"),
    **_one_column("listed_phrase", _listed_phrase, "word", "base", "begins_listed"),
    **_one_column("known_phrase", _known_phrase, "word", "base", "begins_known"),
    **_one_column("foreign_share", _foreign_share, "hints", "foreign"),
    **_one_column("quoted", lambda stream, words, _: quoted(stream, words), "hints", "link"),
    **dict.fromkeys(RUN_COLUMNS, _CAPITAL_RUNS),
}
