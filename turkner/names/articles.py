"""Paragraphs that are tagged as texts of their own still share the names of their article."""

from collections import defaultdict
from collections.abc import Collection

from turkner.names.keys import NameSource, loose_key
from turkner.names.mentions import Mention
from turkner.names.ministries import NamedStates, is_state_body
from turkner.names.offices import Office
from turkner.names.people import Bearers, Person, common_office, is_short, person_across_texts


def settle_in_article(mentions: Collection[Mention], tagger: NameSource) -> dict[Mention, Mention]:
    """The surnames, abbreviations and ministries that other paragraphs settle, made fuller."""
    people = [mention for mention in mentions if mention.label == "PERSON"]
    bodies = [mention for mention in mentions if mention.label == "ORGANIZATION"]
    settled = _surnames(people) | _abbreviations(bodies)
    if unplaced := [m for m in bodies if m.name == m.form and is_state_body(m.name)]:
        states = NamedStates((mention[:2] for mention in mentions), tagger)
        for mention in unplaced:
            if (name := states.placed(mention.name, bool(mention.head))) != mention.name:
                settled[mention] = mention._replace(name=name, reason="country")
            elif states.may_be_another(name):
                settled[mention] = mention._replace(contested=True)
    return settled


def _surnames(people: list[Mention]) -> dict[Mention, Mention]:
    short = [mention for mention in people if is_short(mention.name) and not mention.contested]
    if not short:
        return {}
    bearers = Bearers((m.name, m.office) for m in people if not is_short(m.form))
    offices: dict[str, set[Office]] = defaultdict(set)
    for mention in short:
        offices[mention.name].add(mention.office)
    common = {name: common_office(found) for name, found in offices.items()}
    settled = {}
    for mention in short:
        office, shared = mention.office, common[mention.name]
        found = bearers.of(mention.name)
        if not any(office) and found is not None and len(found) < 2 and shared:
            office = shared  # `Bakan Kaya` says who the article's other bare `Kaya` are
        name, reason = person_across_texts(mention.form, Person(mention.name, office), bearers)
        reason = "surname" if reason and office != mention.office else reason
        settled[mention] = mention._replace(
            name=name, reason=reason, title=office.title, body=office.body
        )
    return settled


def _abbreviations(bodies: list[Mention]) -> dict[Mention, Mention]:
    meanings: dict[str, set[str]] = defaultdict(set)
    for mention in bodies:
        if short := mention.defined:
            meanings[loose_key(short)].add(mention.name)
    found = {m: meanings.get(loose_key(m.form), ()) for m in bodies if meanings and not m.reason}
    return {
        mention: mention._replace(name=min(names), reason="abbreviation")
        for mention, names in found.items()
        if len(names) == 1
    }
