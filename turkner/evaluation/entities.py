"""Entity scores: CoNLL's exact match, and MUC's half credit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from turkner.doc import NAME_LABELS, VALUE_LABELS, Doc
from turkner.evaluation.bootstrap import Counts, Difference, f1_difference, f1_interval
from turkner.evaluation.matching import Match, Outcome, match_entities
from turkner.evaluation.tally import Tally


def labels_of(docs: Iterable[Doc]) -> tuple[str, ...]:
    """The labels in use: the seven standard ones first, then the others by name."""
    used = {entity.label for doc in docs for entity in doc.entities}
    standard = [label for label in NAME_LABELS + VALUE_LABELS if label in used]
    return (*standard, *sorted(used.difference(standard)))


@dataclass(frozen=True, eq=False)
class Scores:
    labels: tuple[str, ...]
    by_label: dict[str, Tally]
    outcomes: Counter[Outcome]
    matches: list[list[Match]]  # for each text
    counts: Counts  # for each text: correct, predicted, gold

    @property
    def overall(self) -> Tally:
        """The micro average."""
        return Tally(*self.counts.sum(axis=0).tolist())

    @property
    def muc(self) -> Tally:
        """An entity is two answers: its exact span, and its label on any overlapping span."""
        correct, predicted, gold = self.overall
        halves = self.outcomes[Outcome.WRONG_LABEL] + self.outcomes[Outcome.WRONG_SPAN]
        return Tally(2 * correct + halves, 2 * predicted, 2 * gold)

    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of the overall F1."""
        return f1_interval(self.counts)

    def compare(self, baseline: "Scores") -> Difference:
        """This F1 minus that of another system on the same texts."""
        return f1_difference(self.counts, baseline.counts)

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.overall.to_dict(),
            "interval": list(self.interval()),
            "muc": self.muc.to_dict(),
            "by_label": {label: tally.to_dict() for label, tally in self.by_label.items()},
            "outcomes": {outcome.value: self.outcomes[outcome] for outcome in Outcome},
        }


def score_matches(matches: list[list[Match]], labels: Iterable[str]) -> Scores:
    totals = {label: [0, 0, 0] for label in labels}
    rows = []
    for text_matches in matches:
        row = [0, 0, 0]
        for wanted, found, outcome in text_matches:
            correct = found if outcome is Outcome.CORRECT else None
            for column, entity in enumerate((correct, found, wanted)):
                if entity:
                    row[column] += 1
                    totals[entity.label][column] += 1
        rows.append(row)
    return Scores(
        tuple(totals),
        {label: Tally(*total) for label, total in totals.items()},
        Counter(match.outcome for text_matches in matches for match in text_matches),
        matches,
        np.array(rows, np.int64).reshape(-1, 3),
    )


def score_entities(
    gold: Sequence[Doc], predicted: Iterable[Doc], labels: Iterable[str] | None = None
) -> Scores:
    """Score predictions on the same texts, in order. `labels` default to those in `gold`."""
    scored = dict.fromkeys(labels_of(gold) if labels is None else labels)
    pairs = zip(gold, predicted, strict=True)
    return score_matches([match_entities(*pair, scored) for pair in pairs], scored)
