"""The defaults of training, apart from the libraries that train, so that `--help` can read them."""

from dataclasses import dataclass

ADAPTING_C2 = 0.5


@dataclass(frozen=True)
class Optimizer:
    """The L1 and L2 penalties, and the most passes over the texts."""

    c1: float = 0.05
    c2: float = 0.3
    iterations: int = 80
