"""Within one passage, a name that was recognized once helps its other mentions."""

import numpy as np

from turkner.lexicon.codes import KeyTable, mix
from turkner.ner.decoding.scoring import Scored
from turkner.ner.decoding.tags import Spans
from turkner.ner.features.words import LOWER_HINT, TITLE_HINT, UPPER_HINT
from turkner.store import Array

_BONUS = 6.0  # in nats, where all other mentions agree
_FULL_NAME_VOTES = 3


def repeat_bonuses(
    scored: Scored, passages: Array, spans: Spans, person: int
) -> tuple[Array, Array, Array]:
    """Words that other mentions would label otherwise: their positions, that label, and the bonus.

    `passages` numbers each sentence's passage, with 0 for a sentence that is alone. A one-word
    entity votes for its label, and so does each end of a person's full name.
    """
    stream, hints = scored.stream, scored.columns["hints"]
    passage = stream.spread(passages.astype(np.uint64))
    # A capitalized name says nothing about the same word in lower case.
    keys = mix(mix(passage << np.uint64(1), hints & LOWER_HINT), scored.columns["base"])
    single = spans.first == spans.last
    full = ~single & (spans.labels == person)
    voters = np.concatenate([spans.first[single], spans.first[full], spans.last[full]])
    votes = np.where(np.arange(len(voters)) < single.sum(), 1, _FULL_NAME_VOTES)
    labels = np.concatenate([spans.labels[single], spans.labels[full], spans.labels[full]])
    names, name_of = np.unique(keys[voters], return_inverse=True)
    tally = np.zeros((len(names) + 1, spans.labels.max() + 1))
    np.add.at(tally, (name_of, labels), votes)

    is_open = scored.is_open & (passage > 0) & (hints & (LOWER_HINT | TITLE_HINT | UPPER_HINT) > 0)
    inside = np.zeros(len(keys) + 1, np.int8)
    inside[spans.first[~single]] += 1
    inside[spans.last[~single] + 1] -= 1
    (positions,) = (is_open & (inside.cumsum()[:-1] == 0)).nonzero()
    rows = KeyTable(names).rows(keys[positions])
    positions, others = positions[rows > 0], tally[rows[rows > 0] - 1]
    own = np.full(len(keys), -1)
    own[spans.first[single]] = spans.labels[single]
    (voted,) = (own[positions] >= 0).nonzero()
    others[voted, own[positions[voted]]] -= 1
    wanted = others.argmax(axis=1)
    bonuses = _BONUS * others.max(axis=1) / (others.sum(axis=1) + 1)
    differs = (wanted != own[positions]) & (bonuses > 0)
    return positions[differs], wanted[differs], bonuses[differs]
