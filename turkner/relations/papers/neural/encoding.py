"""Windows as tensors, and the layer that turns their tokens into vectors."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from turkner.lexicon.keys import word_key
from turkner.lexicon.vectors import WordVectors
from turkner.relations.papers.keys import text_key
from turkner.relations.papers.neural.pretrained import PieceVectors
from turkner.relations.papers.neural.windows import FARTHEST, Window

_MIN_COUNT = 5
_OWN_WIDTH = 32
_DISTANCE_WIDTH = 16


class Batch(NamedTuple):
    """Windows by steps, padded on the right."""

    vectors: Tensor
    cues: Tensor  # the numbers of a step's word, ending and kind; 0 for one never seen
    distances: Tensor
    mask: Tensor  # False in the padding
    entities: Tensor  # the steps of the left and the right entity


def _spelling_cues(word: str) -> tuple[str, str]:
    key = word_key(word)
    return f"word={key}", f"end={key[-3:]}"


def frequent_cues(windows: Sequence[Window]) -> list[int]:
    """The keys of what training will learn a vector for. Rarer words have a pretrained one."""
    words = Counter(step.word for window in windows for step in window.steps)
    counts: Counter[str] = Counter()
    for word, count in words.items():
        counts.update(dict.fromkeys(_spelling_cues(word), count))
    kinds = {f"kind={step.kind}" for window in windows for step in window.steps}
    cues = kinds.union(cue for cue, count in counts.items() if count >= _MIN_COUNT)
    return sorted(map(text_key, cues))


class Encoded:
    """Windows as numbers, from which batches are cut."""

    def __init__(
        self, windows: Sequence[Window], cues: dict[int, int], vectors: WordVectors | PieceVectors
    ) -> None:
        kind_number = cache(lambda kind: cues.get(text_key(f"kind={kind}"), 0))
        words = list(dict.fromkeys(step.word for window in windows for step in window.steps))
        known = {
            word: (row, *(cues.get(text_key(cue), 0) for cue in _spelling_cues(word)))
            for row, word in enumerate(words)
        }
        steps = [
            (*known[word], kind_number(kind), left + FARTHEST, right + FARTHEST)
            for window in windows
            for word, kind, left, right in window.steps
        ]
        self._steps = torch.from_numpy(np.array(steps, np.int32))
        self._vectors = torch.from_numpy(vectors.embed(words)) * vectors.dimensions**0.5 / 2
        self._entities = torch.tensor([(window.left, window.right) for window in windows])
        self.lengths = torch.tensor([len(window.steps) for window in windows])
        self._starts = self.lengths.cumsum(0) - self.lengths

    def batch(self, rows: Tensor) -> Batch:
        lengths = self.lengths[rows, None]
        places = torch.arange(int(lengths.max()))
        mask = places < lengths
        steps = self._steps[self._starts[rows, None] + places * mask]
        vectors = nn.functional.embedding(steps[..., 0], self._vectors)
        return Batch(vectors, steps[..., 1:4], steps[..., 4:], mask, self._entities[rows])


class TokenLayer(nn.Module):
    """A frozen vector, a small learned one, and the embeddings of the two distances if wanted."""

    def __init__(self, cues: int, dimensions: int, distances: bool, dropout: float) -> None:
        super().__init__()
        self.own = nn.Embedding(cues + 1, _OWN_WIDTH, padding_idx=0)
        nn.init.uniform_(self.own.weight[1:], -0.1, 0.1)
        self.distance = nn.Embedding(2 * FARTHEST + 1, _DISTANCE_WIDTH) if distances else None
        self.width = dimensions + 2 * _OWN_WIDTH + 2 * _DISTANCE_WIDTH * distances
        self.dropout = nn.Dropout(dropout)

    def forward(self, batch: Batch) -> Tensor:
        word, ending, kind = self.own(batch.cues).unbind(2)
        parts = [self.dropout(torch.cat([batch.vectors, word + ending], 2)), 5 * kind]
        if self.distance:
            parts.append(self.distance(batch.distances).flatten(2))
        return torch.cat(parts, 2) * batch.mask[..., None]


def max_pool(states: Tensor, batch: Batch) -> Tensor:
    return states.masked_fill(~batch.mask[..., None], -torch.inf).max(1).values


def at_entities(states: Tensor, batch: Batch) -> Tensor:
    """The left entity's state, then the right one's."""
    return states[torch.arange(len(states))[:, None], batch.entities].flatten(1)
