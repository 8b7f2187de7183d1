"""The loop behind every command that reads text: a batch in, its results out, in order."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import TypeVar

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError
from turkner.formats.output import open_output
from turkner.formats.rows import json_lines
from turkner.formats.texts import Batch, TextInput

Result = TypeVar("Result")

_PROGRESS_FROM_BYTES = 500_000


class Renderer(ABC):
    """Turns texts into a command's output. With several jobs, each has a copy."""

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


def write_stream(
    texts: TextInput,
    renderer: Renderer,
    output: StrPath | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> None:
    """Render every text to standard output, or to a file that appears once it is complete."""
    with open_output(output, texts.paths, renderer.coloured) as write:
        renderer.prepare()
        with closing(_batches(texts, progress)) as batches:
            first = next(batches, None)
            write(renderer.header(first if isinstance(first, Batch) else None))
            items = chain([first] if first else [], batches)
            with closing(_map(renderer.render, items, texts, jobs)) as results:
                for result in results:
                    write(renderer.bad_line(result) if isinstance(result, LineError) else result)
        write(renderer.footer())


def map_batches(
    function: Callable[[Batch], Result], texts: TextInput, jobs: int = 1, progress: bool = False
) -> Iterator[Result | LineError]:
    """The function's result for each batch, in order, with the bad lines between them."""
    with closing(_batches(texts, progress)) as batches:
        yield from _map(function, batches, texts, jobs)


def _map(
    function: Callable[[Batch], Result],
    items: Iterable[Batch | LineError],
    texts: TextInput,
    jobs: int,
) -> Generator[Result | LineError, None, None]:
    if jobs < 1:
        raise InputError(f"cannot work with {jobs} jobs; use 1 or more")
    if jobs == 1:
        yield from (function(item) if isinstance(item, Batch) else item for item in items)
    else:
        from turkner.scale.workers import map_in_workers

        yield from map_in_workers(function, items, jobs, lambda: texts.paused)


def _batches(texts: TextInput, progress: bool) -> Generator[Batch | LineError, None, None]:
    sized = progress and all(map(os.path.isfile, texts.paths))
    total = sum(map(os.path.getsize, texts.paths)) if sized else 0
    if total < _PROGRESS_FROM_BYTES:
        yield from texts.batches()
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would be running when the workers fork
    # Without a size, tqdm shows nothing on a terminal that reports none.
    with tqdm(total=total, unit="B", unit_scale=True, leave=False, ncols=70, nrows=20) as bar:
        yield from texts.batches(bar.update)
