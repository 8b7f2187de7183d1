"""The words that say what a number beside them is. All text here is folded."""

import re
from functools import lru_cache
from typing import NamedTuple

from turkner.text.casing import fold

OTHER = "OTHER"  # an order, a parcel, a product: a number, but nobody's identifier

_NUMBER = r"[ _.-]*(?:no|nu|nr|num|numara|number|id|kod)"
_WORDS = {
    "NATIONAL_ID": r"t\.? ?c\.?(?:kn|no|m|si|'\w+)?(?![a-z])|tece|te ce|kimli[kg]|ykn|national.?id"
    r"|vatandaslik(?= n)|tckimlik",
    "TAX_ID": rf"vergi(?: kimlik|{_NUMBER}| dairesi)|vkn|v\.? ?(?:no|n|d)\b|tax\b",
    "PASSPORT": r"pasaport|passport",
    "IBAN": r"iban",
    "CARD": r"kart|card|visa\b|mastercard|kk ?no",
    "ACCOUNT": rf"(?:hesa[bp]\w*|hes|hsp|musteri|abone\w*|uye\w*|tesisat|hizmet|cari|account"
    rf"|customer){_NUMBER}|hesa[bp](?!la)",
    "PHONE": r"tel(?![a-z])|telno|tlf|telefon|cep(?![a-z])|cebim|cepten|gsm|fa(?:ks|x)|phone|mobil"
    r"|whatsapp|wp\b|irtibat|iletisim|hatt?[i ]|aray[ia]|ulasa|ulasin|cagri merkez",
    "PLATE": r"plaka|plate",
    "IP": r"ip(?![a-z])",
    OTHER: r"siparis|kargo|takip|gonderi(?![a-z])|fatura|referans|ref\b|dosya|esas|barkod|isbn|issn"
    r"|imei|seri\b|mersis|sicil|islem|dekont|police|basvuru|kayit(?!li)|urun|stok|ariza|talep|sikayet"
    r"|rezervasyon|pnr|bilet|gtip|kodu|order|invoice|evrak|belge|sayi\b|ihale|protokol|sozlesme",
}
_CUE = re.compile(
    r"(?<![a-z])(?:" + "|".join(f"(?P<{label}>{words})" for label, words in _WORDS.items()) + ")"
)
# What may stand between a cue and its number: `numaram ise şu:`.
_LINK = re.compile(
    r"[a-z']*(?:[\W_]++(?:no|nu|nr|nosu|nom|numara\w*|number|id|kimlik|kod\w*|bilgi\w*|ise|su"
    r"|sudur|soyle|de|da|olan|olarak|yani|e+|i+|[uzs]|'\w+)\b)*+[\W_]*"
)
_NAMES_NUMBER = re.compile(r"(?<![a-z])(?:numara|no(?:su|m)?\b)")
_NAMED_AFTER = re.compile(
    r"(?:'\w+)?\)? ?(?:(?P<first>numarali|no ?[.']?lu) (?P<noun>.*)"
    r"|(?P<before>[a-z. ]{2,22}?) ?(?:numarali|no ?[.']?lu|numarasi(?:yla| ile))"
    r"|(?P<number>numara(?:yi|dan|sindan|sini|ya|sina)\b))"
)
_SENTENCE_OR_NUMBER = re.compile(r"[a-z]{5}[.!?] |[0-9]{4}")
_REACH = 60
_WORD_START = re.compile(r"(?<=[a-zçğıöşü])(?=[A-ZÇĞİÖŞÜ])|_")


class Cue(NamedTuple):
    label: str = ""
    is_direct: bool = False  # the words name this very number, as in `TC no: 1234`


@lru_cache(1000)
def heading_cue(heading: str) -> Cue:
    """What a column's title or a field's key says: `TC Kimlik No`, `musteri_tel`, `cepTel`."""
    words = fold(_WORD_START.sub(" ", heading[:200]))
    matches = list(_CUE.finditer(words))
    if not matches or re.search(r"tutar|bakiye|limit|tarih|fiyat|ucret|adedi|sayisi", words):
        return Cue()
    labels = [match.lastgroup or "" for match in matches]
    return Cue(next((label for label in labels if label != OTHER), OTHER), True)


def cue_at(text: str, start: int, end: int) -> Cue:
    """The nearest cue before a number in its sentence, or one after it, as in `123 nolu hesap`."""
    cue = Cue()
    if matches := list(_CUE.finditer(text, max(0, start - _REACH), start)):
        last = matches[-1]
        between = text[last.end() : start]
        is_direct = bool(_LINK.fullmatch(between))
        if is_direct or not (last.lastgroup == OTHER or _SENTENCE_OR_NUMBER.search(between)):
            cue = Cue(last.lastgroup or "", is_direct)
    if not cue.is_direct and (after := _NAMED_AFTER.match(text[end : end + _REACH])):
        if after["number"]:
            return cue if cue.label else Cue("PHONE")
        if named := _CUE.search(f"{after['before']} no" if after["before"] else after["noun"][:22]):
            return Cue(named.lastgroup or "", True)
    if not cue.label and _NAMES_NUMBER.search(text, max(0, start - 25), start):
        return Cue("PHONE")  # `numaram` alone is mostly a telephone's
    return cue
