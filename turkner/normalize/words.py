"""A token with the ways to read it, worked out once for each run of text between spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from turkner.normalize.choices import (
    GUESSING,
    RULE_BITS,
    Choice,
    Chooser,
    is_homograph,
    reported_rule,
)
from turkner.normalize.joins import is_second_half
from turkner.normalize.markup import markup_of
from turkner.normalize.rules import unstretched
from turkner.normalize.settings import NormalizerSettings
from turkner.normalize.vocabulary import (
    BOUNDARY,
    FIRST_NAME,
    NAME,
    SOMETIMES_NAME,
    STANDARD,
    UNKNOWN,
    VALID,
    Vocabulary,
)
from turkner.normalize.vulgar import is_vulgar
from turkner.text.casing import APOSTROPHES, asciify, capitalize, fold, lower, upper
from turkner.text.languages import load_languages
from turkner.text.tokens import Kind, split_chunk

LONGEST_TOKEN = 200
CERTAIN = 99.0  # the score of an entry of the user's own slang

# A word's `tally` counts it in these fields of 32 bits, so that one sum counts a whole line.
FIELD_BITS = 32
TALLIES = SPELLED, WRONG, STRIPPED, TURKISH, FOREIGN = [1 << FIELD_BITS * n for n in range(5)]

# Addresses, paths and code: `sahibinden.com/ilan`, `user_name`, `a=b`.
_TECHNICAL = re.compile(
    r"\w\.(?:com|net|org|gov|edu|info|tr|io|co|ly|me|tv|gl|be|txt|pdf|docx?|xlsx?|csv|jpe?g|png)\b"
    r"|\w[_=\\]\w|^[~.]?/\w|://"
)
_LIST_MARKER = re.compile(r"\(?(?:\w|[ivx]{2,4})\)\W*")
_ROMAN = re.compile(r"[IVX]+")
# Digits stand for letters only inside a word: `s3n`, but not `f16`, `3g` or `50tl`.
_EMO_WORD = re.compile(r"[$04]?[^\W\d_]+(?:[$013457][^\W\d_]+)*(?:(?<=\D{3})[$03])?")
_NUMBER_SUFFIX = re.compile(r"(\d+)([^\W\d_]{2,})")
_DETACHED_SUFFIX = re.compile(rf"[{APOSTROPHES}]([a-zçğıöşü]+)(?=[,.;:?!]?$)")
_CLOSED_WORD = re.compile(r"([^\W\d_]+)([,;]|[?!]+|(?<=\w{6})\.|\.{2,})")
_NOT_FOR_NAMES = GUESSING | RULE_BITS["spoken"] | RULE_BITS["slang"]
_TURKISH_LETTERS = frozenset("çğıöşüÇĞİÖŞÜ")
_NUMBER_APOSTROPHE = 6.0
_CLEARLY_WRONG = 2.0
_IN_NAMES = 0.4  # with a smaller share of capitals, only the tagger can make a word a name
_VULGAR_COST = 6.0
_MOST_CHUNKS = 200_000


class Reading(NamedTuple):
    text: str  # without the word's apostrophe suffix
    score: float
    rule: str  # empty if the spelling stays
    first: int  # the rows of its first and last word
    last: int
    scopes: tuple[str, ...] = ()  # the kinds of change that it is, which signals are weighed for
    is_homograph: bool = False  # whether it is standard, and typed as this word without its letters


Contenders = tuple[tuple[float, Reading], ...]


@dataclass(slots=True)
class RawWord:
    """A token, with its apostrophe suffix if it has one."""

    written: str
    kind: Kind
    readings: list[Reading]  # the best without context comes first
    case: str = ""  # "lower", "title" or "upper"; empty for what the rules leave alone
    suffix: str = ""
    is_open: bool = False  # whether anything could change it
    is_wrong: bool = False
    is_rare: bool = False  # whether it has no Turkish letter, and is no standard word of the counts
    may_join: bool = False  # whether it could be the second half of something
    name_base: int = 0  # these two are from `Vocabulary.name_base`
    name_level: int = 0
    tally: int = 0
    markup: str = ""
    contenders: dict[object, Contenders] | None = None  # a cache, by the line's signals

    @property
    def stem(self) -> str:
        return self.written.removesuffix(self.suffix)


class Words(dict[str, list[RawWord]]):
    """The words of each chunk, filled in as chunks are asked for. They cover it without gaps."""

    def __init__(
        self, vocabulary: Vocabulary, chooser: Chooser, settings: NormalizerSettings
    ) -> None:
        self._vocabulary = vocabulary
        self._chooser = chooser
        self._settings = settings
        self._foreignness = load_languages().foreignness
        self._phrase_ends = {second for _, second in settings.slang_phrases}
        self._barred = sum(RULE_BITS[rule] for rule in settings.without)
        if settings.capitalization != "context":
            self._barred |= RULE_BITS["names"]

    def __missing__(self, chunk: str) -> list[RawWord]:
        if len(self) >= _MOST_CHUNKS:
            self.clear()
        if len(chunk) > LONGEST_TOKEN:
            return list(self._split(chunk))
        if self._settings.markup:
            words = list(self._split(chunk))
        elif _is_plain(chunk):
            words = [self._word(chunk, "")]
        elif match := _CLOSED_WORD.fullmatch(chunk):
            words = self[match[1]] + self[match[2]]
        else:
            words = list(self._split(chunk))
        self[chunk] = words
        return words

    def _split(self, chunk: str) -> Iterator[RawWord]:
        detached = _DETACHED_SUFFIX.match(chunk)
        if detached and self._vocabulary.suffixes.is_ending(detached[1]):
            word = _other(detached[0], "", Kind.SUFFIX)
            word.is_open = word.may_join = True
            yield word
            chunk = chunk[detached.end() :]
        pieces = split_chunk(chunk)
        is_code = len(pieces) > 1 and (_TECHNICAL.search(chunk) or _LIST_MARKER.fullmatch(chunk))
        covered = 0
        for place, (offset, text, kind) in enumerate(pieces, 1):
            if offset < covered:
                continue
            has_suffix = place < len(pieces) and pieces[place][2] is Kind.SUFFIX
            suffix = pieces[place][1] if has_suffix else ""
            # `"Raporu"nun` has its suffix after the quotation mark.
            is_quoted = offset > 2 and chunk[offset - 1] in '"”)' and chunk[offset - 2].isalnum()
            if kind is Kind.WORD and not (is_code or is_quoted) and len(text) <= LONGEST_TOKEN:
                if pieces[place : place + 1] and pieces[place][1] == "$" and text.islower():
                    text += "$"
                is_alone = not suffix and not self._settings.markup and _is_plain(text)
                word = self[text][0] if is_alone else self._word(text, suffix)
            else:
                word = _other(text, suffix, kind)
                word.is_open = kind is Kind.NUMBER and bool(suffix)
            if self._settings.markup and (markup := markup_of(text, kind)):
                word.markup = markup + suffix
                word.is_open = True
            covered = offset + len(word.written)
            yield word

    def _word(self, text: str, suffix: str) -> RawWord:
        vocabulary = self._vocabulary
        word = lower(text)
        case = "lower" if word == text else _case_of(text, word)
        row = vocabulary.rows.get(word, UNKNOWN)
        flags = vocabulary.flags[row] if row > 0 else 0
        foreignness = self._foreignness(text + suffix)
        readings = [Reading(text, 0.0, "", row, row)]
        if choices := self._choices(word, case):
            is_valid = vocabulary.flags_of(word) & (VALID | NAME) > 0
            readings = [Reading(text, 0.0, "", row, row, (), is_valid)]
            readings += self._readings(choices, word, case, bool(suffix), is_valid, foreignness > 0)
            readings.sort(key=_best_first)
        best = readings[0]
        is_wrong = best.score > _CLEARLY_WRONG
        tally = FOREIGN * round(foreignness)
        if case:
            is_stripped = is_wrong and "added letters" in best.scopes and best.rule == "letters"
            tally += SPELLED + WRONG * is_wrong + STRIPPED * is_stripped
            tally += TURKISH * (not _TURKISH_LETTERS.isdisjoint(text))
        may_join = word in self._phrase_ends or is_second_half(word)
        may_be_name = flags & NAME or self._settings.capitalization == "naive"
        if flags & SOMETIMES_NAME:
            may_be_name = (
                may_be_name or flags & FIRST_NAME or vocabulary.capital_share(row) > _IN_NAMES
            )
        is_open = len(readings) > 1 or may_join or bool(suffix or (case == "lower" and may_be_name))
        is_rare = bool(case) and not flags & STANDARD and _TURKISH_LETTERS.isdisjoint(text)
        base, name_level = vocabulary.name_base(word, best.first)
        traits = is_open, is_wrong, is_rare, may_join, base, name_level, _shared(tally)
        return RawWord(text + suffix, Kind.WORD, readings, case, suffix, *traits)

    def _choices(self, word: str, case: str) -> list[Choice]:
        if self._settings.slang and (meaning := self._users_meaning(word)) is not None:
            return [(meaning, CERTAIN, RULE_BITS["slang"])] if meaning != word else []
        if word[0].isdecimal() and (match := _NUMBER_SUFFIX.fullmatch(word)):
            number, ending = match.groups()
            is_suffix = fold(ending) in self._vocabulary.endings
            if is_suffix and self._vocabulary.suffixes.harmonize(ending, number) == ending:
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
        self,
        choices: list[Choice],
        word: str,
        case: str,
        has_suffix: bool,
        is_valid: bool,
        is_foreign: bool,
    ) -> Iterator[Reading]:
        vocabulary = self._vocabulary
        for standard, score, bits in choices:
            if bits & self._barred:
                continue
            first, last = end_rows(standard, vocabulary)
            rule = reported_rule(bits)
            if score < CERTAIN:
                if self._is_harmful(word, case, has_suffix, is_valid, (standard, score, bits)):
                    continue
                if is_vulgar(standard) and not is_vulgar(word):
                    if bits & GUESSING:
                        continue
                    score -= _VULGAR_COST * (is_valid or is_foreign or len(word) < 5)
            scopes = change_scopes(word, standard, rule, is_valid)
            yield Reading(
                in_case(standard, case), score, rule, first, last, scopes, is_homograph(bits)
            )

    def _is_harmful(
        self, word: str, case: str, has_suffix: bool, is_valid: bool, choice: Choice
    ) -> bool:
        """Whether a change is of a kind that no context can justify."""
        vocabulary, (standard, _, bits) = self._vocabulary, choice
        rule, (first, last) = reported_rule(bits), end_rows(standard, vocabulary)
        is_name = first > 0 and vocabulary.flags[first] & NAME
        # Before an apostrophe stands a name, so a guess must be a name too.
        if has_suffix and (not standard.isalpha() or (bits & _NOT_FOR_NAMES and not is_name)):
            return True
        # `Adèle` has its accent by right, and `4a` its digit.
        if bits & RULE_BITS["emo"] and not bits & RULE_BITS["slang"]:
            return word[0].isdecimal() or (case != "lower" and word.isalpha())
        # A few capitals are an abbreviation.
        if case == "upper" and len(word) < 6 and bits & (GUESSING | RULE_BITS["spoken"]):
            return True
        if not is_valid:
            return False
        if rule == "names":  # `Bakanlığına` is standard spelling too, and the writer chose it
            return case != "lower" and not is_name
        if rule == "particles":  # `koynumda` stays, since nobody was seen to write `koynum da`
            return standard.endswith((" de", " da")) and not vocabulary.pair_count(first, last)
        edited = vocabulary.counts.edited  # `ölen` is a word of its own, and no `öle` for `öyle`
        uses = edited.item(vocabulary.rows.get(word, 0))
        return rule == "slang" and first == last and uses > 3 * edited.item(max(first, 0)) + 30


@cache
def _shared(tally: int) -> int:
    """One object for each value, so that summing a line stays in the processor's cache."""
    return tally


def _best_first(reading: Reading) -> float:
    return -reading.score


def _is_plain(chunk: str) -> bool:
    """Whether a chunk is one word of letters. `xD` is a face, and some apostrophes are letters."""
    return chunk.isalpha() and chunk[0] not in "xX" and max(chunk) < "ʰ"


def _other(text: str, suffix: str, kind: Kind) -> RawWord:
    row = BOUNDARY if kind is Kind.PUNCTUATION else UNKNOWN
    return RawWord(text + suffix, kind, [Reading(text, 0.0, "", row, row)], suffix=suffix)


def change_scopes(word: str, standard: str, rule: str, is_valid: bool) -> tuple[str, ...]:
    """The kinds of change that lead from a lower-case word to a spelling of it."""
    scopes: tuple[str, ...] = ("any", rule)
    if rule == "particles" and standard[-2] in "dk":
        scopes += ("glued de",)
    if is_valid:
        scopes += ("valid", f"valid {rule}")
    if not standard.isascii() and _turkish_letters(standard) > _turkish_letters(word):
        is_only_that = rule == "letters" or asciify(lower(standard)).replace("'", "") == word
        if is_only_that:
            scopes += ("added letters", "valid, added letters") if is_valid else ("added letters",)
    return scopes


def _turkish_letters(text: str) -> int:
    return len(text.encode()) - len(text)


def is_spellable(word: str) -> bool:
    """Whether a token is letters, or has signs that stand for letters."""
    return word.isalpha() or (len(word) < 20 and _EMO_WORD.fullmatch(word) is not None)


def end_rows(text: str, vocabulary: Vocabulary) -> tuple[int, int]:
    """The rows of a spelling's first and last word."""
    rows = vocabulary.rows
    if row := rows.get(text):
        return row, row
    stems = [word.partition("'")[0] for word in text.split(" ")]
    return vocabulary.row_of(stems[0]), vocabulary.row_of(stems[-1])


def _case_of(text: str, word: str) -> str:
    if _ROMAN.fullmatch(text):
        return ""
    if text[1:] == word[1:]:
        return "title"
    return "upper" if text.isupper() else ""


def in_case(standard: str, case: str) -> str:
    if case == "upper":
        return upper(standard)
    return capitalize(standard) if case == "title" else standard
