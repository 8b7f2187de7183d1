"""The grammar's rules, as regular expressions over the roles of terms.

A role's name stands for a term without a suffix. `ROLE'` allows any suffix, `ROLE'in` a genitive
or none, and `ROLE'de` needs one. At each place the first rule that fits wins.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from turkner.values import currencies
from turkner.values.dates import date_value
from turkner.values.terms import NUMBERS, Term
from turkner.values.times import time_value
from turkner.values.vocabulary import Role

NO_VALUE = ""  # the label of numbers that are shown to be something else

_GROUPS = {
    "N": NUMBERS,
    "SERIAL": NUMBERS | {Role.YEAR_PART},
    "CALENDAR": {Role.TIME_UNIT, Role.OF_YEAR, Role.OF_MONTH, Role.OF_DAY, Role.YEAR_END},
    "ANY_MONTH": {Role.MONTH, Role.SHORT_MONTH},
    "TO": {Role.RANGE, Role.JOINT},
    "SEPARATOR": {Role.DOT, Role.DASH, Role.SLASH},
    "LENGTH": {Role.TIME_UNIT, Role.HOUR, Role.OF_YEAR, Role.OF_MONTH, Role.OF_DAY},
    "MEASURE": {Role.CURRENCY, Role.COUNTRY, Role.CENT, Role.PERCENT, Role.UNIT, Role.COUNTED},
}
_PHRASES = {
    "FIGURE": "(N TO SIGN?)? N",
    "COIN": "COUNTRY{0,3} CURRENCY",
    "CENTS": "(COMMA | AND)? N CENT'",
    "A_YEAR": "(?!YEAR MEASURE') YEAR",  # not the number of `Mart 2000 TL`
    "DAY_NAME": "(BARE COMMA? WEEKDAY')? (BARE OF_DAY')?",
    "NTH": "(ORDINAL' DOT? | DAY DOT | FIRST | LAST)",
    "OF_THE_YEAR": "(YEAR OF_YEAR'in | YEAR'in)",
    "CLOCK_WORDS": "(HOUR TOWARDS? | (DAY_PART' | MERIDIEM) TOWARDS?){1,3}",
    "MINUTES_OFF": "(QUARTER | N TIME_UNIT?) PAST_OR_TO'",
    "UNMEASURED": "(?!BARE (MEASURE' | LENGTH' | ANY_MONTH' | FILLER))",
    "LENGTHS": "(FIGURE WORKING? LENGTH){0,3} (FIGURE WORKING? (LENGTH' | CENTURY'))",
    "NUMBER_WORD": "((NUMBERED' | SECTION) (DOT | COLON | IS){0,2} | COUNTED COLON)",
    "DAYS": "(DAY RANGE)? DAY",
    "BARE": "(?<=_)",  # the term before has no suffix
    "POSSESSOR": "(?<=g)",  # it has a genitive
}
_HEADS = (Role.CURRENCY, Role.OF_YEAR, Role.OF_MONTH, Role.OF_DAY)
_MARKS = {"": "_", "'": "[_gs]", "'in": "[_g]", "'de": "[gs]"}
_NAME = re.compile(r"([A-Z][A-Z_]*)('in|'de|'|)")
_GENITIVE = re.compile(r"(?:s?[iu])?n?[iu]n")
_LOCATIVE = re.compile(r"[dt][ae](?:ki)?")
_ALSO_WORDS = ("ocak", "ocag", "aralik", "aralig", "ekim", "kasim")

Test = Callable[[Sequence[Term]], bool]


class Rule(NamedTuple):
    label: str
    pattern: str
    is_sure: bool | Test  # a doubtful match counts only where the model finds it too


def _is_article(term: Term) -> bool:
    return term.words == ("bir",)


def _is_sure_amount(terms: Sequence[Term]) -> bool:
    """`3 mark`, `bir dolar hesabı` and `üç beş kuruş` need the model's word."""
    first, last = terms[0], terms[-1]
    if last.word in currencies.DOUBTFUL and terms[-2].role != Role.COUNTRY:
        is_code = len(last.word) == 3 and last.written.isupper()
        is_name = last.word in ("yen", "won", "lari", "pound") and not last.suffix
        return first.in_digits and (is_code or is_name)
    if first.role in NUMBERS and first.number is None and not first.in_digits:
        return False
    return not (len(terms) <= 3 and (_is_article(first) or last.word == "kr"))


def _is_sure_share(terms: Sequence[Term]) -> bool:
    """`yüzde bir iz` is on a face."""
    last = terms[-1]
    return not (_is_article(last) and not last.suffix) and last.words != ("bin",)


def _is_sure_numeric_date(terms: Sequence[Term]) -> bool:
    return (date_value(terms[:1]) or "") >= "1800"


def _is_sure_day_and_month(terms: Sequence[Term]) -> bool:
    """`4 ocak` may be four burners, and `bir nisan sabahı` is some April morning."""
    month = next(term for term in terms if term.role in _GROUPS["ANY_MONTH"])
    if any(term.role in (Role.YEAR, Role.WEEKDAY) for term in terms):
        return True
    if month.role == Role.SHORT_MONTH or _is_article(terms[0]):
        return False
    is_noun = month.word[:3] in ("oca", "ara") and not month.written.istitle()
    return not is_noun and (month.suffix != "i" or month.word != "mart")


def _is_in_month(terms: Sequence[Term]) -> bool:
    month = terms[0]
    return month.word not in _ALSO_WORDS and bool(_LOCATIVE.fullmatch(month.suffix))


def _is_named_year(terms: Sequence[Term]) -> bool:
    """`1500 yılı` may be a length of time."""
    year = terms[0].number or 0
    return year % 100 != 0 or year >= 1900 or terms[-1].suffix.endswith(("da", "de"))


def _is_sure_time(terms: Sequence[Term]) -> bool:
    """`saat 14.30`, `sabah dokuzda`; but `akşam 5 kişi`, `gece birden` and `sabah ona` are not."""
    number = next(term for term in terms if term.role in NUMBERS or term.role == Role.CLOCK)
    if number.role in (Role.CLOCK, Role.DOT_CLOCK):
        return terms[0].role == Role.HOUR or time_value(terms) is not None
    if number.role != Role.DAY and time_value(terms) is None and len(number.words) == 1:
        return False
    if terms[-1].role == Role.PAST_OR_TO:
        return True
    is_hour = (number.number or 0) <= 24
    says_hour = any(term.role == Role.HOUR for term in terms)
    is_pronoun = number.words in (("on",), ("bir",)) and not says_hour
    case = _LOCATIVE.fullmatch(number.suffix) or (says_hour and number.suffix and number.in_digits)
    return is_hour and bool(case) and not is_pronoun


def _is_sure_clock(terms: Sequence[Term]) -> bool:
    """`3:15` may be a verse, a score or a scale."""
    return time_value(terms) is not None and (len(terms) > 1 or terms[0].word[2] in ":.")


def _is_sure_quantity(terms: Sequence[Term]) -> bool:
    number, unit = terms[-2:]
    if unit.word in ("kare", "kup"):
        return number.role == Role.UNIT
    if unit.word == "mah":  # or a neighbourhood
        return unit.written != "Mah" and (number.number or 0) >= 100
    if len(unit.word) <= 2 or unit.word in ("bar", "mil", "vat"):
        # 5G is a network, and 3M a company.
        return terms[0].role == Role.SIGN or (terms[0].in_digits and unit.written not in "GM")
    is_figure_of_speech = unit.word in ("tane", "derece", "ton", "donum", "milim", "gram")
    return not (_is_article(number) and is_figure_of_speech)


def _is_sure_duration(terms: Sequence[Term]) -> bool:
    """`Bir gün` is mostly "some day", and `bir saat` may be a watch."""
    if len(terms) == 2 and _is_article(terms[0]) and terms[1].word in ("gun", "saat"):
        return terms[1].suffix[:1] in ("d", "t", "l")
    if terms[-1].role == Role.OF_YEAR and terms[-1].suffix.startswith(("ind", "inin", "sind")):
        return (terms[0].number or 0) < 100  # `571 yılında` is a date
    return terms[-1].word != "sn" or terms[-1].written.islower()


def _is_relative_day(terms: Sequence[Term]) -> bool:
    """`Bu pazarda` is in this market, and `bu aralıkta` in this range."""
    last = terms[-1]
    if last.suffix in ("lik", "luk") or (last.word == "pazar" and last.suffix[:1] in ("d", "l")):
        return False
    if last.word == "pazar" and last.suffix:
        return terms[0].word != "bu"
    if last.role == Role.MONTH and last.word[:3] in ("oca", "ara", "eki"):
        return terms[0].word != "bu"
    return not (last.word == "gun" and terms[0].word == "bu" and last.suffix.startswith("ler"))


def _is_coming(terms: Sequence[Term]) -> bool:
    return (terms[0].word, terms[0].suffix) in (("hafta", "ya"), ("sene", "ye"))


def _is_plural_length(terms: Sequence[Term]) -> bool:
    """`günlerdir`, `saatlerce`."""
    return terms[0].suffix in ("lerdir", "lardir", "lerce", "larca")


def _is_month_of_year(terms: Sequence[Term]) -> bool:
    """`09/2024`; but `2024/09` may be a case, and `1/2000` a scale."""
    return terms[0].word.startswith("0") and date_value(terms) is not None


def _is_code(terms: Sequence[Term]) -> bool:
    """`25/02` may be a day and `17/18` a season, which the model decides."""
    return not re.fullmatch(r"[0-9]{2}/[0-9]{2}", terms[0].word)


def _is_numbered(terms: Sequence[Term]) -> bool:
    """`Daire 2019'da karar verdi` names no flat."""
    return not terms[-1].suffix.startswith(("da", "de", "ta", "te"))


def _is_sure_past_or_to(terms: Sequence[Term]) -> bool:
    return terms[0].role not in NUMBERS or terms[1].role == Role.QUARTER


class Grammar:
    def __init__(self, *rules: Rule) -> None:
        self._rules = rules

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        rules = "|".join(f"({_compiled(rule.pattern)})" for rule in self._rules)
        return re.compile(f"(?=[^_gs])(?:{rules})")  # no rule need be tried at a suffix's mark

    def matches(self, terms: Sequence[Term]) -> Iterator[tuple[str, int, int, bool]]:
        """Each match's label, its slice of the terms, and whether it is sure."""
        roles = "".join([term.role + (_mark(term) if term.suffix else "_") for term in terms])
        for match in self._pattern.finditer(roles):
            label, _, is_sure = self._rules[(match.lastindex or 0) - 1]
            first, end = match.start() // 2, match.end() // 2
            yield label, first, end, is_sure(terms[first:end]) if callable(is_sure) else is_sure


def _mark(term: Term) -> str:
    if term.role in _HEADS and term.suffix in ("i", "u", "si"):  # the `ı` of `2024 yılı` is no case
        return "_"
    return "g" if _GENITIVE.fullmatch(term.suffix) else "s"


def _compiled(pattern: str) -> str:
    """A regular expression over two characters a term: its role, and the mark of its suffix."""

    def expand(match: re.Match[str]) -> str:
        name, mark = match.groups()
        if name in _PHRASES:  # the mark goes to the phrase's last term
            return f"({expand_all(_PHRASES[name] + mark)})"
        roles = "".join(sorted(_GROUPS[name])) if name in _GROUPS else getattr(Role, name)
        return f"([{roles}]{_MARKS[mark]})"

    def expand_all(pattern: str) -> str:
        return _NAME.sub(expand, pattern)

    return re.sub(r"\((?!\?)", "(?:", expand_all(pattern)).replace(" ", "")


VALUES = Grammar(
    Rule("DATE", "(FULL_DATE | YEAR_PART) (?=DATED') | YEAR_PART (?=PERIOD')", True),
    Rule("DATE", "FULL_DATE' DAY_NAME", _is_sure_numeric_date),
    Rule("DATE", "QUARTER_CODE'", lambda terms: terms[0].written.isupper()),
    Rule(NO_VALUE, "NUMBER_WORD SERIAL{0,5} SERIAL' UNMEASURED (?!RANGE)", _is_numbered),
    Rule(NO_VALUE, "(SERIAL (COMMA | AND | TO)){0,8} SERIAL DOT? (NUMBERING' | SECTION')", True),
    Rule("PERCENT", "SIGN? LEADING_PERCENT SIGN? (OPEN N CLOSE' | FIGURE')", _is_sure_share),
    Rule("PERCENT", "SIGN? FIGURE PERCENT'", True),
    Rule("MONEY", "SIGN? COUNTRY? LEADING_CURRENCY SIGN? FIGURE' (BARE CURRENCY')?", True),
    Rule("MONEY", "SIGN? (FIGURE | OPEN N CLOSE) FILLER? COIN' (BARE CENTS)?", _is_sure_amount),
    Rule("MONEY", "SIGN? FIGURE CENT'", _is_sure_amount),
    Rule("DATE", "ERA (DAY DOT CENTURY' | FIGURE' OF_YEAR'?)", False),
    Rule("DATE", "(N TO)? (ORDINAL' | DAY DOT) CENTURY'", True),
    Rule("DATE", "OF_THE_YEAR SEPARATOR? NTH ((AND | DASH) NTH)? (QUARTER' | HALF')", True),
    Rule("DATE", "OF_THE_YEAR (FIRST | LAST) DAY (OF_MONTH' | QUARTER')", True),
    Rule("DATE", "YEAR_PART DOT? QUARTER'", True),
    Rule("DATE", "NTH QUARTER A_YEAR'", True),
    Rule("DATE", "DAY SEPARATOR ANY_MONTH SEPARATOR N'", _is_sure_day_and_month),
    Rule("DATE", "OF_THE_YEAR (?<!YEAR) DAY MONTH'", True),
    Rule("DATE", "DAYS ANY_MONTH (DOT | COMMA)? A_YEAR' (BARE OF_YEAR')? DAY_NAME", True),
    Rule("DATE", "DAYS ANY_MONTH' (?!OF_MONTH') DAY_NAME", _is_sure_day_and_month),
    Rule("DATE", "ANY_MONTH DAY COMMA A_YEAR'", True),
    Rule("DATE", "OF_THE_YEAR? MONTH'in OF_MONTH'in? POSSESSOR DAY'de DAY_NAME A_YEAR'?", False),
    Rule("DATE", "OF_MONTH'in POSSESSOR DAY' UNMEASURED", False),
    Rule("DATE", "(MONTH DASH)? MONTH SEPARATOR? A_YEAR' (BARE (OF_MONTH' | OF_YEAR'))?", True),
    Rule("DATE", "SHORT_MONTH SEPARATOR? A_YEAR'", False),
    Rule("DATE", "OF_THE_YEAR? MONTH DASH MONTH (PERIOD' | OF_MONTH')", True),
    Rule("DATE", "OF_THE_YEAR? MONTH DASH MONTH'", False),
    Rule("DATE", "OF_THE_YEAR SLASH? MONTH' (BARE OF_MONTH')? | MONTH OF_MONTH'", True),
    Rule("DATE", "MONTH'", _is_in_month),
    Rule("DATE", "WEEKDAY OF_DAY'", True),
    Rule("DATE", "YEAR RANGE N (OF_YEAR' | SEASON' | (?=PERIOD')) | YEAR_PART SEASON'", True),
    Rule("DATE", "(YEAR (YEAR | DAY) | CODE) (OF_YEAR' | (?=SEASON'))", False),
    Rule("DATE", "(?<=OPEN) YEAR YEAR (?=CLOSE) | YEAR YEAR (?=BETWEEN')", False),
    Rule("DATE", "YEAR (YEAR_END' | TIME_UNIT LAST'de)", True),
    Rule("DATE", "YEAR OF_YEAR' (?!MORE')", _is_named_year),
    Rule("TIME", "CLOCK_WORDS? N'de MINUTES_OFF", _is_sure_past_or_to),
    Rule("TIME", "CLOCK_WORDS CLOCK' (BARE MERIDIEM)?", _is_sure_time),
    Rule("TIME", "CLOCK_WORDS (?!YEAR') FIGURE' UNMEASURED", _is_sure_time),
    Rule("TIME", "CLOCK' (BARE MERIDIEM)?", _is_sure_clock),
    Rule("QUANTITY", "SIGN? FIGURE (UNIT (UNIT' | HOUR') | UNIT')", _is_sure_quantity),
    Rule("DURATION", "LENGTHS (?!CLOCK') | QUARTER HOUR'", _is_sure_duration),
    Rule("DURATION", "TIME_UNIT'de | HOUR'de", _is_plural_length),
    Rule(NO_VALUE, "N (JOINT N')+ | N' MORE' | N COUNTED' | CODE'", _is_code),
    Rule("DATE", "YEAR RANGE N'", False),
    Rule("DATE", "YEAR_PART'", _is_month_of_year),
    Rule("DATE", "YEAR'", False),
)
# These are looked for apart, since they take in a date or a duration: `geçen salı`, `3 gün önce`.
RELATIVE_DATES = Grammar(
    Rule("RELATIVE_DATE", "LENGTHS BARE AGO'", True),
    Rule("RELATIVE_DATE", "NAMED_DAY'de AGO'", True),
    Rule("RELATIVE_DATE", "NAMED_DAY' (BARE DAY_PART' (?!N' | HOUR | CLOCK'))?", True),
    Rule("RELATIVE_DATE", "WHICH OF_MONTH'in POSSESSOR DAY'de", True),
    Rule("RELATIVE_DATE", "WHICH TIME_UNIT (WEEKDAY' (BARE OF_DAY')? | LAST'de)", True),
    Rule("RELATIVE_DATE", "WHICH (WEEKDAY' (BARE OF_DAY')? | CALENDAR')", _is_relative_day),
    Rule("RELATIVE_DATE", "WHICH MONTH' (BARE OF_MONTH')? (?!YEAR')", _is_relative_day),
    Rule("RELATIVE_DATE", "WHICH DAY_PART' (?!N' | HOUR | CLOCK')", True),
    Rule(NO_VALUE, "(LENGTHS | (ORDINAL' | DAY DOT | FIRST | LAST | COUNTRY) TIME_UNIT')", True),
    Rule("RELATIVE_DATE", "TIME_UNIT'de (WEEKDAY' (BARE OF_DAY')? | NAMED_DAY)?", _is_coming),
)
