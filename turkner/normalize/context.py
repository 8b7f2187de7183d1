"""A line's words, and what the line and the neighbours say about each reading."""

from bisect import bisect_left

from turkner.normalize.rules import QUESTION, harmonize_particle
from turkner.normalize.vocabulary import (
    BOUNDARY,
    FIRST_NAME,
    NAME,
    SOMETIMES_NAME,
    Vocabulary,
)
from turkner.normalize.words import RawWord, Reading, Words
from turkner.text.casing import fold, lower
from turkner.text.tokens import Kind

# Names of weights.
NEIGHBOURS = "neighbours"
IN_NAME = "in a name"
HARMONY = "harmony"
AS_NAME = "capitalized name"

# Signals, by the share of a line's other words that are wrong, and of those with Turkish letters.
# The empty one is the usual tweet, for which scores without context hold.
_NOISE = ("clean", "nearly clean", "", "noisy")
_NOISE_LIMITS = (0.0, 0.08, 0.25)
_KEYBOARD = ("no Turkish letters", "", "Turkish letters")
_KEYBOARD_LIMITS = (0.0, 0.22)

_TITLES = frozenset("bey hanim abi abla amca teyze dayi hoca hocam pasa efendi usta baskan".split())
_EDGE = RawWord(0, "", Kind.PUNCTUATION, [Reading("", 0.0, "", BOUNDARY, BOUNDARY)])


class Line:
    """`words` has an empty word at each end, so that every real one has two neighbours."""

    def __init__(self, text: str, known: Words, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.words = words = [_EDGE]
        self.starts = starts = [0]
        position = 0
        for chunk in text.split(" "):
            for word in known[chunk]:
                words.append(word)
                starts.append(position + word.offset)
            position += len(chunk) + 1
        words.append(_EDGE)
        starts.append(len(text))
        size = wrong = turkish = 0
        for word in words:
            if word.case:
                size += 1
                wrong += word.is_wrong
                turkish += word.is_turkish
        self._size = size + 3
        self._wrong = wrong
        keyboard = bisect_left(_KEYBOARD_LIMITS, turkish / self._size)
        self._keyboard = _KEYBOARD[keyboard] if turkish or size > 3 else ""
        is_sentence = words[1].written[:1].isupper() and ("." in text or "," in text)
        is_hasty = wrong > 1 + size // 12
        self._care = ("careful", "hasty")[is_hasty] if is_sentence else ""
        self._knows_capitals = not is_hasty and text != text.lower()

    def signals(self, place: int) -> tuple[str, ...]:
        word = self.words[place]
        noise = _NOISE[bisect_left(_NOISE_LIMITS, (self._wrong - word.is_wrong) / self._size)]
        case = "" if word.case == "lower" else word.case
        if word.suffix:
            case = "apostrophe"
        elif case == "title" and self.words[place - 1].kind is not Kind.WORD:
            case = "opening"
        care = f"{self._care}, but wrong" if self._care and word.is_wrong else self._care
        return noise, self._keyboard, care, case

    def evidence(self, place: int, reading: Reading) -> list[tuple[str, float]]:
        """What the neighbours say for a reading, under the names of its weights."""
        attraction = self._vocabulary.attraction
        before, after = self.words[place - 1].readings[0], self.words[place + 1].readings[0]
        pull = attraction(before.last, reading.first) + attraction(reading.last, after.first)
        found = [(NEIGHBOURS, pull)]
        if self.words[place].case == "title" and reading.first > 0:
            found.append((AS_NAME, self._vocabulary.flags[reading.first] & (NAME | FIRST_NAME) > 0))
        if reading.rule == "names" and self.in_name(place, reading):
            found.append((IN_NAME, 1.0))
        elif reading.text[0] == "m" and QUESTION.fullmatch(plain := fold(reading.text)):
            found.append((HARMONY, reading.text == harmonize_particle(plain, lower(before.text))))
        return found

    def in_name(self, place: int, reading: Reading) -> bool:
        """Whether the neighbours make a word part of a name: `deniz baykal`, `deniz hanım`."""
        vocabulary = self._vocabulary
        row = reading.first
        previous, following = self.words[place - 1], self.words[place + 1]
        before, after = previous.readings[0], following.readings[0]
        is_closed = previous.suffix or "'" in before.text
        if not is_closed and vocabulary.is_name_pair(before.last, row):
            return True
        if row <= 0 or self.words[place].suffix or not reading.text.isalpha():
            return False
        if vocabulary.is_name_pair(row, after.first):
            return True
        return bool(vocabulary.flags[row] & FIRST_NAME) and fold(after.text) in _TITLES

    def is_name(self, place: int, reading: Reading) -> bool:
        """Whether a reading in lower case needs a capital."""
        flags = self._vocabulary.flags[reading.first] if reading.first > 0 else 0
        if flags & NAME:
            return True
        if not flags & SOMETIMES_NAME or self._knows_capitals:
            return False
        return bool(self.words[place].suffix and flags & FIRST_NAME) or self.in_name(place, reading)


def signal_weights(rule: str, signals: tuple[str, ...]) -> list[str]:
    """The names of the weights that a change by `rule` meets."""
    return [f"{scope}@{signal}" for signal in signals if signal for scope in ("any", rule)]
