"""Tells apart words that are typed alike, by the words around them: `şık` and `sık`, `ben de` and
`bende`.

It is a softmax regression over hashed features. Any well-spelled text is its training data, since
such text shows which of the words was meant. Neighbours count without their Turkish letters.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import add

import numpy as np

from turkner.lexicon.codes import code
from turkner.morphology.analyzer import Morphology
from turkner.store import Array, checked
from turkner.text.casing import fold, lower

WINDOW = 4  # neighbours on each side
PARTICLES = ("de", "da", "ki")

_SLOTS = 1 << 21
_STEPS_PER_UNIT = 32
_WORD, _STEM, _FORM = range(3)  # what is known of a spelling
_WHOLE, _START, _END = range(3)  # and of a neighbour
_BEFORE, _AFTER = WINDOW - 1, WINDOW  # places among the neighbours

# A feature pairs a trait of the spelling with a cue of the neighbour at a place. The last number
# is its group: the stem's features share one, so that they hold wherever the neighbour stands.
_ADJACENT = [
    (trait, place, cue)
    for trait in (_WORD, _FORM)
    for place in (_BEFORE, _AFTER)
    for cue in (_WHOLE, _END)
]
_FEATURES = [
    *((*feature, group) for group, feature in enumerate(_ADJACENT, 1)),
    (_STEM, _BEFORE, _START, 9),
    (_STEM, _AFTER, _START, 10),
    (_FORM, _BEFORE - 1, _END, 11),
    (_FORM, _AFTER + 1, _END, 12),
    *((_STEM, place, _START, 0) for place in range(2 * WINDOW)),
]
_PLACES_AND_CUES = [(place, cue) for _, place, cue, _ in _FEATURES]

_MOST_EXAMPLES = 6000  # of one spelling
_FEWEST_EXAMPLES = 2
_BATCH = 4096
_LEARNING_RATE = 0.08
_EPOCHS = 2


def _traits(spelling: str, morphology: Morphology) -> list[int]:
    """A spelling's code for each feature."""
    host, _, particle = spelling.partition(" ")
    analysis = morphology.best(host)
    particle = particle.replace("da", "de")
    stem = f"{analysis.stem} {analysis.root_pos} {particle}"
    traits = spelling, stem, f"{analysis.pos} {analysis.features} {particle}"
    return [code(f"{group} {traits[trait]}") for trait, _, _, group in _FEATURES]


def _cues(word: str) -> tuple[int, int, int]:
    key = fold(word)
    return code(key), code(key[:5]), code(key[-3:])


class Homographs:
    def __init__(self, weights: Array, words: Sequence[str], morphology: Morphology) -> None:
        self._weights = checked(weights, "i", _SLOTS).data
        self._traits = lru_cache(50_000)(lambda text: _traits(_spelling(text), morphology))
        self._cues = lru_cache(100_000)(lambda row: _cues(words[row] if row >= 0 else "?"))

    def scores(self, texts: Sequence[str], neighbours: Sequence[int]) -> list[float]:
        """What the rows of the neighbours add to the log frequency of each spelling."""
        cues, weights = list(map(self._cues, neighbours)), self._weights
        context = [cues[place][cue] for place, cue in _PLACES_AND_CUES]
        return [
            sum([weights[key % _SLOTS] for key in map(add, self._traits(text), context)])
            / _STEPS_PER_UNIT
            for text in texts
        ]


def _spelling(text: str) -> str:
    return lower(text).replace("'", "")


def train_homographs(
    rows: Array, is_usable: Array, words: Sequence[str], is_word: Array, morphology: Morphology
) -> Array:
    """The weights, from running text as `rows` of `words`, where -1 is an unknown word.

    `is_usable` marks the positions in well-spelled lines, and `is_word` the standard rows.
    """
    rows = np.pad(rows, WINDOW + 1)
    is_usable = np.pad(is_usable, WINDOW + 1) & is_word[rows] & (rows > 0)
    spellings, meant, rivals = _rivals(rows, is_usable, words, is_word)
    chance = np.random.default_rng(0)
    uses = np.bincount(meant[meant >= 0], minlength=len(spellings))
    (positions,) = (meant >= 0).nonzero()
    positions = positions[chance.random(len(positions)) * uses[meant[positions]] < _MOST_EXAMPLES]
    # The sample's own frequencies are a fixed offset, so the weights learn only the context.
    offsets = np.append(np.log(np.minimum(uses, _MOST_EXAMPLES) + 0.1), -np.inf)
    traits = np.zeros((len(spellings) + 1, len(_FEATURES)), np.int64)
    for number, spelling in enumerate(spellings):
        traits[number] = _traits(spelling, morphology)
    cues = np.array([*map(_cues, words), _cues("?")])  # [rows, 3]
    is_split = np.array([" " in spelling for spelling in spellings], bool)
    places, kinds = np.array(_PLACES_AND_CUES).T
    distances = np.where(places < WINDOW, places - WINDOW, places - WINDOW + 1)

    weights, squares = np.zeros(_SLOTS, np.float32), np.full(_SLOTS, 0.1, np.float32)
    for _ in range(_EPOCHS):
        chance.shuffle(positions)
        for first in range(0, len(positions), _BATCH):
            at = positions[first : first + _BATCH]
            right = meant[at]
            candidates = rivals[right]  # [batch, rivals], padded with -1
            around = at[:, None] + distances + np.outer(is_split[right], distances > 0)
            context = cues[rows[around], kinds]  # [batch, features]
            example, column = (candidates >= 0).nonzero()
            slots = (traits[candidates[example, column]] + context[example]) % _SLOTS
            scores = offsets[candidates]
            scores[example, column] += weights[slots].sum(axis=1)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            gradient = odds / odds.sum(axis=1, keepdims=True) - (candidates == right[:, None])
            steps = gradient[example, column].astype(np.float32).repeat(len(_FEATURES))
            slots = slots.ravel()
            np.add.at(squares, slots, steps * steps)  # Adagrad
            np.add.at(weights, slots, -_LEARNING_RATE * steps / np.sqrt(squares[slots]))
    stored: Array = np.rint(weights * _STEPS_PER_UNIT).clip(-127, 127).astype(np.int8)
    return stored


def _rivals(
    rows: Array, is_usable: Array, words: Sequence[str], is_word: Array
) -> tuple[list[str], Array, Array]:
    """The spellings with rivals, the one meant at each position or -1, and each one's group."""
    # A spelling's id is its row times `kinds`, plus 1 to 3 if a particle follows.
    kinds = len(PARTICLES) + 1
    particle_of = np.zeros(len(words), np.int8)
    for row, word in enumerate(words):
        if word in PARTICLES:
            particle_of[row] = 1 + PARTICLES.index(word)
    following = np.roll(rows, -1)
    ids = np.where(is_usable, rows * kinds + particle_of[following] * (following > 0), 0)
    uses = np.bincount(ids, minlength=len(words) * kinds).reshape(-1, kinds)
    uses[:, 0] = uses.sum(axis=1)
    groups = defaultdict(list)
    for row, kind in np.argwhere((uses >= _FEWEST_EXAMPLES) & is_word[:, None]).tolist():
        spelling = f"{words[row]} {PARTICLES[kind - 1]}" if kind else words[row]
        groups[fold(spelling).replace(" ", "")].append((row * kinds + kind, spelling))
    contested = [group for group in groups.values() if len(group) > 1]
    spellings = [spelling for group in contested for _, spelling in group]
    numbers = np.full(len(words) * kinds, -1, np.int32)
    numbers[[number for group in contested for number, _ in group]] = range(len(spellings))
    rivals = np.full((len(spellings), max(map(len, contested), default=1)), -1)
    for group in contested:
        members = numbers[[number for number, _ in group]]
        rivals[members, : len(members)] = members
    meant = numbers[ids]
    return spellings, np.where(meant >= 0, meant, numbers[ids - ids % kinds]), rivals
