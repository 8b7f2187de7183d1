"""Processes that each work on one batch or file at a time, with the results kept in order.

A pipe to each worker, where the standard pools share a queue: either side then sees the other's
death as the end of its pipe, so that a kill at any moment leaves no hang and no orphan.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from turkner.errors import TurknerError
from turkner.formats.lines import LineError

Task = TypeVar("Task")
Result = TypeVar("Result")

_AHEAD = 4  # how many results a worker may be ahead of the slowest
_MOST_ON_WINDOWS = 61  # it cannot wait for more pipes at once


def map_in_workers(
    function: Callable[[Task], Result],
    items: Iterable[Task | LineError],
    jobs: int,
    paused: Callable[[], bool] = lambda: False,
) -> Generator[Result | LineError, None, None]:
    """As `map`, with bad lines kept in their places. An error comes after the results before it.

    While the input is `paused`, every result is given before the next item is awaited.
    """
    with _workers(function, jobs) as idle:
        slots: deque[list[Any]] = deque()  # one for each item; empty until its result has come
        busy: dict[Connection, list[Any]] = {}

        def receive() -> None:
            for worker in cast(list[Connection], wait(list(busy))):
                with _reporting_death():
                    busy.pop(worker).append(worker.recv())
                idle.append(worker)

        def finished(unfinished: int) -> Iterator[Result | LineError]:
            while slots and (slots[0] or len(slots) > unfinished):
                while not slots[0]:
                    receive()
                ((result, error),) = slots.popleft()
                if error:
                    raise error
                yield result

        for item, error in _outcomes(items):
            if error is None and not isinstance(item, LineError):
                if not idle:
                    receive()
                worker = idle.pop()
                with _reporting_death():
                    worker.send(item)
                busy[worker] = []
                slots.append(busy[worker])
            else:
                slots.append([(item, error)])
            yield from finished(0 if paused() else _AHEAD * jobs)
        yield from finished(0)


def _outcomes(items: Iterable[Result]) -> Iterator[tuple[Result | None, TurknerError | None]]:
    try:
        for item in items:
            yield item, None
    except TurknerError as error:
        yield None, error


@contextmanager
def _workers(function: Callable[[Any], object], jobs: int) -> Iterator[list[Connection]]:
    # A fork shares the loaded model. Elsewhere it is unsafe, and each worker loads its own.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    processes, pipes = [], []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(function, theirs, ours), daemon=True)
            process.start()
            theirs.close()
            processes.append(process)
            pipes.append(ours)
        yield list(pipes)
    finally:
        for process in processes:
            process.kill()
        for process, pipe in zip(processes, pipes, strict=True):
            process.join()
            pipe.close()


def _work(function: Callable[[Any], object], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError):  # the parent reports a death
        while True:
            batch = pipe.recv()
            try:
                pipe.send((function(batch), None))
            except TurknerError as error:
                pipe.send((None, error))


def _end_with_parent() -> None:
    """The end of the pipe would be noticed only after the batch, which may be a whole book."""
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)


@contextmanager
def _reporting_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise TurknerError(
            "a worker process died, perhaps for lack of memory; run again with fewer --jobs"
        ) from None
