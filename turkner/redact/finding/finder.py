"""All the personal data of texts and records."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from turkner.doc import Doc, Entity
from turkner.errors import InputError
from turkner.redact.finding.births import dates_in, find_birth_dates
from turkner.redact.finding.evidence import add_likely_names
from turkner.redact.finding.findings import (
    ADDRESS,
    BIRTH_DATE,
    PERSON,
    PERSONAL_LABELS,
    PersonalSpan,
    merged,
)
from turkner.redact.finding.headings import Heading, read_heading
from turkner.redact.finding.identifiers import find_personal_identifiers
from turkner.redact.finding.listed import ListedNames
from turkner.redact.finding.mentions import KnownNames
from turkner.redact.finding.people import People
from turkner.redact.finding.postal import find_postal
from turkner.redact.finding.seeds import add_plain_names
from turkner.redact.finding.tagging import TaggerView, tag
from turkner.redact.finding.vocabulary import BIRTH, NUMBER
from turkner.redact.finding.words import TextWords, WordReader
from turkner.text.casing import fold
from turkner.text.cleaning import clean

if TYPE_CHECKING:
    from turkner.pipeline import Tagger

_LONGEST_ADDRESS = 300

lexicon_of = lru_cache(maxsize=2)(WordReader)


class Field(NamedTuple):
    """A text, or one cell or string of a record."""

    text: str
    heading: str = ""


class Finder:
    """`labels` are those to hide: any of PERSONAL_LABELS, and of the tagger's."""

    def __init__(
        self,
        tagger: "Tagger",
        labels: Collection[str] = PERSONAL_LABELS,
        hide_names: Iterable[str] = (),
        keep_names: Iterable[str] = (),
    ) -> None:
        if PERSON not in tagger.model.labels:
            raise InputError("this model has no PERSON label, so names would leak; use another")
        self._tagger = tagger
        self._labels = frozenset(labels)
        # A user's pattern may have one of our labels, such as ACCOUNT.
        further = [n for n in labels if n not in PERSONAL_LABELS or n in tagger.own_labels]
        self._further = tagger.with_labels(further) if further else None
        self.lexicon = lexicon_of(tagger.resources)
        self._hidden = ListedNames(hide_names, self.lexicon)
        self._kept = ListedNames(keep_names, self.lexicon)

    def find(
        self, records: Sequence[Sequence[Field]], days: Sequence[date | None] | None = None
    ) -> list[list[list[PersonalSpan]]]:
        """By record and field. A name that is found in one field is looked for in the others."""
        cleanings = [clean(field.text) for record in records for field in record]
        texts = [cleaning.text for cleaning in cleanings]
        tagged = tag(self._tagger.recognizer, texts)
        further = self._further.batch(texts, days) if self._further else None
        results, first = [], 0
        for record in records:
            own = range(first, first + len(record))
            first = own.stop
            read = [
                self._read(texts[n], field.heading, tagged[n])
                for n, field in zip(own, record, strict=True)
            ]
            found = self._with_people(read)
            for place, n in enumerate(own):
                if further:
                    found[place] = merged([*found[place], *map(self._finding, further[n].entities)])
                for finding in found[place]:
                    finding.bare = finding.bare or texts[n][finding.start : finding.end]
                    if cleanings[n].edit_ends:
                        span = cleanings[n].original_span(finding.start, finding.end)
                        finding.start, finding.end = span
            results.append(found)
        return results

    def _read(self, text: str, title: str, tagged: TaggerView) -> tuple[People, list[PersonalSpan]]:
        words = TextWords(text, self.lexicon)
        heading = read_heading(title) if title else Heading()
        others = find_personal_identifiers(words, title, heading)
        taken = {n for other in others for n in words.within(other.start, other.end)}
        others += find_postal(words, taken)
        if heading.label == BIRTH_DATE:
            others[:0] = dates_in(fold(text))
        elif words.roles & BIRTH and words.roles & NUMBER:
            others[:0] = find_birth_dates(fold(text))
        is_address = heading.label == ADDRESS and len(text) <= _LONGEST_ADDRESS
        if is_address and len(taken) < len(words.words):
            others.append(
                PersonalSpan(len(text) - len(text.lstrip()), len(text.rstrip()), ADDRESS, 0.9)
            )
        people = People(words, tagged, others, heading)
        add_plain_names(people, tagged)
        add_likely_names(people)
        return people, others

    def _with_people(
        self, read: list[tuple[People, list[PersonalSpan]]]
    ) -> list[list[PersonalSpan]]:
        for people, _ in read if self._hidden or self._kept else ():
            self._kept.keep(people)
            self._hidden.hide(people)
        known = (
            KnownNames([people for people, _ in read]) if any(p.scores for p, _ in read) else None
        )
        found = []
        for people, others in read:
            if known:
                known.spread(people)
                others += known.mentions(people)
            if others:
                others = merged(one for one in others if one.label in self._labels)
            if self._kept:
                others = [
                    one
                    for one in others
                    if not self._kept.has(people.words.text[one.start : one.end])
                ]
            found.append(others)
        return found

    def _finding(self, entity: Entity) -> PersonalSpan:
        value = entity.name or (entity.value and str(entity.value))
        span = entity.start, entity.end
        return PersonalSpan(
            *span, entity.label, entity.score or 1, value=value or None, entity=entity
        )

    def docs(
        self, texts: Sequence[str], days: Sequence[date | None] | None = None, min_score: float = 0
    ) -> list[Doc]:
        """What would be hidden, as `tag` reports it."""
        found = self.find([[Field(text)] for text in texts], days)
        return [
            Doc(text, [self._entity(one, text) for one in findings if one.score >= min_score])
            for text, (findings,) in zip(texts, found, strict=True)
        ]

    def _entity(self, one: PersonalSpan, text: str) -> Entity:
        entity = Entity(one.start, one.end, one.label, text[one.start : one.end], one.score)
        if one.entity:
            entity.name, entity.value = one.entity.name, one.entity.value
        elif one.label == PERSON:
            entity.name = self._tagger.model.name(one.bare, PERSON, True)
        else:
            entity.value = one.value
        return entity
