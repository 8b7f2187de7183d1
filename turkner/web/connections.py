"""Drops a connection that has stalled. uvicorn itself only times the pause between two requests."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class WatchedConnection(HttpToolsProtocol):
    """Unless it is waiting for its answer, a caller must keep sending or keep reading."""

    period = 20.0  # seconds
    least_bytes = 1000  # in a period, so that a trickle is a stall too

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._unanswered = self._unsent = self._progress = 0
        self._watch = self.loop.call_later(self.period, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._progress += len(data)
        super().data_received(data)

    def on_message_complete(self) -> None:
        self._unanswered += 1
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._unanswered -= 1  # below zero for a while, if a request is refused before its end
        self._progress += self.least_bytes
        super().on_response_complete()

    def _check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        is_waiting = self._unanswered > 0 and not unsent
        if is_waiting or self._progress + abs(self._unsent - unsent) >= self.least_bytes:
            self._unsent, self._progress = unsent, 0
            self._watch = self.loop.call_later(self.period, self._check)
        else:
            self.transport.abort()  # `close` would wait for the caller to read
