"""Invented identifiers, addresses and dates.

Each identifier is one that cannot have been issued: its check digits are wrong, or it lies in a
range that is reserved or unused.
"""

import re
from collections.abc import Callable
from random import Random

from turkner.redact.finding.findings import PersonalSpan
from turkner.redact.finding.vocabulary import MONTHS
from turkner.text.casing import capitalize, fold
from turkner.text.numbers import UNITS, number_words
from turkner.values import checks

_STREETS = (
    "Akasya Çınar Defne Erguvan Ihlamur Kestane Leylak Manolya Nergis Sedir Söğüt Zambak".split()
)
_DOCUMENTATION_NETWORKS = ("192.0.2", "198.51.100", "203.0.113")
_PLATE_LETTERS = "ABCDEFGHJKLMNPRSTUVYZ"
_DIGIT = re.compile("[0-9]")
_MONTH = re.compile("|".join(map(fold, MONTHS)))


def _digits(count: int, random: Random) -> str:
    return "".join(random.choices("0123456789", k=count))


def _failing(is_valid: Callable[[str], bool], opening: str, count: int, random: Random) -> str:
    while is_valid(digits := opening + _digits(count - len(opening), random)):
        pass
    return digits


def _laid_out(digits: str, written: str) -> str:
    """The digits in the places of the original's, or spoken if those were."""
    count = len(_DIGIT.findall(written))
    if not count:
        return " ".join(UNITS[int(digit)] for digit in digits)
    if count != len(digits) or any(map(str.isalpha, written)):
        return digits
    remaining = iter(digits)
    return _DIGIT.sub(lambda _: next(remaining), written)


def _phone(written: str, random: Random) -> str:
    national = "580" + _digits(7, random)  # a code that the numbering plan leaves unused
    opening = {10: "", 12: "90"}.get(len(_DIGIT.findall(written)), "0")
    return _laid_out(opening + national, written)


def _iban(written: str, random: Random) -> str:
    digits = "00" + _digits(22, random)  # check digits are never 00
    while checks.is_iban("TR" + digits):
        digits = "00" + _digits(22, random)
    return re.sub("(....)(?=.)", r"\1 ", "TR" + digits) if " " in written else "TR" + digits


def _account(written: str, random: Random) -> str:
    count = min(max(len(_DIGIT.findall(written)), 8), 26)
    return _laid_out("000" + _digits(count - 3, random), written)


def _address(written: str, random: Random) -> str:
    street, number, flat = random.choice(_STREETS), random.randint(1, 199), random.randint(1, 40)
    address = f"Örnek Mah. {street} Sok. No: {number} Daire: {flat}"
    return address.lower() if written.islower() else address


def _birth_date(written: str, random: Random) -> str:
    day, month, year = random.randint(1, 28), random.randint(1, 12), random.randint(1940, 2005)
    if written.isdecimal() and len(written) <= 4:
        return str(year)[-len(written) :]
    if not _DIGIT.search(written):
        spoken = [*number_words(day), MONTHS[month - 1]] if _MONTH.search(fold(written)) else []
        return " ".join(spoken + number_words(year))
    if _MONTH.search(fold(written)):
        return f"{day} {capitalize(MONTHS[month - 1])}" + f" {year}" * (
            len(_DIGIT.findall(written)) > 2
        )
    if re.match("[0-9]{4}-", written):
        return f"{year}-{month:02}-{day:02}"
    return ("/" if "/" in written else ".").join((f"{day:02}", f"{month:02}", str(year)))


def _plate(written: str, random: Random) -> str:
    letters = "".join(random.choices(_PLATE_LETTERS, k=3))
    plate = f"{random.randint(90, 99)} {letters} {random.randint(100, 999)}"  # of no province
    return plate if " " in written else plate.replace(" ", "")


_INVENTORS: dict[str, Callable[[str, Random], str]] = {
    "NATIONAL_ID": lambda written, random: _laid_out(
        _failing(checks.is_national_id, str(random.randint(1, 8)), 11, random), written
    ),
    "TAX_ID": lambda written, random: _laid_out(
        _failing(checks.is_tax_id, "1", 10, random), written
    ),
    "CARD": lambda written, random: _laid_out(_failing(checks.is_card, "4", 16, random), written),
    "PASSPORT": lambda _, random: "X" + _digits(8, random),
    "EMAIL": lambda _, random: f"kisi{_digits(6, random)}@example.com",
    "URL": lambda _, random: f"https://example.com/{_digits(6, random)}",
    "HANDLE": lambda _, random: f"@örnek_{_digits(6, random)}",  # user names have no `ö`
    "IP": lambda _, random: f"{random.choice(_DOCUMENTATION_NETWORKS)}.{random.randint(1, 254)}",
    "PHONE": _phone,
    "IBAN": _iban,
    "ACCOUNT": _account,
    "PLATE": _plate,
    "ADDRESS": _address,
    "BIRTH_DATE": _birth_date,
}


def invent(finding: PersonalSpan, random: Random) -> str | None:
    """None for a label that has no surrogates."""
    inventor = _INVENTORS.get(finding.label)
    return inventor(" ".join(finding.bare.split()), random) if inventor else None
