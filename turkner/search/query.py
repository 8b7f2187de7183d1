"""Which words of a tagged text mean the entity that was asked for."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from turkner.doc import NAME_LABELS, Doc, Entity
from turkner.errors import InputError
from turkner.names.joins import Joins
from turkner.names.linking import EntityLink
from turkner.names.organizations import legal_form
from turkner.pipeline import Tagger
from turkner.search.spellings import WORD, Spellings
from turkner.text.casing import APOSTROPHES, fold, lower
from turkner.text.cleaning import clean

MAX_NAME_CHARACTERS = 200
_DOUBTFUL_SCORE = 0.5
_SENTENCE_CHARACTERS = 300
_STOP = re.compile(r"[.!?\n]")
_SUFFIX = re.compile(rf"(?<=\w)[{APOSTROPHES}](\w{{1,40}})$")


class QueryMention(NamedTuple):
    start: int
    end: int
    score: float
    entities: range  # the indexes of the entities that it overlaps
    in_longer_name: bool  # as Ankara is in Ankara Üniversitesi
    is_doubtful: bool = False  # a surname that others in the text bear too


def _are_apart(doc: Doc, first: Entity, second: Entity) -> bool:
    is_far = second.start - first.end > _SENTENCE_CHARACTERS
    return is_far or _STOP.search(doc.text, first.end, second.start) is not None


def _latest_bearers(doc: Doc, links: list[EntityLink]) -> dict[int, int]:
    """For each surname that was left bare, the index of the last person to bear it in full.

    Of two in one sentence it is the first, since the second is usually a relative.
    """
    latest: dict[str, int] = {}
    bearers = {}
    for index, (entity, link) in enumerate(zip(doc.entities, links, strict=True)):
        if entity.label != "PERSON":
            continue
        given, _, surname = fold(link.name).rpartition(" ")
        earlier = latest.get(surname)
        if not given and earlier is not None:
            bearers[index] = earlier
        elif given and (earlier is None or _are_apart(doc, doc.entities[earlier], entity)):
            latest[surname] = index
    return bearers


class Query:
    """A name, with its aliases. It may itself be inflected or typed carelessly."""

    def __init__(self, name: str, tagger: Tagger, joins: Joins | None = None) -> None:
        self.joins = joins
        name = " ".join(clean(name).text.split())
        if not WORD.search(name) or len(name) > MAX_NAME_CHARACTERS:
            raise InputError(
                f"the entity must be a name of 1 to {MAX_NAME_CHARACTERS} characters, "
                'such as "Orhan Pamuk"'
            )
        self._resources = resources = tagger.resources
        suffix = _SUFFIX.search(name)
        if suffix and resources.morphology.suffix(lower(suffix[1])).known:
            name = name[: suffix.start()]
        readings = [(name, label) for label in NAME_LABELS]
        for entity in tagger(name).entities:
            if entity.text == name and entity.name:
                readings = [(entity.name, entity.label)]
        names = {
            name,
            *(n for n, _ in readings),
            *(resources.namer.main_name(*r) for r in readings),
        }
        if joins:
            names |= set(map(joins.main_name, names))
        main, label = readings[-1]
        self._surname = None
        if label == "PERSON" and " " in main:
            names |= {" ".join(name.split()[-2:]) for name in names}  # (Ahmet) Hamdi Tanpınar
            self._surname = main.split()[-1]
        self._keys = {legal_form(name)[0] for name in names}
        self._legal_form = legal_form(name)[1]
        self._spellings = [Spellings(name, resources) for name in sorted(set(map(lower, names)))]

    def _means(self, name: str) -> bool:
        key, form = legal_form(name)
        return key in self._keys and (form == self._legal_form or not (form and self._legal_form))

    def mentions(self, doc: Doc, links: list[EntityLink]) -> list[QueryMention]:
        """In the order of the text. A surname that several share is a doubtful mention of the
        one who was named last."""
        rows = {link[:2] for link in set(links) if self._means(link.name) or self._means(link.form)}
        ours = [link[:2] in rows for link in links]
        scores = {i: e.score or 0 for i, e in enumerate(doc.entities) if ours[i]}
        for index, bearer in _latest_bearers(doc, links).items():
            if ours[bearer] and not ours[index]:
                scores[index] = min(doc.entities[index].score or 0, _DOUBTFUL_SCORE)
        found = {
            e.start: QueryMention(e.start, e.end, scores[i], range(i, i + 1), False, not ours[i])
            for i, e in enumerate(doc.entities)
            if i in scores
        }
        taken = {mention.entities[0] for mention in found.values()}
        starts, ends = [e.start for e in doc.entities], [e.end for e in doc.entities]
        spans = [span for spellings in self._spellings for span in spellings.find(doc.text)]
        longest_first = sorted(spans, key=lambda span: span[0] - span[1])
        for start, end in longest_first + self._surnames(doc, links, ours):
            overlapped = range(bisect_right(ends, start), bisect_left(starts, end))
            if start in found or not taken.isdisjoint(overlapped):
                continue
            if overlapped:
                found[start] = _tagged_mention(doc, start, end, overlapped)
            elif self._reads_as_name(doc.text, start, end):
                found[start] = QueryMention(start, end, _DOUBTFUL_SCORE, overlapped, False)
        mentions: list[QueryMention] = []
        for mention in sorted(found.values()):
            if not mentions or mentions[-1].end <= mention.start:
                mentions.append(mention)
        return mentions

    def _surnames(
        self, doc: Doc, links: list[EntityLink], ours: list[bool]
    ) -> list[tuple[int, int]]:
        """The surnames that the tagger passed over, where our person was the last to bear it."""
        if not self._surname:
            return []
        ending = " " + fold(self._surname)
        bearers = [
            (entity.end, is_ours)
            for entity, link, is_ours in zip(doc.entities, links, ours, strict=True)
            if entity.label == "PERSON" and fold(link.name).endswith(ending)
        ]
        ends = [entity.end for entity in doc.entities]
        spans = []
        for start, end in (
            Spellings(self._surname, self._resources).find(doc.text) if bearers else ()
        ):
            bearer, following = bisect_right(bearers, (start, True)), bisect_right(ends, start)
            is_free = following == len(ends) or doc.entities[following].start >= end
            if bearer and bearers[bearer - 1][1] and is_free:
                spans.append((start, end))
        return spans

    def _reads_as_name(self, text: str, start: int, end: int) -> bool:
        """For words that the tagger passed over: `ordu` is an army unless the spelling says so."""
        written = text[start:end]
        if not written.isalpha() or text.startswith(tuple(APOSTROPHES), end):
            return True
        follows_word = text[max(start - 2, 0) : start].rstrip(" ")[-1:].islower()
        if written.istitle() and (follows_word or text.startswith(",", end)):
            return True
        return not self._resources.morphology.restore(lower(written), common=True)


def _tagged_mention(doc: Doc, start: int, end: int, overlapped: range) -> QueryMention:
    entity = doc.entities[overlapped[0]]
    before, after = doc.text[entity.start : start], doc.text[end : entity.end]
    if entity.label == "PERSON":
        # A surname or a part of several words is the person; a first name alone may be anyone.
        is_longer = bool(WORD.search(after)) and doc.text[start:end].isalpha()
    else:
        is_longer = bool(WORD.search(before + after))
    return QueryMention(start, end, entity.score or 0, overlapped, is_longer)
