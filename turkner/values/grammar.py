"""Whole candidates for dates, times, amounts and measures, each with its value.

Text is read in passages: runs of chunks in which each holds a digit, a sign or a word of the
vocabulary. A passage depends on nothing outside it, so it is parsed once and cached.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import accumulate, compress, count
from typing import NamedTuple

from turkner.doc import Entity, Value
from turkner.values import context
from turkner.values.amounts import money_value, percent_value, quantity_value
from turkner.values.dates import date_value
from turkner.values.durations import duration_value
from turkner.values.numbers import SCALES
from turkner.values.relative import relative_value
from turkner.values.rules import NO_VALUE, RELATIVE_DATES, VALUES
from turkner.values.spans import overlaid
from turkner.values.terms import DETACHED, NUMBERS, Term, read_terms
from turkner.values.times import time_value
from turkner.values.vocabulary import Role, read_word

READERS: dict[str, Callable[[Sequence[Term]], Value | None]] = {
    "DATE": date_value,
    "TIME": time_value,
    "MONEY": money_value,
    "PERCENT": percent_value,
    "DURATION": duration_value,
    "QUANTITY": quantity_value,
}
SURE_SCORE = 0.97  # about how often a sure candidate has the labelled span, on the dev files

_LONGEST_CACHED = 120
_ALSO_NOUNS = ("ocak", "ocag", "aralik", "aralig", "ekim")
_RELATIVE_ROLES = frozenset({Role.AGO, Role.NAMED_DAY, Role.WHICH, Role.TIME_UNIT})
_SO_MANY = re.compile(r"s[iu]|[iu]n[iu]n")  # `1276'sı` is 1,276 of them
_LETTERS = re.compile(r"(?<![^\W\d_]['’])(?<![^\W\d_])[^\W\d_]+")
_TELLING = re.compile(r"[0-9$€£₺%°]|^[\W_]+$|^['’]|^[IV]+\.$|[^\W\d_]\.[^\W\d_]|^[öÖsS]\.$")


class Candidate(NamedTuple):
    start: int
    end: int
    label: str  # NO_VALUE for digits that are shown to be something else
    is_sure: bool
    value: Value | None
    terms: tuple[Term, ...]  # their offsets count from the start of the passage


class Passage(NamedTuple):
    start: int
    end: int
    terms: list[Term]
    candidates: list[Candidate]  # their offsets count from `start`
    may_be_relative: bool


@lru_cache(30_000)
def _is_telling(chunk: str) -> bool:
    if chunk.isalpha():
        return bool(read_word(chunk) or DETACHED.fullmatch(chunk))
    return bool(_TELLING.search(chunk)) or any(map(read_word, _LETTERS.findall(chunk)))


def _is_unit_alone(terms: Sequence[Term]) -> bool:
    """`milyon TL`, `000 TL`."""
    words = next(term.words for term in terms if term.role in NUMBERS)
    return words == ("000",) or (words != ("bin",) and all(word in SCALES for word in words))


def _is_count(terms: Sequence[Term], first: int, end: int) -> bool:
    """Whether a lone year is another number: `1276'sı`, or `1187` among other figures."""
    year = terms[first]
    if year.role != Role.YEAR or end > first + 1:
        return False
    is_in_row = any(term.role == Role.NUMBER for term in terms[max(0, first - 1) : end + 1])
    if [term.role for term in terms[max(0, first - 2) : first]] == [Role.NUMBER, Role.COMMA]:
        return (year.number or 0) % 100 == 0  # `850, 900, 1900`
    return bool(_SO_MANY.match(year.suffix)) or (is_in_row and (year.number or 0) < 1900)


def _parse(text: str) -> tuple[list[Term], list[Candidate], bool]:
    terms = read_terms(text)
    candidates = []
    for label, first, end, is_sure in VALUES.matches(terms):
        own = tuple(terms[first:end])
        if _is_count(terms, first, end) or (label == "MONEY" and _is_unit_alone(own)):
            label, is_sure = NO_VALUE, True
        value = READERS[label](own) if label else None
        candidates.append(Candidate(own[0].start, own[-1].end, label, is_sure, value, own))
    return terms, candidates, not _RELATIVE_ROLES.isdisjoint([term.role for term in terms])


_parse_cached = lru_cache(4000)(_parse)


def _passage(text: str, start: int, end: int) -> Passage:
    end -= text[end - 1] in ",.;"  # which says nothing there, and would halve the cache's hits
    parse = _parse_cached if end - start <= _LONGEST_CACHED else _parse
    return Passage(start, end, *parse(text[start:end]))


def passages_at(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Passage]:
    """The passages that hold these spans, which come in order. Line ends must be spaces."""
    start = end = -1
    size = len(text)
    for span_start, span_end in spans:
        if span_end <= end:
            continue
        if span_start > end:
            if end >= 0:
                yield _passage(text, start, end)
            floor = end + 1
            start = text.rfind(" ", 0, span_start) + 1
            while start > floor:
                before = text.rfind(" ", 0, start - 1) + 1
                if before < start - 1 and not _is_telling(text[before : start - 1]):
                    break
                start = before
        end = text.find(" ", span_end - 1) % (size + 1)
        while end < size:
            after = text.find(" ", end + 1) % (size + 1)
            if after > end + 1 and not _is_telling(text[end + 1 : after]):
                break
            end = after
    if end >= 0:
        yield _passage(text, start, end)


def all_passages(text: str) -> Iterator[Passage]:
    chunks = text.split(" ")
    letters = [0, *accumulate(map(len, chunks))]  # before each chunk, without the spaces
    start = end = -1
    last = 0
    for index in compress(count(), map(_is_telling, chunks)):
        if start < 0 or letters[index] > letters[last + 1]:
            if start >= 0:
                yield _passage(text, start, end)
            start = letters[index] + index
        last, end = index, letters[index + 1] + index
    if start >= 0:
        yield _passage(text, start, end)


def _in_context(text: str, candidate: Candidate) -> Candidate:
    """The few candidates that their own words do not settle."""
    start, end, label, is_sure, _, terms = candidate
    first = terms[0]
    if label == "MONEY" and first.words == ("bin",) and terms[-1].suffix[:1] not in ("y", "l"):
        is_other = context.is_scale_note(text, start, end)
    elif label == "DATE" and not is_sure and terms[-1].word in _ALSO_NOUNS and len(terms) <= 2:
        is_likely = terms[-1].suffix.startswith("ta") or len(terms) == 2 or first.word == "ekim"
        is_other = context.is_other_noun(text, start, end, terms[-1].word, is_likely)
    elif first.role == Role.YEAR and not is_sure:
        is_other = context.is_card_ending(text, start, end)
    elif label == "DURATION" and not is_sure and len(terms) == 2:
        return candidate._replace(is_sure=context.is_lasting(text, end))
    else:
        return candidate
    return candidate._replace(label=NO_VALUE, is_sure=True) if is_other else candidate


def candidates_in(text: str, passage: Passage) -> list[Candidate]:
    """With offsets into the text."""
    offset = passage.start
    return [
        _in_context(text, Candidate(start + offset, end + offset, label, is_sure, value, terms))
        for start, end, label, is_sure, value, terms in passage.candidates
    ]


def relative_dates_in(text: str, passage: Passage, today: date | None) -> Iterator[Candidate]:
    for label, first, last, is_sure in RELATIVE_DATES.matches(passage.terms):
        terms = tuple(passage.terms[first:last])
        start, end = passage.start + terms[0].start, passage.start + terms[-1].end
        if not label or not is_sure or context.is_habitual(text, start):
            continue
        is_counted = terms[-1].role == Role.AGO and terms[0].role != Role.NAMED_DAY
        is_later = terms[-1].word == "sonra"
        if is_counted and not context.counts_from_today(text, start, end, is_later):
            continue
        yield Candidate(start, end, label, True, relative_value(terms, today), terms)


def own_copy(value: Value | None) -> Value | None:
    """Or a caller's change to an amount would reach the cache."""
    return value.copy() if isinstance(value, dict) else value


def as_entity(text: str, candidate: Candidate, score: float = SURE_SCORE) -> Entity:
    start, end, label, _, value, _ = candidate
    return Entity(start, end, label, text[start:end], score, None, own_copy(value))


def find_values(text: str, labels: Collection[str], today: date | None = None) -> list[Entity]:
    """The sure values with these labels in clean text, in order, found without a model."""
    flat = text.replace("\n", " ")
    entities = []
    for passage in all_passages(flat):
        if not passage.candidates and not passage.may_be_relative:
            continue
        is_wanted = any(one.label in labels for one in passage.candidates)
        found = candidates_in(flat, passage) if is_wanted else []
        if passage.may_be_relative and "RELATIVE_DATE" in labels:
            found = overlaid(found, list(relative_dates_in(flat, passage, today)))
        entities += [as_entity(text, one) for one in found if one.is_sure and one.label in labels]
    return entities
