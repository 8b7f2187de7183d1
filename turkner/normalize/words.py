"""A token with the ways to read it, worked out once for each run of text between spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from turkner.normalize.choices import GUESSING, RULE_BITS, Choice, Chooser, reported_rule
from turkner.normalize.joins import SECOND_HALVES
from turkner.normalize.markup import markup_of
from turkner.normalize.rules import unstretched
from turkner.normalize.settings import NormalizerSettings
from turkner.normalize.spelling import letter_edits
from turkner.normalize.vocabulary import BOUNDARY, NAME, SOMETIMES_NAME, UNKNOWN, VALID, Vocabulary
from turkner.text.casing import capitalize, fold, lower, upper
from turkner.text.tokens import Kind, split_chunk

LONGEST_TOKEN = 200

# Addresses, paths and code: `sahibinden.com/ilan`, `user_name`, `a=b`.
_TECHNICAL = re.compile(
    r"\w\.(?:com|net|org|gov|edu|info|tr|io|co|ly|me|tv|gl|be|txt|pdf|docx?|xlsx?|csv|jpe?g|png)\b"
    r"|\w[_=\\]\w|^[~.]?/\w|://"
)
# Digits stand for letters only inside a word: `s3n`, but not `f16`, `3g` or `50tl`.
_EMO_WORD = re.compile(r"[$04]?[^\W\d_]+(?:[$013457][^\W\d_]+)*(?:(?<=\D{3})[$03])?")
_NUMBER_SUFFIX = re.compile(r"(\d+)([^\W\d_]{2,})")
_NOT_FOR_NAMES = GUESSING | RULE_BITS["spoken"] | RULE_BITS["slang"]
_CERTAIN = 99.0
_NUMBER_APOSTROPHE = 6.0
_CLEARLY_WRONG = 2.0
_SUFFIX_LETTERS = -0.5
_MOST_CHUNKS = 200_000


class Reading(NamedTuple):
    text: str
    score: float
    rule: str  # empty if the spelling stays
    first: int  # the rows of its first and last word
    last: int


@dataclass(slots=True)
class RawWord:
    """A token, with its apostrophe suffix if it has one."""

    offset: int
    written: str
    kind: Kind
    readings: list[Reading]  # the best without context comes first
    case: str = ""  # "lower", "title" or "upper"; empty for what the rules leave alone
    suffix: str = ""
    is_open: bool = False  # whether anything could change it
    is_wrong: bool = False
    is_turkish: bool = False  # whether it has Turkish letters
    may_join: bool = False  # whether it could be the second half of something
    markup: str = ""


class Words(dict[str, list[RawWord]]):
    """The words of each chunk, filled in as chunks are asked for."""

    def __init__(
        self, vocabulary: Vocabulary, chooser: Chooser, settings: NormalizerSettings
    ) -> None:
        self._vocabulary = vocabulary
        self._chooser = chooser
        self._settings = settings
        self._second_halves = SECOND_HALVES | {second for _, second in settings.slang_phrases}
        self._barred = sum(RULE_BITS[rule] for rule in settings.without)
        if settings.capitalization != "context":
            self._barred |= RULE_BITS["names"]

    def __missing__(self, chunk: str) -> list[RawWord]:
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        if self._vocabulary.rows.get(chunk) and not self._settings.markup:
            words = [self._word(0, chunk, "")]
        else:
            words = list(self._split(chunk))
        if len(chunk) <= LONGEST_TOKEN:
            self[chunk] = words
        return words

    def _split(self, chunk: str) -> Iterator[RawWord]:
        pieces = split_chunk(chunk)
        is_technical = len(pieces) > 1 and _TECHNICAL.search(chunk) is not None
        for place, (offset, text, kind) in enumerate(pieces, 1):
            if kind is Kind.SUFFIX:
                continue
            has_suffix = place < len(pieces) and pieces[place][2] is Kind.SUFFIX
            suffix = pieces[place][1] if has_suffix else ""
            if kind is Kind.WORD and not is_technical and len(text) <= LONGEST_TOKEN:
                if chunk.startswith("$", offset + len(text)) and text.islower():
                    text += "$"
                word = self._word(offset, text, suffix)
            else:
                row = BOUNDARY if kind is Kind.PUNCTUATION else UNKNOWN
                readings = [Reading(text + suffix, 0.0, "", row, row)]
                word = RawWord(offset, text + suffix, kind, readings, suffix=suffix)
            if self._settings.markup and (markup := markup_of(text, kind)):
                word.markup = markup + suffix
                word.is_open = True
            yield word

    def _word(self, offset: int, text: str, suffix: str) -> RawWord:
        word = lower(text)
        case = "lower" if word == text else _case_of(text, word)
        row = self._vocabulary.rows.get(word, UNKNOWN)
        written = text + suffix
        readings = [Reading(written, 0.0, "", row, row)]
        choices = self._choices(word, case)
        if choices or suffix:
            readings += self._readings(choices, word, text, case, suffix)
            readings.sort(key=lambda reading: -reading.score)
        may_be_name = row > 0 and self._vocabulary.flags[row] & (NAME | SOMETIMES_NAME) > 0
        is_naive = self._settings.capitalization == "naive"
        is_open = len(readings) > 1 or (case == "lower" and (may_be_name or is_naive))
        is_wrong = readings[0].score > _CLEARLY_WRONG
        is_turkish = not text.isascii()
        may_join = word in self._second_halves
        traits = is_open, is_wrong, is_turkish, may_join
        return RawWord(offset, written, Kind.WORD, readings, case, suffix, *traits)

    def _choices(self, word: str, case: str) -> list[Choice]:
        if self._settings.slang and (meaning := self._users_meaning(word)) is not None:
            return [(meaning, _CERTAIN, RULE_BITS["slang"])] if meaning != word else []
        if word[0].isdecimal() and (match := _NUMBER_SUFFIX.fullmatch(word)):
            number, ending = match.groups()
            is_suffix = fold(ending) in self._vocabulary.endings
            if is_suffix and self._vocabulary.morphology.harmonize(ending, number) == ending:
                return [(f"{number}'{ending}", _NUMBER_APOSTROPHE, RULE_BITS["names"])]
        return self._chooser.choices(word) if case and is_spellable(word) else []

    def _users_meaning(self, word: str) -> str | None:
        settings = self._settings
        if word in settings.slang_results:
            return word
        for form in (word, unstretched(word)[0]):
            for _, standard, suffixes in settings.slang_list.meanings(form):
                # `öğr-` must not take `öğretmen` for itself and a suffix.
                if not suffixes or not self._vocabulary.flags_of(form) & VALID:
                    return standard + suffixes
        return None

    def _readings(
        self, choices: list[Choice], word: str, text: str, case: str, suffix: str
    ) -> Iterator[Reading]:
        rows = self._vocabulary.rows
        for standard, score, bits in choices:
            if bits & self._barred:
                continue
            first, last = end_rows(standard, self._vocabulary)
            if suffix and score < _CERTAIN:
                # Before an apostrophe stands a name, so a guess must be a name too.
                is_name = first > 0 and self._vocabulary.flags[first] & NAME
                if not standard.isalpha() or (bits & _NOT_FOR_NAMES and not is_name):
                    continue
            spelled = in_case(standard, case)
            if suffix:
                spelled += self._with_letters(suffix, lower(standard))
            yield Reading(spelled, score, reported_rule(bits), first, last)
        if suffix and word in rows and (restored := self._with_letters(suffix, word)) != suffix:
            yield Reading(text + restored, _SUFFIX_LETTERS, "letters", rows[word], rows[word])

    def _with_letters(self, suffix: str, name: str) -> str:
        """An apostrophe suffix with the Turkish letters that its name's vowels ask for."""
        typed = suffix[1:]
        if self._barred & RULE_BITS["letters"] or not (typed.isascii() and typed.islower()):
            return suffix
        if len(typed) > LONGEST_TOKEN or not typed.strip("adelnrty"):
            return suffix
        ending = self._vocabulary.morphology.harmonize(typed, name)
        fits = fold(ending) == typed and letter_edits(typed, ending) is not None
        return suffix[0] + ending if fits else suffix


def is_spellable(word: str) -> bool:
    """Whether a token is letters, or has signs that stand for letters."""
    return word.isalpha() or (len(word) < 20 and _EMO_WORD.fullmatch(word) is not None)


def end_rows(text: str, vocabulary: Vocabulary) -> tuple[int, int]:
    """The rows of a spelling's first and last word."""
    rows = vocabulary.rows
    if row := rows.get(text):
        return row, row
    stems = [word.partition("'")[0] for word in lower(text).split(" ")]
    return rows.get(stems[0], UNKNOWN), rows.get(stems[-1], UNKNOWN)


def _case_of(text: str, word: str) -> str:
    if text[1:] == word[1:]:
        return "title"
    return "upper" if text.isupper() else ""


def in_case(standard: str, case: str) -> str:
    if case == "upper":
        return upper(standard)
    return capitalize(standard) if case == "title" else standard
