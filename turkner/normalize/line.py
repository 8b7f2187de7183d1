"""A line's words, and what the line as a whole says about its writer."""

from bisect import bisect_left
from functools import cache
from itertools import chain, compress, pairwise
from math import log
from operator import attrgetter

from turkner.normalize.vocabulary import BOUNDARY
from turkner.normalize.words import FIELD_BITS, FOREIGN, TALLIES, RawWord, Reading, Words
from turkner.text.languages import SUSPICIOUS, load_languages
from turkner.text.tokens import Kind

# Signals, by the share of a line's other words that are wrong, and of those with Turkish letters.
# The empty one is the usual tweet, for which scores without context hold.
_NOISE = ("clean", "nearly clean", "", "noisy")
_NOISE_LIMITS = (0.0, 0.08, 0.25)
_KEYBOARD = ("no Turkish letters", "", "Turkish letters")
_KEYBOARD_LIMITS = (0.0, 0.22)
# By the chance that the writer leaves out a word's Turkish letters.
DROPPING = ("drops none", "drops few", "drops some", "may drop", "drops most", "drops all")
_DROPPING_LIMITS = [log(chance) for chance in (0.03, 0.11, 0.25, 0.55, 0.85)]

_TELLING_SHARE = 7  # a line with one telling word in so many is searched whole
_REACH = 3  # any other only around two that stand this close
_LONGEST_NAME = 3  # a foreign stretch up to this long may be a name in a Turkish sentence
_LONGEST_NOTE = 20  # tokens; a longer line with punctuation and no slips is edited prose
_EDGE = RawWord("", Kind.PUNCTUATION, [Reading("", 0.0, "", BOUNDARY, BOUNDARY)])
_TALLY, _IS_OPEN, _IS_RARE = attrgetter("tally"), attrgetter("is_open"), attrgetter("is_rare")
_SHIFTS = [FIELD_BITS * field for field in range(len(TALLIES))]
_MASK = (1 << FIELD_BITS) - 1

Signals = tuple[str, ...]


@cache
def _signals(noise: int, keyboard: str, care: str, dropping: int, is_wrong: bool) -> Signals:
    if is_wrong:  # its own lost letters would count as evidence about the line
        return _NOISE[noise], keyboard, care and f"{care}, but wrong"
    return _NOISE[noise], keyboard, care, DROPPING[dropping]


def _suspicious_runs(telling: list[int], size: int) -> list[tuple[int, int]]:
    """Where another language is worth searching for, given the words that tell of one."""
    if len(telling) * _TELLING_SHARE >= size:
        return [(0, size)]
    runs: list[tuple[int, int]] = []
    for one, other in pairwise(telling):
        if other - one <= _REACH:
            first = runs.pop()[0] if runs and runs[-1][1] >= one - _REACH else max(one - _REACH, 0)
            runs.append((first, other + 1 + _REACH))
    return runs


class Line:
    """`words` has an empty word at each end, so that every real one has two neighbours."""

    def __init__(self, text: str, known: Words) -> None:
        self.text = text
        self.words = words = [_EDGE, *chain(*map(known.__getitem__, text.split(" "))), _EDGE]
        self._starts: list[int] = []
        self._found_until = 0
        self._knows_capitals: bool | None = None
        # The places in another language, each with whether it could be part of a name.
        self.foreign: dict[int, bool] = {}
        tally = sum(map(_TALLY, words))
        if tally >= FOREIGN * SUSPICIOUS:
            self._find_foreign()
            tally -= sum(words[place].tally for place in self.foreign)
        size, wrong, stripped, turkish, _ = [tally >> shift & _MASK for shift in _SHIFTS]
        self.has_turkish_letters = turkish > 0
        self.drops_letters = stripped > 0
        keyboard = _KEYBOARD[bisect_left(_KEYBOARD_LIMITS, turkish / (size + 3))]
        keyboard = keyboard if turkish or size > 3 else ""
        dropping = bisect_left(
            _DROPPING_LIMITS, log((stripped + 0.15) / (stripped + turkish + 0.5))
        )
        self.has_capitals = not text.islower()
        # A keyboard without Turkish letters is no sign of haste.
        self.is_hasty = wrong - (0 if turkish else stripped) > 1 + size // 12
        care = ""
        if self.has_capitals and ("." in text or "," in text or ":" in text or ";" in text):
            is_stripped = stripped and not turkish
            care = "hasty" if self.is_hasty else "stripped" if is_stripped else "careful"
        self.is_careful = care in ("careful", "stripped")
        noise = bisect_left(_NOISE_LIMITS, wrong / (size + 3))
        others = bisect_left(_NOISE_LIMITS, (wrong - 1) / (size + 3))
        self._signals = (
            _signals(noise, keyboard, care, dropping, False),
            _signals(others, keyboard, care, dropping, True),
        )

    def _find_foreign(self) -> None:
        words, stretches = self.words, load_languages().stretches
        places = [place for place, word in enumerate(words) if word.kind is Kind.WORD]
        telling = [n for n, place in enumerate(places) if words[place].tally >= FOREIGN]
        for first, last in _suspicious_runs(telling, len(places)):
            searched = places[first:last]
            for run in stretches([words[place].written for place in searched]):
                may_be_name = len(run) <= _LONGEST_NAME and len(run) < len(places)
                span = range(searched[run[0]], searched[run[-1]] + 1)
                self.foreign |= dict.fromkeys(span, may_be_name)
        if self.foreign:  # whoever mixes languages also uses their words singly
            lone = (places[n] for n in telling if not words[places[n]].is_wrong)
            self.foreign = dict.fromkeys(lone, True) | self.foreign

    @property
    def is_stripped(self) -> bool:
        """Whether the line was typed wholly without Turkish letters."""
        return self.drops_letters and not self.has_turkish_letters

    def open_places(self) -> list[int]:
        """The places of the words that could change."""
        places = range(len(self.words))
        found = list(compress(places, map(_IS_OPEN, self.words)))
        if self.is_stripped:
            return sorted({*found, *compress(places, map(_IS_RARE, self.words))})
        return found

    def span(self, place: int) -> tuple[int, int]:
        starts = self._starts
        if place >= len(starts):  # found as far as they are asked for
            find, position = self.text.find, self._found_until
            for word in self.words[len(starts) : place + 1]:
                starts.append(position := find(word.written, position))
                position += len(word.written)
            self._found_until = position
        return self._starts[place], self._starts[place] + len(self.words[place].written)

    def opens_sentence(self, place: int) -> bool:
        previous = self.words[place - 1]
        return previous.kind is not Kind.WORD and previous.written != ","

    def knows_capitals(self) -> bool:
        """Whether the writer gives names their capitals. A phone supplies only a first one."""
        if self._knows_capitals is None:
            is_prose = self.is_careful and len(self.words) > _LONGEST_NOTE
            inner_capitals = (
                word.case == "title" and not self.opens_sentence(place)
                for place, word in enumerate(self.words)
            )
            may_know = self.has_capitals and not self.is_hasty
            self._knows_capitals = may_know and (is_prose or any(inner_capitals))
        return self._knows_capitals

    def signals(self, place: int) -> tuple[Signals, str]:
        """What the line says about a word, and what the word's own case does."""
        word = self.words[place]
        case = word.case
        if word.suffix:
            case = "apostrophe"
        elif case == "lower":
            case = ""
        elif case == "title" and self.opens_sentence(place):
            case = "opening"
        elif case == "title" and self.is_stripped:
            case = "title, stripped"
        return self._signals[word.is_wrong], case
