"""Counts the entities of a stream: one row for each."""

import json
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from turkner.doc import Doc
from turkner.names.joins import Joins
from turkner.names.keys import NameSource
from turkner.names.linking import EntityLink, Mention, link_mentions, read_mentions
from turkner.names.places import KnownPlace, locate

Row = tuple[str, str]  # a name and its label

_MONEY = re.compile(r"(-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?) ([A-Z]{3})")


class _Count(NamedTuple):
    name: str
    label: str
    count: int  # type: ignore[assignment]  # of mentions; hides tuple.count
    texts: int  # how many texts hold those mentions


class NameCount(_Count):
    """Unpacks as its name, label and two counts. The rest describes the entity."""

    forms: Sequence[str] = ()  # as the texts call it, the most frequent first

    @property
    def place(self) -> KnownPlace | None:
        return place_of((self.name, self.label))

    @property
    def money(self) -> tuple[float | None, str | None]:
        """The amount and currency of a MONEY row that has a value."""
        found = _MONEY.fullmatch(self.name) if self.label == "MONEY" else None
        return (json.loads(found[1]), found[2]) if found else (None, None)


def place_of(row: Row) -> KnownPlace | None:
    return locate(row[0]) if row[1] == "LOCATION" else None


class MentionCounts:
    """The mentions of many texts, without the texts."""

    def __init__(self) -> None:
        self.mentions: Counter[Mention] = Counter()
        # A text counts once for a row, and the rows are not known yet.
        self._texts: dict[Mention, array[int]] = defaultdict(partial(array, "I"))
        self._added = 0

    def add(self, mentions: Sequence[Mention]) -> None:
        """The mentions of one text."""
        self.mentions.update(mentions)
        for mention in set(mentions):
            self._texts[mention].append(self._added)
        self._added += 1

    def rows(self, links: Mapping[Mention, EntityLink]) -> list[NameCount]:
        """The most frequent first."""
        texts: dict[Row, list[array[int]]] = defaultdict(list)
        for mention, numbers in self._texts.items():
            texts[links[mention][:2]].append(numbers)
        rows = []
        for row, forms in count_forms(self.mentions, links).items():
            rows.append(NameCount(*row, sum(forms.values()), len(set().union(*texts[row]))))
            rows[-1].forms = list(forms)
        return sorted(rows, key=lambda row: (-row.count, row.name, row.label))


def count_forms(
    counts: Mapping[Mention, int], links: Mapping[Mention, EntityLink]
) -> dict[Row, dict[str, int]]:
    """The forms of each row, the most frequent first."""
    forms: dict[Row, dict[str, int]] = defaultdict(dict)
    for mention, count in counts.items():
        found = forms[links[mention][:2]]
        found[mention.form] = found.get(mention.form, 0) + count
    return {
        row: dict(sorted(found.items(), key=lambda item: (-item[1], item[0])))
        for row, found in forms.items()
    }


def summarize(
    docs: Iterable[Doc], tagger: NameSource, joins: Joins | None = None
) -> list[NameCount]:
    """The most frequent first. Dates and amounts are counted by their value, if they have one."""
    counts = MentionCounts()
    for doc in docs:
        counts.add(read_mentions(doc, tagger))
    return counts.rows(link_mentions(counts.mentions, tagger, joins))
