"""Sentence breaks: punctuation proposes one, and small named rules veto it."""

import re
from collections.abc import Callable, Iterator

from turkner.text.abbreviations import LEADING, LONGEST_ABBREVIATION, TRADES, TRAILING
from turkner.text.casing import fold
from turkner.text.cleaning import clean

# Text without any punctuation is cut at a space, so that no stage meets an endless sentence.
MAX_SENTENCE_CHARACTERS = 3000

_CANDIDATE = re.compile(r"""[.!?…\n][.!?…]*["”’'»)\]]*\s*""")
_GAP = re.compile(r"\s+")
_WORD_BEFORE = re.compile(r"(?<!\w)\w*$")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_SMILEY = re.compile(r"[:;=]-?[()DdPp]|<3")
_OPENERS = "\"“‘'«(-–—"
_LOOK_BEHIND = 24
_AFTER_A_TRADE = {"ve", "tic", "ltd", "a.s", *(trade[:3] for trade in TRADES)}


def _is_abbreviation(before: str, word: str, mark: str, after: str) -> bool:
    if mark != ".":
        return False
    folded = fold(word)
    if folded in TRAILING:
        return not after[0].isupper()
    return folded in LEADING or (word == "Sok" and not before.isupper())


def _is_trade(before: str, word: str, mark: str, after: str) -> bool:
    """`İnş. Taah. San. ve Tic.`: a trade that more of a company's name follows."""
    if mark != "." or not word[:1].isupper() or fold(word) not in TRADES:
        return False
    return fold(word) in ("san", "ins", "taah") or fold(after).rstrip(". ") in _AFTER_A_TRADE


def _is_initial(before: str, word: str, mark: str, after: str) -> bool:
    is_letter = mark == "." and len(word) == 1 and word.isalpha()
    return is_letter and not before.endswith(("'", "’", ":"), 0, -1)


def _is_ordinal(before: str, word: str, mark: str, after: str) -> bool:
    if mark != "." or not word:
        return False
    if not word.isdecimal():
        return _ROMAN.fullmatch(word) is not None
    if not after[0].isupper():
        return True
    lead = before[: -len(word)]
    is_figure = lead.endswith(("yüzde ", "%", ",", ".", ":", "-"))
    return len(word) <= 3 and not is_figure


def _closes_quotation(before: str, word: str, mark: str, after: str) -> bool:
    """`"Dur!" dedi`: a quotation or bracket that the sentence goes on from."""
    return mark[-1] not in ".!?…" and not after.lstrip(_OPENERS)[:1].isupper()


def _trails_off(before: str, word: str, mark: str, after: str) -> bool:
    return mark.endswith(("..", "…")) and after[0].islower()


def _precedes_reaction(before: str, word: str, mark: str, after: str) -> bool:
    """A smiley, an emoji or more punctuation belongs to the sentence before it."""
    starts_anew = after[0].isalnum() or after[0] in _OPENERS or after[0] in "@#%$"
    return not starts_anew or _SMILEY.match(after) is not None


_VETOES: tuple[Callable[[str, str, str, str], bool], ...] = (
    _is_abbreviation,
    _is_trade,
    _is_initial,
    _is_ordinal,
    _closes_quotation,
    _trails_off,
    _precedes_reaction,
)


def _is_break(text: str, start: int, end: int) -> bool:
    found = text[start:end]
    if found == ". " and start > LONGEST_ABBREVIATION and text[end].isalpha():
        ending = text[start - LONGEST_ABBREVIATION - 1 : start]
        if ending.isalpha():
            return True  # the usual case, which no rule vetoes
    after = text[end : end + 3]
    if "\n" in found:
        # A wrapped line has no closing mark, and goes on in lower case.
        return found[0] != "\n" or found.count("\n") > 1 or not after[0].islower()
    mark = found.rstrip()
    before = text[max(0, start - _LOOK_BEHIND) : start]
    if mark == found:
        # With no space after it, only a capitalized word starts a sentence, outside addresses.
        chunk = before.rpartition(" ")[2]
        is_address = any(sign in chunk for sign in ("/", "@", "www")) or len(chunk) == _LOOK_BEHIND
        if is_address or not after.istitle() or not after.isalpha() or mark[-1] in "'’":
            return False
        if after in ("Com", "Net", "Org"):
            return False
    last = before.rpartition(" ")[2]
    word = last if last.isalnum() else _WORD_BEFORE.search(last)[0]  # type: ignore[index]
    return not any(veto(before, word, mark, after) for veto in _VETOES)


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while gap := _GAP.search(text, start + MAX_SENTENCE_CHARACTERS, end):
        yield start, start + len(text[start : gap.start()].rstrip())
        start = gap.end()
    yield start, end


def split_clean(text: str) -> list[tuple[int, int]]:
    """The sentence spans of a text that `cleaning.clean` leaves unchanged."""
    stop = len(text.rstrip())
    if not stop:
        return []
    start = len(text) - len(text.lstrip())
    spans = []
    for match in _CANDIDATE.finditer(text, start, stop):
        mark, after = match.span()
        if after < stop and _is_break(text, mark, after):
            spans.append((start, start + len(text[start:after].rstrip())))
            start = after
    spans.append((start, stop))
    if stop > MAX_SENTENCE_CHARACTERS:
        return [piece for span in spans for piece in _bounded(text, *span)]
    return spans


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence."""
    cleaned = clean(text)
    return [cleaned.original_span(*span) for span in split_clean(cleaned.text)]
