"""Pairing the entities that a system found with those that are there."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from turkner.doc import Doc, Entity


class Outcome(Enum):
    CORRECT = "correct"
    WRONG_LABEL = "wrong label"
    WRONG_SPAN = "wrong span"
    WRONG_BOTH = "wrong label and span"
    MISSED = "missed"
    SPURIOUS = "spurious"


_RANK = {outcome: rank for rank, outcome in enumerate(Outcome)}


class Match(NamedTuple):
    gold: Entity | None
    found: Entity | None
    outcome: Outcome


def _scored(doc: Doc, labels: Collection[str]) -> list[Entity]:
    return sorted((e for e in doc.entities if e.label in labels), key=lambda e: (e.start, e.end))


def _outcome(gold: Entity, found: Entity) -> Outcome:
    if gold.start == found.start and gold.end == found.end:
        return Outcome.CORRECT if gold.label == found.label else Outcome.WRONG_LABEL
    return Outcome.WRONG_SPAN if gold.label == found.label else Outcome.WRONG_BOTH


def overlapping(ones: Sequence[Entity], others: Sequence[Entity]) -> Iterator[tuple[int, int]]:
    """The indexes of every two entities that share a character, from left to right."""
    waiting = sorted(range(len(others)), key=lambda j: others[j].start, reverse=True)
    opened: list[int] = []
    for i in sorted(range(len(ones)), key=lambda i: ones[i].start):
        while waiting and others[waiting[-1]].start < ones[i].end:
            opened.append(waiting.pop())
        opened = [j for j in opened if others[j].end > ones[i].start]
        yield from ((i, j) for j in opened if others[j].start < ones[i].end)


def match_entities(gold: Doc, predicted: Doc, labels: Collection[str]) -> list[Match]:
    """Each entity with one of `labels` is in exactly one match. The best pairs are made first."""
    wanted, found = _scored(gold, labels), _scored(predicted, labels)
    candidates = [(_outcome(wanted[i], found[j]), i, j) for i, j in overlapping(wanted, found)]
    unpaired_gold, unpaired_found = dict(enumerate(wanted)), dict(enumerate(found))
    matches = [
        Match(unpaired_gold.pop(i), unpaired_found.pop(j), outcome)
        for outcome, i, j in sorted(candidates, key=lambda pair: _RANK[pair[0]])
        if i in unpaired_gold and j in unpaired_found
    ]
    matches += [Match(entity, None, Outcome.MISSED) for entity in unpaired_gold.values()]
    matches += [Match(None, entity, Outcome.SPURIOUS) for entity in unpaired_found.values()]
    return matches
