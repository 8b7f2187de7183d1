"""A trained CRF's weights, as small integers: their sums are exact, in any order or batch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from turkner.lexicon.codes import KeyTable
from turkner.store import Array, Tables, nest, section

MAX_LABELS = 200
_LARGEST_SUM = 32_000  # fits 16 bits, with room for rounding


def padded(tag_count: int) -> int:
    """Rows of 16 scores are copied and added much faster than rows of 15."""
    return tag_count + 1


@dataclass(frozen=True, eq=False)
class WeightTable:
    """The weights of one group of templates, by row of `keys`, offset and tag. Row 0 is zero."""

    keys: KeyTable
    values: Array

    def to_tables(self) -> Tables:
        used = self.values.reshape(-1) != 0
        return {
            "keys": self.keys.keys,
            "used": np.packbits(used),
            "values": self.values.reshape(-1)[used],
        }

    @classmethod
    def from_tables(cls, tables: Tables, offsets: int, tag_count: int) -> "WeightTable":
        keys = KeyTable(tables["keys"])
        used = np.unpackbits(tables["used"]).view(bool)
        shape = (len(keys) + 1, offsets, padded(tag_count))
        values = np.zeros(len(used), np.int16)
        values[used] = tables["values"]
        return cls(keys, values[: np.prod(shape)].reshape(shape))


@dataclass(frozen=True, eq=False)
class Weights:
    tables: list[WeightTable]  # one for each of `Features.groups`
    transitions: Array
    unit: float  # what a weight of 1 is worth, in nats

    @classmethod
    def rounded(
        cls,
        keys: Sequence[Array],
        values: Sequence[Array],
        transitions: Array,
        template_counts: Sequence[int],
    ) -> "Weights":
        """Round real weights as finely as 16 bits allow, and drop the keys left without any.

        For each group, `values` has a row for each of its sorted `keys`.
        """
        # A token has one key of each template at each offset, so no score can pass this bound.
        bound = np.zeros(len(transitions))
        for weights, count in zip(values, template_counts, strict=True):
            bound += np.sort(np.abs(weights), axis=0)[-count:].sum(axis=(0, 1))
        unit = float(max(bound.max(), np.abs(transitions).max(), 1.0)) / _LARGEST_SUM
        tables = []
        for group_keys, weights in zip(keys, values, strict=True):
            whole = np.rint(weights / unit).astype(np.int16)
            used = whole.any(axis=(1, 2))
            rows = np.pad(whole[used], ((1, 0), (0, 0), (0, 1)))
            tables.append(WeightTable(KeyTable(group_keys[used]), rows))
        return cls(tables, np.rint(transitions / unit).astype(np.int32), unit)

    def to_tables(self) -> Tables:
        tables = {"transitions": self.transitions, "unit": np.array([self.unit])}
        for number, table in enumerate(self.tables):
            tables |= nest(str(number), table.to_tables())
        return tables

    @classmethod
    def from_tables(cls, tables: Tables, reaches: Sequence[int], tag_count: int) -> "Weights":
        groups = [
            WeightTable.from_tables(section(str(number), tables), 2 * reach + 1, tag_count)
            for number, reach in enumerate(reaches)
        ]
        transitions = tables["transitions"].astype(np.int32).reshape(tag_count, tag_count)
        return cls(groups, transitions, float(tables["unit"][0]))
