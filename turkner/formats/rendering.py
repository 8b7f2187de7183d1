"""What turns batches of texts into a command's output. With several jobs, each has a copy."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from turkner.formats.batches import Batch
from turkner.formats.lines import LineError
from turkner.formats.rows import json_lines


class Renderer(ABC):
    coloured = False  # whether the output holds terminal codes of ours, and none from the text

    def prepare(self) -> None:
        """Load what `render` needs: before the first line is awaited, and once for all jobs."""
        return

    def header(self, first: Batch | None) -> bytes:
        return b""

    @abstractmethod
    def render(self, batch: Batch) -> bytes: ...

    def bad_line(self, error: LineError) -> bytes:
        return b"\n"

    def footer(self) -> bytes:
        return b""


class JsonRenderer(Renderer):
    def bad_line(self, error: LineError) -> bytes:
        return json_lines([{"error": str(error), "file": error.source, "line": error.line}])


class TableRenderer(ABC):
    """Gives rows of cells, to be written in its `format`, one of `TABLE_FORMATS`."""

    format: str

    def prepare(self) -> None:
        return

    @abstractmethod
    def titles(self, first: Batch | None) -> Sequence[str]: ...

    @abstractmethod
    def rows(self, batch: Batch) -> list[list[object]]: ...

    @abstractmethod
    def error_row(self, error: LineError) -> list[object]: ...
