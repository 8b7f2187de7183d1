"""Keeps other sites' pages, open in the user's browser, away from a local service."""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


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
