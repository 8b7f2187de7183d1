"""Running a task for each file on a Dask cluster."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from typing import TypeVar

from turkner.errors import InputError, TurknerError, require

Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 300


def run_on_cluster(
    tasks: Mapping[str, Callable[[], Result]], scheduler: str
) -> Iterator[Result | str]:
    """Each file's result as it comes, or why there is none. The first task starts first.

    Dask gives a dead worker's tasks to another, so a task must be safe to run twice.
    """
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"{scheduler}: no Dask scheduler answers; check the address, such as tcp://HOST:8786"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            files = {}
            finishing = distributed.as_completed(loop=client.loop)
            for rank, (file, task) in enumerate(tasks.items()):
                future = client.submit(task, pure=False, priority=-rank)
                files[future.key] = file
                finishing.add(future)
            for future in finishing:
                try:
                    yield future.result()
                except distributed.KilledWorker:
                    yield f"{files[future.key]}: each worker that took it died; add memory"
                future.release()  # or Dask would compute it again if its worker died
        except TimeoutError:
            raise TurknerError(
                f"{scheduler}: has no workers; start some with: dask worker {scheduler}"
            ) from None
        except (ImportError, RuntimeError) as error:
            raise TurknerError(
                f"{scheduler}: cannot run the task ({error!r:.100}); install the same turkner, "
                "Dask and Python on the scheduler and on every worker"
            ) from error
        except (CancelledError, OSError):
            raise TurknerError(
                f"{scheduler}: the scheduler was lost; run again to do the files that are missing"
            ) from None
