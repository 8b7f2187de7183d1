"""Spoken numbers, amounts, times, dates and identifiers, written in digits."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from turkner.text.casing import fold
from turkner.values.grammar import Candidate, all_passages, candidates_in
from turkner.values.identifiers import find_identifiers
from turkner.values.numbers import HALF, SCALES, read_number, spoken_groups
from turkner.values.rules import NO_VALUE
from turkner.values.runs import groups_in
from turkner.values.spans import overlaid, overlapping
from turkner.values.terms import NOTHING, NUMBERS, Term
from turkner.values.times import hour_and_minute
from turkner.values.vocabulary import Role

# Each is also another word: a face, "ate", "under", "get on", and `ön` and `uç` without their dots.
_ALSO_WORDS = ("yuz", "yedi", "alti", "bin", "on", "uc", "sifir", "elli")
_IDIOMS = re.compile(
    r"ikinci el|bin ?bir\b|on numara|dort (?:gozle|elle|bir yan|nala)|kirk yilda bir|iki yuzu"
    r"|yedi yirmi dort|sifir (?:km|arac|araba|urun)|bes para|iki de bir|iki buklum"
)
_COUNTS = (Role.COUNTED, Role.NUMBERING, Role.NUMBERED, Role.MORE)
_COUNTED_NOUN = re.compile(r" (?:kez|kere|defa|yas|kat|taksit|gol|cocuk|katli|parca|soru|oda|kutu)")
_PHONE_GROUPS = re.compile(r"(\d{3})(\d{3})(\d\d)(\d\d)$")


class Rewrite(NamedTuple):
    start: int
    end: int
    replacement: str


def _figures(number: Decimal, is_grouped: bool) -> str:
    written = f"{number:,f}" if is_grouped else f"{number:f}"
    return written.translate(str.maketrans(",.", ".,"))


def _in_figures(term: Term, number: Decimal, is_amount: bool) -> str:
    """A round million keeps its word: `2,4 milyar`."""
    *count, scale = term.words
    if SCALES.get(scale, 0) > 1000 and not any(word in SCALES for word in count):
        return f"{_figures(read_number(count) or Decimal(1), False)} {scale}"
    is_whole = number == int(number) and len(term.words) > 1 and scale in SCALES
    number = Decimal(int(number)) if is_whole else number
    return _figures(number, number >= (1000 if is_amount else 10_000))


def _is_meant(text: str, start: int, term: Term, before: Term, after: Term) -> bool:
    """Whether number words that belong to no date, amount or measure are a number."""
    is_name = text[start].isupper() and re.search(r"[^\W\d] $", text[max(0, start - 2) : start])
    if is_name or (term.words == ("bir",) and term.role != Role.ORDINAL):
        return False
    if term.role == Role.ORDINAL:
        return term.suffix.endswith(("ci", "cu"))
    if len(term.words) > 1:
        return True
    if term.suffix:
        return False
    end = start + term.end - term.start
    is_counted = after.role in _COUNTS or before.role == Role.NUMBERED
    is_spelled = term.written == "üç" or (term.word == "elli" and text[end : end + 1] == " ")
    is_ten = term.written == "on" and not text.isascii()
    if is_counted or is_spelled or is_ten or _COUNTED_NOUN.match(fold(text[end : end + 10])):
        return True
    return term.word not in _ALSO_WORDS


def _clock(term: Term) -> str | None:
    reading = hour_and_minute(term.words)
    if reading is None or reading[0] > 24 or read_number(term.words) == reading[0]:
        return None
    return f"{reading[0]:0{1 + (term.word == 'sifir')}}:{reading[1]:02}"


def _digits(term: Term, before: Term, label: str) -> str | None:
    """What stands for a term, without its suffix. `label` is that of its candidate, if any."""
    if label == "TIME" and (clock := _clock(term)):
        return clock
    if term.number is None:
        groups = spoken_groups(term.words) or {}
        is_dictated = len(groups) > 3 or (groups and before.role == Role.NUMBERED)
        if not is_dictated or term.suffix.startswith("l"):
            return None
        is_by_digit = all(len(group) == 1 for group in groups.values())
        return ("" if is_by_digit and before.role == Role.NUMBERED else " ").join(groups.values())
    if term.words[-1] in HALF and term.suffix:  # `iki buçukta` may be half past two
        return f"{int(term.number)} {'buçuk' if term.words[-1] == HALF[0] else 'buçuğ'}"
    return _in_figures(term, term.number, label == "MONEY")


def _rewrite(text: str, start: int, term: Term, digits: str) -> Rewrite:
    end = start + term.end - term.start
    is_apart = text[end : end + 1] in ("'", "’")
    suffix = "" if is_apart else text[end - len(term.suffix) : end]
    if term.role == Role.ORDINAL and term.suffix.endswith(("ci", "cu")):
        digits, suffix = digits + ".", ""
    if term.words[-1] in HALF and ":" in digits:  # `buçukta`, but `otuzda`
        suffix = re.sub("^t", "d", suffix)
    digits += "'" + suffix if suffix and digits[-1].isdigit() else suffix
    # A cheque's amount is one word.
    before, after = text[start - 1 : start].isalpha(), text[end : end + 1].isalpha()
    return Rewrite(start, end, " " * before + digits + " " * after)


def _label_of(term: Term, whole: Candidate | None) -> str:
    """The label of the candidate that holds a term, if it shows the term to be a number."""
    if whole is None or (len(whole.terms) == 1 and not whole.is_sure):
        return ""
    if term.words == ("bir",):  # `bir kasım`, but `bir lira` and `bir gün`
        is_figure = whole.label in ("DATE", "TIME", "PERCENT") or len(whole.terms) > 3
        return whole.label if whole.is_sure and is_figure else ""
    is_doubtful = not whole.is_sure and whole.label != "DATE"
    return "" if is_doubtful and term.words in (("on",), ("yuz",)) else whole.label


def _is_spoken(term: Term, before: Term) -> bool:
    """Words in brackets repeat a figure on purpose, and a Roman numeral is no word."""
    if term.role not in (*NUMBERS, Role.ORDINAL) or term.in_digits or term.words == ("yarim",):
        return False
    is_roman = term.role == Role.ORDINAL and not term.suffix
    return not is_roman and before.role != Role.OPEN and "(" not in term.words


def _numbers(
    text: str, offset: int, terms: Sequence[Term], candidates: Sequence[Candidate]
) -> Iterator[Rewrite]:
    for before, term, after in zip([NOTHING, *terms], terms, [*terms[1:], NOTHING], strict=False):
        start = offset + term.start
        if not _is_spoken(term, before) or _IDIOMS.match(fold(text[start : start + 20])):
            continue
        whole = next(iter(overlapping(candidates, start, start + 1)), None)
        if whole and whole.label == NO_VALUE and term.word in SCALES:  # `bin TL olarak`
            continue
        label = _label_of(term, whole)
        if not label and not _is_meant(text, start, term, before, after):
            continue
        if digits := _digits(term, before, label):
            rewrite = _rewrite(text, start, term, digits)
            if label and before.role == Role.SIGN and before.word == "eksi":
                rewrite = Rewrite(offset + before.start, rewrite.end, "-" + rewrite.replacement)
            yield rewrite


def _identifiers(text: str) -> Iterator[Rewrite]:
    for found in find_identifiers(text):
        written, value = fold(found.text), found.value
        groups = groups_in(written, 0, len(written))
        is_address = found.label in ("EMAIL", "URL", "IP") and " nokta " in written
        is_spoken = " " in written and any(group.is_spoken for group in groups)
        if not isinstance(value, str) or not (is_address or is_spoken):
            continue
        if found.label == "PHONE" and value.startswith("+90"):
            prefix = "0" if groups[0].digits.startswith("0") else ""
            prefix = "+90 " if "arti" in written else prefix
            value = prefix + _PHONE_GROUPS.sub(r"\1 \2 \3 \4", value[3:])
        elif found.label in ("IBAN", "CARD"):
            value = re.sub(r"(....)(?=.)", r"\1 ", value)
        suffix = "" if is_address else found.text[groups[-1].end :]
        yield Rewrite(found.start, found.end, f"{value}'{suffix}" if suffix else value)


def in_digits(text: str) -> list[Rewrite]:
    """The changes that write the spoken numbers of clean text in digits, in order."""
    flat = text.replace("\n", " ")
    numbers = [
        rewrite
        for passage in all_passages(flat)
        for rewrite in _numbers(flat, passage.start, passage.terms, candidates_in(flat, passage))
    ]
    return overlaid(numbers, list(_identifiers(flat)))
