"""A trained CRF's weights, as small integers: their sums are exact, in any order or batch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from turkner.lexicon.codes import KeyTable
from turkner.ner.decoding.network import Network
from turkner.ner.features.stream import WINDOW
from turkner.store import Array, Tables, checked, nest, section

MAX_LABELS = 200

_LARGEST_SUM = 32_000  # fits 16 bits, with room for rounding


def finest_unit(
    values: Sequence[Array], transitions: Array, template_counts: Sequence[int]
) -> float:
    """The smallest unit at which every score fits 16 bits. `values` are as in a `WeightTable`."""
    # A token has one key of each template at each offset, so no score can pass this bound.
    bound = 0.0
    for weights, count in zip(values, template_counts, strict=True):
        bound += np.sort(np.abs(weights).max(axis=2), axis=0)[-count:].sum()
    return float(max(bound, np.abs(transitions).max(), 1.0)) / _LARGEST_SUM


@dataclass(frozen=True, eq=False)
class WeightTable:
    """The weights of one group of templates, by row of `keys`. Row 0 is zero."""

    keys: KeyTable
    values: Array  # by row, offset, and tag or gate: the tags, `gate`, and the `added_gates`
    vectors: Array  # what the network reads; of no width where there is none

    @classmethod
    def of_used(cls, keys: Array, values: Array, vectors: Array) -> "WeightTable":
        """From a row for each of the sorted `keys`, less those that hold only zeros."""
        used = values.any(axis=(1, 2)) | vectors.any(axis=1)
        rows = (np.insert(array[used], 0, 0, axis=0) for array in (values, vectors))
        return cls(KeyTable(keys[used]), *rows)

    def to_tables(self) -> Tables:
        used = self.values.reshape(-1) != 0
        return {
            "keys": self.keys.keys,
            "used": np.packbits(used),
            "values": self.values.reshape(-1)[used],
            "vectors": self.vectors,
        }

    @classmethod
    def from_tables(cls, tables: Tables, offsets: int, width: int) -> "WeightTable":
        keys = KeyTable(tables["keys"])
        used = np.unpackbits(tables["used"]).view(bool)
        shape = (len(keys) + 1, offsets, width)
        values = np.zeros(len(used), tables["values"].dtype)
        values[used.nonzero()] = checked(tables["values"], "i", None)
        vectors = checked(tables["vectors"], "i", shape[0], None)
        return cls(keys, values[: np.prod(shape)].reshape(shape), vectors)


@dataclass(frozen=True, eq=False)
class Weights:
    tables: list[WeightTable]  # one for each of `Features.groups`
    transitions: Array
    unit: float  # what a weight of 1 is worth, in nats
    network: Network | None = None
    gate: int | None = None  # only tokens whose gate score passes this can be in an entity
    # Each round of adapting adds a gate, which opens the further tokens that its labels need.
    added_gates: tuple[int, ...] = ()
    stacks: tuple[Array, ...] = ()  # one for each round that added labels; see `stacking`

    @property
    def thresholds(self) -> tuple[int, ...]:
        return () if self.gate is None else (self.gate, *self.added_gates)

    @classmethod
    def rounded(
        cls,
        keys: Sequence[Array],
        values: Sequence[Array],
        vectors: Sequence[Array],
        transitions: Array,
        template_counts: Sequence[int],
    ) -> "Weights":
        """Round real weights as finely as 16 bits allow, and drop the keys left without any.

        For each group, `values` and `vectors` have a row for each of its sorted `keys`.
        """
        unit = finest_unit(values, transitions, template_counts)
        no_gate = ((0, 0), (0, 0), (0, 1))
        whole = (np.pad(np.rint(weights / unit).astype(np.int16), no_gate) for weights in values)
        tables = list(map(WeightTable.of_used, keys, whole, vectors))
        return cls(tables, np.rint(transitions / unit).astype(np.int32), unit)

    def to_tables(self) -> Tables:
        tables = {
            "transitions": self.transitions,
            "unit": np.array([self.unit]),
            "gate": np.array(self.thresholds, np.int16),
        }
        for number, table in enumerate(self.tables):
            tables |= nest(str(number), table.to_tables())
        tables |= nest("stacks", {str(n): matrix for n, matrix in enumerate(self.stacks)})
        return tables | (nest("network", self.network.to_tables()) if self.network else {})

    @classmethod
    def from_tables(cls, tables: Tables, reaches: Sequence[int], tag_count: int) -> "Weights":
        gate, *added_gates = checked(tables["gate"], "i", None).tolist() or [None]
        scores = tag_count + 1 + len(added_gates)
        groups = [
            WeightTable.from_tables(section(str(number), tables), 2 * reach + 1, scores)
            for number, reach in enumerate(reaches)
        ]
        transitions = tables["transitions"].astype(np.int32).reshape(tag_count, tag_count)
        (width,) = {group.vectors.shape[1] for group in groups}
        inputs = width * (2 * WINDOW + 2)
        network = (
            Network.from_tables(section("network", tables), inputs, tag_count) if width else None
        )
        unit = float(tables["unit"].item())
        count = len(section("stacks", tables))
        stacks = tuple(checked(tables[f"stacks/{n}"], "i", None, None) for n in range(count))
        if any(not len(matrix) or sum(matrix.shape) > tag_count for matrix in stacks):
            raise ValueError("a stack does not fit the tags")
        return cls(groups, transitions, unit, network, gate, tuple(added_gates), stacks)
