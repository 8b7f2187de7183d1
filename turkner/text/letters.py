"""How likely a word's letters are, each after the few before it."""

from collections.abc import Iterable

import numpy as np

from turkner.store import Array

STEPS_PER_NAT = 16
EDGE = 0  # the symbol before and after a word

_SMOOTHING = 8.0


class _Symbols(dict[int, int]):
    """For `str.translate`: a letter's place in the alphabet from 1, and one symbol for all else."""

    def __init__(self, alphabet: str) -> None:
        super().__init__({ord(letter): place for place, letter in enumerate(alphabet, 1)})

    def __missing__(self, code: int) -> int:
        return len(self) + 1


class LetterModel:
    """An interpolated n-gram model, stored as one byte of cost for each n-gram."""

    def __init__(self, alphabet: str, order: int, costs: Array) -> None:
        self.size = len(alphabet) + 2
        self.contexts = self.size ** (order - 1)
        self.costs = costs.reshape(self.contexts * self.size).data
        self._symbols = _Symbols(alphabet)

    def symbols(self, word: str) -> bytes:
        return word.translate(self._symbols).encode()

    def log_probability(self, word: str) -> float:
        costs, contexts, size = self.costs, self.contexts, self.size
        gram = total = 0
        for symbol in (*self.symbols(word), EDGE):
            gram = gram % contexts * size + symbol
            total += costs[gram]
        return -total / STEPS_PER_NAT


def letter_costs(words: Iterable[str], alphabet: str, order: int) -> Array:
    """The table of a LetterModel."""
    symbols, size = _Symbols(alphabet), len(alphabet) + 2
    edge = bytes([EDGE] * (order - 1))
    spelled = (word.translate(symbols).encode() for word in words)
    text = np.frombuffer(edge + edge.join(spelled) + edge[:1], np.uint8)
    grams = np.lib.stride_tricks.sliding_window_view(text, order)  # [positions, order]
    grams = grams[grams[:, -2:].any(axis=1)]
    chances = np.full(size, 1 / size)
    for length in range(1, order + 1):
        seen = np.zeros((size,) * length)
        np.add.at(seen, tuple(grams[:, -length:].T), 1)
        total = seen.sum(axis=-1, keepdims=True)
        chances = (seen + _SMOOTHING * chances) / (total + _SMOOTHING)
    costs: Array = np.minimum(np.rint(-np.log(chances) * STEPS_PER_NAT), 255)
    return costs.astype(np.uint8).ravel()
