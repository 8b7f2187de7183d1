"""Joins what the model found with what the grammar finds.

The grammar proposes whole candidates. A sure one stands by itself, a doubtful one needs a span of
the model's on it, and a span of the model's that has no candidate stays if it cuts no number.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from turkner.doc import IDENTIFIER_LABELS, VALUE_LABELS, Entity, Value
from turkner.values.grammar import (
    READERS,
    SURE_SCORE,
    Candidate,
    Passage,
    as_entity,
    candidates_in,
    find_values,
    own_copy,
    passages_at,
)
from turkner.values.patterns import OwnPattern, find_patterns
from turkner.values.spans import by_start, overlaid, overlapping
from turkner.values.terms import NUMBERS, Term
from turkner.values.times import hour_and_minute
from turkner.values.triggers import Place, Triggers
from turkner.values.vocabulary import SUFFIX, Role

UNNAMED = ""  # the name of a span that was cut, until the pipeline gives it a new one

_FIGURES = NUMBERS | {Role.FULL_DATE, Role.CLOCK, Role.YEAR_PART, Role.QUARTER_CODE, Role.CODE}


def _own_terms(entity: Entity, passage: Passage) -> Sequence[Term] | None:
    """The terms of a span, or None if it cuts a number."""
    start, end = entity.start - passage.start, entity.end - passage.start
    terms = overlapping(passage.terms, start, end)
    if not terms or (terms[0].start < start and terms[0].role in _FIGURES):
        return None
    last = terms[-1]
    return None if last.end - len(last.suffix) > end and last.role in _FIGURES else terms


def _is_plausible(label: str, terms: Sequence[Term]) -> bool:
    """Whether a span that no rule fits can still be what the model says, as `seksenler` can."""
    if label in ("MONEY", "PERCENT"):
        return any(term.role in _FIGURES or term.role == Role.OTHER for term in terms)
    if len(terms) > 1 or terms[0].role != Role.NUMBER or terms[0].suffix.startswith("l"):
        return True
    if label == "TIME":
        words = terms[0].words
        is_short = len(words) <= 4 and not terms[0].in_digits  # `dokuz on gibi`
        return is_short or hour_and_minute(words) is not None
    number = terms[0].number
    return number is not None and number == int(number) and number < 3000


def _says_more(entity: Entity, candidate: Candidate, terms: Sequence[Term]) -> bool:
    """Whether the model's span has words that the rules lack: `2011 yazı`, `2 miyar 5 bin TL`."""
    if entity.start > candidate.start or entity.end < candidate.end:
        return False
    extra = [term for term in terms if term not in candidate.terms]
    if not extra:
        return False
    if entity.label == "MONEY":
        is_misspelled = len(extra) == 2 and extra[1].role == Role.OTHER and extra[1].word[0] in "mb"
        return (
            terms[0] is extra[0]
            and extra[0].role in NUMBERS
            and (is_misspelled or (len(extra) == 1 and not candidate.is_sure))
        )
    if entity.label == "PERCENT":  # `%2 6`, broken by a PDF
        return extra == [terms[-1]] and extra[0].in_digits and len(extra[0].word) == 1
    has_day = any(term.role in (Role.DAY, Role.FULL_DATE) for term in candidate.terms)
    is_worded = all(term.word.isalpha() and term.role != Role.DATED for term in extra)
    return entity.label == "DATE" and is_worded and not has_day


def _is_two_years(text: str, entity: Entity, passage: Passage) -> bool:
    """In prose, `1994 1995` is a range that lost its dash; in a table's heading it is two years."""
    if [term.role for term in passage.terms if term.role in NUMBERS] != [Role.YEAR] * 2:
        return False
    return len(entity.text) == 9 and bool(
        re.match(r" [^\W\d]+ [^\W\d]", text[entity.end : entity.end + 40])
    )


def _corrected(
    text: str, entity: Entity, passage: Passage, touching: Sequence[Candidate]
) -> list[Entity]:
    """What stands in the place of one of the model's spans."""
    score = entity.score or 0.0
    same = [candidate for candidate in touching if candidate.label == entity.label]
    if len(same) == 1 and (same[0].start, same[0].end) == (entity.start, entity.end):
        return [as_entity(text, same[0], max(score, SURE_SCORE) if same[0].is_sure else score)]
    terms = _own_terms(entity, passage)
    if len(same) == 2 and _is_two_years(text, entity, passage):
        return [entity]
    if same and not (len(touching) == 1 and terms and _says_more(entity, same[0], terms)):
        return [as_entity(text, one, SURE_SCORE if one.is_sure else score) for one in same]
    if not same and any(candidate.is_sure for candidate in touching):
        return []
    if not terms or not _is_plausible(entity.label, terms):
        return []
    if terms[-1].role == Role.OTHER and SUFFIX.fullmatch(terms[-1].word):  # `2016 da`
        terms = terms[:-1] or terms
    return [replace(entity, value=READERS[entity.label](terms))]


def _own_value(entity: Entity, passage: Passage, touching: Sequence[Candidate]) -> Value | None:
    """The value of a span that must stay as it is, unless the text around it says otherwise."""
    terms = _own_terms(entity, passage)
    if not terms or any(one.is_sure and not one.label for one in touching):
        return None
    if entity.label in ("MONEY", "PERCENT") and len(touching) == 1:
        whole = touching[0]
        has_all = all(term in terms for term in whole.terms if term.role in NUMBERS)
        if whole.label == entity.label and (whole.start < entity.start or entity.end < whole.end):
            return own_copy(whole.value) if has_all else None
    return READERS[entity.label](terms)


def _trimmed(text: str, name: Entity, winners: Sequence[Entity]) -> Iterator[Entity]:
    """What is left of a name beside the spans that overlap it."""
    start, end = name.start, name.end
    if winners[0].start > start:
        end = winners[0].start
    else:
        start = winners[-1].end
    rest = re.search(r"(?<!['’\w])[^\W\d_].*\w", text[start:end])
    if rest and (rest[0][0].isupper() or name.text.islower()):
        start, end = start + rest.start(), start + rest.end()
        yield Entity(start, end, name.label, text[start:end], name.score, UNNAMED)


def _outside(text: str, entities: Sequence[Entity], winners: Sequence[Entity]) -> list[Entity]:
    """The entities that no winner overlaps. A name that one does keeps its other words."""
    kept = []
    for entity in entities:
        if not (over := overlapping(winners, entity.start, entity.end)):
            kept.append(entity)
        elif entity.name is not None:
            kept += _trimmed(text, entity, over)
    return kept


def _displace(text: str, entities: list[Entity], winners: list[Entity]) -> list[Entity]:
    return (
        sorted(_outside(text, entities, winners) + winners, key=by_start) if winners else entities
    )


def _blanked(text: str, spans: Sequence[Entity]) -> str:
    parts: list[str] = []
    end = 0
    for span in spans:
        parts += text[end : span.start], "_" * (span.end - span.start)
        end = span.end
    return "".join(parts) + text[end:]


def _is_in_name(value: Entity, names: Sequence[Entity]) -> bool:
    """`19 Mayıs Üniversitesi` holds no date, and a user's own name wins over any value."""
    for name in overlapping(names, value.start, value.end):
        if name.name is None:  # a date or amount that keeps its model's conventions
            return True
        holds = name.start <= value.start and value.end <= name.end
        is_worded = value.label == "DATE" and sum(map(str.isalpha, value.text)) > 2
        if name.score == 1 or (is_worded and not re.search(r"\d{4}", value.text)):
            return True
        if holds and (is_worded or value.end < name.end):
            return True
    return False


class Merger:
    """`corrected` are the model's labels that follow the grammar's conventions, and `added` the
    labels that the grammar alone supplies."""

    def __init__(
        self, corrected: Collection[str], added: Collection[str], patterns: Sequence[OwnPattern]
    ) -> None:
        self._corrected = frozenset(corrected)
        self._identifiers = frozenset(added).intersection(IDENTIFIER_LABELS)
        self._values = frozenset(added) - self._identifiers
        self._patterns = patterns
        self.reads_every_text = bool(added or patterns)

    def merge(
        self, text: str, entities: list[Entity], triggers: Triggers, today: date | None
    ) -> list[Entity]:
        """`entities` are the model's, in order."""
        places, signs = triggers
        merged = self._with_values(text, entities, places)
        if identifiers := self._winning_identifiers(text, merged, signs):
            # Once more without them, since their last digits may have joined the next amount.
            outside = _outside(text, entities, identifiers)
            rest = self._with_values(_blanked(text, identifiers), outside, places)
            merged = overlaid(rest, identifiers)
        entities = merged
        if self._values:
            entities = self._with_further_values(_blanked(text, identifiers), entities, today)
        if self._patterns:
            entities = _displace(text, entities, find_patterns(self._patterns, text))
        return entities

    def _with_values(self, text: str, entities: list[Entity], places: list[Place]) -> list[Entity]:
        spans = [e for e in entities if e.label in VALUE_LABELS and e.name is None]
        anchors = sorted([*places, *((span.start, span.end) for span in spans)])
        if not anchors:
            return entities
        flat = text.replace("\n", " ")
        names = [e for e in entities if e.label not in VALUE_LABELS or e.name is not None]
        values: dict[int, Entity] = {}
        for passage in passages_at(flat, anchors):
            candidates = candidates_in(flat, passage)
            for span in overlapping(spans, passage.start, passage.end):
                touching = overlapping(candidates, span.start, span.end)
                if span.label in self._corrected:
                    values |= {e.start: e for e in _corrected(text, span, passage, touching)}
                else:
                    span.value = _own_value(span, passage, touching)
                    names.append(span)
            for one in candidates:
                if one.is_sure and one.label in self._corrected and one.start not in values:
                    values[one.start] = as_entity(text, one)
        names.sort(key=by_start)
        kept: list[Entity] = []
        for _, value in sorted(values.items()):
            if (not kept or kept[-1].end <= value.start) and not _is_in_name(value, names):
                kept.append(value)
        return _displace(text, names, kept)

    def _with_further_values(
        self, text: str, entities: list[Entity], today: date | None
    ) -> list[Entity]:
        """They take what is free, but `geçen salı` also takes the place of the DATE `salı`."""
        found = []
        for value in find_values(text, self._values, today):
            over = overlapping(entities, value.start, value.end)
            is_relative = value.label == "RELATIVE_DATE"
            if all(is_relative and e.label == "DATE" and e.end <= value.end for e in over):
                found.append(value)
        return overlaid(entities, found)

    def _winning_identifiers(
        self, text: str, entities: list[Entity], signs: list[Place]
    ) -> list[Entity]:
        """Those that were not asked for have no label: they only keep other entities out."""
        signs = [sign for sign in signs if _may_hide(entities, *sign)]
        if not self._identifiers and not signs:
            return []
        # Its many patterns are compiled on import, which the first answer need not wait for.
        from turkner.values.identifiers import find_identifiers, identifiers_at
        from turkner.values.serials import GUESSED

        identifiers = find_identifiers(text) if self._identifiers else identifiers_at(text, signs)
        winners = []
        for identifier in identifiers:
            over = overlapping(entities, identifier.start, identifier.end)
            # A site's bare name yields to the model, as do the identifiers that a model knows.
            is_weak = (identifier.score or 0) <= GUESSED
            if over and (is_weak or any(entity.label in IDENTIFIER_LABELS for entity in over)):
                continue
            if identifier.label in self._identifiers:
                winners.append(identifier)
            elif self._corrected:
                winners.append(replace(identifier, label=""))
        return winners


def _may_hide(entities: Sequence[Entity], start: int, end: int) -> bool:
    """Whether an identifier here would overlap an entity that is not just these digits."""
    over = overlapping(entities, start, end)
    return any(e.value is None or start < e.start or e.end < end for e in over)
