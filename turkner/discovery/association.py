"""How much more often two things come together than chance would have it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from turkner.store import Array


def log_likelihood_ratio(
    both: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike
) -> Array:
    """Dunning's G² of two events, from their counts. It is negative where they avoid each other."""
    k, a, b, n = (np.asarray(count, float) for count in (both, first, second, total))
    cells = sum(xlogy(count, count) for count in (k, a - k, b - k, n - a - b + k, n))
    margins = sum(xlogy(count, count) for count in (a, n - a, b, n - b))
    ratio: Array = 2 * np.abs(cells - margins) * np.sign(k * n - a * b)
    return ratio
