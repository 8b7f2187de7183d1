"""Where the grammar must look besides the model's spans, found for a whole batch in a few scans.

`re` skips to a first character from a small set several times as fast as it does any other
search, so each trigger begins at a digit or a sign and looks around from there.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

Place = tuple[int, int]

_TRIGGER = re.compile(
    r"""[0-9%$€£¥₺@*] (?:
        (?<=[%$€£¥₺])
      | (?P<address> (?<=@) (?: \ | \w+\.\w ) )
      | (?P<serial> (?<=[0-9*]) (?:[ .()/-]{0,2}+[0-9*Xx]){6,}+
          | (?<=[0-9]) [0-9]?+ [ -]?+ (?:[A-Z]{1,3}+[ -]?+ | [a-z]{2,3}+) [0-9]{2,}+ )
      | (?<=[0-9]) (?: (?<=(?:USD|EUR|TRY|GBP|CHF).) | (?<=\b[A-Z]{3}\ .)
          | (?<=saat\ .) | (?<=\bbinde\ .)
          | [0-9]*+ (?:
              [./-]\ ?[0-9]{1,2}\ ?[./-]\ ?[0-9] | :[0-9][0-9] | (?<=[0-9]{4})/ | /20[0-9] | \ ?Ç
            | [ ,.)-]{0,4}+ (?: [A-Z]{3} | (?i:
                  tl | usd | eur | türk | avro | kuruş | sterlin
                | [a-zçğıöşüİ]++\ (?:kron|fran|yeni\b|ruble|riyal) | \([a-zçğıöşü ]+\)
                | (?:m[iİ]ly..|b[iİ]n)\ ?(?:tl|[ueatgc][subrvh]) | mn | ml | k\b
                | (?<=[0-9]{4}\ )y[ıI]l
                | oca | [şs]ub | mar | n[iİ]s | may | haz | tem | a[ğg]u | eyl | ek[iİ] | kas
                | ara[l\ ] ) ) ) ) )""",
    re.VERBOSE,
)
_WORDS = ("lira", "Lira", "LİRA", "TL", " tl", " dolar", " euro", "EURO", "üzde ", " çeyre")
_SPOKEN = {" nokta ": "address", "sıfır ": "digits", "sifir ": "digits", "TR ": "digits"}
_REACH = {"address": 40, "digits": 160}  # in characters; an IBAN in words is that long


class Triggers(NamedTuple):
    values: list[Place]
    identifiers: list[Place]


NO_TRIGGERS = Triggers([], [])


def _occurrences(text: str, word: str) -> Iterator[int]:
    place = text.find(word)
    while place >= 0:
        yield place
        place = text.find(word, place + 1)


def find_triggers(texts: Sequence[str]) -> dict[int, Triggers]:
    """By the index of each text that has any."""
    joined = "\0\0".join(texts)
    starts = [0, *accumulate(len(text) + 2 for text in texts)]
    hits = [(*match.span(), match.lastgroup) for match in _TRIGGER.finditer(joined)]
    hits += [(at + 1, at + 2, None) for word in _WORDS for at in _occurrences(joined, word)]
    for word, spoken in _SPOKEN.items():
        hits += [(at, at + 1, spoken) for at in _occurrences(joined, word)]
    triggers: dict[int, Triggers] = {}
    for start, end, kind in hits:
        index = bisect_right(starts, start) - 1
        start, end = start - starts[index], end - starts[index]
        own = triggers.get(index) or triggers.setdefault(index, Triggers([], []))
        if reach := _REACH.get(kind or ""):
            own.identifiers.append((max(0, start - reach), end + reach))
            continue
        own.values.append((start, start + 1))
        if kind:
            own.identifiers.append((start, end))
    return triggers
