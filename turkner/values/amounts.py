"""The values of amounts, percentages and measures, or None where the terms do not settle them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from turkner.doc import Value
from turkner.values import currencies, units
from turkner.values.numbers import plain, read_number
from turkner.values.terms import NUMBERS, Term
from turkner.values.vocabulary import Role

_CURRENCY_WORDS = (Role.CURRENCY, Role.LEADING_CURRENCY, Role.COUNTRY)
_SHARES = {"%": 1, "yuzde": 1, "‰": 10, "binde": 10, "onbinde": 100, "yuzbinde": 1000}
_THREE_PLACES = re.compile(r"[.,][0-9]{3}$")


def _signed(terms: Sequence[Term], others: Sequence[str]) -> Decimal | None:
    """The one number among the terms, with its sign, if all the rest have one of these roles."""
    numbers, signs = [], []
    for term in terms:
        if term.role in NUMBERS:
            numbers.append(term.number)
        elif term.role == Role.SIGN and not numbers:
            signs.append(term.word)
        elif term.role not in others:
            return None
    if len(numbers) != 1 or numbers[0] is None or len(signs) > 1:
        return None
    return -numbers[0] if signs and signs != ["+"] else numbers[0]


def _currency(terms: Sequence[Term]) -> str | None:
    """`$40 milyon dolar` names its currency twice."""
    names: list[list[str]] = [[]]
    for term in terms:
        if term.role in _CURRENCY_WORDS:
            names[-1].append(term.word.replace("lirasi", "lira"))
        elif names[-1]:
            names.append([])
    codes = {currencies.ISO_CODES.get(tuple(name)) for name in names if name}
    if len(codes) == 2 and ["$"] in names and "TRY" not in codes:  # `$40 CAD`
        codes.discard("USD")
    return codes.pop() if len(codes) == 1 else None


def money_value(terms: Sequence[Term]) -> Value | None:
    hundredths, allowed = Decimal(0), None
    if len(terms) >= 2 and terms[-1].role == Role.CENT:
        allowed = currencies.HUNDREDTHS[terms[-1].word]
        if len(terms) <= 3 and terms[0].role != Role.LEADING_CURRENCY:
            small = _signed(terms, [Role.CENT])
            if small is None or len(allowed) > 1:
                return None
            return {"amount": plain(small / 100), "currency": allowed[0]}
        *terms, count, _ = terms
        if count.number is None:
            return None
        hundredths = count.number / 100
    fillers = (Role.FILLER, Role.COMMA, Role.AND, Role.OPEN, Role.CLOSE)
    amount, currency = _signed(terms, _CURRENCY_WORDS + fillers), _currency(terms)
    if amount is None or currency is None or (allowed and currency not in allowed):
        return None
    # Statutes write `(50) lira`, but accounts write a loss as `(1.250) TL`.
    if terms[0].role == Role.OPEN and not terms[1].word.replace(" ", "").isalnum():
        return None
    return {"amount": plain(amount + hundredths.copy_sign(amount)), "currency": currency}


def percent_value(terms: Sequence[Term]) -> Value | None:
    shares = {_SHARES[term.word] for term in terms if term.word in _SHARES}
    # A rate is small, so `%3,125` has three decimals, and `%3.125` could be either.
    terms = [
        replace(term, number=read_number(term.words, is_small=True))
        if term.role in NUMBERS and _THREE_PLACES.search(term.words[-1])
        else term
        for term in terms
    ]
    number = _signed(terms, (Role.PERCENT, Role.LEADING_PERCENT, Role.OPEN, Role.CLOSE))
    return None if number is None or len(shares) != 1 else plain(number / shares.pop())


def quantity_value(terms: Sequence[Term]) -> Value | None:
    names = [units.STANDARD.get(t.word, t.word) for t in terms if t.role in (Role.UNIT, Role.HOUR)]
    unit = units.COMPOUNDS.get((names[0], names[-1])) if len(names) == 2 else "".join(names)
    amount = _signed(terms, (Role.UNIT, Role.HOUR))
    if amount is None or unit not in units.STANDARD.values():
        return None
    return {"amount": plain(amount), "unit": unit}
