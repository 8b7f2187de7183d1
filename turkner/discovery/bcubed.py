"""B-cubed scores of a clustering against labels (Bagga and Baldwin 1998)."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from turkner.discovery.clustering import Cluster
from turkner.discovery.sentences import Pair


class BCubed(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall)


def b_cubed(items: Iterable[tuple[Hashable, Hashable]]) -> BCubed:
    """Of at least one item, each given as its label and its cluster."""
    shared = Counter(items)
    labels, clusters = (Counter(item[side] for item in shared.elements()) for side in (0, 1))
    precision = sum(count**2 / clusters[cluster] for (_, cluster), count in shared.items())
    recall = sum(count**2 / labels[label] for (label, _), count in shared.items())
    return BCubed(precision / shared.total(), recall / shared.total())


def _gold_label(pair: Pair) -> str:
    """The pair's relations in either direction, or an empty string."""
    ends = {pair.first, pair.second}
    return "+".join(
        sorted({r.label for r in pair.sentence.relations or () if {r.head, r.tail} == ends})
    )


def score_clusters(clusters: Iterable[Cluster]) -> dict[str, BCubed]:
    """Against the pairs' own relations, beside what their entity types alone would score."""
    rows = [(_gold_label(pair), c.number, pair) for c in clusters for pair in c.pairs]
    in_text = [Pair(pair.sentence, *sorted(pair[1:])).labels for _, _, pair in rows]
    gold = [label for label, _, _ in rows]
    return {
        "clusters": b_cubed(row[:2] for row in rows),
        "types in text order": b_cubed(zip(gold, in_text, strict=True)),
        "types in any order": b_cubed(zip(gold, map(frozenset, in_text), strict=True)),
    }
