"""Work off the event loop. Short requests that wait together are done together, long ones take
turns, and nothing more is started for a caller who has gone."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from fastapi import HTTPException

from turkner.text.batches import in_batches

# One answer for each text. Requests whose work is equal may share a batch.
Work = Callable[[list[str]], list[bytes]]
IsGone = Callable[[], Awaitable[bool]]
T = TypeVar("T")

SHORT_CHARACTERS = 4000
_CHARACTERS_PER_TEXT = 20  # what even an empty text costs
_PATIENT_SECONDS = 0.05  # after a shorter wait, asking whether the caller is there costs more


class AbandonedError(HTTPException):
    def __init__(self) -> None:
        super().__init__(499, "the caller closed the connection")


def cost(text: str) -> int:
    return len(text) + _CHARACTERS_PER_TEXT


class Lane:
    """Threads whose work is queued here, where it can be dropped, and not in the executor."""

    def __init__(self, threads: int = 1) -> None:
        self.executor = ThreadPoolExecutor(threads)
        self._turn = asyncio.Semaphore(threads)

    async def run(self, work: Callable[[], T], is_gone: IsGone) -> T:
        async with self._turn:
            if await is_gone():
                raise AbandonedError
            return await asyncio.get_running_loop().run_in_executor(self.executor, work)


@dataclass(slots=True)
class _Waiting:
    work: Work
    texts: list[str]
    is_gone: IsGone
    since: float
    answer: asyncio.Future[list[bytes]]


class Batcher:
    """Long requests have a thread of their own, so a tweet need not wait out a book."""

    def __init__(self) -> None:
        self._short, self._long = Lane(), Lane()
        self._waiting: list[_Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    def lane(self, characters: int) -> Lane:
        return self._long if characters > SHORT_CHARACTERS else self._short

    async def __call__(self, work: Work, texts: list[str], is_gone: IsGone) -> list[bytes]:
        if sum(map(cost, texts)) > SHORT_CHARACTERS:
            answers = []
            for batch in in_batches(texts, cost):
                answers += await self._long.run(partial(work, batch), is_gone)
            return answers
        loop = asyncio.get_running_loop()
        waiting = _Waiting(work, texts, is_gone, loop.time(), loop.create_future())
        self._waiting.append(waiting)
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return await waiting.answer

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            requests, self._waiting = self._waiting, []
            by_work = defaultdict(list)
            for request in requests:
                if loop.time() - request.since > _PATIENT_SECONDS and await request.is_gone():
                    _settle(request.answer, AbandonedError())
                else:
                    by_work[request.work].append(request)
            for work, same in by_work.items():
                texts = [request.texts for request in same]
                outcomes = await loop.run_in_executor(self._short.executor, _answer, work, texts)
                for request, outcome in zip(same, outcomes, strict=True):
                    _settle(request.answer, outcome)


def _settle(answer: asyncio.Future[list[bytes]], outcome: list[bytes] | Exception) -> None:
    if answer.cancelled():
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)


def _answer(work: Work, requests: list[list[str]]) -> list[list[bytes] | Exception]:
    try:
        answers = iter(work([text for texts in requests for text in texts]))
    except Exception as error:
        if len(requests) == 1:
            return [error]
        # One caller's text must not fail the others'.
        return [_answer(work, [texts])[0] for texts in requests]
    return [[next(answers) for _ in texts] for texts in requests]
