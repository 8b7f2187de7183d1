"""Precision, recall and F1 of relations. On SemEval's records they are the official scorer's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from turkner.doc import Doc, Relation
from turkner.errors import InputError
from turkner.evaluation.bootstrap import f1_interval
from turkner.evaluation.matching import overlapping
from turkner.evaluation.tally import Tally
from turkner.relations.schema import OFFICES
from turkner.relations.semeval import is_semeval
from turkner.store import Array

NONE = "(none)"
REVERSED = "(reversed)"


class Average(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Scores:
    by_label: dict[str, Tally]
    by_text: Array  # correct, predicted and gold in each text
    confusions: Counter[tuple[str, str]]  # a gold label, and the label predicted for its pair
    # The right roles, among the right `works_for` and `leads`. Zeros if the gold has no roles.
    roles: tuple[int, int] = (0, 0)

    @property
    def micro(self) -> Tally:
        return Tally(*self.by_text.sum(axis=0).tolist())

    @property
    def macro(self) -> Average:
        """The mean over the relations that the gold file holds."""
        tallies = [tally for tally in self.by_label.values() if tally.gold] or [Tally(0, 0, 0)]
        return Average(*(fmean(getattr(t, name) for t in tallies) for name in Average._fields))

    def interval(self) -> tuple[float, float]:
        return f1_interval(self.by_text)

    def confusion_matrix(self) -> tuple[list[list[int]], list[str], list[str]]:
        """The counts, their rows (gold) and their columns (predicted)."""
        labels = sorted({label for pair in self.confusions for label in pair} - {NONE, REVERSED})
        rows, columns = [*labels, NONE], [*labels, REVERSED, NONE]
        return [[self.confusions[row, column] for column in columns] for row in rows], rows, columns

    def to_dict(self) -> dict[str, Any]:
        return {
            "micro": self.micro.to_dict() | {"interval": self.interval()},
            "macro": self.macro._asdict(),
            "labels": {label: tally.to_dict() for label, tally in self.by_label.items()},
            "roles": {"right": self.roles[0], "offices": self.roles[1]},
            "confusions": [
                {"gold": gold, "predicted": predicted, "count": count}
                for (gold, predicted), count in sorted(self.confusions.items())
            ],
        }


def _distinct(doc: Doc) -> list[Relation]:
    return list({(r.head, r.tail, r.label): r for r in doc.relations or ()}.values())


def _counterparts(gold: Doc, predicted: Doc) -> dict[int, list[int]]:
    """For each gold entity, the predicted ones that may stand for it."""
    spans = [[(entity.start, entity.end) for entity in doc.entities] for doc in (gold, predicted)]
    if is_semeval(gold) or spans[0] == spans[1]:
        return {index: [index] for index in range(len(gold.entities))}
    counterparts = defaultdict(list)
    for wanted, found in overlapping(gold.entities, predicted.entities):
        counterparts[wanted].append(found)
    return counterparts


def _pairings(gold: Doc, predicted: Doc) -> Iterator[tuple[Relation | None, Relation | None, bool]]:
    """Gold and predicted relations between the same arguments, and whether they agree."""
    counterparts = _counterparts(gold, predicted)
    extra = dict(enumerate(_distinct(predicted)))
    by_ends = defaultdict(list)
    for number, found in extra.items():
        by_ends[found.head, found.tail].append(number)

    def unpaired(head: int, tail: int) -> list[int]:
        pairs = product(counterparts[head], counterparts[tail])
        return [number for ends in pairs for number in by_ends[ends] if number in extra]

    missing = []
    for wanted in _distinct(gold):
        if right := [
            n for n in unpaired(wanted.head, wanted.tail) if extra[n].label == wanted.label
        ]:
            yield wanted, extra.pop(min(right)), True
        else:
            missing.append(wanted)
    for wanted in missing:
        confused = unpaired(wanted.head, wanted.tail) + unpaired(wanted.tail, wanted.head)
        yield wanted, extra.pop(min(confused)) if confused else None, False
    yield from ((None, found, False) for found in extra.values())


def _same_role(gold: Doc, wanted: Relation, predicted: Doc, found: Relation) -> bool:
    """Neither has a role, or their titles overlap."""
    if wanted.role is None or found.role is None:
        return wanted.role is found.role
    one, other = gold.entities[wanted.role], predicted.entities[found.role]
    return one.start < other.end and other.start < one.end


def _in_gold_order(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Sequence[Doc]:
    if all(map(is_semeval, (*gold, *predicted))):
        answers = {doc.meta.get("id"): doc for doc in predicted}
        ids = [doc.meta.get("id") for doc in gold]
        if ids == [doc.meta.get("id") for doc in predicted]:
            return predicted
        if unknown := sorted(map(str, answers.keys() - set(ids))):
            raise InputError(
                f"the key has no id {unknown[0]}; give the key that the answers are to"
            )
        # The official scorer counts a skipped id as a miss.
        return [answers.get(key, Doc("")) for key in ids]
    if len(gold) != len(predicted):
        raise InputError(
            f"there are {len(predicted)} predicted records for {len(gold)} gold ones; "
            "give one for each, in the same order"
        )
    for number, (wanted, found) in enumerate(zip(gold, predicted, strict=True), 1):
        if wanted.text != found.text:
            raise InputError(f"predicted record {number} has another text; keep the gold order")
    return predicted


def score_relations(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Scores:
    """A relation is right with its label and direction. Where the two documents have different
    entities, as after tagging, an argument is right if it overlaps the gold one."""
    known = {relation.label for doc in gold for relation in doc.relations or ()}
    counts: dict[str, list[int]] = {label: [0, 0, 0] for label in known}
    by_text = np.zeros((len(gold), 3), np.int64)
    confusions: Counter[tuple[str, str]] = Counter()
    has_roles = any(r.role is not None for doc in gold for r in doc.relations or ())
    roles = []
    for row, wanted_doc, found_doc in zip(
        by_text, gold, _in_gold_order(gold, predicted), strict=True
    ):
        for wanted, found, agree in _pairings(wanted_doc, found_doc):
            for column, relation in enumerate((wanted if agree else None, found, wanted)):
                # The official scorer leaves out answers whose label the key never has.
                if relation and (relation.label in known or not is_semeval(wanted_doc)):
                    counts.setdefault(relation.label, [0, 0, 0])[column] += 1
                    row[column] += 1
            if has_roles and agree and wanted and found and wanted.label in OFFICES:
                roles.append(_same_role(wanted_doc, wanted, found_doc, found))
            truth, guess = (relation.label if relation else NONE for relation in (wanted, found))
            confusions[truth, REVERSED if truth == guess and not agree else guess] += 1
    by_label = {label: Tally(*counts[label]) for label in sorted(counts)}
    return Scores(by_label, by_text, confusions, (sum(roles), len(roles)))
