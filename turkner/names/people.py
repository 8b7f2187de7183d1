"""Which full name a surname, a first name or initials stand for: in one text, and across texts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from turkner.names.keys import MOST_RIVALS, usual_form, words
from turkner.names.offices import NATIONAL_OFFICES, SOLE_OFFICES, VAGUE_OFFICES, Office, titles_of
from turkner.text.casing import fold

_PARTICLES = frozenset("van von de der den di da del dos du la le el al bin ibn".split())
# Alone, one of these is somebody's first name, whoever has it as a surname.
_FIRST_NAMES = frozenset(
    """abdullah adem ahmed ahmet ali arda ayse baris berk burak can cem deniz ece efe elif emin
    emine emre eren fatih fatma hakan halil hasan hatice huseyin ibrahim ismail kemal mahmud mahmut
    mehmet mert meryem muhammed murat musa mustafa nur omer onur osman ramazan recep salih selim
    suleyman umut veli yasin yusuf zeynep""".split()
)
_RELATIVE = re.compile(
    r"\b(?:esi|karisi|kocasi|kizi|oglu|annesi|babasi|kardesi|abisi|agabeyi|ablasi|torunu|yegeni"
    r"|gelini|amcasi|dedesi|kuzeni)(?: \w+)? $"
)
_ADDRESS = re.compile(r" (?:bey|hanım|hanim|hoca|abi|abla|usta|teyze|amca)", re.IGNORECASE)
_STOP = re.compile(r"[.!?:\n]")
_SENTENCE_CHARACTERS = 150


class Person(NamedTuple):
    """A mention of a person, as far as its own text settles it."""

    name: str
    office: Office = Office()
    reason: str = ""
    contested: bool = False  # whether the text has, or may have, several people of this surname


def is_short(name: str) -> bool:
    """Whether a name is only one word, initials and a surname, or as `von der Leyen`."""
    parts = words(name)
    return " " not in name or len(parts[0]) == 1 or _PARTICLES.issuperset(parts[:-1])


def _abbreviates(short: Sequence[str], full: Sequence[str]) -> bool:
    """`A. Kaya`, `A. N. Kaya`, `Ayşe N. Kaya` and `Kaya` for `Ayşe Nur Kaya`; not `Ayşe Kaya`."""
    if tuple(short) == tuple(full[-len(short) :]):
        return len(short) > 1 or len(short[0]) > 1
    given, names = short[:-1], full[:-1]
    if len(given) != len(names) and not (len(given) == 1 == len(given[0]) and names):
        return False
    return all(mine in (theirs, theirs[0]) for mine, theirs in zip(given, names, strict=False))


def _may_be_one(body: str, other: str) -> bool:
    """`Karyel Holding` may be `Karyel`, and a ministry may or may not be given its country."""
    shorter, longer = sorted((body, other), key=len)
    return longer.startswith(shorter) or (" " in shorter and longer.endswith(shorter))


class Bearers:
    """Full names and their offices, found by surname."""

    def __init__(self, people: Iterable[tuple[str, Office]]) -> None:
        self._found: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._titles: dict[str, set[str]] = defaultdict(set)
        self._bodies: dict[str, set[str]] = defaultdict(set)
        self.by_first_name: dict[str, set[str]] = defaultdict(set)
        for name, office in people:
            parts = words(name)
            self.by_first_name[parts[0]].add(name)
            self._found[parts[-1], "", ""].add(name)
            self._found[parts[-1], parts[0][0]].add(name)
            for title in titles_of(office):
                for clue in ((title, office.body), (title, ""), ("", office.body)):
                    self._found[parts[-1], *clue].add(name)
                if title and title not in VAGUE_OFFICES:
                    self._titles[name].add(title)
            if office.body:
                self._bodies[name].add(office.body)

    def of(self, short: str, office: Office | None = None) -> list[str] | None:
        """Those whom a short name may mean, with that office. None if they are very many."""
        parts = words(short)
        is_initial = len(parts) > 1 and len(parts[0]) == 1
        clue = office or ((parts[0],) if is_initial else ("", ""))
        found = self._found.get((parts[-1], *clue), ())
        if len(found) > MOST_RIVALS:
            return None
        return [name for name in found if _abbreviates(parts, words(name))]

    def holder(self, short: str, office: Office) -> str | None:
        """The one bearer who has the office."""
        for clue in dict.fromkeys([office, Office("", office.body), Office(office.title)]):
            found = self.of(short, clue) if any(clue) else []
            found = found and [name for name in found if self.may_hold(name, office)]
            if found is None or found:
                return found[0] if found and len(found) == 1 else None
        return None

    def is_official(self, name: str) -> bool:
        return name in self._titles

    def holds(self, name: str, office: Office) -> bool:
        return any(office) and name in self._found.get((words(name)[-1], *office), ())

    def may_hold(self, name: str, office: Office) -> bool:
        """False for `Vali Kaya` if the person is only known as a minister."""
        titles, bodies = self._titles.get(name), self._bodies.get(name)
        if titles and office.title and office.title not in titles | VAGUE_OFFICES:
            return False
        if not (bodies and office.body) or office.body in bodies:
            return True
        return len(bodies) <= MOST_RIVALS and any(_may_be_one(office.body, one) for one in bodies)


def people_in_text(
    text: str, spans: Sequence[tuple[int, int]], people: Sequence[Person]
) -> list[Person]:
    """Each mention, with the full name that its text gives it."""
    if len(people) < 2:
        return list(people)
    first: dict[str, tuple[int, int]] = {}
    for person, span in zip(people, spans, strict=True):
        first.setdefault(person.name, span)
    fullest = _fullest_names(text, first)
    bearers = Bearers((fullest[p.name], p.office) for p in people if p.name in fullest)
    offices: dict[str, set[Office]] = defaultdict(set)
    for person in people:
        if any(person.office) and person.name not in fullest:
            offices[person.name].add(person.office)

    addressed = {
        p.name for p, span in zip(people, spans, strict=True) if _ADDRESS.match(text, span[1])
    }
    common = {name: common_office(offices[name]) for name in first if name not in fullest}

    def settle(person: Person) -> Person:
        name, office = person.name, person.office
        if name in fullest:
            reason = "" if fullest[name] == name else _reason(name)
            namesakes = bearers.of(words(name)[-1])
            return Person(fullest[name], office, reason, namesakes is None or len(namesakes) > 1)
        if any(office) and (holder := bearers.holder(name, office)):
            return Person(holder, Office(), "office")
        found = bearers.of(name)
        given = bearers.by_first_name.get(words(name)[0], ()) if " " not in name else ()
        if found is None or len(given) > 1 or len({*found, *given}) > 1:
            return Person(name, office, contested=True)
        # `Bakan Kaya` says who the text's other bare `Kaya` are, too.
        shared = common[name]
        if not found and not given:
            return Person(name, office if any(office) else shared or Office(), "", shared is None)
        (full,) = {*found, *given}
        if not found and not (name in addressed or offices[name] or bearers.is_official(full)):
            return Person(name, office, contested=True)  # a film's `David` is not its director
        if _is_another(text, first[name], first[full]):
            return Person(name, office, contested=True)
        # With another office than the bearer's, it is the bearer only if other texts say so.
        if any(office):
            return Person(full, office, "office", not bearers.may_hold(full, office))
        foreign = [other for other in offices[name] if not bearers.may_hold(full, other)]
        reason = _reason(name) if found else "first name"
        return Person(full, min(foreign, default=shared or Office()), reason, bool(foreign))

    settled = {person: settle(person) for person in dict.fromkeys(people)}
    return [settled[person] for person in people]


def _reason(short: str) -> str:
    return "initials" if any(len(word) == 1 for word in words(short)) else "surname"


def common_office(offices: set[Office]) -> Office | None:
    """None if they cannot all be one person's."""
    titles = {office.title for office in offices} - VAGUE_OFFICES - {""}
    bodies = {office.body for office in offices} - {""}
    if len(titles) > 1 or len(bodies) > 1:
        return None
    return Office(min(titles, default=""), min(bodies, default=""))


def _fullest_names(text: str, first: Mapping[str, tuple[int, int]]) -> dict[str, str]:
    """For each full name, the fullest that it stands for: `Ahmet Hamdi Tanpınar` may come again
    as `Hamdi Tanpınar` or `Ahmet H. Tanpınar`."""
    by_surname: dict[str, list[str]] = defaultdict(list)
    for name in first:
        if not is_short(name):
            by_surname[words(name)[-1]].append(name)
    fullest: dict[str, str] = {}
    for names in by_surname.values():
        for name in names:
            fuller = [
                other
                for other in (names if 1 < len(names) <= MOST_RIVALS else ())
                if first[other] < first[name]
                and _abbreviates(words(name), words(other))
                and fullest[other] == other
                and words(name) != words(other)
                and not _in_one_sentence(text, first[other], first[name])
                and not _follows_relative(text, first[name])
            ]
            fullest[name] = fuller[0] if len(fuller) == 1 else name
    return fullest


def _in_one_sentence(text: str, left: tuple[int, int], right: tuple[int, int]) -> bool:
    is_near = 0 < right[0] - left[1] < _SENTENCE_CHARACTERS
    return is_near and not _STOP.search(text, left[1], right[0])


def _follows_relative(text: str, span: tuple[int, int]) -> bool:
    return bool(_RELATIVE.search(fold(text[max(span[0] - 30, 0) : span[0]])))


def _is_another(text: str, short: tuple[int, int], full: tuple[int, int]) -> bool:
    """In `Kaya, eşi Ayşe Kaya ile geldi`, the surname is not hers."""
    if short < full:
        return _in_one_sentence(text, short, full) or _follows_relative(text, full)
    return _in_one_sentence(text, full, short) and _follows_relative(text, short)


def person_across_texts(short: str, person: Person, bearers: Bearers) -> tuple[str, str]:
    """The name for a mention that was written `short`, and the reason for it."""
    name, office = person.name, person.office
    if len(words(short)[-1]) == 1:  # the press hides many people behind the same initials
        return name, person.reason
    holder = bearers.holder(short, office) if any(office) else None
    if not is_short(name):
        is_known = holder == name or bearers.holds(name, office)
        if is_known or not (holder or person.contested):
            return name, person.reason
        # The text names only `Emine Kaya` in full, but `Bakan Kaya` is known to be another.
        return (holder, "office") if holder and person.reason == "office" else (short, "")
    if holder:
        return holder, "office"
    word = words(name)[0]
    if (
        person.contested
        or word in _FIRST_NAMES
        or (len(word) > 1 and word in bearers.by_first_name)
    ):
        return name, ""
    found = bearers.of(name) or []
    if len(found) == 1 and bearers.may_hold(found[0], office):
        return found[0], _reason(name)
    return name, ""


def join_full_names(counts: Mapping[str, int], people: Iterable[Person]) -> dict[str, str]:
    """Full names that are one person's: `Ayşe N. Kaya` and `Ayşe Nur Kaya`, and two ways to write
    the holder of one office, as `Volodimir Zelenskiy` and `Vladimir Zelenskiy`."""
    holders: dict[tuple[Office, str], set[str]] = defaultdict(set)
    contested = set()
    for name, office, _, has_namesake in people:
        is_sole = office.title in (SOLE_OFFICES if office.body else NATIONAL_OFFICES)
        if is_sole and not is_short(name):
            holders[office, words(name)[0]].add(name)
            holders[office, words(name)[-1]].add(name)
            if has_namesake:
                contested.add(name)
    variants: dict[str, set[str]] = defaultdict(set)
    for names in holders.values():
        for one, other in combinations(names if len(names) <= MOST_RIVALS else (), 2):
            if not contested.issuperset((one, other)) and _are_variants(words(one), words(other)):
                variants[one].add(other)
                variants[other].add(one)
    usual = {
        name: usual_form({form: counts[form] for form in (name, *others)})
        for name, others in variants.items()
    }
    joined = {name: main for name, main in usual.items() if usual[main] == main}
    with_initial = {name for name in counts if any(len(word) == 1 for word in words(name)[1:-1])}
    if with_initial:
        surnames = {words(name)[-1] for name in with_initial}
        rivals = (name for name in counts.keys() - with_initial if words(name)[-1] in surnames)
        bearers = Bearers((name, Office()) for name in rivals if not is_short(name))
        for name in with_initial:
            if not is_short(name) and len(found := bearers.of(name) or []) == 1:
                joined[name] = joined.get(found[0], found[0])
    return joined


def _are_variants(one: Sequence[str], other: Sequence[str]) -> bool:
    from rapidfuzz.distance import Levenshtein

    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < len(longer):
        rest = iter(longer)
        is_part = shorter[-1] == longer[-1] and all(word in rest for word in shorter)
        return is_part and min(map(len, longer)) > 1  # `George W. Bush` is not `George Bush`
    differing = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return not differing
    letters = min(map(len, differing[0]))
    return Levenshtein.distance(*differing[0]) <= (letters >= 6) + (letters >= 8)
