"""Columns that see past the window: a long name's head word, and the quotation marks of a title.

`Türk` begins a law in `Türk Borçlar ve Ticaret Kanunu`, which only the last word shows.
"""

import numpy as np

from turkner.lexicon.codes import codes
from turkner.ner.features.stream import PADDING, Stream
from turkner.ner.features.words import SUFFIX_HINT, TITLE_HINT, UPPER_HINT, Columns, Words
from turkner.store import Array

JOINER, DOUBLE_QUOTE, SINGLE_QUOTE = 1, 2, 3  # the values of the `link` column
RUN_COLUMNS = (
    "run_place",
    "before_run",
    "after_run",
    "after_run_cluster",
    "head_ahead",
    "head_behind",
)
_LINKS = {
    **dict.fromkeys(
        "ve ile icin sayili of the and in de la von van el bin & - . /".split(), JOINER
    ),
    **dict.fromkeys('"“”«»', DOUBLE_QUOTE),
    "'": SINGLE_QUOTE,
}
_LONGEST_QUOTED = 9  # tokens; a longer quotation is speech
_NO_HEAD = codes(["<none>"])[0]


def links(words: Words) -> Array:
    return np.array([_LINKS.get(key, 0) for key in words.keys], np.uint32)


def capital_runs(words: Columns) -> dict[str, Array]:
    """For each token in a run of capitalized words and their joiners: what the run is like."""
    hints = words["hints"]
    capital = hints & (TITLE_HINT | UPPER_HINT) > 0
    joiner = words["link"] == JOINER
    # Two joiners may meet, as in `San. ve Tic.`
    bridge = joiner[1:-1] & (capital | joiner)[2:] & (capital | joiner)[:-2]
    in_run = capital.copy()
    in_run[1:-1] |= bridge
    (positions,) = in_run.nonzero()
    columns = {name: np.zeros(len(hints), np.uint32) for name in RUN_COLUMNS}
    if not len(positions):
        return columns
    opens, closes = ~in_run[positions - 1], ~in_run[positions + 1]
    run = opens.cumsum() - 1
    first, last = positions[opens][run], positions[closes][run]
    columns["run_place"][positions] = (
        1 + np.minimum(positions - first, 2) + 3 * np.minimum(last - positions, 4)
    )
    columns["before_run"][positions] = words["stem"][first - 1]
    # What a title is stands after its closing quotation mark.
    following = last + 1
    following += (hints[following] & SUFFIX_HINT > 0) | (words["link"][following] > JOINER)
    columns["after_run"][positions] = words["stem"][following]
    columns["after_run_cluster"][positions] = words["cluster1"][following]
    heads = np.concatenate([[0], positions[words["head"][positions] > 0], [len(hints) - 1]])
    ahead = heads[heads.searchsorted(positions, side="right")]
    behind = heads[heads.searchsorted(positions) - 1]
    columns["head_ahead"][positions] = np.where(ahead <= last, words["head"][ahead], _NO_HEAD)
    columns["head_behind"][positions] = np.where(behind >= first, words["head"][behind], 0)
    return columns


def quoted(stream: Stream, words: Columns) -> Array:
    """For each token of a short quotation that opens with a capital: its place there."""
    link, hints = words["link"], words["hints"]
    column = np.zeros(len(link), np.uint32)
    (marks,) = (link > JOINER).nonzero()
    opening = marks[stream.offsets[marks + 1] == stream.offsets[marks] + 1]
    opening = opening[hints[opening + 1] & (TITLE_HINT | UPPER_HINT) > 0]
    if len(opening):
        distances = np.arange(1, _LONGEST_QUOTED + 2)
        ahead = np.minimum(opening[:, None] + distances, len(link) - 1)  # (opening, distance)
        # In `‘Yol’un`, the closing mark is the suffix's apostrophe.
        by_suffix = (link[opening, None] == SINGLE_QUOTE) & (hints[ahead] & SUFFIX_HINT > 0)
        closing = (link[ahead] > JOINER) | by_suffix
        lengths = (closing | (stream.types[ahead] == PADDING)).argmax(axis=1)
        lengths *= closing[np.arange(len(lengths)), lengths]
        places = 1 + (distances == 1) + 2 * (distances == lengths[:, None])
        inside = distances <= lengths[:, None]
        column[ahead[inside]] = (places + 4 * (lengths[:, None] > 4))[inside]
    return column
