"""What one text says of who or what each of its entities is."""

import re
from collections import defaultdict
from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from turkner.doc import FURTHER_LABELS, NAME_LABELS, VALUE_LABELS, Doc, Entity
from turkner.names import ministries
from turkner.names.keys import NameSource, loose_key, words
from turkner.names.offices import Office, office_before
from turkner.names.organizations import abbreviates, body_key
from turkner.names.people import Person, people_in_text
from turkner.names.places import country_of, qualified
from turkner.names.values import value
from turkner.text.casing import APOSTROPHES, fold, lower

_BODY_LABELS = ("ORGANIZATION", "LOCATION")
_ABBREVIATED_LABELS = (*_BODY_LABELS, "EVENT", "LAW")
_DEFINITION = re.compile(
    rf"""(?:[{APOSTROPHES}]\w{{1,8}})?\s?\(\s?(?:kısaca )?(["“']?)([^()"“”\n]{{2,80}}?)["”']?\)"""
)
_GENITIVE = re.compile(r"'n?[iu]n(?: \w+(?:ndeki|ndaki))? |'y?[ae] bagli | ili(?:nin)? ")
_SETTLEMENT = re.compile(r" (?:ilce|kent|sehr|belde|kasaba|koy|mahalle)")
_SUPPORTER = re.compile(
    r"(?:(?<=spor)|(?<=Fenerbahçe)|(?<=Galatasaray)|(?<=Beşiktaş))l[ıiu](?:l[ae]r)?$"
)
_REACH = 40  # characters between two entities that may belong together


class Mention(NamedTuple):
    """An entity without its text: all that is needed to join it with those of other texts."""

    label: str
    form: str  # its own dictionary form, or its value
    name: str  # the fullest name that its text gives it
    reason: str = ""  # why that name is not its form
    plain: bool = False  # whether its text was typed without Turkish letters
    title: str = ""  # a person's kind of office
    body: str = ""  # a key of the organization or place of that office
    contested: bool = False  # whether its text may have another person or body of this name
    abbreviation: str = ""  # that its text defines for an organization
    head: str = ""  # the person who heads a ministry or the like

    @property
    def office(self) -> Office:
        return Office(self.title, self.body)

    @property
    def defined(self) -> str:
        """The short name that its text says is `name`'s, if any."""
        return self.form if self.reason == "abbreviation" else self.abbreviation


def read_mentions(doc: Doc, tagger: NameSource | None) -> list[Mention]:
    """A Mention for each entity. Without a tagger, no alias is known and no suffix is cut."""
    text, entities = doc.text, doc.entities
    plain = bool(text) and text.isascii()
    mentions = []
    for entity in entities:
        form = entity.name if entity.value is None else None
        if form is None:
            form = _form(entity, text, tagger)
        elif form != entity.text and tagger and _is_restyled(entity, form, tagger):
            form = entity.text
        mentions.append(Mention(entity.label, form, form, "", plain))
    named = [index for index, entity in enumerate(entities) if entity.label in NAME_LABELS]
    if named or "(" in text:
        named.sort(key=lambda index: entities[index].start)
        reading = _Reading(text, entities, mentions, named)
        reading.name_places()
        reading.name_bodies(tagger)
        reading.expand_abbreviations()
        reading.name_people(tagger)
    return mentions


def _is_restyled(entity: Entity, name: str, tagger: NameSource) -> bool:
    """Whether the name only adds a logo's inner capital. Texts decide how a row is spelled."""
    written = entity.text
    if entity.label != "ORGANIZATION" or not written.istitle() or " " in written:
        return False
    is_logo = name[0] == written[0] and name[-1:].islower() and lower(name) == lower(written)
    return is_logo and tagger.name(written, entity.label, True) == name  # not from a user's list


def _form(entity: Entity, text: str, tagger: NameSource | None) -> str:
    found = entity.value
    if found is None and entity.label in VALUE_LABELS and entity.score is None:
        found = value(entity.text, entity.label)  # another tagger's entity
    if isinstance(found, dict):
        return " ".join(map(str, found.values()))
    if found is not None:
        return f"{found}%" if entity.label == "PERCENT" else str(found)
    written = " ".join(entity.text.split())
    if entity.label in VALUE_LABELS:
        return lower(written)
    if tagger and entity.label in (*NAME_LABELS, *FURTHER_LABELS):
        return tagger.name(written, entity.label, text.startswith(tuple(APOSTROPHES), entity.end))
    return written


class _Reading:
    """Changes the mentions of a text's names in place. `named` are their indexes, left to right."""

    def __init__(
        self, text: str, entities: list[Entity], mentions: list[Mention], named: list[int]
    ) -> None:
        self._text, self._entities, self._mentions, self._named = text, entities, mentions, named

    def _rename(self, index: int, name: str, reason: str) -> None:
        if name != self._mentions[index].name:
            self._mentions[index] = self._mentions[index]._replace(name=name, reason=reason)

    def _spread(self, labels: Container[str], names: dict[str, set[str]], reason: str) -> None:
        """Give the name that a form has somewhere in the text to its other mentions."""
        for index, mention in enumerate(self._mentions) if names else ():
            found = names.get(loose_key(mention.form), ())
            if mention.label in labels and not mention.reason and len(found) == 1:
                self._rename(index, min(found), reason)

    def name_places(self) -> None:
        """A district that shares its name gets its province: `Konya'nın Ereğli ilçesi`."""
        places = [index for index in self._named if self._entities[index].label == "LOCATION"]
        names: dict[str, set[str]] = defaultdict(set)
        for outer, inner in pairwise(places):
            end, entity = self._entities[outer].end, self._entities[inner]
            if entity.start - end < _REACH and self._lies_in(end, entity):
                form = self._mentions[inner].form
                names[loose_key(form)].add(qualified(form, self._mentions[outer].form))
                self._rename(inner, qualified(form, self._mentions[outer].form), "province")
        self._spread(("LOCATION",), names, "province")

    def name_bodies(self, tagger: NameSource | None) -> None:
        """Ministries and the like in full, with their countries."""
        text, mentions = self._text, self._mentions
        place, place_end = None, 0
        unplaced: dict[int, str | None] = {}  # with the country that the sentence implies
        for index in self._named:
            entity, mention = self._entities[index], mentions[index]
            if entity.label == "LOCATION":
                place, place_end = mention.form, entity.end
            if entity.label != "ORGANIZATION":
                continue
            name = form = ministries.completed(_SUPPORTER.sub("", mention.form), text, entity.end)
            country, body = ministries.split_country(form)
            if ministries.is_state_body(body):
                before = country or ministries.country_before(text, entity.start, place, place_end)
                if before:
                    name = ministries.of_country(before, body)
                    form = form if country else name
                else:
                    is_implied = ministries.country_implied(text, entity.start, place_end)
                    unplaced[index] = country_of(place) if place and is_implied else None
            elif form.endswith(" Yönetimi"):  # a region's government has ministries too
                place, place_end = form, entity.end
            if (form, name) != (mention.form, mention.name):
                mentions[index] = mention._replace(form=form, name=name)
        if unplaced:
            states = ministries.NamedStates((mention[:2] for mention in mentions), tagger)
            for index, implied in unplaced.items():
                end = self._entities[index].end
                has_head = fold(text[end : end + 8]).startswith((" bakani", " baskani"))
                body = mentions[index].form
                mentions[index] = mentions[index]._replace(contested=states.may_be_another(body))
                self._rename(index, states.placed(body, has_head, implied), "country")

    def _lies_in(self, outer_end: int, inner: Entity) -> bool:
        return bool(
            _GENITIVE.fullmatch(fold(self._text[outer_end : inner.start]))
            and _SETTLEMENT.match(fold(self._text[inner.end : inner.end + _REACH]))
        )

    def expand_abbreviations(self) -> None:
        """`Toprak Mahsulleri Ofisi (TMO)`, its reverse, and `Boran Gıda A.Ş. ("Boran")`."""
        if "(" not in self._text:
            return
        defined: dict[str, set[str]] = defaultdict(set)
        for index, (entity, mention) in enumerate(zip(self._entities, self._mentions, strict=True)):
            match = _DEFINITION.match(self._text, entity.end)
            if not match or entity.label not in _ABBREVIATED_LABELS:
                continue
            quoted, inner = match.groups()
            is_start = words(mention.form)[: len(words(inner))] == words(inner)
            if abbreviates(inner, mention.form) or (quoted and is_start):
                defined[loose_key(inner)].add(mention.name)
                self._mentions[index] = mention._replace(abbreviation=inner)
            elif inner[0].isupper() and abbreviates(mention.form, inner) and not country_of(inner):
                defined[loose_key(mention.form)].add(inner)
        self._spread(_ABBREVIATED_LABELS, defined, "abbreviation")

    def _as_written(self, index: int) -> str:
        """A person's form, without the given names that document mode has put before it."""
        form, written = self._mentions[index].form, self._entities[index].text
        size = len(written.split())
        if len(form) <= len(written) or size > form.count(" "):
            return form
        surname = " ".join(form.split(" ")[-size:])
        return surname if fold(written).startswith(fold(surname)) else form

    def name_people(self, tagger: NameSource | None) -> None:
        entities, mentions = self._entities, self._mentions
        indexes, people, headed = [], [], []
        last = None  # the latest organization or place, if no person has come since
        for index in self._named:
            if entities[index].label in _BODY_LABELS:
                last = index
                continue
            body_end = None if last is None else entities[last].end
            title, has_body = office_before(self._text, entities[index].start, body_end)
            body = ""
            if last is not None and has_body and (title or mentions[last].label != "LOCATION"):
                name = mentions[last].name
                body = body_key(tagger.main_name(name, mentions[last].label) if tagger else name)
                if title in ministries.HEADS and ministries.kind_of_body(name):
                    headed.append((last, index))
            indexes.append(index)
            people.append(Person(self._as_written(index), Office(title, body)))
            last = None
        spans = [(entities[index].start, entities[index].end) for index in indexes]
        for index, person in zip(indexes, people_in_text(self._text, spans, people), strict=True):
            label, form, _, _, plain, *_ = mentions[index]
            if (written := self._as_written(index)) != form:
                if person.name != form:  # a user's list of names knows better
                    continue
                form = written
            mentions[index] = Mention(
                label, form, person.name, person.reason, plain, *person.office, person.contested
            )
        for body_index, head in headed:
            mentions[body_index] = mentions[body_index]._replace(head=mentions[head].name)
