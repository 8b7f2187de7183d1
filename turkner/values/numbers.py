"""The value of a number in digits, words or both. All words here are folded."""

import re
from collections.abc import Sequence
from decimal import Decimal

from turkner.text import numbers
from turkner.text.casing import fold
from turkner.values.vocabulary import SHORT_SCALES

SMALL = {
    **{fold(word): value for value, word in enumerate(numbers.UNITS)},
    **{fold(word): 10 * value for value, word in enumerate(numbers.TENS) if word},
    "dord": 4,
}
SCALES = numbers.SCALES | SHORT_SCALES
HALF = ("bucuk", "bucug")
POINT = ("virgul", "nokta")
_PARTS = {"yarim": Decimal("0.5"), "ceyrek": Decimal("0.25")}
_MOST_CHARACTERS = 30  # of a number in digits
_MOST_WORDS = 40

# Turkish separators come first, so `1.650` is over a thousand.
_NOTATIONS = (
    (re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?"), ".", ","),
    (re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?"), ",", "."),
    (re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:,[0-9]+)?"), " ", ","),
)
_THREE_PLACES = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


def plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def read_digits(digits: str, is_small: bool = False) -> Decimal | None:
    """`is_small` says that a number under a thousand is expected, as before `milyar` or `%`."""
    if len(digits) > _MOST_CHARACTERS:
        return None
    if digits.isdecimal():
        return Decimal(digits)
    # `7,000 dolar` and `1.250 milyar` are as often written the English way as the Turkish way.
    doubtful = _THREE_PLACES.fullmatch(digits)
    if doubtful and doubtful[1] == ("." if is_small else ","):
        return None
    for notation, separator, point in _NOTATIONS:
        if notation.fullmatch(digits):
            return Decimal(digits.replace(separator, "").replace(point, "."))
    return None


def spoken_groups(words: Sequence[str]) -> dict[int, str] | None:
    """A number read out in groups, by each one's first word: `sifir bes yuz on` → `0`, `510`."""
    groups: dict[int, int] = {}
    first = 0  # of the group so far
    room = 0  # the next word goes on with that group if it is less than this
    for place, word in enumerate(words):
        number = groups.get(first, 0)
        size = {"yuz": 100, "bin": 1000}.get(word) or SMALL.get(word)
        if size is None:
            return None
        if size == 100 and 1 < number % 1000 < 10 and room == 0:
            groups[first] += 99 * (number % 1000)
        elif size == 1000 and 1 < number < 1000:
            groups[first] *= 1000
        elif 0 < size < room:
            groups[first] += size
        else:
            first, groups[place] = place, size
        room = size if size >= 100 else 10 * (size >= 10)
    return {place: str(number) for place, number in groups.items()}


def _read_group(words: Sequence[str], is_small: bool) -> Decimal | None:
    """What stands between two scale words: `iki yuz elli`, `3,5`, `iki bucuk`."""
    *start, last = words
    if not start and last[0].isdigit():
        return read_digits(last, is_small)
    if not start and last in _PARTS:
        return _PARTS[last]
    if last in HALF and start:
        whole = read_integer(start)
        return None if whole is None else whole + Decimal("0.5")
    for place, word in enumerate(words):
        if word in POINT:
            after = words[place + 1 :]
            groups = {0: "".join(after)} if "".join(after).isdecimal() else spoken_groups(after)
            whole = read_integer(words[:place])
            if whole is None or not groups:
                return None
            return Decimal(f"{whole}.{''.join(groups.values())}")
    groups = spoken_groups(words[1:] if words[:2] == ("bir", "yuz") else words)
    return Decimal(groups[0]) if groups and len(groups) == 1 else None


def read_number(words: Sequence[str], is_small: bool = False) -> Decimal | None:
    """None where the words are not one number, as in the range `uc bes`."""
    if len(words) == 1 and words[0][0].isdigit():
        return read_digits(words[0], is_small)
    if len(words) > _MOST_WORDS:
        return None
    words = tuple(words)
    total, ceiling, start = Decimal(0), Decimal("inf"), 0
    for place, word in enumerate(words):
        if word in SCALES:
            # A thousand is just `bin`, but a bare `milyon` only means a lot.
            implied = Decimal(1) if word == "bin" else None
            count = _read_group(words[start:place], True) if start < place else implied
            # Reports count in thousands, and `12.345 bin` is never a decimal.
            if word == "bin" and place == 1 and "." in words[0]:
                count = read_digits(words[0])
            if count is None or count * SCALES[word] >= ceiling:
                return None
            total += count * SCALES[word]
            ceiling, start = Decimal(SCALES[word]), place + 1
    if start == len(words):
        return total if words else None
    rest = _read_group(words[start:], is_small)
    return None if rest is None or rest >= ceiling else total + rest


def read_integer(words: Sequence[str]) -> int | None:
    number = read_number(words)
    return None if number is None or number != int(number) else int(number)
