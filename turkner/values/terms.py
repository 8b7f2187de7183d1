"""Text as terms: whole numbers, known words and signs, each with its role and its suffix apart."""

import re
from dataclasses import dataclass
from decimal import Decimal

from turkner.text.casing import fold
from turkner.values import currencies, units
from turkner.values.numbers import SCALES, read_number
from turkner.values.vocabulary import SIGN_ROLES, SUFFIX, Role, read_word


@dataclass(slots=True)
class Term:
    start: int
    end: int  # after a glued suffix, but before one with an apostrophe
    role: str
    words: tuple[str, ...]  # folded: one stem or sign, or the parts of one number
    written: str = ""
    suffix: str = ""  # folded
    number: Decimal | None = None  # None also for a range, a rough or a doubtful figure

    @property
    def word(self) -> str:
        return self.words[0]

    @property
    def in_digits(self) -> bool:
        return self.words[0][0].isdigit()


NOTHING = Term(-9, -9, Role.OTHER, (" ",))  # what lies beyond both ends of a list of terms
NUMBERS = frozenset({Role.NUMBER, Role.DAY, Role.YEAR, Role.DOT_CLOCK})

_ENDS = r"(?![./]?[0-9])"
_PIECE = re.compile(
    rf"""
      (?P<word> (?!q[1-4]|[cmk]?m[23/²³]|[aimop]\.\ ?[mos]\b|ogleden\ [os]) [^\W\d_]++ (?!\$) )
    | (?P<digits> [0-9]++ (?![.,:/\ -]{{0,3}}[0-9]|[./\ '-]?[acqyh](?![a-z])) )
    | (?P<full_date>
          [0-9]{{4}} (?P<mark>[./-]) [0-9][0-9]? (?P=mark) [0-9][0-9]? {_ENDS} (?:t(?=[0-9]))?
        | [0-9][0-9]? \ ?(?P<sign>[./-])\ ? [0-9][0-9]? \ ?(?P=sign)\ ? [12][0-9]{{3}}
          {_ENDS} (?:t(?=[0-9][0-9]:))?
        | [0-3]?[0-9] (?P<short>[./]) [01]?[0-9] (?P=short) [0-9][0-9] {_ENDS} )
    | (?P<clock> [0-9][0-9]? : [0-9][0-9] (?: :[0-9][0-9] (?:[.,][0-9]+)? )? (?![.:]?[0-9]) )
      (?: z\b | \+[01][0-9]:?[03]0 | (?<=t..:..:..)-[01][0-9]:[03]0 )?
    | (?P<quarter_code>
          (?: [1-4]\ ?c\ ? | [1-4]q | [12][yh] | (?:[369]|1[012]|[124578])[ay] | q[1-4][\ /-]? )
          '? (?:20)?[0-9][0-9] (?![.,]?[0-9]|[a-z])
        | (?:19|20)[0-9][0-9] [\ /-]? (?: [qc][1-4] | [1-4][qc] | h[12] ) (?!\w) )
    | (?P<spaced> (?<![%‰])(?<!%\ )(?<!yuzde\ ) [1-9][0-9]{{0,2}} (?:\ [0-9]{{3}})++ (?:,[0-9]+)?
          (?![.:/]?[0-9]) )
    | (?P<broken> [0-9]++ (?:\.[0-9]{{3}})* \ ,\ ?[0-9][0-9]? (?![.,:/]?[0-9])
        | (?<=%) [0-9][0-9]? ,\ [0-9][0-9]? (?=\ ?') )
    | (?P<figures> [0-9]++ (?:[.,:/][0-9]++)*+ )
    | (?P<suffix> (?<=\S) (?P<gap>\ )? ' [a-z]++ )
    | (?P<filler> (?<=[0-9]) (?: [.,]-++ (?![0-9]) | (?: -\ ? | \. | \#\ ? ) (?=tl|try|usd|eur) ) )
    | (?P<minus> \(-\) )
    | (?P<country> [a-z]{{1,3}} (?=\$) )
    | (?P<unit> (?: km/(?:h|saat|sa|s) | m/sn? | [ck]?m[23²³] | °\ ?[cf] ) (?!\w) | ° )
    | (?P<dotted> [aimop]\.\ ?[mos]\b \.? )
    | (?P<noon> ogleden\ (?:once|sonra) (?:ki)? \b )
    | (?P<letters> [^\W\d_]++ )
    | (?P<other> \S )
    """,
    re.VERBOSE,
)
_ADDRESS = re.compile(r"(?:://|www\.|\.(?:com|net|org|tr)/|@)[^ ]+")  # a link holds no date
_YEAR_PART = re.compile(r"[01]?[0-9][./](?:19|20)[0-9]{2}|(?:19|20)[0-9]{2}/[0-9]{1,2}")
_SEASON = re.compile(r"([0-9]{4})/([0-9]{4})")
_FIGURES = re.compile(r"[0-9]+(?:[.,][0-9]+)?|[0-9]{1,3}(?:[., ][0-9]{3})+(?:[.,][0-9]+)?")
_DOT_CLOCK = re.compile(r"(?:[01]?[0-9]|2[0-4])\.[0-5][0-9]")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}
DETACHED = re.compile(r"[ıiuü]?nc[ıiuü]|l[ae]r[a-zı]{0,5}(?<!lari)|l[ıiuü]")  # `8 inci`, `90 larda`
_ROUGHLY = re.compile(r"l[ae]r|l[iu](?![kg])")  # `binler`, `80'li`
_ORDINAL = re.compile(r"[iu]?nc[iu]")
_POSSESSED = re.compile(r"(?:l[ae]r)?s?[iu]")
_HEAD_WORDS = {"yil": Role.OF_YEAR, "sene": Role.OF_YEAR, "ay": Role.OF_MONTH, "gun": Role.OF_DAY}
_NUMBER_PARTS = frozenset({Role.DIGITS, Role.NUMERAL, Role.SCALE})
_AFTER_AMOUNT = frozenset({Role.CURRENCY, Role.COUNTRY, Role.CENT})
_JOINING = _NUMBER_PARTS | {Role.QUARTER, Role.LEADING_PERCENT, Role.COUNTRY, Role.TIME_UNIT}
_JOINING |= {Role.OTHER, Role.CLOSE}
_UNRESOLVED = frozenset(
    {Role.DASH, Role.CURRENCY, Role.PERCENT, Role.SIGN, Role.AND, Role.DOT_CLOCK, Role.COLON}
    | {Role.MONTH}
)
_PIECE_ROLES = {
    "digits": Role.DIGITS,
    "spaced": Role.DIGITS,
    "full_date": Role.FULL_DATE,
    "clock": Role.CLOCK,
    "quarter_code": Role.QUARTER_CODE,
    "filler": Role.FILLER,
    "minus": Role.SIGN,
    "country": Role.COUNTRY,
    "unit": Role.UNIT,
}
FIRST_YEAR, LAST_YEAR = 1000, 2199


def _add_word(terms: list[Term], start: int, written: str, folded: str) -> None:
    end, last = start + len(written), terms[-1]
    words = read_word(written)
    follows_sign = last.end == start and last.role != Role.OTHER and not last.word.isalpha()
    # `6da`, `%13den`, `50$lık`; but `5m` and `5l` are units.
    is_suffix = follows_sign and last.word[-1] not in ".,:/(-" and SUFFIX.fullmatch(folded)
    if last.role == Role.DIGITS and not last.suffix and DETACHED.fullmatch(written):
        last.suffix = folded
    elif is_suffix and (not words or folded == "lari") and (len(folded) > 1 or written.islower()):
        last.end, last.suffix = end, folded
    elif not words:
        role = Role.UNIT if folded in units.STANDARD and len(folded) == 1 else Role.OTHER
        role = Role.SCALE if folded == "k" else role
        terms.append(Term(start, end, role, (folded,), written))
    else:
        place = 0
        for stem, role in words:
            after = place + len(stem)
            terms.append(Term(start + place, start + after, role, (stem,), written[place:after]))
            place = after
        last = terms[-1]
        last.end, last.suffix = end, folded[place:]


def _figures_role(figures: str) -> str:
    season = _SEASON.fullmatch(figures)
    if _YEAR_PART.fullmatch(figures) or (season and int(season[2]) == int(season[1]) + 1):
        return Role.YEAR_PART
    return Role.DIGITS if _FIGURES.fullmatch(figures) else Role.CODE


def _pieces(text: str) -> list[Term]:
    """Words, signs and runs of digits, with NOTHING before and after them."""
    terms = [NOTHING]
    for match in _PIECE.finditer(fold(text)):
        kind = match.lastgroup or ""
        piece = match[kind]
        start, end = match.span(kind)
        written, last = text[start:end], terms[-1]
        if kind == "word" or kind == "letters":
            _add_word(terms, start, written, piece)
            continue
        if kind == "suffix":
            suffix = piece.lstrip(" '")
            is_attached = last.role not in (Role.OTHER, Role.OPEN) and not match["gap"]
            if last is not NOTHING and (is_attached or SUFFIX.fullmatch(suffix)):
                last.suffix += suffix
            else:
                terms.append(Term(end - len(suffix) - 1, end - len(suffix), Role.OTHER, ("'",)))
                _add_word(terms, end - len(suffix), written[-len(suffix) :], suffix)
            continue
        if kind == "figures":
            role = _figures_role(piece)
        elif kind == "other":
            role = SIGN_ROLES.get(piece, Role.OTHER)
            if piece == "-" and text[end : end + 1] in ("", " "):
                written = "- "
            if piece == "+" and last.end == start and text[end : end + 1] == " ":
                role = Role.FRACTION if last.role == Role.DIGITS else role  # `100+ lira`
        elif kind == "broken":  # by a PDF: `13 , 2`
            role, piece = Role.DIGITS, piece.replace(" ", "")
        elif kind == "noon":
            role, piece = Role.DAY_PART, "pm" if "sonra" in piece else "am"
        elif kind == "dotted":
            piece = piece.replace(".", "").replace(" ", "")
            role = words[0].role if (words := read_word(piece)) else Role.OTHER
        else:
            role = _PIECE_ROLES[kind]
            if piece[-1] == "t" and kind == "full_date":
                piece, end = piece[:-1], end - 1
        # A model's name, such as `A101`.
        is_glued = last.end == start and last.role == Role.OTHER and last.word.isalpha()
        if is_glued and piece[0].isdigit() and (len(last.word) == 1 or last.written.isupper()):
            role = Role.CODE
        terms.append(Term(start, end, role, (piece,), written))
    return [*terms, NOTHING, NOTHING]


def _goes_on(number: Term, last: str, part: Term, after: Term, is_priced: bool) -> bool:
    """Whether `part` belongs to the number so far, whose last part has the role `last`."""
    role = part.role
    if number.suffix:
        return False
    if part.word in ("k", "m"):
        # `5 m` is a length, and `2 M Euro` and `$5m` are amounts.
        is_short = number.end == part.start and (is_priced or part.word == "k")
        return last == Role.DIGITS and (is_short or after.role in _AFTER_AMOUNT)
    if role == Role.SCALE:
        return True
    if role == Role.FRACTION:
        return True
    if role == Role.POINT:
        return after.role == Role.NUMERAL or after.role == Role.DIGITS
    if role == Role.NUMERAL:
        return not number.in_digits or last == Role.POINT
    if role == Role.DIGITS and last == Role.SCALE and len(number.words[-1]) > 1:
        is_group = len(part.word.partition(",")[0]) <= 3 or part.word.endswith(".000")
        # In `EUR 45 milyon 5 yıl vadeli`, the 5 is another number.
        is_next = after.role == Role.SCALE or after.role in _AFTER_AMOUNT
        return is_group and (is_next or (number.words[-1] == "bin" and len(part.word) == 3))
    if role == Role.LEADING_PERCENT:  # `iki binde` is a year, and `on binde beş` a share
        is_last = after.role not in (*_NUMBER_PARTS, Role.SIGN, Role.DASH, Role.OPEN)
        return last == Role.NUMERAL and is_last and part.word in ("yuzde", "binde")
    return role == Role.DIGITS and last == Role.POINT


def _settle(term: Term, before: Term) -> None:
    """Give a joined number its value, and its role by what it could be."""
    words = term.words
    number = None if _ROUGHLY.match(term.suffix) else read_number(words)
    # `2 150,00 TL` may be a count and a price, and `100 200 TL` a range.
    if term.in_digits and words[0].count(" ") == 1 and " 0" not in words[0]:
        number = (
            number if before.role == Role.PRICE or before.role == Role.LEADING_CURRENCY else None
        )
    term.number, term.role = number, Role.NUMBER
    if _ORDINAL.match(term.suffix):
        term.role = Role.ORDINAL
    elif len(words) == 1 and _DOT_CLOCK.fullmatch(words[0]):
        term.role = Role.DOT_CLOCK
    elif number is not None and number == int(number):
        is_plain = (len(words) == 1 and words[0].isdecimal()) or not term.in_digits
        if is_plain and 1 <= number <= 31 and (len(words[0]) <= 2 or not term.in_digits):
            term.role = Role.DAY
        elif is_plain and FIRST_YEAR < number <= LAST_YEAR and words[0][0] != "0":
            term.role = Role.YEAR


def _has_minus_after(number: Term, first: Term, second: Term) -> bool:
    """Some banks write a debit as `250,75- TL` or `250,75 TL-`; others mean nothing by the dash."""
    if number.word[-3:-2] != ",":
        return False
    is_last = second.word == "-" and second.start == first.end and first.role == Role.CURRENCY
    return first.written == "- " or (is_last and second.written == "- ")


def _join_numbers(pieces: list[Term]) -> list[Term]:
    terms = [NOTHING]
    place = 1
    while pieces[place] is not NOTHING:
        term = pieces[place]
        place += 1
        role = term.role
        if role not in _JOINING:
            terms.append(term)
            continue
        is_part = role == Role.QUARTER and not term.suffix and pieces[place].role == Role.SCALE
        if term.word == "k":
            term.role = Role.OTHER
        elif term.word == "binde" and terms[-1].words in (("on",), ("yuz",)):
            count = terms.pop()
            term.start, term.words = count.start, (count.word + term.word,)
        elif term.word == "yeni" and terms[-1].word == "japon":
            term.role, term.words = Role.CURRENCY, ("yen",)
        elif role in _NUMBER_PARTS or is_part:
            words = list(term.words)
            is_priced = terms[-1].role == Role.CURRENCY
            while _goes_on(term, role, pieces[place], pieces[place + 1], is_priced):
                part = pieces[place]
                if part.role == Role.LEADING_PERCENT:
                    part.words, part.suffix = (part.word[:3],), "de"
                words.append(part.word)
                term.words = (words[0], part.word)  # all that `_goes_on` reads
                term.end, term.suffix, role = part.end, part.suffix, part.role
                place += 1
            term.words = tuple(words)
            _settle(term, terms[-2] if terms[-1].role == Role.COLON else terms[-1])
            after = pieces[place]
            if _has_minus_after(term, after, pieces[place + 1]):
                term.number = None
            if after.start == term.end and after.word in ("b", "t", "mm") and is_priced:
                term.end, term.number = after.end, None  # `$5B` is `bin` or `billion`
                place += 1
        elif role == Role.TIME_UNIT and term.word in _HEAD_WORDS and _POSSESSED.match(term.suffix):
            term.role = _HEAD_WORDS[term.word]
        elif role == Role.OTHER and term.written in _ROMAN and pieces[place].role == Role.DOT:
            term.role, term.number = Role.ORDINAL, Decimal(_ROMAN[term.written])
        terms.append(term)
        if role == Role.CLOSE and len(terms) > 4:
            place += _join_repeated(terms, pieces[place])
    return [*terms, NOTHING, NOTHING]


def _join_repeated(terms: list[Term], after: Term) -> bool:
    """`1 (bir)` is one number, with no value if its halves disagree. Returns whether it also took
    in the term after it, as in `2 (iki) milyon`."""
    place = -5 if terms[-4].role == Role.FILLER else -4
    first, (opening, second, closing) = terms[place], terms[-3:]
    is_pair = first.role in NUMBERS and opening.role == Role.OPEN and second.role in NUMBERS
    if not is_pair or first.in_digits == second.in_digits or first.suffix:
        return False
    figures, words = (first, second) if first.in_digits else (second, first)
    digits = re.sub("[., ]", "", figures.word)
    is_same = words.number == figures.number or str(words.number) == digits
    first.number = words.number if is_same else None
    is_scaled = after.role == Role.SCALE and not closing.suffix
    if is_scaled and first.number is not None:
        first.number *= SCALES[after.word]
    last = after if is_scaled else closing
    first.end, first.suffix, first.role = last.end, last.suffix, Role.NUMBER
    first.words = (*first.words, "(")
    del terms[place + 1 :]
    return is_scaled


def _is_range(first: Term, second: Term, ratio: int) -> bool:
    """Whether the second number is larger, but not by more than `ratio`: `3-5 bin`, `500-1000`."""
    if first.number is None or second.number is None:
        return True
    scale = SCALES.get(second.words[-1], 1)
    top = max(first.number, Decimal(1)) * ratio
    return any(first.number < number <= top for number in (second.number, second.number / scale))


def _is_lifetime(terms: list[Term]) -> bool:
    """`(1809-1882)` is two dates."""
    roles = [term.role for term in terms]
    if roles != [Role.OPEN, Role.YEAR, Role.DASH, Role.YEAR, Role.CLOSE]:
        return False
    return (terms[3].number or 0) - (terms[1].number or 0) >= 25


def _dash_role(terms: list[Term], place: int) -> str:
    before, dash, after = terms[place - 1 : place + 2]
    touches_before, touches_after = before.end == dash.start, dash.end == after.start
    if before.role in NUMBERS and after.role in NUMBERS and not before.suffix and dash.word != "+":
        if _is_lifetime(terms[place - 2 : place + 3]):
            return Role.DASH
        if before.role == Role.YEAR and after.number is not None and before.number is not None:
            is_short = len(after.word) == 2 and after.number > before.number % 100
            if is_short or (after.role == Role.YEAR and after.number > before.number):
                return Role.RANGE
            if before.number % 50 and not (touches_before and touches_after):
                return Role.SIGN if touches_after else Role.DASH
        if _is_range(before, after, 1000 if touches_before and touches_after else 10):
            return Role.RANGE
        if touches_before and touches_after:
            return Role.JOINT
    opens = before.role in (Role.OPEN, Role.COLON, Role.PERCENT, Role.LEADING_PERCENT)
    opens = opens and not (before.role == Role.PERCENT and terms[place - 2].end == before.start)
    is_symbol = before.role == Role.LEADING_CURRENCY
    is_free = not touches_before or opens or before.word in '|=;["“*' or is_symbol
    if is_symbol and before.word.isalpha() and touches_before:  # `TL-500`
        return Role.DASH
    follows_amount = before.role in NUMBERS or before.role in (Role.CURRENCY, Role.PERCENT)
    if follows_amount and any(term.role == Role.BETWEEN for term in terms[place : place + 5]):
        return Role.DASH
    # After `yüzde`, and as a true minus sign, it needs no touch: `yüzde - 3`.
    is_near = touches_after or before.role == Role.LEADING_PERCENT or dash.word == "−"
    return Role.SIGN if is_free and is_near and dash.word != "—" else Role.DASH


def _leads(terms: list[Term], place: int) -> bool:
    """Whether a currency or percent sign belongs to the number after it: `2024 %5`, `EUR 45`."""
    before, mark = terms[place - 1], terms[place]
    first = place + 1 + (terms[place + 1].role == Role.SIGN or terms[place + 1].word in "-−")
    number, after = terms[first], terms[first + 1]
    is_percent = mark.role == Role.PERCENT
    is_symbol = is_percent or mark.word in currencies.SYMBOLS
    if number.role not in NUMBERS or mark.suffix:
        return False
    if not is_symbol and (mark.word not in currencies.CODES or before.role == Role.SLASH):
        return False
    owner = place - 1
    while terms[owner].role in (Role.COUNTRY, Role.FILLER):
        owner -= 1
    claims = terms[owner].role in NUMBERS and not terms[owner].suffix
    opener = terms[owner - 1 - (terms[owner - 1].role == Role.SIGN)]
    claims = claims and opener.role not in (Role.LEADING_CURRENCY, Role.LEADING_PERCENT)
    touches_before = claims and terms[owner].end == terms[owner + 1].start
    touches_after = mark.end == terms[place + 1].start
    if touches_before or (touches_after and (is_symbol or first == place + 1)):
        return not touches_before
    # In a row such as `10 % 20 % 30 %`, the last term shows which side the signs are on.
    end = first
    while end < first + 40 and terms[end + 1].role == mark.role and terms[end].role in NUMBERS:
        end += 2
    ends_with_mark = terms[end].role not in NUMBERS
    if is_percent:
        return not (claims and ends_with_mark)
    is_amount = number.in_digits and not (number.word.isdecimal() and len(number.words) == 1)
    if claims:
        is_year = terms[owner].role == Role.YEAR and bool((terms[owner].number or 0) % 50)
        return is_year and is_amount and mark.word != "tl" and not ends_with_mark
    if ends_with_mark or after.role in (Role.TIME_UNIT, Role.OF_YEAR, Role.MONTH, Role.PERCENT):
        return False
    if mark.word in currencies.DOUBTFUL and not mark.written.isupper():
        return False
    is_count = number.in_digits and number.role != Role.YEAR and mark.word != "tl"
    return is_symbol or is_amount or is_count


def _ends_date(month: Term, year: Term) -> bool:
    """`Mart 2024 TL mevduatı` is no amount, but `15 Mart 2000 TL` is."""
    return month.role == Role.MONTH and year.role == Role.YEAR and 2000 < (year.number or 0) < 2050


def _is_opening_hour(terms: list[Term]) -> bool:
    """`09.00-18.00` is two times, where `9.50-10.50` may be prices."""
    if len(terms) < 5 or terms[2].role != Role.DASH or terms[3].role != Role.DOT_CLOCK:
        return False
    before, first, _, _, after = terms
    is_named = Role.HOUR in (before.role, after.role)
    return (
        is_named or re.match("0[0-9]", first.word) is not None
    ) and after.role not in _AFTER_AMOUNT


def _resolve(terms: list[Term]) -> None:
    """Settle the roles that depend on a term's neighbours."""
    for place, term in enumerate(terms):
        role = term.role
        if role not in _UNRESOLVED:
            continue
        before, after = terms[place - 1], terms[place + 1]
        if role == Role.DASH:
            term.role = _dash_role(terms, place)
        elif role == Role.CURRENCY and _leads(terms, place):
            term.role = Role.LEADING_CURRENCY
        elif role == Role.PERCENT and _leads(terms, place):
            term.role = Role.LEADING_PERCENT
        elif role == Role.SIGN and "arti" in (before.word, term.word):  # `artı eksi`
            term.role = Role.OTHER
        elif role == Role.AND and term.word == "ile" and before.role in NUMBERS:
            between = any(later.role == Role.BETWEEN for later in terms[place : place + 6])
            is_time = terms[place - 2].role in (Role.DAY_PART, Role.HOUR)
            if between and after.role in NUMBERS and before.role != Role.YEAR and not is_time:
                term.role = Role.RANGE
        elif role == Role.CURRENCY and _ends_date(terms[place - 2], before):
            term.role = Role.OTHER
        elif role == Role.DOT_CLOCK and _is_opening_hour(terms[place - 1 : place + 4]):
            term.role = terms[place + 2].role = Role.CLOCK
        elif role == Role.COLON and before.role == Role.HOUR and before.end == term.start:
            term.role = Role.TOWARDS  # `saat: 14.30`
        elif role == Role.MONTH and term.word == "aralig" and before.role == Role.CURRENCY:
            term.role = Role.BETWEEN


def read_terms(text: str) -> list[Term]:
    """The terms of clean text."""
    if "/" in text or "@" in text:
        text = _ADDRESS.sub(lambda address: "x" * len(address[0]), text)
    terms = _join_numbers(_pieces(text))
    _resolve(terms)
    return terms[1:-2]
