"""Adapts a model to a tab's corrections, in a process of its own.

The process can be stopped at any moment, and gives all its memory back. Everything goes through
its pipes, so nothing is written to disk.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace

from turkner.doc import Doc
from turkner.errors import InputError
from turkner.ner.model import Model
from turkner.store import Tables
from turkner.web.batching import AbandonedError, IsGone

MAX_CHARACTERS = 200_000
MAX_NEW_LABELS = 12
MAX_SECONDS = 300
_POLL_SECONDS = 0.2
_RESOURCES = "resources/"  # adapting leaves these tables as they are


class TooManyCorrectionsError(InputError):
    def __init__(self, limit: str) -> None:
        super().__init__(f"the corrections are over the limit of {limit}; use turkner train")


def check_corrections(docs: Sequence[Doc], base: Model) -> None:
    if sum(len(doc.text) + 1 for doc in docs) > MAX_CHARACTERS:
        raise TooManyCorrectionsError(f"{MAX_CHARACTERS:,} characters")
    labels = {entity.label for doc in docs for entity in doc.entities}
    if len(labels - set(base.labels)) > MAX_NEW_LABELS:
        raise TooManyCorrectionsError(f"{MAX_NEW_LABELS} new labels")


async def adapt(base: Model, docs: Sequence[Doc], is_gone: IsGone) -> Model:
    tables = base.to_tables()
    # The child must import this very package, wherever it was found.
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.Popen(
        [sys.executable, "-B", "-P", "-c", f"import {__name__} as m; m.work()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings,
    )
    talking = asyncio.ensure_future(
        asyncio.to_thread(lambda: process.communicate(pickle.dumps((tables, docs), 5))[0])
    )
    try:
        async with asyncio.timeout(MAX_SECONDS):
            while not (await asyncio.wait([talking], timeout=_POLL_SECONDS))[0]:
                if await is_gone():
                    raise AbandonedError
    except TimeoutError:
        raise TooManyCorrectionsError(f"{MAX_SECONDS} seconds of training") from None
    finally:
        process.kill()
        await asyncio.wait([talking])
    if process.returncode:
        raise InputError("training stopped; download the corrections and use turkner train")
    learned: Tables | str = pickle.loads(talking.result())
    if isinstance(learned, str):
        raise InputError(learned)
    shared = {name: table for name, table in tables.items() if name.startswith(_RESOURCES)}
    model = await asyncio.to_thread(Model.from_tables, shared | learned)
    return replace(model, features=base.features)  # so that the two share their caches


def work() -> None:
    """The child process: the base and the texts come in, and tables or an error's words go out."""
    from turkner.learning.train import Settings, train

    tables, docs = pickle.load(sys.stdin.buffer)
    learned: Tables | str
    try:
        model = train({"corrections": docs}, Settings(base=Model.from_tables(tables)))
        learned = {n: t for n, t in model.to_tables().items() if not n.startswith(_RESOURCES)}
    except InputError as error:
        learned = str(error)
    pickle.dump(learned, sys.stdout.buffer, 5)
