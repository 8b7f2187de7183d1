"""Which mentions are one entity, in one text and across many.

Each text is read on its own (`read_mentions`). The distinct mentions of all texts are then joined
(`link_mentions`), so the order of the texts does not matter, and no text needs to be kept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from turkner.doc import FURTHER_VALUE_LABELS, IDENTIFIER_LABELS, VALUE_LABELS, Doc, Entity
from turkner.names.joins import Joins
from turkner.names.keys import NameSource, exact_key, words
from turkner.names.mentions import Mention as Mention
from turkner.names.mentions import read_mentions as read_mentions
from turkner.names.ministries import (
    HOME_COUNTRY,
    is_only_abroad,
    is_state_body,
    kind_of_body,
    of_country,
)
from turkner.names.offices import Office
from turkner.names.organizations import (
    body_key,
    holds_elsewhere,
    is_abbreviation,
    join_by_first_word,
    join_inflected,
    join_legal_forms,
    join_sponsors,
)
from turkner.names.people import Bearers, Person, is_short, join_full_names, person_across_texts
from turkner.names.rows import EntityLink as EntityLink
from turkner.names.rows import LabelRows, forbid_joins, force_joins

VALUED_LABELS = frozenset((*VALUE_LABELS, *FURTHER_VALUE_LABELS, *IDENTIFIER_LABELS))

_OFTEN = 10  # mentions


def link_entities(
    docs: Iterable[Doc], tagger: NameSource, joins: Joins | None = None
) -> list[list[EntityLink]]:
    """For each document, an EntityLink for each of its entities."""
    mentions = [read_mentions(doc, tagger) for doc in docs]
    links = link_mentions(Counter(one for found in mentions for one in found), tagger, joins)
    return [[links[mention] for mention in found] for found in mentions]


def link_mentions(
    counts: Mapping[Mention, int], tagger: NameSource, joins: Joins | None = None
) -> dict[Mention, EntityLink]:
    """The EntityLink of each distinct mention, given how often each occurs."""
    by_label: dict[str, dict[Mention, int]] = defaultdict(dict)
    for mention, count in counts.items():
        by_label[mention.label][mention] = count
    links: dict[Mention, EntityLink] = {}
    # Offices are compared by joined organizations, and ministries then by their joined heads.
    organizations = LabelRows(by_label.get("ORGANIZATION", {}), "ORGANIZATION", tagger)
    has_several = len(organizations.counts) > 1
    if has_several:
        _join_organizations(organizations)
    bodies = _joined_bodies(organizations) if has_several else {}
    people = _People(by_label.pop("PERSON", {}), tagger, bodies)
    if has_several:
        _join_ministries(organizations, people)
        _join_home_bodies(organizations)
    joined = {"PERSON": people, "ORGANIZATION": organizations}
    for label, found in {"PERSON": people.counts, **by_label}.items():
        if label in VALUED_LABELS:
            links.update(
                (mention, EntityLink(mention.name, label, mention.form)) for mention in found
            )
        elif found:
            rows = joined[label] if label in joined else LabelRows(found, label, tagger)
            if label not in joined and len(found) > 1:
                _join_abbreviations(rows)
            if joins:
                forbid_joins(rows, joins.apart)
                force_joins(rows, joins)
            links.update(rows.links)
    return links


class _People(LabelRows):
    def __init__(
        self, counts: Mapping[Mention, int], tagger: NameSource, bodies: Mapping[str, str]
    ) -> None:
        super().__init__(counts, "PERSON", tagger)
        self._bodies = bodies
        self._variants: dict[str, str] = {}
        if len(counts) < 2:
            return
        in_full = {mention for mention in counts if not is_short(mention.form)}
        self._variants = join_full_names(self.names(), map(self._person, in_full))
        self.rename(self._variants, "spelling", guessed=True)
        unsettled = {
            mention: person
            for mention in counts.keys() - in_full
            if any((person := self._person(mention)).office) or is_short(person.name)
        }
        bearers = Bearers(self._person(mention)[:2] for mention in (in_full if unsettled else ()))
        for mention, person in unsettled.items():
            self.move(mention, *person_across_texts(mention.form, person, bearers))

    def _person(self, mention: Mention) -> Person:
        office = Office(mention.title, self._bodies.get(mention.body, mention.body))
        return Person(self.links[mention].name, office, mention.reason, mention.contested)

    def full_name(self, name: str) -> str:
        name = self.known_name(name)
        name = self.spellings.get(name, name)
        return self._variants.get(name, name)


def _join_organizations(rows: LabelRows) -> None:
    before = rows.names()
    rows.join(join_inflected, "spelling")
    rows.join(join_legal_forms, "legal form")
    rows.join(partial(join_by_first_word, main_name=rows.known_name), "alias")
    rows.join(join_sponsors, "sponsor")
    rows.join_aliases(but=before)
    _join_abbreviations(rows)


def _joined_bodies(rows: LabelRows) -> dict[str, str]:
    """For the body of an office, that of its row: `TÜO Genel Müdürü` heads `Toprak Ürünleri
    Ofisi`. A key that several rows share, as `OİB` and `ÖİB` do, says nothing."""
    found: dict[str, set[str]] = defaultdict(set)
    for name, row in {(mention.name, link.name) for mention, link in rows.links.items()}:
        found[body_key(rows.known_name(name))].add(body_key(row))
    return {body: min(keys) for body, keys in found.items() if len(keys) == 1}


def _join_abbreviations(rows: LabelRows) -> None:
    """An abbreviation that one text defines holds in the others, unless one disagrees."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for mention, link in rows.links.items():
        short = mention.defined
        if short and holds_elsewhere(short, mention.name):
            meanings[exact_key(short)].add(link.name)
    if meanings:
        # A well-known abbreviation is a row's name, and may already stand for something.
        written_out = {link.name for m, link in rows.links.items() if not is_abbreviation(m.name)}
        open_names = filter(is_abbreviation, rows.names().keys() - written_out)
        found = {name: meanings.get(exact_key(name), ()) for name in open_names}
        only = {name: min(names) for name, names in found.items() if len(names) == 1}
        rows.rename(only, "abbreviation", guessed=True)
        # A body that is hardly ever written out goes by its abbreviation, as FIFA does.
        totals, used = rows.names(), Counter[tuple[str, str]]()
        for mention, link in rows.links.items():
            if link.reason == "abbreviation" and mention.form not in totals:
                used[link.name, mention.form] += rows.counts[mention]
        usual = {
            name: short
            for (name, short), count in used.items()
            if count >= max(_OFTEN, 0.8 * totals[name])
            and len(meanings.get(exact_key(short), ())) == 1
        }
        rows.rename(usual, "abbreviation")


def _join_ministries(rows: LabelRows, people: _People) -> None:
    """`Dışişleri Bakanı Rubio` heads the ministry that other texts give him, with its country."""
    kinds = {m: kind_of_body(m.name) for m in rows.counts if m.head}
    if len(kinds) < 2:
        return
    heads = {mention: people.full_name(mention.head) for mention in kinds}
    bearers: dict[tuple[str, str], set[str]] = defaultdict(set)
    for mention, head in heads.items():
        if not is_short(head):
            bearers[words(head)[-1], kinds[mention]].add(head)
    headed: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    for mention, head in heads.items():
        found = bearers[words(head)[-1], kinds[mention]]
        full = min(found) if is_short(head) and len(found) == 1 else head
        headed[full, kinds[mention]].append(mention)
    for mentions in headed.values():
        bare = [mention for mention in mentions if is_state_body(mention.name)]
        placed = [mention for mention in mentions if not is_state_body(mention.name)]
        names = {rows.links[mention].name for mention in placed}
        without, within = (sum(map(rows.counts.__getitem__, found)) for found in (bare, placed))
        if without >= _OFTEN * max(within, 1) and not is_only_abroad(bare[0].name):
            # Türkiye's own minister, as in `İran'ın Dışişleri Bakanı Fidan'a yanıtı`.
            usual = rows.links[max(bare, key=lambda m: (rows.counts[m], m))].name
            for mention in placed:
                rows.move(mention, usual, "office")
        elif len(names) == 1:
            for mention in bare:
                rows.move(mention, min(names), "country")


def _join_home_bodies(rows: LabelRows) -> None:
    """A bare `Meclis` or `Merkez Bankası` is Türkiye's, unless its text suggests another."""
    names = rows.names()
    for mention, link in rows.links.items():
        is_open = not mention.contested and is_state_body(link.name)
        if is_open and (own := of_country(HOME_COUNTRY, link.name)) in names:
            rows.move(mention, own, "country")


def linked_names(entities: Sequence[Entity], tagger: NameSource) -> list[str]:
    """The name under which each entity of one text is counted."""
    return [link.name for link in link_entities([Doc("", list(entities))], tagger)[0]]


def link_surnames(entities: Sequence[Entity]) -> list[str]:
    """The name of each entity of one text, with a bare surname replaced by the full name."""
    return text_names(Doc("", list(entities)))


def text_names(doc: Doc) -> list[str]:
    """As `link_surnames`, but a title or a company may also settle a surname."""
    pairs = zip(doc.entities, read_mentions(doc, None), strict=True)
    return [
        mention.name
        if entity.label == "PERSON" and not mention.contested
        else entity.name or entity.text
        for entity, mention in pairs
    ]
