"""Running the service on a socket."""

import errno
import gc
import ipaddress
import os
import socket
from collections.abc import Callable, Collection
from contextlib import suppress

import uvicorn

from turkner.errors import InputError
from turkner.pipeline import Tagger
from turkner.relations.extractor import Extractor
from turkner.web.app import create_app
from turkner.web.connections import WatchedConnection
from turkner.web.guard import LOOPBACK_NAMES

_BACKLOG = 2048
_SHUTDOWN_SECONDS = 5
# On Windows, `os.strerror` knows no error of a socket.
_CAUSES = {errno.EADDRINUSE: "it is in use", errno.EADDRNOTAVAIL: "no such address here"}


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host:  # to a socket it means every address
        raise InputError("the host is empty; give an address, such as 127.0.0.1")
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = _CAUSES.get(code) or (os.strerror(code) if code > 0 else "no such address")
        raise InputError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --port or --host"
        ) from None


def serve(
    tagger: Tagger,
    extractor: Extractor,
    host: str = "127.0.0.1",
    port: int = 8000,
    allowed_hosts: Collection[str] = (),
    announce: Callable[[str], object] = print,
) -> None:
    """Serve until interrupted. `announce` is given the page's address once it can be opened."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        is_guarded = ipaddress.ip_address(address).is_loopback or allowed_hosts
        hosts = [*LOOPBACK_NAMES, host, address, *allowed_hosts] if is_guarded else None
        config = uvicorn.Config(
            create_app(tagger, extractor, hosts),
            log_level="warning",
            access_log=False,
            http=WatchedConnection,
            ws="none",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        gc.freeze()  # or each full collection would pause every request to walk the model
        announce(f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
