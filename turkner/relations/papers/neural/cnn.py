"""A CNN with position embeddings and max pooling (Zeng et al. 2014, as used by Han et al.)."""

import torch
from torch import Tensor, nn

from turkner.relations.papers.neural.base import NeuralClassifier
from turkner.relations.papers.neural.encoding import Batch, TokenLayer, at_entities, max_pool

_FILTERS = 300
_ENTITY_WIDTH = 100


class Cnn(nn.Module):
    def __init__(self, cues: int, dimensions: int, classes: int) -> None:
        super().__init__()
        self.tokens = TokenLayer(cues, dimensions, distances=True, dropout=0.35)
        self.convolution = nn.Conv1d(self.tokens.width, _FILTERS, 3, padding=1)
        self.entities = nn.Linear(2 * self.tokens.width, _ENTITY_WIDTH)
        self.output = nn.Sequential(
            nn.ReLU(), nn.Dropout(0.4), nn.Linear(_FILTERS + _ENTITY_WIDTH, classes)
        )

    def forward(self, batch: Batch) -> Tensor:
        tokens = self.tokens(batch)
        sentence = max_pool(self.convolution(tokens.mT).mT, batch)
        lexical = self.entities(at_entities(tokens, batch))
        logits: Tensor = self.output(torch.cat([sentence, lexical], 1))
        return logits


class CnnClassifier(NeuralClassifier):
    network_class = Cnn
    markers = False
    epochs = 12
    learning_rate = 0.002
