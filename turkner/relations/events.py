"""The date, amount and percentage of an event: those in its own clause, and in the right case.

In `1995'te kurulan Akel'i 2024'te 50 milyon dolara aldı`, the clause of `aldı` starts after
`kurulan`. A value that may belong to something else is left out.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from turkner.doc import Doc, Entity, Relation
from turkner.text.casing import fold

# All patterns are of folded text.
_VERBS = {
    "joined": r"atan|atad|getiril|secil|katil|transfer|basla|imza|anlas|ustlen|devral|kadrosuna"
    r"|renklerine|kirala|gorevlendiril|gec[tem]|ol(?:du|mus|an)|gel(?:di|mis|en)|gir(?:di|mis|en)",
    "left": r"istifa|ayril|ayir|birak|emekli|alin|azled|feshe|sona er|son veril|ihrac|veda"
    r"|transfer|devret|devred|cekil",
    "met_with": r"gorus|kabul e[td]|araya gel|ziyaret|bulus|agirla|ara(?:di|yan|yarak|mis)",
    "acquired": r"satin al|devral|bunyesine|sat(?:ti|il|an|mis)|devre[td]|devri|al(?:di|an|mis)"
    r"|ortak ol|ele gecir",
    "partner_of": r"imza|anlas(?:ti|mis|an|maya)|is ?birligine|kur(?:du|mus|an)|yap(?:ti|mis|an)",
}
_VERB = {label: re.compile(rf"\b(?:{verbs})") for label, verbs in _VERBS.items()}
EVENTS = frozenset(_VERBS)
RECURRING = frozenset({"met_with", "partner_of"})  # the same two often do these again

# A participle, a converb or a finite verb ends a clause, and so do a few other words and marks.
_CLAUSE_END = re.compile(
    r"""[;:"“”]|(?<![\w'])(?:
        (?!olarak|odeyerek|resmen|tamamen|kismen|fiilen|hemen|asaleten|vekaleten|bakan|baskan
            |itibaren|gecen|ekip|rakip|yuzen|kendi|simdi)
        \w+(?:(?<![dt])[ae]n|[dt][iu]g[iu]\w*|[ae]c[ae][kg]\w*|[ae]r[ae]k|ken|[iu]nc[ae]|[iu]p|m[iu]s
            |[iu]yor(?:du)?|[lnrzy]d[iu]|[skpt]t[iu]|m[ae]kt[ae])
        |eden|giden|ureten|satan|artan|yoneten|yuruten|tutan|yaratan|isleten|belirten|kaydeden
        |ardindan|sonra|sonrasinda|once|kurulu(?=\ \w+')|dogumlu|ancak|fakat
    )(?![\w'])""",
    re.VERBOSE,
)
_ENDS_LOCATIVE = re.compile(r"(?:[dt][ae]|gunu|aksami|sabahi|gecesi)$")
_AFTER_DATE = re.compile(
    r"'n?[dt][ae]\b| (?:tarihinde|yilinda|ayinda|gunu|sonunda|basinda)\b|(?: tarihi)? itibar[iy]+la"
    r"|(?: tarihi)? itibariyle"
)
_FROM_DATE = re.compile(r"(?:'?n?[dt][ae]n| tarihinden)? (?:itibaren|gecerli)")
_AFTER_PRICE = re.compile(
    r"'y?[ae]\b(?! (?:yukse|ulas|cik|dus|yakin|kadar))| (?:karsilig|bedel|odeyerek|fiyatla)"
    r"|(?:'l[iu]k| tutarinda(?:ki)?| degerinde(?:ki)?)? (?:\w+ ){0,3}?"
    r"(?:anlasma|sozlesme|bedel|bonservis|islem|teklif|protokol|kontrat)"
)
_ENDS_DATIVE = re.compile(r"(?:dolara|liraya|euroya|avroya|sterline|tlye)$")
_AFTER_SHARE = re.compile(
    r"'s?[iu]n[iu]n?\b|'s?[iu]\b|(?:'\w+)? (?:\w+ ){0,2}?(?:hisse|pay|oran|kism|bolum)"
)
_ENDS_SHARE = re.compile(r"[iu]n[iu]$")
_ASIDE = re.compile(r"^ \([^()]*\)")  # such as the same amount in another currency
_LIST_BREAK = re.compile(r", | ve ")
_AFTER_CHARACTERS = 50
LONGEST_SENTENCE = 1500  # characters; a longer one is a list or a table


class Details(NamedTuple):
    date: str | None = None  # ISO 8601
    amount: float | None = None
    currency: str | None = None
    percent: float | None = None

    def fits(self, fuller: "Details") -> bool:
        """Whether this may be a shorter telling of the same event: `2024` fits `2024-03-05`."""
        day, full = (self.date or "").lstrip("-"), fuller.date or ""
        is_same_day = full.startswith(day) or (self.date != day and day in full[4:])
        others = zip(self[1:], fuller[1:], strict=True)
        return is_same_day and all(mine in (None, theirs) for mine, theirs in others)


class EventReader:
    """Reads the details of one document's events."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self._values = sorted((e for e in doc.entities if e.value is not None), key=_start)

    def details(
        self, relation: Relation, sentence: tuple[int, int], others: Sequence[Relation]
    ) -> Details:
        """`others` are the relations of the same sentence."""
        start, end = sentence
        first, last = (bisect_left(self._values, at, key=_start) for at in sentence)
        if relation.label not in EVENTS or first == last or end - start > LONGEST_SENTENCE:
            return Details()
        text = _Sentence(self._doc.text, start, end)
        clause = self._clause(text, relation)
        if clause is None:
            return Details()
        found = [e for e in self._values[first:last] if clause[0] <= e.start < clause[1]]
        siblings = [
            other
            for other in others
            if other.label == relation.label
            and other is not relation
            and self._clause(text, other) == clause
        ]
        own = {relation.head, relation.tail}
        own -= {index for other in siblings for index in (other.head, other.tail)}
        parties = [self._doc.entities[index] for index in own]

        def choose(values: list[Entity], is_shared: bool) -> Entity | None:
            """Of `Akel'i 5 milyona, Boran'ı 7 milyona aldı`, the value beside this one's party."""
            if siblings and not (is_shared and len(values) == 1):
                values = [v for v in values if any(text.in_one_item(v, p) for p in parties)]
                if len(values) == 1 and len(found_of(values[0].label)) == 1:
                    return None  # one price after a list may be the total
            return values[0] if len(values) == 1 else None

        def found_of(label: str) -> list[Entity]:
            return [value for value in found if value.label.endswith(label)]

        day = choose([e for e in found_of("DATE") if text.is_when(e, relation.label)], True)
        price = share = None
        if relation.label != "met_with":
            price = choose(list(filter(text.is_price, found_of("MONEY"))), False)
        if relation.label == "acquired" and (siblings or len(found_of("PERCENT")) == 1):
            share = choose(list(filter(text.is_share, found_of("PERCENT"))), False)
        money = price.value if price and isinstance(price.value, dict) else {}
        return Details(
            day.value if day and isinstance(day.value, str) else None,
            money.get("amount"),
            money.get("currency"),
            share.value if share and isinstance(share.value, int | float) else None,
        )

    def _clause(self, text: "_Sentence", relation: Relation) -> tuple[int, int] | None:
        """From the end of the clause before it, up to the event's verb."""
        ends = [self._doc.entities[index].end for index in (relation.head, relation.tail)]
        inside = [end for end in ends if text.start <= end <= text.end]
        if not inside:
            return None
        # A participle stands between the two: `Akel'i 2020'de satın alan Karyel`.
        verbs = list(_VERB[relation.label].finditer(text.lowered, min(inside) - text.start))
        between = [verb for verb in verbs if text.start + verb.end() < max(inside)]
        after = verbs[len(between) :]
        chosen = [verb for verb in between if text.is_participle(verb)][-1:] or after[:1]
        if not chosen:
            return None
        breaks = _CLAUSE_END.finditer(text.lowered, 0, chosen[0].start())
        opening = max((found.end() for found in breaks), default=0)
        return text.start + opening, text.start + chosen[0].start()


def _start(entity: Entity) -> int:
    return entity.start


class _Sentence:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.start, self.end = start, end
        self._folded = fold(text[start:end].replace("\n", " "))
        # A word with a capital is no verb, though `Hakan` and `Kurulan` may end like one.
        self.lowered = re.sub(
            r"(?<=\s)\S+",
            lambda word: "_" * len(word[0]) if text[start + word.start()].isupper() else word[0],
            self._folded,
        )
        first = len(self._folded.partition(" ")[0])
        self.lowered = "_" * first + self.lowered[first:]

    def _after(self, entity: Entity) -> str:
        after = self._folded[entity.end - self.start :][: 2 * _AFTER_CHARACTERS]
        return _ASIDE.sub("", after)[:_AFTER_CHARACTERS]

    def is_participle(self, verb: re.Match[str]) -> bool:
        following = self.lowered[verb.start() :].split(" ", 3)[:3]
        return any(_CLAUSE_END.match(word) for word in following)

    def in_one_item(self, one: Entity, other: Entity) -> bool:
        left, right = min(one.end, other.end), max(one.start, other.start)
        return not _LIST_BREAK.search(self._folded, left - self.start, right - self.start)

    def is_when(self, day: Entity, label: str) -> bool:
        after = self._after(day)
        if _FROM_DATE.match(after):
            return label in ("joined", "left")
        is_bare = day.label == "RELATIVE_DATE" and after[:1] in " ,"
        return bool(is_bare or _AFTER_DATE.match(after) or _ENDS_LOCATIVE.search(fold(day.text)))

    def is_price(self, money: Entity) -> bool:
        return bool(_AFTER_PRICE.match(self._after(money)) or _ENDS_DATIVE.search(fold(money.text)))

    def is_share(self, share: Entity) -> bool:
        return bool(_AFTER_SHARE.match(self._after(share)) or _ENDS_SHARE.search(fold(share.text)))
