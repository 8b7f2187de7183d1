"""What a column's title, a JSON key or a form's label says of the value under it."""

import re
from functools import lru_cache
from typing import NamedTuple

from turkner.redact.finding.findings import ADDRESS, BIRTH_DATE, PERSON
from turkner.redact.finding.vocabulary import FORM_LABEL, RELATION, ROLES, TITLE
from turkner.text.casing import fold
from turkner.values.cues import OTHER, heading_cue

_WORD_START = re.compile(r"(?<=[a-zçğıöşü])(?=[A-ZÇĞİÖŞÜ])")
_NAME = re.compile(r"(?:ad|adi|adiniz|adlari|isim|ismi|isminiz|name)")
_FULL_NAME = re.compile(
    r"soy ?(?:ad|is[im])|surname|(?:first|last|full|middle|given|family|maiden) ?name|lakab|lakap"
)
_PEOPLE = frozenset(
    "ana customer client patient employee contact author sender recipient owner person manager "
    "assignee reporter speaker caller by user yakini".split()
)
_USER_NAME = re.compile(
    r"kullanici ?(?:adi|kodu)|user ?name|screen ?name|\bnick|rumuz|handle|\blogin$"
)
_BIRTH = re.compile(
    r"dogum(?! yeri$)(?! ili)|birth(?! ?place)|\bdob\b|^d ?t$|\bd(?:og)? ?tar|^d yili"
)
_ADDRESS = re.compile(
    r"adres|address|ikamet|^(?:mahalle|sokak|cadde|street|apartman)(?:si)?\b|^(?:ic |dis )?kapi"
    r"|^daire no"
    r"|^bina no"
)
_EMAIL = re.compile(r"\be ?posta|mail|\bkep\b")
_NOT_POSTAL = re.compile(r"\b(?:ip|web|mac|url|site|internet|tipi?|turu|type|id)\b")
_OWN_NUMBER = re.compile(
    r"\b(?:sicil|sgk|ssk|ehliyet|cvv|cvc|pin|imei|sifre|sifresi|parola|password|ssn|msisdn)\b"
    r"|\b(?:ogrenci|okul|hasta|personel|protokol|kimlik seri|calisan) (?:no|numara)"
)
_NOT_THE_VALUE = re.compile(r"\b(?:tipi?|turu|type|durumu?|status|sayisi|count|izni|onayi|notu?)$")
_MEASURE = re.compile(
    r"\b(?:tutar|fiyat|bakiye|ucret|maas|ciro|toplam|miktar|zaman|amount|price|total|balance|size"
    r"|time|timestamp|at|ts)[iu]?$"
)
_LONGEST = 100

MEASURE = "MEASURE"  # an amount or a time, whose long numbers are nobody's


class Heading(NamedTuple):
    label: str = ""
    is_sure: bool = False  # all of a short value is of that label; else it only may be


@lru_cache(2000)
def read_heading(heading: str) -> Heading:
    words = re.findall("[a-z]+", fold(_WORD_START.sub(" ", heading[-_LONGEST:])))
    text = " ".join(words)
    if not words or _NOT_THE_VALUE.search(text):
        return Heading()
    if _BIRTH.search(text):
        return Heading(BIRTH_DATE, True)
    if _MEASURE.search(text):
        return Heading(MEASURE)
    if _USER_NAME.search(text):
        return Heading("HANDLE", True)
    if _EMAIL.search(text):
        return Heading("EMAIL")
    if _FULL_NAME.search(text):
        return Heading(PERSON, True)
    if _ADDRESS.search(text) and not _NOT_POSTAL.search(text):
        return Heading(ADDRESS, True)
    if _NAME.fullmatch(words[-1]):
        # A bare `name` is as often a product's.
        if len(words) == 1:
            return Heading(PERSON, words != ["name"])
        return Heading(PERSON, True) if _is_somebody(words[-2]) else Heading()
    if _OWN_NUMBER.search(text):
        return Heading("ACCOUNT", True)
    if (label := heading_cue(heading).label) not in ("", OTHER):
        return Heading(label, True)
    return Heading(PERSON) if _is_somebody(words[-1]) else Heading()


def _is_somebody(word: str) -> bool:
    forms = word, re.sub("n?[iu]n$", "", word), re.sub("[iu]n$", "", word)
    return any(
        form in _PEOPLE or ROLES.get(form, 0) & (RELATION | TITLE | FORM_LABEL) for form in forms
    )
