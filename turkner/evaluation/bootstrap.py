"""How far an F1 would move on another sample of texts.

`counts` has a row for each text: correct, predicted and gold.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SAMPLES = 2000
_BOUNDS = (0.025, 0.975)

Counts = NDArray[np.int64]


class Difference(NamedTuple):
    change: float
    low: float  # `low` and `high` bound the change with 95% confidence
    high: float
    p_value: float  # two-sided

    @property
    def significant(self) -> bool:
        return self.low > 0 or self.high < 0


def _resampled_totals(counts: Counts) -> Counts:
    """Few rows are distinct, so draw how often each is picked. Text order then cannot matter."""
    if not len(counts):
        return np.zeros((SAMPLES, counts.shape[1]), np.int64)
    rows, frequency = np.unique(counts, axis=0, return_counts=True)
    picks = np.random.default_rng(0).multinomial(len(counts), frequency / len(counts), SAMPLES)
    return picks @ rows


def _f1(totals: Counts) -> NDArray[np.float64]:
    correct, predicted, gold = totals.T
    return np.asarray(2 * correct / np.maximum(predicted + gold, 1))


def f1_interval(counts: Counts) -> tuple[float, float]:
    """The 95% percentile interval."""
    low, high = np.quantile(_f1(_resampled_totals(counts)), _BOUNDS).tolist()
    return low, high


def f1_difference(counts: Counts, baseline: Counts) -> Difference:
    """The paired bootstrap: both systems are scored on the same resampled texts."""
    totals = _resampled_totals(np.hstack([counts, baseline]))
    changes = _f1(totals[:, :3]) - _f1(totals[:, 3:])
    low, high = np.quantile(changes, _BOUNDS).tolist()
    contrary = min(int((changes <= 0).sum()), int((changes >= 0).sum()))
    change = float(_f1(counts.sum(axis=0)) - _f1(baseline.sum(axis=0)))
    return Difference(change, low, high, min(1.0, 2 * (contrary + 1) / (SAMPLES + 1)))
