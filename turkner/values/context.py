"""What the sentence around a candidate says, beyond the words that the rules read."""

import re

from turkner.text.casing import fold

_REACH = 60
_SCALE_NOTE = re.compile(
    r"\S* (?:cinsinden|bazinda|uzerinden goster|olarak (?:ifade|goster|sunul|hazirlan|yazil|okun"
    r"|raporlan|verilmis|belirtilmis))"
)
_TABLE_NOTE = re.compile(r"(?:tutarlar|rakamlar|degerler|veriler|birim\w{0,2} ?:)[^.]*$")
_AMOUNT_BEFORE = re.compile(r"\d[^ (]* ?(?:tl|\S*lira\S*|usd|eur|₺)? ?\($")
# By a month's first letters: the words around its namesake.
_NAMESAKES = {
    "oca": re.compile(
        r"\b(?:ankastre|davlumbaz|firin|tencere|tava|pisir|kaynat|kisik|gazli|induksiyon|set ?ustu"
        r"|yemeg?|mutfa[kg]|maden|komur|gocuk|tup[u ]|corba|caydanli|sondu|yaniyor|yanmiyor"
        r"|(?:cay|tas|saglik|ulku|baba|asker) ocag)"
    ),
    "ara": re.compile(r"\b(?:kapi|pencere|perde|satir|aralik (?:birak|kal|ver))"),
    "eki": re.compile(r"\b(?:tohum|ekim (?:yap|alan|dikim|nobet|islem))"),
}
_CARD_ENDING = re.compile(r" ile (?:bit|sonlan|basla)| olan (?:\w+ )?kart")
_MODIFIED = re.compile(r"\b(?:bir|yeni|eski|genis|dar|ayni|belirli|belli|fiyat|her|o|su|hangi) $")
_CALENDAR = re.compile(
    r"\b(?:subat|mart|nisan|mayis|haziran|temmuz|agustos|eylul|ekim|kasim|aylar|ayin|yil|sene"
    r"|gecen|gectigimiz|onumuzdeki|gelecek|itibar|beri|kadar|sonu|basi|ortasi|maas|zam|fatura"
    r"|enflasyon|donem|veri|ocak \S* ?aralik|aralik \S* ?ocak|(?:19|20)\d\d)"
)
_ANOTHER_EVENT = re.compile(r"(?:[dt][ae]n|[dt][ae]n (?:tam|yaklasik|sadece|en gec|en az)) $")
# Where a thing came from is no event: `Trendyol'dan 3 gün önce aldım`.
_SOURCE = re.compile(
    r"(?:[a-z]'n?|\b(?:site|magaza|siz|internet|uygulama|sube|firma|market|bayi|banka|satici)\w*"
    r"|\b(?:za|ne|gercek))[dt][ae]n $"
)
_FUTURE = re.compile(r"[ae]c[ae][kg]")
_NARRATED = re.compile(
    r"\w\w(?:[dt][iu][mkn]?|[dt][iu]niz|[dt][iu]l[ae]r|m[iu]s(?:t[iu]r)?)\b"
    r"|^ (?:ilk (?:kez|defa)|\w{3,}[ae]n\b)"
)
_LASTING = re.compile(r" (?:boyunca|icinde|icerisinde|sur|gec|bekle|kal|daha|bile|once|sonra)")
_EVERY = re.compile(r"\b(?:her|aradan|gunden|ile|[a-z]+[dt][ae]n bu yana) $")


def _before(text: str, start: int) -> str:
    return fold(text[max(0, start - _REACH) : start]).replace("\n", " ")


def _after(text: str, end: int) -> str:
    return fold(text[end : end + _REACH]).replace("\n", " ")


def is_scale_note(text: str, start: int, end: int) -> bool:
    """Whether `bin TL` says how a table counts, and is not a thousand lira."""
    before, after = _before(text, start), _after(text, end)
    if _SCALE_NOTE.match(after) or _TABLE_NOTE.search(before):
        return True
    if _AMOUNT_BEFORE.search(before):  # `1.000 TL (bin TL)`
        return False
    is_heading = text[start].isupper() and not re.match(r"'| [a-z]", after)
    return is_heading or before.endswith(("(", "[")) or after.startswith((")", "]"))


def is_other_noun(text: str, start: int, end: int, month: str, is_likely: bool) -> bool:
    """Whether `ocak` is a stove or a mine, or `aralık` a gap.

    A form that `is_likely` a date, such as `ocakta`, stays one unless something speaks against it.
    """
    before, after = _before(text, start), _after(text, end)
    around = f"{before} {fold(text[start:end])}{after}"
    if text[end : end + 1] in ("'", "’") and text[start].isupper():
        return False
    namesake = _NAMESAKES[month[:3]]
    if _MODIFIED.search(before) or namesake.search(around) or before.endswith("bu "):
        return True
    is_capitalized = text[start].isupper() and not re.search(r"(?:^|[.!?]) *$", before)
    is_alone = len(text) < 12
    return not (is_likely or is_capitalized or is_alone or _CALENDAR.search(around))


def is_card_ending(text: str, start: int, end: int) -> bool:
    """`2024 ile biten kartım`."""
    if text[end : end + 3] not in (" il", " ol"):
        return False
    after = _after(text, end)
    return bool(_CARD_ENDING.match(after)) and "kart" in _before(text, start) + after


def counts_from_today(text: str, start: int, end: int, is_later: bool) -> bool:
    """`Siparişten 3 gün sonra` and `3 gün sonra geldi` count from some other day."""
    before = _before(text, start)
    if _ANOTHER_EVENT.search(before) and not _SOURCE.search(before):
        return False
    rest = fold(text[end : end + 3 * _REACH]).partition(". ")[0]
    return not is_later or bool(_FUTURE.search(rest)) or not _NARRATED.search(rest)


def is_lasting(text: str, end: int) -> bool:
    """Whether the next word makes `bir gün` a length of time."""
    return bool(_LASTING.match(_after(text, end)))


def is_habitual(text: str, start: int) -> bool:
    """`Her geçen gün` names no day."""
    return bool(_EVERY.search(_before(text, start)))
