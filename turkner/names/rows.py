"""The rows that one label's mentions fall into, while they are being joined."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

from turkner.names.joins import Joins
from turkner.names.keys import NameSource, exact_key, join_spellings, loose_key
from turkner.names.mentions import Mention
from turkner.names.organizations import (
    without_legal_form,
)
from turkner.names.places import places_named
from turkner.text.casing import fold

_GUESSES = frozenset({"surname", "first name", "initials", "office", "sponsor", "country"})


class EntityLink(NamedTuple):
    """The entity that a mention belongs to. Mentions of one `name` and `label` are one row."""

    name: str
    label: str
    form: str  # the mention's own dictionary form
    reason: str = ""  # why the name is not the form
    guessed: bool = False  # whether the texts only make the join likely


class LabelRows:
    """The mentions of one label, joined by aliases and spellings. Further steps rename them."""

    def __init__(self, counts: Mapping[Mention, int], label: str, tagger: NameSource) -> None:
        self.counts, self._label, self._tagger = counts, label, tagger
        self.links = {
            m: EntityLink(m.name, label, m.form, m.reason or "alias", m.reason in _GUESSES)
            if m.name != m.form
            else EntityLink(m.name, label, m.form)
            for m in counts
        }
        self._names: dict[str, int] | None = None
        self.join_aliases()
        self.spellings: dict[str, str] = {}
        if len(counts) > 1 and len(set(map(loose_key, self.names()))) < len(self.names()):
            self._join_spellings()

    def _join_spellings(self) -> None:
        in_turkish = {link.name for mention, link in self.links.items() if not mention.plain}

        def is_meant(name: str) -> bool:
            likeliest = self._tagger.name(fold(name), self._label, True)
            return name in in_turkish and exact_key(likeliest) == exact_key(name)

        self.spellings = join_spellings(self.names(), self._label, is_meant)
        self.rename(self.spellings, "spelling")

    def names(self) -> Mapping[str, int]:
        """The number of mentions in each row."""
        if self._names is None:
            self._names = {}
            for mention, link in self.links.items():
                self._names[link.name] = self._names.get(link.name, 0) + self.counts[mention]
        return self._names

    def known_name(self, name: str) -> str:
        if self._label == "LOCATION" and len(found := places_named(name)) == 1:
            name = found[0].name
        main = self._tagger.main_name(name, self._label)
        if main == name and self._label == "ORGANIZATION":
            core = without_legal_form(name)
            if core != name and (known := self._tagger.main_name(core, self._label)) != core:
                return known
        return main

    def join_aliases(self, but: Container[str] = ()) -> None:
        known = ((name, self.known_name(name)) for name in self.names() if name not in but)
        self.rename({name: main for name, main in known if main != name}, "alias")

    def rename(self, names: Mapping[str, str], reason: str, guessed: bool = False) -> None:
        for mention, link in self.links.items() if names else ():
            if (name := names.get(link.name, link.name)) != link.name:
                self.move(mention, name, reason, guessed)

    def join(self, find: Callable[[Mapping[str, int]], Mapping[str, str]], reason: str) -> None:
        self.rename(find(self.names()), reason)

    def move(self, mention: Mention, name: str, reason: str, guessed: bool = False) -> None:
        link, self._names = self.links[mention], None
        if name == link.form:
            self.links[mention] = EntityLink(name, link.label, link.form)
        elif name != link.name:
            guessed = reason != "user" and (guessed or link.guessed or reason in _GUESSES)
            reason = link.reason if link.guessed and guessed else reason
            self.links[mention] = EntityLink(name, link.label, link.form, reason, guessed)


def forbid_joins(rows: LabelRows, pairs: Iterable[tuple[str, str]]) -> None:
    """Where the two names of a pair are in one row, the one that does not name it leaves."""
    written: dict[str, list[Mention]] = defaultdict(list)
    for mention in rows.counts:
        for key in {loose_key(mention.form), loose_key(mention.name)}:
            written[key].append(mention)
    for pair in pairs:
        key_of = exact_key if loose_key(pair[0]) == loose_key(pair[1]) else loose_key
        for name, other in (pair, pair[::-1]):
            key, other_key = key_of(name), key_of(other)
            theirs = (m for m in written[loose_key(other)] if key_of(m.form) == other_key)
            shared = {other_key, *(key_of(rows.links[m].name) for m in theirs)} - {key}
            for mention in written[loose_key(name)]:
                own = next((n for n in (mention.form, mention.name) if key_of(n) == key), None)
                is_other = key_of(mention.form) == other_key
                if own and not is_other and key_of(rows.links[mention].name) in shared:
                    rows.move(mention, own, mention.reason)


def force_joins(rows: LabelRows, joins: Joins) -> None:
    """A forced name takes its whole row along, unless it was only guessed to belong there."""
    spelled = {loose_key(link.name): link.name for link in rows.links.values()}

    def main_name(name: str) -> str:
        main = joins.main_name(name)
        return spelled.get(loose_key(main), main) if main.islower() else main

    forced: dict[str, set[str]] = defaultdict(set)
    for mention, link in rows.links.items():
        if mention.name in joins and not link.guessed:
            forced[link.name].add(main_name(mention.name))
    for mention, link in rows.links.items():
        if mention.name in joins:
            rows.move(mention, main_name(mention.name), "user")
        elif link.name in joins:
            rows.move(mention, main_name(link.name), "user")
        elif len(forced[link.name]) == 1:
            rows.move(mention, min(forced[link.name]), "user")
