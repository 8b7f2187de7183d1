"""Whether entities scored near 0.8 are right 80% of the time."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from turkner.evaluation.entities import Scores
from turkner.evaluation.matching import Outcome

BUCKETS = 10


class Bucket(NamedTuple):
    low: float
    high: float
    entities: int
    mean_score: float
    share_right: float


def calibration(scores: Scores) -> list[Bucket]:
    """The tenths of the score range that hold a predicted entity."""
    members = defaultdict(list)
    for matches in scores.matches:
        for _, found, outcome in matches:
            if found and found.score is not None and 0 <= found.score <= 1:
                bucket = min(int(found.score * BUCKETS), BUCKETS - 1)
                members[bucket].append((found.score, outcome is Outcome.CORRECT))
    return [
        Bucket(n / BUCKETS, (n + 1) / BUCKETS, len(pairs), *map(fmean, zip(*pairs, strict=True)))
        for n, pairs in sorted(members.items())
    ]


def calibration_error(buckets: list[Bucket]) -> float:
    """The expected calibration error: the mean gap between score and share right."""
    gaps = sum(b.entities * abs(b.mean_score - b.share_right) for b in buckets)
    return gaps / max(sum(b.entities for b in buckets), 1)
