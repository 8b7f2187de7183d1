"""The value of a date, time, amount or percentage, where its text settles it."""

import re
from decimal import Decimal

from turkner.doc import Value
from turkner.text.casing import fold
from turkner.text.cleaning import clean
from turkner.values.dates import date_value, time_value
from turkner.values.numbers import TermReader, read_number

MAX_VALUE_CHARACTERS = 200

# Dinars, pesos, francs and the like are settled only by their country.
_CURRENCIES = {
    tuple(name.split()): code
    for code, names in {
        "TRY": "₺,tl,ytl,lira,turk lira,yeni turk lira",
        "USD": "$,dolar,abd dolar,amerikan dolar,us dolar,us $",
        "EUR": "€,euro,avro,yuro,oyro",
        "GBP": "£,sterlin,pound,paund,ingiliz sterlin",
        "JPY": "yen,japon yen",
        "CNY": "yuan,cin yuan",
        "RUB": "₽,ruble,rus ruble",
        "CHF": "isvicre frank,isvicre frang",
        "FRF": "fransiz frank,fransiz frang",
        "DEM": "dm,mark,alman mark",
        "ITL": "liret,italyan liret",
        "CAD": "kanada dolar",
        "AUD": "avustralya dolar",
        "SAR": "suudi riyal,suudi arabistan riyal",
        "QAR": "katar riyal",
        "IRR": "iran riyal",
        "KWD": "kuveyt dinar",
        "IQD": "irak dinar",
        "AED": "bae dirhem",
        "SYP": "suriye lira",
        "AZN": "azerbaycan manat",
        "GEL": "lari,gurcistan lari",
        "BGN": "leva,bulgar leva",
        "UAH": "grivna,ukrayna grivna",
        "PLN": "zloti,polonya zloti",
        "HUF": "forint,macar forint",
        "SEK": "isvec kron",
        "NOK": "norvec kron",
        "DKK": "danimarka kron",
        "INR": "₹,hint rupi,hindistan rupi",
        "KRW": "won,kore won,guney kore won",
        "ILS": "sekel,israil sekel",
    }.items()
    for name in [code.lower(), *names.split(",")]
}
_HUNDREDTHS = {"kurus": ("TRY",), "krs": ("TRY",), "sent": ("USD", "EUR"), "cent": ("USD", "EUR")}
_read_money = TermReader([*_HUNDREDTHS, *(word for name in _CURRENCIES for word in name)])
_SPACED_THOUSANDS = re.compile(r"\b\d{1,3}(?: \d{3}){0,3} 000\b")

_PERCENT_SCALES = {"%": 1, "yuzde": 1, "‰": 10, "binde": 10}
_MINUS = ("-", "−", "eksi")
_read_percent = TermReader([*_PERCENT_SCALES, *_MINUS])


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def _money_value(text: str) -> Value | None:
    terms = _read_money(_SPACED_THOUSANDS.sub(lambda match: match[0].replace(" ", ""), text))
    hundredths = Decimal(0)
    allowed = None
    if len(terms) >= 2 and terms[-1].words[0] in _HUNDREDTHS:
        *terms, count, unit = terms
        small, allowed = read_number(count.words), _HUNDREDTHS[unit.words[0]]
        if small is None or (not terms and len(allowed) > 1):
            return None
        hundredths = small / 100
        if not terms:
            return {"amount": _plain(hundredths), "currency": allowed[0]}
    numbers = [term.words for term in terms if term.is_number]
    currency = _CURRENCIES.get(tuple(term.words[0] for term in terms if not term.is_number))
    amount = read_number(numbers[0]) if len(numbers) == 1 else None
    if amount is None or currency is None or (allowed and currency not in allowed):
        return None
    return {"amount": _plain(amount + hundredths), "currency": currency}


def _percent_value(text: str) -> Value | None:
    terms = _read_percent(text)
    numbers = [term.words for term in terms if term.is_number]
    signs = {_PERCENT_SCALES[term.words[0]] for term in terms if term.words[0] in _PERCENT_SCALES}
    number = read_number(numbers[0]) if len(numbers) == 1 and len(signs) == 1 else None
    if number is None or terms[-1].words[0] in _MINUS:
        return None
    is_negative = any(term.words[0] in _MINUS for term in terms)
    return _plain((-number if is_negative else number) / signs.pop())


_READERS = {
    "DATE": date_value,
    "TIME": time_value,
    "MONEY": _money_value,
    "PERCENT": _percent_value,
}


def value(text: str, label: str) -> Value | None:
    """ISO 8601 for DATE and TIME, an amount with its ISO currency, or a percentage's number."""
    if label not in _READERS or len(text) > MAX_VALUE_CHARACTERS:
        return None
    return _READERS[label](fold(clean(text).text))
