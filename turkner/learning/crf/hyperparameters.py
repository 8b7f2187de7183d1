"""The choices that shape a training run. The defaults are those of the bundled model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hyperparameters:
    seed: int = 0
    gate: bool = True
    least_odds: float = -4.5  # the gate rules out a token with less than a chance in 90
    network: bool = True
    min_count: int = 3  # how often a feature must occur
    later_passes: int = 2  # features are pruned halfway through them
    batch_tokens: int = 1024
    # What remains of the features, which sets the model's size.
    max_attributes: int = 420_000
    max_vectors: int = 100_000
    vector_width: int = 32
    hidden_width: int = 128
    network_share: float = 0.45  # of a tag's score; the feature weights give the rest
    weight_learning_rate: float = 0.1
    vector_learning_rate: float = 1.2
    network_learning_rate: float = 0.003
    weight_dropout: float = 0.15
    vector_dropout: float = 0.25
    hidden_dropout: float = 0.1
    l1: float = 0.0
    stiffness: float = 1.0  # how firmly feature weights are held at zero; see `EmbeddingBag`
