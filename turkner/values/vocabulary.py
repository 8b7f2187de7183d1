"""The words that dates, amounts and measures are made of, and their roles."""

import re
from functools import lru_cache
from typing import NamedTuple

from turkner.text.casing import fold
from turkner.text.numbers import HUNDRED, SCALES, TENS, UNITS
from turkner.values import currencies, units

_CHARACTERS = map(chr, range(0x80, 0x100))


def _new() -> str:
    return next(_CHARACTERS)


class Role:
    """What a term can be. Each role is one character, so that a rule is a regular expression.

    This is no Enum, whose members take five times as long to look up.
    """

    OTHER = _new()
    # The parts of a number, which `terms` joins.
    DIGITS = _new()
    NUMERAL = _new()  # iki, kırk, yüz, birkaç
    SCALE = _new()  # bin, milyon, mlr
    FRACTION = _new()  # buçuk, küsur
    POINT = _new()  # virgül
    # Whole numbers, by what they could be.
    NUMBER = _new()
    DAY = _new()  # 1 to 31
    YEAR = _new()
    DOT_CLOCK = _new()  # 09.30, which is also a decimal
    ORDINAL = _new()
    CLOCK = _new()
    FULL_DATE = _new()  # 12.03.2021
    YEAR_PART = _new()  # 03.2021, 2024/09
    QUARTER_CODE = _new()  # 3Ç24, 2025-Q3, 9A24
    CODE = _new()  # digits that are no number: 2011/1055, A101, 1.2.3
    # Signs between them.
    SIGN = _new()
    DASH = _new()
    RANGE = _new()  # the dash of 200-300, or ila
    JOINT = _new()  # the dash of 1046-803655
    FILLER = _new()  # the ,- of 250,- TL
    DOT = _new()
    COMMA = _new()
    COLON = _new()
    SLASH = _new()
    OPEN = _new()
    CLOSE = _new()
    AND = _new()
    BETWEEN = _new()
    # Amounts and measures.
    CURRENCY = _new()
    LEADING_CURRENCY = _new()
    COUNTRY = _new()
    CENT = _new()
    PRICE = _new()  # tutar, bedel
    PERCENT = _new()  # a sign after its number
    LEADING_PERCENT = _new()
    UNIT = _new()
    # Dates and times.
    MONTH = _new()
    SHORT_MONTH = _new()
    WEEKDAY = _new()
    TIME_UNIT = _new()  # gün, ay, dakika
    HOUR = _new()  # saat, which is a unit and also opens a clock time
    OF_YEAR = _new()  # yılında
    YEAR_END = _new()
    OF_MONTH = _new()  # ayında
    OF_DAY = _new()  # günü
    PERIOD = _new()
    SEASON = _new()
    QUARTER = _new()
    HALF = _new()
    CENTURY = _new()
    ERA = _new()
    FIRST = _new()
    LAST = _new()
    DATED = _new()  # tarihli
    DAY_PART = _new()
    MERIDIEM = _new()  # am, pm
    TOWARDS = _new()  # sabaha karşı
    PAST_OR_TO = _new()  # geçe, var
    WORKING = _new()  # iş günü
    NAMED_DAY = _new()  # yarın
    WHICH = _new()  # geçen, bu
    AGO = _new()  # önce, sonra
    # Words beside a number that show it to be no date.
    NUMBERED = _new()  # no, numaram
    NUMBERING = _new()  # sokak, sayılı
    SECTION = _new()  # parsel, madde, which stand on either side
    COUNTED = _new()  # kişi, puan
    MORE = _new()  # fazla, aşkın
    IS = _new()  # ise


class GrammarWord(NamedTuple):
    stem: str  # folded
    role: str


MONTHS = "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık".split()
_ENGLISH_MONTHS = (
    "january february march april may june july august september october november december"
).split()
WEEKDAYS = "pazartesi salı çarşamba perşembe cuma cumartesi pazar".split()
MONTH_NUMBERS = {
    fold(spelling): number
    for number, (month, english) in enumerate(zip(MONTHS, _ENGLISH_MONTHS, strict=True), 1)
    for spelling in (month, month[:3], english, english[:3])
} | {"ocag": 1, "aralig": 12}
SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mln": 10**6, "mio": 10**6, "mly": 10**9}
SHORT_SCALES |= {"mlr": 10**9, "mlyr": 10**9, "mr": 10**9, "bn": 10**9, "trn": 10**12}
SHORT_SCALES |= {"million": 10**6, "billion": 10**9}
DAY_PARTS = "sabah sabahleyin öğle öğlen öğleyin ikindi akşam akşamüstü akşamüzeri akşamleyin"

# Words that take any suffix. A softened stem, as in `dörde`, is listed too.
_INFLECTED = {
    Role.NUMERAL: " ".join([*UNITS, *TENS, HUNDRED, "dörd yarım birkaç"]),
    Role.SCALE: " ".join(SCALES),
    Role.FRACTION: "buçuk buçuğ küsur küsür",
    Role.CURRENCY: " ".join([*currencies.NAMES, "lirası"]),  # a cheque goes on after `lirası`
    Role.CENT: "kuruş sent cent",
    Role.PRICE: "tutar toplam bedel fiyat ücret bakiye borç borc kira maaş ceza sermaye ciro",
    Role.UNIT: " ".join(units.NAMES),
    Role.MONTH: " ".join([*MONTHS, "ocağ aralığ"]),
    Role.WEEKDAY: " ".join(WEEKDAYS),
    Role.TIME_UNIT: "yıl sene ay hafta gün dakika dakka saniye asır asr haftasonu işgünü",
    Role.YEAR_END: "yılsonu",
    Role.HOUR: "saat",
    Role.PERIOD: "dönem",
    Role.SEASON: "sezon",
    Role.QUARTER: "çeyrek çeyreğ",
    Role.HALF: "yarı yarıyıl",
    Role.CENTURY: "yüzyıl",
    Role.LAST: "son",
    Role.DATED: "tarih",
    Role.DAY_PART: f"{DAY_PARTS} gece geceleyin",
    Role.PAST_OR_TO: "kala",
    Role.NAMED_DAY: "bugün yarın dün",
    Role.AGO: "önce sonra evvel",
    Role.BETWEEN: "arası bandı",
    Role.NUMBERED: "numara kod şifre hane",
    Role.NUMBERING: "sokak sokağ cadde",
    Role.SECTION: "parsel madde sayfa",
    Role.COUNTED: "kişi puan",
}
# Words that take a suffix only after an apostrophe, or `kasa` would be a month.
_UNINFLECTED = {
    Role.NUMERAL: "onlarca yüzlerce binlerce milyonlarca milyarlarca",
    Role.SCALE: " ".join(SHORT_SCALES),
    Role.POINT: "virgül nokta",
    Role.SIGN: "eksi artı",
    Role.RANGE: "ila",
    Role.AND: "ve ile",
    Role.CURRENCY: " ".join(currencies.CODES),
    Role.COUNTRY: " ".join(currencies.COUNTRIES),
    Role.CENT: "krş kr",
    Role.LEADING_PERCENT: "yüzde binde onbinde yüzbinde",
    Role.UNIT: " ".join(units.SYMBOLS),
    Role.SHORT_MONTH: " ".join(
        [*(month[:3] for month in MONTHS + _ENGLISH_MONTHS), *_ENGLISH_MONTHS]
    ),
    Role.TIME_UNIT: "dk dak sn",
    Role.CENTURY: "yy",
    Role.ERA: "mö iö ms",
    Role.FIRST: "ilk",
    Role.DAY_PART: "öö ös tsi",
    Role.MERIDIEM: "am pm",
    Role.TOWARDS: "karşı üzeri üstü",
    Role.PAST_OR_TO: "geçe geçiyor geçerken var",
    Role.WORKING: "iş takvim",
    Role.WHICH: "bu geçen geçtiğimiz gelecek önümüzdeki önceki sonraki ertesi evvelsi evvelki öbür",
    Role.NAMED_DAY: "geçenlerde",
    Role.NUMBERED: "no nosu nom sayı cilt daire pin dahili rtx gtx",
    Role.NUMBERING: "sayılı nolu numaralı esas karar sok sk cad cd kodlu",
    Role.SECTION: "ada",
    Role.MORE: "fazla aşkın",
    Role.IS: "ise",
}
_SIGNS = {
    Role.DASH: "-−–—‑+",
    Role.DOT: ".",
    Role.COMMA: ",",
    Role.COLON: ":",
    Role.SLASH: "/\\",
    Role.OPEN: "(",
    Role.CLOSE: ")",
    Role.PERCENT: "%‰",
    Role.CURRENCY: currencies.SYMBOLS,
}
SIGN_ROLES = {sign: role for role, signs in _SIGNS.items() for sign in signs}

# By folded spelling: the proper spelling and the role.
_STEMS = {fold(w): (w, role) for role, words in _INFLECTED.items() for w in words.split()}
_WHOLE = {fold(w): (w, role) for role, words in _UNINFLECTED.items() for w in words.split()}
# By first three letters, the lengths of the stems to try.
_LENGTHS: dict[str, set[int]] = {}
for _stem in (*_STEMS, *_WHOLE):
    _LENGTHS.setdefault(_stem[:3], set()).add(len(_stem))
_GLUED_CODES = ("tl", "usd", "eur")  # after a scale of one letter: `5mTL`
_LONGEST_WORD = 120  # a cheque's amount is one word
# What may follow what within one word: `onbeşbinlira`, `mlrUSD`, `yüzdeelli`, `Türklirası`.
_NUMERIC = frozenset({Role.NUMERAL, Role.SCALE, Role.FRACTION})
_GLUES = {
    **dict.fromkeys(_NUMERIC, _NUMERIC | {Role.CURRENCY, Role.COUNTRY, Role.CENT, Role.MONTH}),
    Role.COUNTRY: frozenset({Role.CURRENCY}),
    Role.CURRENCY: frozenset({Role.NUMERAL}),
    Role.LEADING_PERCENT: frozenset({Role.NUMERAL}),
}
SUFFIX = re.compile(
    r"(?:[iu]?nc[iu])?(?:l[ae]r)?(?:c[iu]k|l[iu][kg]?)?(?:[iu]?[mn](?:[iu]z)?|s?[iu])?n?"
    r"(?:[dt][ae]n?|y?[aeiu]|[iu]n|y?l[ae]|(?<=r)c[ae])?(?:k[iu])?"
    r"(?:y?[dt][iu]r?|y?m[iu]s?|y[iu]z)?"
)
# Everyday words that would otherwise be a stem and a suffix.
_LOOKALIKES = re.compile(
    r"altin(?!c[iu])|bina|birli|birim|birisi|onlar(?!ca)|onun(?!c)|besin$|ayni|ayla$|marka|yuzun(?!c)"
    r"|kala[nm]|yeni[dlsym]|yarim."
)


def _is_spelled(written: str, proper: str) -> bool:
    """Turkish letters may be missing, but not added: `ön` is not `on`, nor `ekşi` `eksi`."""
    if written.startswith(proper):
        return True
    pairs = zip(written, proper, strict=False)
    return all(letter == right for letter, right in pairs if letter in "çğöşü")


def _joins(stem: str, suffix: str) -> bool:
    """A `y`, `s` or `n` stands only after a vowel, so `dünya` is not `dün`."""
    if stem[-1] in "aeiou" or stem == "tl":
        return suffix[0] not in "aeiu" or stem == "tl"
    return suffix[0] not in "ysnm"


def _cut(word: str, folded: str, allowed: frozenset[str] | None) -> tuple[GrammarWord, ...] | None:
    """The stems that a word begins with, if all that is left is a suffix."""
    for length in (*sorted(_LENGTHS.get(folded[:3], ()), reverse=True), 2, 1):
        stem, rest = folded[:length], folded[length:]
        if stem not in _STEMS and stem not in _WHOLE:
            continue
        for table in (_STEMS, _WHOLE):
            proper, role = table.get(stem, ("", Role.OTHER))
            if not proper or (allowed and role not in allowed) or not _is_spelled(word, proper):
                continue
            is_short = table is _WHOLE and stem != "tl"
            if allowed and is_short and role == Role.SCALE:
                continue
            if not rest:
                return (GrammarWord(stem, role),)
            glues = role in _GLUES and (len(stem) > 1 or rest in _GLUED_CODES)
            if glues and (more := _cut(word[length:], rest, _GLUES[role])):
                return (GrammarWord(stem, role), *more)
            if not is_short and SUFFIX.fullmatch(rest) and _joins(stem, rest):
                return (GrammarWord(stem, role),)
    return None


@lru_cache(20_000)
def read_word(word: str) -> tuple[GrammarWord, ...]:
    """`onbeşinde` → `on`, `bes`; the letters left over are its suffix. Nothing for other words."""
    folded = fold(word)
    is_possible = folded[:3] in _LENGTHS or folded[:2] in _LENGTHS or folded[1:] in _GLUED_CODES
    if not is_possible or len(word) > _LONGEST_WORD or _LOOKALIKES.match(folded):
        return ()
    # `İ` is replaced so that the length stays.
    return _cut(word.replace("İ", "i").lower(), folded, None) or ()
