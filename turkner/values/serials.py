"""Identifiers made of digits: what each run of digit groups is, by its form and its cue."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turkner.values import checks
from turkner.values.cues import OTHER, Cue, cue_at
from turkner.values.runs import MASK, Group, digit_runs

CHECKED, CUED, GUESSED = 0.99, 0.85, 0.5  # scores: by its own form, by its cue, by length alone

# How many digits a number may have that is mistyped, and how many it should have.
_LENGTHS = {
    "NATIONAL_ID": (range(9, 14), 11),
    "TAX_ID": (range(9, 12), 10),
    "PASSPORT": (range(6, 10), 8),
    "IBAN": (range(16, 28), 24),
    "CARD": (range(12, 21), 16),
    "ACCOUNT": (range(5, 27), 26),
    "PHONE": (range(7, 15), 11),
}
_MOST_DIGITS = 27
# A part of a longer run, as in a table's row, counts only where it is grouped in a usual way.
_USUAL_GROUPS = re.compile(
    r"\d+|4 4 4 4|4 6 5|(?:1 3|4|3|2 3|4 3|2 1 3|2 4) (?:3 2 2|3 4|7)|3 3 3 2|3 3 2 2"
)
_SERVICE_GROUPS = ("3 1 3", "3 2 2", "3 4", "7")  # of 444 numbers
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+")
_BEFORE_IBAN = re.compile(r"(?:(?<![a-z])|(?<=iban))(?:t ?r|te ?re)[ :._-]{0,3}$")
_BEFORE_PHONE = re.compile(r"\(?(?:\+ ?\(?|(?<![a-z])arti )$|\($")
_BEFORE_PASSPORT = re.compile(r"(?<![a-z'])(?!no|su|de|da)[a-z]{1,2}[ -]?$")
# Decimals side by side, a case's number, or a row of years.
_OTHER_FIGURES = re.compile(r"\d\.\d+ +\d+\.\d|\d{4}/\d|^(?:(?:19|20)\d\d\b\W*)+$")
# A cue and the form that wins over it: a person's tax number is their identity number.
_OVERRULED = {("TAX_ID", "NATIONAL_ID"), ("PHONE", "NATIONAL_ID"), ("ACCOUNT", "CARD")}
_SPOKEN_SUFFIX = re.compile(r"[a-z]*")


class Found(NamedTuple):
    start: int
    end: int
    label: str
    score: float
    value: str | None


class _Number:
    """Some neighbouring groups, read as one number."""

    def __init__(self, text: str, groups: Sequence[Group]) -> None:
        self.text, self.groups = text, groups
        self.start, self.end = groups[0].start, groups[-1].end
        self.digits = "".join(group.digits for group in groups)
        self.shape = " ".join(str(len(group.digits)) for group in groups)
        self.is_spoken = any(group.is_spoken for group in groups)
        self.iban_prefix = self._prefix(_BEFORE_IBAN)
        self.phone_prefix = self._prefix(_BEFORE_PHONE)

    def _prefix(self, pattern: re.Pattern[str]) -> str:
        match = pattern.search(self.text, max(0, self.start - 8), self.start)
        return match[0] if match else ""

    @property
    def is_amount(self) -> bool:
        return bool(_THOUSANDS.fullmatch(self.text, self.start, self.end))

    @property
    def is_list(self) -> bool:
        return not self.is_spoken and "," in self.text[self.start : self.end]

    @property
    def dialled(self) -> str:
        has_plus = bool(self.phone_prefix.strip("( "))
        has_country = len(self.digits) == 12 and self.digits.startswith("90")
        return "+" + self.digits if has_plus or has_country else self.digits

    def _is_phone(self, is_cued: bool) -> bool:
        digits, dialled = self.digits, self.dialled
        if self.is_list and digits[0] != "0":
            return False
        if len(digits) == 7:
            is_service = digits[:3] == "444" and self.shape in _SERVICE_GROUPS
            return is_service and (is_cued or self.shape != "7")
        if len(digits) == 11 and digits[:2] == "05":
            return True
        if not 10 <= len(digits) <= 16:
            return False
        if not is_cued and dialled[0] not in "+0":
            is_usual = self.shape in ("3 3 2 2", "3 3 4", "3 7", "10") or self.is_spoken
            is_grouped = self.shape == "3 3 2 2" or bool(self.phone_prefix)
            if len(digits) != 10 or not (is_grouped or (digits[0] == "5" and is_usual)):
                return False
        return checks.standard_phone(dialled, strict=dialled[0] != "+") is not None

    def is_valid(self, label: str, is_cued: bool = False) -> bool:
        digits = self.digits
        if MASK in digits:
            return False
        if label == "IBAN":
            return len(digits) == 24 and checks.is_iban("TR" + digits)
        if label == "NATIONAL_ID":
            return len(digits) == 11 and digits[0] != "0" and checks.is_national_id(digits)
        if label == "TAX_ID":
            return len(digits) == 10 and checks.is_tax_id(digits)
        if label == "CARD":
            return len(digits) in (15, 16) and checks.is_card(digits)
        return label == "PHONE" and self._is_phone(is_cued)

    def own_label(self) -> str | None:
        """What its form alone says. A tax number's one check digit is too little."""
        digits = self.digits
        if MASK in digits:
            is_grouped = self.shape in ("4 4 4 4", "6 6 4", "4 8 4") and digits.strip(MASK)
            if len(digits) == 16 and (is_grouped or (digits[0] in "45" and digits[-1] != MASK)):
                return "CARD"
            return "PHONE" if len(digits) == 11 and digits[:2] == "05" else None
        if self.is_amount or (self.is_list and digits[:2] != "05"):
            return None
        labels = ("PHONE",) if self.dialled[0] == "+" else ("IBAN", "NATIONAL_ID", "CARD", "PHONE")
        return next(filter(self.is_valid, labels), None)

    def fits(self, cue: Cue) -> bool:
        """Whether it can be what the cue calls it, though its check digits are wrong."""
        if cue.label not in _LENGTHS or not self.digits.strip(MASK):
            return False
        lengths, usual = _LENGTHS[cue.label]
        count = len(self.digits)
        if (self.is_amount and count < 10) or (self.is_list and count != usual):
            return False
        if cue.is_direct:
            return count in lengths or (cue.label == "CARD" and MASK in self.digits)
        if cue.label == "PHONE":
            return self.shape == "3 2 2" or (10 <= count <= 12 and self.digits[0] == "0")
        if cue.label == "PASSPORT":
            return count in lengths and self.text[self.start - 1 : self.start].isalpha()
        return not self.is_amount and (count == usual or (cue.label == "ACCOUNT" and count >= 10))

    def found(self, label: str, score: float) -> Found:
        start, end, value = self.start, self.end, self.digits
        if label == "IBAN":
            start, value = start - len(self.iban_prefix), "TR" + value
        elif label == "PASSPORT":
            letters = self._prefix(_BEFORE_PASSPORT)
            start, value = start - len(letters), letters.strip(" -").upper() + value
        elif label == "PHONE":
            start -= len(self.phone_prefix)
            value = value if MASK in value else self._standard_phone() or value
        written = self.text[start:end]
        if written.count("(") > written.count(")"):
            start, end = (start + 1, end) if written[0] == "(" else (start, end + 1)
        elif written.count(")") > written.count("(") and self.text[start - 1 : start] == "(":
            start -= 1
        if self.groups[-1].is_spoken and (suffix := _SPOKEN_SUFFIX.match(self.text, end)):
            end = suffix.end()
        # Spoken digits of the wrong length may have been grouped wrongly.
        is_misheard = self.is_spoken and score < CHECKED and label != "ACCOUNT"
        if MASK in value or (is_misheard and len(self.digits) != _LENGTHS[label][1]):
            return Found(start, min(end, len(self.text)), label, score, None)
        return Found(start, min(end, len(self.text)), label, score, value)

    def _standard_phone(self) -> str | None:
        """A local number has no international form without its area code."""
        is_whole = len(self.digits.lstrip("0")) == 10 or self.dialled.startswith(("+", "00"))
        return checks.standard_phone(self.dialled, strict=False) if is_whole else None


def _openings(text: str, groups: Sequence[Group]) -> list[_Number]:
    """The numbers that the groups could begin with, longest first. Only a gap can end one."""
    numbers, count = [], 0
    for place, group in enumerate(groups):
        count += len(group.digits)
        if count > _MOST_DIGITS:
            break
        gap = text[group.end : groups[place + 1].start] if place + 1 < len(groups) else " "
        if count >= 5 and (gap.strip(".-–/_") or len(group.digits) >= 10):
            numbers.append(_Number(text, groups[: place + 1]))
    return numbers[::-1]


def _by_cue(numbers: list[_Number], cue: Cue) -> Found | None:
    if cue.label not in _LENGTHS:
        return None
    for number in numbers:
        if number.is_valid(cue.label, is_cued=True) and (cue.is_direct or not number.is_amount):
            return number.found(cue.label, CHECKED)
    fitting = [number for number in numbers if number.fits(cue)]
    if not fitting:
        return None
    number = min(fitting, key=lambda one: abs(len(one.digits) - _LENGTHS[cue.label][1]))
    # A mistyped number keeps its last digits: the whole run wins where it could be one.
    number = numbers[0] if numbers[0] in fitting else number
    own = number.own_label()
    is_overruled = own == "IBAN" or not cue.is_direct or (cue.label, own) in _OVERRULED
    return number.found(own, CHECKED) if own and is_overruled else number.found(cue.label, CUED)


def _opening(text: str, groups: Sequence[Group], is_whole_run: bool, cue: Cue) -> Found | None:
    numbers = _openings(text, groups)
    if not numbers:
        return None
    if numbers[0].iban_prefix and (found := _by_cue(numbers, Cue("IBAN", True))):
        return found
    is_glued = text[numbers[0].start - 1 : numbers[0].start].isalpha()
    if cue.label == OTHER or (is_glued and not cue.is_direct and cue.label != "PASSPORT"):
        # `Kargo 0532 123 45 67` is still a telephone, where `kargo no 05321234567` is not.
        numbers = [one for one in numbers if one.shape.endswith("3 2 2") and not is_glued]
    elif found := _by_cue(numbers, cue):
        return found
    for number in numbers:
        is_all = is_whole_run and number.end == groups[-1].end
        is_usual = is_all or number.is_spoken or _USUAL_GROUPS.fullmatch(number.shape)
        is_open = number.dialled[0] == "+" or number.digits[:2] == "05"
        if (is_usual or is_open) and (label := number.own_label()):
            return number.found(label, CHECKED if MASK not in number.digits else CUED)
    return None


def _guess(text: str, groups: Sequence[Group]) -> Found | None:
    """The likeliest label of a long number that nothing confirms."""
    number = _Number(text, groups)
    count, digits = len(number.digits), number.digits
    if not 9 <= count <= _MOST_DIGITS or not digits.strip(MASK):
        return None
    if number.is_amount or number.is_list or _OTHER_FIGURES.search(text[number.start : number.end]):
        return None
    if count <= 13 and (digits[0] == "0" or (digits[0] == "5" and count <= 10)):
        return number.found("PHONE", GUESSED)
    label = {10: "TAX_ID", 11: "NATIONAL_ID", 16: "CARD", 24: "IBAN"}.get(count, "ACCOUNT")
    return number.found(label, GUESSED)


def _may_open(text: str, groups: Sequence[Group], place: int) -> bool:
    """Whether a number could begin in the middle of a run, as in a table's row."""
    group = groups[place]
    is_apart = text[groups[place - 1].end : group.start].strip(".-/") != ""
    return is_apart and (len(group.digits) > 2 or group.digits in ("0", "00", "05", "90"))


def _in_run(text: str, groups: Sequence[Group], cue: Cue) -> Iterator[Found]:
    place = 0
    is_next = True  # whether all before this place belongs to identifiers
    while place < len(groups):
        found = None
        if is_next or _may_open(text, groups, place):
            ahead = groups[place : place + _MOST_DIGITS + 1]
            found = _opening(text, ahead, is_next and ahead[-1] is groups[-1], cue)
        if found:
            yield found
        is_next = found is not None
        place += sum(group.start < found.end for group in ahead) if found else 1
        # Further on in the run, a cue says less: `Tel: 0212 555 11 22 - 0532 123 45 67`.
        cue = Cue(cue.label) if is_next or cue.label == OTHER else Cue()


def find_serials(text: str, heading: Cue, eager: bool) -> Iterator[Found]:
    """`text` is folded. The heading's cue holds where the text has no direct one."""
    for groups in digit_runs(text):
        cue = cue_at(text, groups[0].start, groups[-1].end)
        if heading.label and not cue.is_direct:
            cue = heading
        found = list(_in_run(text, groups, cue))
        if eager and not found and cue.label != OTHER and (guess := _guess(text, groups)):
            yield guess
        yield from found
