"""A table of results, for the terminal or a `Page`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from turkner.formats.terminal import one_line

Cell = str | int | float | None

_FIGURE = re.compile(r"[-+<]?\d[\d.,%+\-–/ to]*|-?")


def percent(share: float) -> str:
    """0.917 → `91.7`."""
    return f"{100 * share:.1f}"


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return one_line(cell)
    return f"{cell:.2f}" if isinstance(cell, float) else f"{cell:,}"


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    total: Sequence[Cell] | None = None  # a last row, set apart

    def cells(self) -> list[list[str]]:
        """The rows and the total, as they are shown."""
        rows = [*self.rows, self.total] if self.total else self.rows
        return [[_written(cell) for cell in row] for row in rows]

    def numeric(self) -> list[bool]:
        """Which columns hold only figures, and so align right."""
        rows = self.cells()
        return [all(_FIGURE.fullmatch(row[n]) for row in rows) for n in range(len(self.columns))]

    def to_text(self) -> str:
        rows = [[one_line(name) for name in self.columns], *self.cells()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rule = ["-" * width for width in widths]
        if self.total:
            rows.insert(-1, rule)
        rows.insert(1, rule)
        layout = "  ".join(
            f"{{:{'>' if right else '<'}{width or ''}}}"
            for width, right in zip(widths, self.numeric(), strict=True)
        )
        return "\n".join(layout.format(*row).rstrip() for row in rows)
