"""Relations as facts between entities, counted over many texts."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import turkner
from turkner.doc import Doc, Relation
from turkner.names.joins import Joins
from turkner.names.keys import MOST_RIVALS, NameSource, loose_key, usual_form
from turkner.names.linking import EntityLink, Mention, link_entities, link_mentions, read_mentions
from turkner.names.places import KnownPlace
from turkner.names.summary import count_forms, place_of
from turkner.relations.events import EVENTS, LONGEST_SENTENCE, RECURRING, Details, EventReader
from turkner.relations.roles import role_of

SENTENCES = 10  # kept for each fact, by default
SYMMETRIC = frozenset({"family_of", "met_with", "partner_of"})

_TAKE_ROLE = frozenset({"works_for", "leads", "joined", "left"})
_MOST_ROLES = 3
_MARGIN = 250  # characters


class NamedTriple(NamedTuple):
    head: str
    label: str
    tail: str
    head_type: str
    tail_type: str


class Evidence(NamedTuple):
    """One place where a text states a fact."""

    score: float | None
    sentence: str
    source: str = ""  # the file, and the place in it
    doc: int = 0  # the index of the text, among those that were counted
    relation: int = 0  # an index into its relations


class Statement(NamedTuple):
    """A relation as its own text tells it, before its ends are joined with other texts'."""

    head: Mention
    label: str
    tail: Mention
    role: str | None
    details: Details
    evidence: Evidence


@dataclass(slots=True)
class Fact:
    head: str
    label: str
    tail: str
    head_type: str
    tail_type: str
    count: int  # of the sentences that state it, repeats included
    score: float | None  # the highest
    sentences: list[str]  # distinct ones, the surest first
    role: str | None = None  # several have `; ` between them, the most frequent first
    date: str | None = None  # this and the next three are an event's
    amount: float | None = None
    currency: str | None = None
    percent: float | None = None
    head_forms: Sequence[str] = ()
    tail_forms: Sequence[str] = ()
    evidence: Sequence[Evidence] = ()  # of each of `sentences`

    @property
    def head_place(self) -> KnownPlace | None:
        return place_of((self.head, self.head_type))

    @property
    def tail_place(self) -> KnownPlace | None:
        return place_of((self.tail, self.tail_type))


def entity_names(doc: Doc, tagger: NameSource) -> list[str]:
    """What a fact calls each entity: its full and main name, or a date's ISO form."""
    return [link.name for link in link_entities([doc], tagger)[0]]


def _by_sentence(doc: Doc, names: Sequence[str]) -> Iterator[tuple[tuple[int, int], list[int]]]:
    """Each sentence's span, with the indexes of its relations. One told twice is given once."""
    spans = (doc.sentences() if doc.relations else None) or [(0, 0)]
    starts = [start for start, _ in spans]
    found: dict[int, dict[tuple[str, ...], int]] = defaultdict(dict)
    for index, relation in enumerate(doc.relations or ()):
        last = max(doc.entities[relation.head].start, doc.entities[relation.tail].start)
        told = names[relation.head], relation.label, names[relation.tail]
        found[max(0, bisect_right(starts, last) - 1)].setdefault(told, index)
    return ((spans[number], list(told.values())) for number, told in found.items())


def triples(doc: Doc, tagger: NameSource, joins: Joins | None = None) -> Iterator[NamedTriple]:
    """One document's relations by name, once for each sentence that states one."""
    relations = doc.relations
    if not relations:
        return
    mentions = read_mentions(doc, tagger)
    labels = {mentions[end].label for relation in relations for end in _pair(relation)}
    links = link_mentions(Counter(m for m in mentions if m.label in labels), tagger, joins)
    found = [_triple(links[mentions[r.head]], r.label, links[mentions[r.tail]]) for r in relations]
    if len(set(found)) < len(found):
        names = [links[m].name if m in links else "" for m in mentions]
        found = [found[index] for _, indexes in _by_sentence(doc, names) for index in indexes]
    yield from filter(None, found)


def statements(doc: Doc, mentions: Sequence[Mention], tagger: NameSource) -> Iterator[Statement]:
    """A document's relations, once for each sentence that states one."""
    relations = doc.relations or ()
    events = EventReader(doc) if any(r.label in EVENTS for r in relations) else None
    for span, indexes in _by_sentence(doc, [mention.name for mention in mentions]):
        together = [relations[index] for index in indexes]
        roles = {_pair(r): role for r in together if (role := role_of(doc, r, tagger))}
        for index, relation in zip(indexes, together, strict=True):
            yield Statement(
                mentions[relation.head],
                relation.label,
                mentions[relation.tail],
                roles.get(_pair(relation)) if relation.label in _TAKE_ROLE else None,
                events.details(relation, span, together) if events else Details(),
                Evidence(relation.score, _quoted(doc, span, relation), relation=index),
            )


def _quoted(doc: Doc, sentence: tuple[int, int], relation: Relation) -> str:
    """The sentence on one line. Of an endless one, the words around the relation's later end."""
    start, end = sentence
    if end - start > LONGEST_SENTENCE:
        middle = max(doc.entities[relation.head].start, doc.entities[relation.tail].start)
        start, end = max(start, middle - _MARGIN), min(end, middle + _MARGIN)
    text = " ".join(doc.text[start:end].split())
    return "… " * (start > sentence[0]) + text + " …" * (end < sentence[1])


def _pair(relation: Relation) -> tuple[int, int]:
    return relation.head, relation.tail


def _triple(head: EntityLink, label: str, tail: EntityLink) -> NamedTriple | None:
    """None if it only says that an entity is related to itself."""
    if head[:2] != tail[:2]:
        return NamedTriple(head.name, label, tail.name, head.label, tail.label)
    if label == "alias_of" and loose_key(head.form) != loose_key(tail.form):
        return NamedTriple(head.form, label, tail.form, head.label, tail.label)
    return None


@dataclass(slots=True)
class _Support:
    """All the statements of one thing."""

    count: int = 0
    roles: Counter[str] = field(default_factory=Counter)
    evidence: list[Evidence] = field(default_factory=list)

    def extend(self, other: "_Support") -> None:
        self.count += other.count
        self.roles.update(other.roles)
        self.evidence += other.evidence

    def keep_best(self, most: int) -> None:
        """By score and then by text, so that the order of the texts does not matter."""
        best: dict[str, Evidence] = {}
        for found in sorted(self.evidence, key=lambda e: (-(e.score or 0), *e[1:])):
            best.setdefault(found.sentence, found)
        self.evidence = list(best.values())[:most]


class FactCounts:
    """The statements of many texts. Memory grows with the different ones, not with the texts."""

    def __init__(self, sentences: int = SENTENCES) -> None:
        self._sentences = sentences
        self._stated: dict[tuple[Mention, str, Mention, Details], _Support] = defaultdict(_Support)

    def add(self, statement: Statement) -> None:
        head, label, tail, role, details, evidence = statement
        support = self._stated[head, label, tail, details]
        support.count += 1
        support.evidence.append(evidence)
        if role:
            support.roles[role] += 1
        if len(support.evidence) > 2 * self._sentences + 2:
            support.keep_best(max(self._sentences, 1))

    def facts(
        self, mentions: Mapping[Mention, int], links: Mapping[Mention, EntityLink]
    ) -> list[Fact]:
        """The most frequent first."""
        joined: dict[NamedTriple, dict[Details, _Support]] = defaultdict(
            lambda: defaultdict(_Support)
        )
        for (head, label, tail, details), support in self._stated.items():
            ends = [links[head], links[tail]]
            if label in SYMMETRIC:
                ends.sort()
            if ends[0][:2] != ends[1][:2]:  # an alias that was joined is among the row's forms
                triple = NamedTriple(
                    ends[0].name, label, ends[1].name, ends[0].label, ends[1].label
                )
                joined[triple][details].extend(support)
        forms = {row: list(found) for row, found in count_forms(mentions, links).items()}
        facts = []
        for triple, told in joined.items():
            for details, support in _distinct_events(triple.label, told).items():
                support.keep_best(max(self._sentences, 1))
                score, evidence = support.evidence[0].score, support.evidence[: self._sentences]
                fact = Fact(*triple, support.count, score, [found.sentence for found in evidence])
                fact.role, fact.evidence = _role(support.roles), evidence
                fact.date, fact.amount, fact.currency, fact.percent = details
                fact.head_forms = forms.get((triple.head, triple.head_type), [triple.head])
                fact.tail_forms = forms.get((triple.tail, triple.tail_type), [triple.tail])
                facts.append(((-fact.count, triple, str(details)), fact))
        return [fact for _, fact in sorted(facts, key=lambda pair: pair[0])]


def _distinct_events(label: str, told: dict[Details, _Support]) -> dict[Details, _Support]:
    """A telling with fewer details is of the one event that it fits. Two meetings stay two rows."""
    if not 1 < len(told) <= MOST_RIVALS:
        return told
    fullest = [one for one in told if not any(one != other and one.fits(other) for other in told)]
    events: dict[Details, _Support] = defaultdict(_Support)
    for details, support in told.items():
        fitting = list(filter(details.fits, fullest))
        is_same = len(fitting) == 1 and (any(details) or label not in RECURRING)
        events[fitting[0] if is_same else details].extend(support)
    return events


def _role(roles: Mapping[str, int]) -> str | None:
    """`Başkan` adds nothing to `Genel Başkan`, nor does a rare variant to a frequent role."""
    spellings: dict[str, dict[str, int]] = defaultdict(dict)
    for role, count in roles.items():
        spellings[loose_key(role)][role] = count
    counts = {key: sum(found.values()) for key, found in spellings.items()}
    chosen: list[str] = []
    for key in sorted(counts, key=lambda key: (-counts[key], -len(key), key)):
        is_rare = bool(chosen) and 5 * counts[key] < counts[chosen[0]]
        if not is_rare and not any(_is_same_office(key, other) for other in chosen):
            chosen.append(key)
    return "; ".join(usual_form(spellings[key]) for key in chosen[:_MOST_ROLES]) or None


def _is_same_office(key: str, other: str) -> bool:
    short, long = sorted((key, other), key=len)
    return long.endswith((short, short + "i", short + "u", short + "si", short + "su"))


def collect_facts(
    docs: Iterable[Doc],
    tagger: NameSource | None = None,
    sentences: int = SENTENCES,
    joins: Joins | None = None,
) -> list[Fact]:
    """The facts of documents that have relations. The tagger defaults to the bundled one."""
    tagger = tagger or turkner.load()
    mentions: Counter[Mention] = Counter()
    counts = FactCounts(sentences)
    for number, doc in enumerate(docs):
        found = read_mentions(doc, tagger)
        mentions.update(found)
        for statement in statements(doc, found, tagger):
            counts.add(statement._replace(evidence=statement.evidence._replace(doc=number)))
    return counts.facts(mentions, link_mentions(mentions, tagger, joins))
