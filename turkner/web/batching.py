"""Model work off the event loop, with the short requests that wait together done together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor

Work = Callable[[list[str]], list[bytes]]  # one answer for each text

SHORT_CHARACTERS = 4000
_CHARACTERS_PER_TEXT = 20  # what even an empty text costs


class Batcher:
    """Long requests take turns on a thread of their own, so a tweet need not wait out a book."""

    def __init__(self, work: Work, short_lane: Executor, long_lane: Executor) -> None:
        self._work = work
        self._short_lane = short_lane
        self._long_lane = long_lane
        self._waiting: list[tuple[list[str], asyncio.Future[list[bytes]]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def __call__(self, texts: list[str]) -> list[bytes]:
        loop = asyncio.get_running_loop()
        if sum(map(len, texts)) + _CHARACTERS_PER_TEXT * len(texts) > SHORT_CHARACTERS:
            return await loop.run_in_executor(self._long_lane, self._work, texts)
        answer: asyncio.Future[list[bytes]] = loop.create_future()
        self._waiting.append((texts, answer))
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            requests, self._waiting = self._waiting, []
            outcomes = await loop.run_in_executor(
                self._short_lane, self._answer, [texts for texts, _ in requests]
            )
            for (_, answer), outcome in zip(requests, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)

    def _answer(self, requests: list[list[str]]) -> list[list[bytes] | Exception]:
        try:
            answers = iter(self._work([text for texts in requests for text in texts]))
        except Exception as error:
            if len(requests) == 1:
                return [error]
            # One caller's text must not fail the others'.
            return [self._answer([texts])[0] for texts in requests]
        return [[next(answers) for _ in texts] for texts in requests]
