"""How the tags that adapting adds are scored beside the earlier ones.

A new tag starts level with the best earlier tag, whichever that is, so its own features decide
whether it wins. It also weighs which of the earlier tags are close to the best.
"""

from collections.abc import Sequence

import numpy as np

from turkner.store import Array

CLOSE = 6.0  # in nats; a tag that is further behind the best says nothing
STACK_UNIT = 0.01


def closeness(scores: Array, within: float) -> tuple[Array, Array]:
    """Each token's best score, (tokens, 1), and how far each tag is above `within` less that."""
    best = np.ascontiguousarray(scores.T).max(axis=0)[:, None]
    return best, np.maximum(scores - (best - within), 0)


def stack(scores: Array, stacks: Sequence[Array], unit: float) -> None:
    """Complete whole-number `scores` in place. A stack is (earlier tags, new tags)."""
    within = round(CLOSE / unit)
    for matrix in stacks:
        earlier, new = matrix.shape
        best, close = closeness(scores[:, :earlier], within)
        # Whole numbers add up exactly in float64, in any order or batch.
        weighed = close.astype(np.float64) @ matrix * (STACK_UNIT / within / unit)
        scores[:, earlier : earlier + new] += best + np.rint(weighed).astype(scores.dtype)
