"""Dates and years of birth, however they are written or spoken. All text here is folded."""

import re
from collections.abc import Iterator

from turkner.redact.finding.findings import BIRTH_DATE, PersonalSpan
from turkner.redact.finding.vocabulary import FOLDED_MONTHS
from turkner.values.runs import NUMBER_WORD

_MONTH = "|".join([*FOLDED_MONTHS, *(month[:3] for month in FOLDED_MONTHS)])
_SAID = rf"(?:{NUMBER_WORD})++"
_CASE = r"(?:[dt][ae]n?|[dt][iu]r|y?[iu]m|y?l[iu]y[iu]m)?"
_ATOM = rf"(?:[0-9]{{1,8}}+(?![0-9])|(?:{_SAID}|{_MONTH})(?={_CASE}(?![a-z])))"
_DATE = re.compile(
    rf"(?<![a-z0-9]){_ATOM}(?:(?: ?[./-] ?| nokta |,? |(?<=[0-9])|(?=[0-9])){_ATOM}){{0,14}}"
)
_SHORT_DATE = re.compile(r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{2,4}|[0-9]{1,2} [a-z]+ [0-9]{4}")
_CUE_BEFORE = re.compile(
    r"(?<![a-z])(?:dogum ?(?:yeri?\W{1,3}(?:ve )?)?(?:tar|yil|gun|sene|t\b)[a-z]*|dogum(?:u"
    r"|um)?\b(?= ?[:0-9])"
    r"|d(?:og)?\. ?tar[a-z]*|dtarihi|d\.? ?t\b|dob\b|date of birth|born\b|(?:(?<=\()"
    r"|(?<=[;,] ))d\.(?= ?[0-9]{4}| ?[0-9]+[ ./])"
    r"|dogumluy[ua]m(?= ?[:,]? [0-9]))"
)
_CUE_AFTER = re.compile(
    r"(?<![a-z])(?:dogumlu|d\.lu\b|d\.(?=\))|dogdu|dogmus|dogan\b|dunyaya gel"
    r"|(?:olan )?dogum (?:tarih|gunu))"
)
# Between a date and `doğdu` there may be a place, a weight, and the date's head word.
_BEFORE_CUE = re.compile(r"(?:[^.;\n]|(?<=[0-9])\.){0,45}")
_HEAD_WORD = re.compile(r"'?[dt][ae]\b| (?:tarihinde|yilinda|senesinde|gunu)")
_COUNTED = re.compile(r" ?(?:gr|kg|cm|tl|lira|yas|hafta|kisi|cocu|aylik|gun\b|yil\b|saat|%|:[0-9])")
_OF_THE_YEAR = re.compile(r"\b(?:19|20)?[0-9][0-9](?=['’ ]?l[iu]y[iu]m\b)")  # `88'liyim`
_LISTED = re.compile(r"(?:'[dt][ae])?(?:,| ve)(?: [a-z]+)? ")  # `kızım 2015'te, oğlum 2019'da`
_REACH = 70


def _is_date(match: re.Match[str], is_direct: bool) -> bool:
    """Next to its cue, two digits are a year. Further away, only a plain date or year counts."""
    date = match[0]
    if _COUNTED.match(match.string, match.end()):
        return False
    if date.isdecimal():
        is_year = len(date) == 4 and "1300" < date < "2100"
        return is_year or (is_direct and len(date) in (2, 6, 8))
    if date.isalpha():
        return is_direct and len(date) > 3 and date not in FOLDED_MONTHS
    is_pair = re.fullmatch("[a-z]+ [a-z]+", date) and not any(m in date for m in FOLDED_MONTHS)
    return is_direct or not is_pair


def _finding(match: re.Match[str], score: float) -> PersonalSpan:
    start, end = match.span()
    if short := _SHORT_DATE.search(match[0]):  # without a number that only stands beside it
        start, end = start + short.start(), start + short.end()
    ending = re.compile("[a-z]*").match(match.string, end) if match[0][-1].isalpha() else None
    return PersonalSpan(start, ending.end() if ending else end, BIRTH_DATE, score)


def dates_in(text: str) -> Iterator[PersonalSpan]:
    """For a text whose heading says that it is a date of birth."""
    return (_finding(match, 0.95) for match in _DATE.finditer(text) if _is_date(match, True))


def find_birth_dates(text: str) -> Iterator[PersonalSpan]:
    for cue in _CUE_BEFORE.finditer(text):
        reach = _REACH if cue[0].startswith("dogum") and "gun" not in cue[0] else 16
        for match in _DATE.finditer(text, cue.end(), cue.end() + reach + 100):
            between = text[cue.end() : match.start()]
            if len(between) > reach:
                break
            is_direct = not any(map(str.isalpha, between))
            if _is_date(match, is_direct):
                yield _finding(match, 0.95 if is_direct else 0.75)
                if not text.startswith((" degil", " yerine", " olarak", " yaz"), match.end()):
                    break
    for year in _OF_THE_YEAR.finditer(text):
        yield PersonalSpan(*year.span(), BIRTH_DATE, 0.75)
    for cue in _CUE_AFTER.finditer(text):
        dates = list(_DATE.finditer(text, max(0, cue.start() - 2 * _REACH), cue.start()))
        end = cue.start()
        for match in reversed(dates):
            between = text[match.end() : end]
            if end < cue.start() and not _LISTED.fullmatch(between):
                break
            if not _BEFORE_CUE.fullmatch(between):
                break
            is_direct = between == " "
            is_linked = cue[0].endswith("lu") or bool(_HEAD_WORD.match(between))
            is_linked = is_direct or (is_linked and not cue[0].startswith("dogum "))
            if is_linked and _is_date(match, is_direct and cue[0] == "dogumlu"):
                yield _finding(match, 0.95 if is_direct else 0.75)
                end = match.start()
