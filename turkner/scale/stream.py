"""The loop behind every command that reads text: a batch in, its results out, in order."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from turkner.errors import InputError
from turkner.files import StrPath
from turkner.formats.lines import LineError
from turkner.formats.output import open_output
from turkner.formats.rendering import Renderer, TableRenderer
from turkner.formats.rows import table_rows
from turkner.formats.table_writer import TextTable, open_table
from turkner.formats.texts import Batch, TextInput

Result = TypeVar("Result")

_PROGRESS_FROM_BYTES = 500_000


def write_stream(
    texts: TextInput,
    renderer: Renderer | TableRenderer,
    output: StrPath | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> None:
    """Render every text to standard output, or to a file that appears once it is complete."""
    with closing(_batches(texts, progress)) as batches:
        if isinstance(renderer, TableRenderer):
            _write_rows(texts, batches, renderer, output, jobs)
            return
        with open_output(output, texts.paths, renderer.coloured) as write:
            renderer.prepare()
            first, items = _first_batch(batches)
            write(renderer.header(first))
            with closing(_map(renderer.render, items, texts, jobs)) as results:
                for result in results:
                    write(renderer.bad_line(result) if isinstance(result, LineError) else result)
            write(renderer.footer())


def _write_rows(
    texts: TextInput,
    batches: Iterator[Batch | LineError],
    renderer: TableRenderer,
    output: StrPath | None,
    jobs: int,
) -> None:
    with open_table(output, renderer.format, texts.paths) as table:
        renderer.prepare()
        first, items = _first_batch(batches)
        table.header(renderer.titles(first))
        # The jobs also format a text table's rows, which would hold up this process.
        render: Callable[[Batch], Any] = renderer.rows
        write: Callable[[Any], object] = table.rows
        if isinstance(table, TextTable):
            render, write = partial(_formatted_rows, renderer), table.write
        with closing(_map(render, items, texts, jobs)) as results:
            for result in results:
                if isinstance(result, LineError):
                    table.rows([renderer.error_row(result)])
                else:
                    write(result)


def _formatted_rows(renderer: TableRenderer, batch: Batch) -> bytes:
    return table_rows(renderer.rows(batch), renderer.format)


def _first_batch(
    batches: Iterator[Batch | LineError],
) -> tuple[Batch | None, Iterable[Batch | LineError]]:
    """The first item if it is a batch, and all the items."""
    first = next(batches, None)
    return first if isinstance(first, Batch) else None, chain([first] if first else [], batches)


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
