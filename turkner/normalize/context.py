"""Chooses among a word's readings, by its line and its neighbours."""

import re
from collections.abc import Mapping, Sequence
from math import log

from turkner.normalize.homographs import WINDOW, Homographs
from turkner.normalize.line import DROPPING, Line, Signals
from turkner.normalize.rules import PRONOUNS, QUESTION, harmonize_particle
from turkner.normalize.vocabulary import (
    BOUNDARY,
    FIRST_NAME,
    NAME,
    SOMETIMES_NAME,
    VALID,
    Vocabulary,
)
from turkner.normalize.words import Contenders, RawWord, Reading
from turkner.text.casing import fold, lower
from turkner.text.tokens import Kind

# Names of weights.
NEIGHBOURS = "neighbours"
HOMOGRAPH = "homograph"
IN_NAME = "in a name"
HARMONY = "harmony"
AS_NAME = "capitalized name"
AS_LOCATIVE = "before a word of place"
CAPITAL_SHARE = "capital share"
SMALL_SHARE = "lower-case share"
APOSTROPHE_SHARE = "apostrophe share"

# With such a lead over the next reading, the neighbours are not asked.
_DECISIVE = 4.5
# What a change to a valid word must win by. Added letters need less, the more the line lacks them.
_VALID_MARGIN = 0.5
_LETTERS_MARGINS = dict(zip(DROPPING, (1.5, 1.5, 1.5, 0.8, 0.0, 0.0), strict=True))
_FAMOUS = 200  # uses in edited text
_SPLIT_LEAD = 5.5  # the log odds that a locative needs against a word and its particle

# After `bende` or `sizde`, these show that it tells where something is: `anahtar sende mi`.
_WHERE = re.compile(r"m[iu](?:yd[iu])?|(?:kal[dimsa]|dur[usd]|bulun|degil|yok|var(?:$|d|m|s)).*")
_TITLES = frozenset("bey hanim abi abla amca teyze dayi hoca hocam pasa efendi usta baskan".split())

Evidence = list[tuple[str, float]]  # values, under the names of their weights


def signal_weights(scopes: tuple[str, ...], signals: tuple[Signals, str]) -> list[str]:
    """The names of the weights that a change of these kinds meets."""
    of_line, case = signals
    return [
        f"{scope}@{signal}"
        for signal in (*of_line, case)
        for scope in scopes
        if signal and (signal not in DROPPING or scope.endswith("added letters"))
    ]


def _is_question_or_word(reading: Reading) -> bool:
    """`siparişimi` is a word as it stands, and a question only where a clause ends."""
    return "valid particles" in reading.scopes and reading.text[-3:-1] == " m"


def _neighbours(line: Line, first: int, last: int) -> list[int]:
    """The rows of the WINDOW words on each side."""
    left = [word.readings[0].last for word in line.words[max(first - WINDOW, 0) : first]]
    right = [word.readings[0].first for word in line.words[last + 1 : last + 1 + WINDOW]]
    return [BOUNDARY] * (WINDOW - len(left)) + left + right + [BOUNDARY] * (WINDOW - len(right))


class Context:
    def __init__(
        self, vocabulary: Vocabulary, homographs: Homographs | None, weights: Mapping[str, float]
    ) -> None:
        self._vocabulary = vocabulary
        self._homographs = homographs
        self._weights = weights
        self._biases: dict[object, float] = {}

    def choose(self, line: Line, place: int) -> Reading:
        word, signals = line.words[place], line.signals(place)
        if word.contenders is None:
            word.contenders = {}
        contenders = word.contenders.get(signals)
        if contenders is None:
            contenders = word.contenders[signals] = self._contenders(word, signals)
        if len(contenders) == 1:
            return contenders[0][1]
        weight = self._weights.get
        best, highest = contenders[0][1], -float("inf")
        contenders = tuple(
            (score, reading)
            for score, reading in contenders
            if not self._is_conditional(reading) or self._is_allowed(line, place, reading)
        )
        if len(contenders) == 1:
            return contenders[0][1]
        evidence = self.evidence(line, place, [reading for _, reading in contenders])
        for (score, reading), found in zip(contenders, evidence, strict=True):
            for name, value in found:
                score += weight(name, 0.0) * value
            if score > highest:
                best, highest = reading, score
        return best

    def _contenders(self, word: RawWord, signals: tuple[Signals, str]) -> Contenders:
        """The readings that the neighbours could still make win, with their scores so far."""
        scored = [(r.score + self._bias(r.scopes, signals), r) for r in word.readings]
        floor = max(score for score, r in scored if not self._is_conditional(r)) - _DECISIVE
        return tuple(pair for pair in scored if pair[0] > floor)

    def _bias(self, scopes: tuple[str, ...], signals: tuple[Signals, str]) -> float:
        bias = self._biases.get((scopes, signals))
        if bias is None:
            bias = sum(self._weights.get(name, 0.0) for name in signal_weights(scopes, signals))
            if "valid, added letters" in scopes:
                bias -= _LETTERS_MARGINS.get(signals[0][-1], 0.0)
            elif "valid" in scopes and "spoken" not in scopes:
                bias -= _VALID_MARGIN
            self._biases[scopes, signals] = bias
        return bias

    def is_split_locative(self, line: Line, place: int) -> bool:
        """Whether `de` or `da` is surely the case ending of the word before it: `yanım da`."""
        vocabulary, words = self._vocabulary, line.words
        host, particle = words[place - 1], words[place]
        whole = host.written + particle.written
        if (
            line.is_careful
            or not self._homographs
            or not vocabulary.flags[vocabulary.rows.get(whole, 0)] & VALID
        ):
            return False
        lead = vocabulary.frequency(whole) - vocabulary.pair_frequency(
            host.written, particle.written
        )
        if lead < _SPLIT_LEAD / 2:
            return False
        spellings = [whole, f"{host.written} {particle.written}"]
        glued, apart = self._homographs.scores(spellings, _neighbours(line, place - 1, place))
        return lead + glued - apart > _SPLIT_LEAD

    def _is_conditional(self, reading: Reading) -> bool:
        return _is_question_or_word(reading) or self._needs_a_name_around(reading)

    def _is_allowed(self, line: Line, place: int, reading: Reading) -> bool:
        if _is_question_or_word(reading):
            return line.words[place + 1].kind is not Kind.WORD
        return self.is_in_name(line, place, reading)

    def _needs_a_name_around(self, reading: Reading) -> bool:
        """`Bankası'na` is right only after the rest of a name."""
        if reading.rule != "names" or reading.first <= 0:
            return False
        is_acronym = self._vocabulary.as_name(self._vocabulary.words[reading.first]).isupper()
        return not is_acronym and not self._vocabulary.flags[reading.first] & (NAME | FIRST_NAME)

    def evidence(self, line: Line, place: int, readings: Sequence[Reading]) -> list[Evidence]:
        """What the neighbours say for each of a word's readings."""
        evidence = [self._evidence(line, place, reading) for reading in readings]
        rivals = [n for n, reading in enumerate(readings) if reading.is_homograph]
        if self._homographs and len(rivals) > 1:
            around = _neighbours(line, place, place)
            scores = self._homographs.scores([readings[n].text for n in rivals], around)
            mean = sum(scores) / len(scores)  # so that they gain nothing on the other readings
            for n, score in zip(rivals, scores, strict=True):
                evidence[n].append((HOMOGRAPH, score - mean))
        return evidence

    def _evidence(self, line: Line, place: int, reading: Reading) -> Evidence:
        vocabulary, words, row = self._vocabulary, line.words, reading.first
        word, before, after = (
            words[place],
            words[place - 1].readings[0],
            words[place + 1].readings[0],
        )
        pull = vocabulary.attraction(before.last, row)
        found = [(NEIGHBOURS, pull + vocabulary.attraction(reading.last, after.first))]
        if reading.text.endswith(("de", "da")) and lower(reading.text[:-2]) in PRONOUNS:
            found.append((AS_LOCATIVE, _WHERE.fullmatch(fold(after.text)) is not None))
        if word.suffix:
            found.append((APOSTROPHE_SHARE, log(vocabulary.apostrophe_share(row))))
        if word.case == "title" and row > 0:
            found.append((AS_NAME, vocabulary.flags[row] & (NAME | FIRST_NAME) > 0))
        if word.case != "lower" and not line.opens_sentence(place):
            found.append((CAPITAL_SHARE, log(vocabulary.capital_share(row))))
        elif word.case == "lower" and line.is_careful and reading.rule != "names":
            found.append((SMALL_SHARE, log(1 - vocabulary.capital_share(row))))
        if reading.rule == "names" and self.is_in_name(line, place, reading):
            found.append((IN_NAME, 1.0))
        elif reading.text[0] == "m" and QUESTION.fullmatch(plain := fold(reading.text)):
            found.append((HARMONY, reading.text == harmonize_particle(plain, lower(before.text))))
        return found

    def is_in_name(self, line: Line, place: int, reading: Reading) -> bool:
        """Whether the neighbours show a person's name: `deniz baykal`, `deniz hanım`."""
        vocabulary, row = self._vocabulary, reading.first
        previous, following = line.words[place - 1], line.words[place + 1]
        before, after = previous.readings[0], following.readings[0]
        is_closed = previous.suffix or "'" in before.text
        flags = vocabulary.flags
        if before.last > 0 and flags[before.last] & FIRST_NAME and not is_closed:
            is_found = vocabulary.is_name_pair(before.last, row)
        else:
            is_found = False
        if (
            row > 0
            and flags[row] & FIRST_NAME
            and not line.words[place].suffix
            and reading.text.isalpha()
        ):
            is_found |= fold(after.text) in _TITLES or vocabulary.is_name_pair(row, after.first)
        return is_found and not line.is_careful and not line.knows_capitals()

    def is_name(self, line: Line, place: int, reading: Reading) -> bool:
        """Whether a reading in lower case needs a capital."""
        flags = self._vocabulary.flags[reading.first] if reading.first > 0 else 0
        if flags & NAME:
            if not flags & VALID:  # `hotel` is left to the tagger
                return not self._vocabulary.is_chatter(reading.first)
            # So is `torbalı`, and a careful writer means the common `emre`.
            is_famous = self._vocabulary.counts.inside[reading.first] >= _FAMOUS
            return bool(is_famous or flags & FIRST_NAME) and not (
                line.is_careful and line.knows_capitals()
            )
        if not flags & SOMETIMES_NAME or (line.is_careful and not line.words[place].suffix):
            return False
        if line.words[place].suffix and flags & FIRST_NAME:
            return not line.knows_capitals()
        return self.is_in_name(line, place, reading)
