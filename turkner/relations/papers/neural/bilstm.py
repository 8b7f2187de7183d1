"""A Bi-LSTM over a sentence whose two entities stand between markers (Sergeev 2020)."""

import torch
from torch import Tensor, nn

from turkner.relations.papers.neural.base import NeuralClassifier
from turkner.relations.papers.neural.encoding import Batch, TokenLayer, at_entities, max_pool

_HIDDEN = 128


class Bilstm(nn.Module):
    def __init__(self, cues: int, dimensions: int, classes: int) -> None:
        super().__init__()
        self.tokens = TokenLayer(cues, dimensions, distances=False, dropout=0.35)
        # Two one-way layers: on a CPU, packing a batch for a two-way layer is much slower.
        self.onward = nn.LSTM(self.tokens.width, _HIDDEN, batch_first=True)
        self.back = nn.LSTM(self.tokens.width, _HIDDEN, batch_first=True)
        self.output = nn.Sequential(nn.Dropout(0.4), nn.Linear(6 * _HIDDEN, classes))

    def forward(self, batch: Batch) -> Tensor:
        tokens = self.tokens(batch)
        backwards = _reverse(self.back(_reverse(tokens, batch.mask))[0], batch.mask)
        states = torch.cat([self.onward(tokens)[0], backwards], 2)
        summary = torch.cat([max_pool(states, batch), at_entities(states, batch)], 1)
        logits: Tensor = self.output(summary)
        return logits


def _reverse(steps: Tensor, mask: Tensor) -> Tensor:
    """Turn each window round, with its padding still at the end."""
    count, width = mask.shape
    places = (mask.sum(1, keepdim=True) - 1 - torch.arange(width)) % width
    rows = places + width * torch.arange(count)[:, None]
    return steps.flatten(0, 1).index_select(0, rows.flatten()).view(steps.shape)


class BilstmClassifier(NeuralClassifier):
    network_class = Bilstm
    markers = True
    epochs = 12
    learning_rate = 0.004
