"""Keeps other sites' pages away from a local service, and bounds what waiting requests hold."""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
MAX_WAITING_BYTES = 128_000_000
_SMALL_BYTES = 100_000


def _host_name(address: str) -> str:
    """`http://[::1]:8000` → `::1`, `LocalHost:8000` → `localhost`."""
    authority = address.lower().removeprefix("http://").removeprefix("https://")
    name, _, port = authority.rpartition(":")
    return (name if port.isdigit() else authority).strip("[]")


class HostGuard:
    """A foreign Host is DNS rebinding; a foreign Origin is another site's form or script."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app = app
        self.hosts = {_host_name(f"[{host}]" if host.count(":") > 1 else host) for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            for header in ("Host", "Origin"):
                address = headers.get(header)
                if address is not None and _host_name(address) not in self.hosts:
                    detail = (
                        f"the {header} header names {address[:100]!r}, not this machine; "
                        "use localhost, or start the service with --allow-host NAME"
                    )
                    await JSONResponse({"detail": detail}, 403)(scope, receive, send)
                    return
        await self.app(scope, receive, send)


class LoadGuard:
    """Refuses a large request while the unanswered ones hold too much. Small ones always pass."""

    def __init__(self, app: ASGIApp, limit: int = MAX_WAITING_BYTES) -> None:
        self.app = app
        self._limit = limit
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        own = 0

        async def counted() -> Message:
            nonlocal own
            message = await receive()
            size = len(message.get("body", b""))
            if self._held + size > self._limit and own + size > _SMALL_BYTES:
                reason = "too many large requests are waiting; send this one again in a moment"
                raise HTTPException(503, reason, {"Retry-After": "5"})
            own += size
            self._held += size
            return message

        try:
            await self.app(scope, counted, send)
        finally:
            self._held -= own
