"""Identifiers of letters and digits: plates, passports and foreign IBANs."""

import re
from collections.abc import Iterator

from turkner.text.casing import asciify
from turkner.values import checks
from turkner.values.cues import Cue, cue_at
from turkner.values.runs import NUMBER_WORD, groups_in
from turkner.values.serials import CHECKED, CUED, Found
from turkner.values.vocabulary import read_word

_PLATE = re.compile(
    r"([0-8](?<![\w.,/%-].)[0-9])([ .-]{0,2})([a-pr-vyz]{1,3})[ .-]{0,2}([0-9]{2,5})"
    r"(?![0-9]|[.,:/][0-9]|[a-z]{4})"
)
_PLATE_DIGITS = {1: (4, 5), 2: (3, 4), 3: (2, 3)}  # by the number of letters
_PROVINCES = 81
_SHORT_WORDS = frozenset("ve ile ila de da te ta ya kdv otv no den dan ten tan vs vb md sf".split())
_VEHICLE = re.compile(r"plaka|ara[cb]|otomobil|taksi|kamyon|minibus|otobus|motosiklet|tir\b|ruhsat")
_SAID = rf"(?:(?:{NUMBER_WORD}) ?){{1,8}}|[0-9]{{2,5}} ?"
_LETTER_NAME = r"[bcdfghjklmnprstvyz]e|[kh]a|[a-pr-vyz]"
_SPOKEN_PLATE = re.compile(
    rf"\b({_SAID})(?<= )((?:(?:{_LETTER_NAME}) ){{1,3}}|[a-z]{{2,3}} )({_SAID})(?:(?<= )|\b)"
)
_PASSPORT = re.compile(r"[0-9](?<=\b[usz].)[0-9]{7}\b")
_MIXED_CODE = re.compile(r"\b(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{7,10}\b")
_FOREIGN_IBAN = re.compile(r"[0-9](?<=\b[a-z]{2}.)[0-9](?:[ -]?[a-z0-9]){11,32}")


def _plate(match: re.Match[str], written: str, is_cued: bool) -> Found | None:
    province, gap, letters, digits = match.groups()
    if not 1 <= int(province) <= _PROVINCES:
        return None
    around = match.string[max(0, match.start() - 40) : match.end() + 30]
    is_named = is_cued or "plaka" in around
    is_word = letters in _SHORT_WORDS or (len(letters) > 1 and bool(read_word(letters)))
    is_capitals = written[match.start(3) : match.end(3)].isupper()
    if is_word and not (is_named and is_capitals and letters not in _SHORT_WORDS):
        return None
    if not is_named:
        is_plain = is_capitals or (not gap and len(letters) > 1) or _VEHICLE.search(around)
        is_counted = re.match(r" ?(?:tl|lira|%|adet|sayili)", match.string[match.end() :][:8])
        if not is_plain or is_counted or len(digits) not in _PLATE_DIGITS[len(letters)]:
            return None
        if "." in match[0] or (len(letters) == 1 and digits[:2] in ("19", "20")):
            return None
    value = f"{province} {letters.upper()} {digits}"
    return Found(*match.span(), "PLATE", CHECKED if is_named else CUED, value)


def _spoken_plates(text: str) -> Iterator[Found]:
    """`otuz dört a be ce yüz yirmi üç`."""
    for match in _SPOKEN_PLATE.finditer(text):
        province, digits = (
            "".join(group.digits for group in groups_in(text, *match.span(part))) for part in (1, 3)
        )
        names = match[2].split()
        is_spelled = len(names) > 1 or re.fullmatch(_LETTER_NAME, names[0])
        letters = "".join(name[0] for name in names) if is_spelled else names[0]
        is_near = "plaka" in text[max(0, match.start() - 40) : match.end() + 20]
        is_sized = len(province) == 2 and 2 <= len(digits) <= 5 and int(province) <= _PROVINCES
        if is_near and is_sized and match[2].strip() not in _SHORT_WORDS:
            end = match.start() + len(match[0].rstrip())
            yield Found(match.start(), end, "PLATE", CUED, f"{province} {letters.upper()} {digits}")


def _foreign_iban(match: re.Match[str]) -> Found | None:
    start, text = match.start() - 2, match.string
    if sum(map(str.isdigit, match[0])) < 10 or text[start : start + 2] == "tr":
        return None
    for end in range(match.end(), start + 14, -1):
        compact = re.sub("[ -]", "", text[start:end]).upper()
        if (
            text[end - 1].isalnum()
            and not text[end : end + 1].isalnum()
            and checks.is_iban(compact)
        ):
            return Found(start, end, "IBAN", CHECKED, compact)
    return None


def find_codes(written: str, text: str, heading: Cue) -> Iterator[Found]:
    """`text` is `written`, folded. What is found may overlap."""
    yield from filter(None, map(_foreign_iban, _FOREIGN_IBAN.finditer(text)))
    for match in _PLATE.finditer(text):
        if plate := _plate(match, written, heading.label == "PLATE"):
            yield plate
    if "plaka" in text:
        yield from _spoken_plates(text)
    for match in _PASSPORT.finditer(text):
        start, end = match.start() - 1, match.end()
        if written[start].isupper() and cue_at(text, start, end).label in ("", "PASSPORT"):
            yield Found(start, end, "PASSPORT", CUED, written[start:end])
    if heading.label == "PASSPORT" or "pasaport" in text:
        for match in _MIXED_CODE.finditer(text):
            if Cue("PASSPORT", True) in (heading, cue_at(text, *match.span())):
                yield Found(*match.span(), "PASSPORT", CUED, asciify(match[0]).upper())
