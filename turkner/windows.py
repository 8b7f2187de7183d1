"""What Windows offers only through its own API. Import this only where it is needed, on Windows."""

import sys
import time

assert sys.platform == "win32"

import ctypes  # noqa: E402
import msvcrt  # noqa: E402
from ctypes import wintypes  # noqa: E402

_kernel, _security = ctypes.windll.kernel32, ctypes.windll.advapi32

_VIRTUAL_TERMINAL_PROCESSING = 4
_DACL_SECURITY_INFORMATION = 4
# Nothing inherited; all rights for the system, administrators and the owner, as in `mkdir(0o700)`.
_PRIVATE = "D:P(A;;FA;;;SY)(A;;FA;;;BA)(A;;FA;;;OW)"


def _handle(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def console_code_page() -> int:
    return int(_kernel.GetConsoleOutputCP() or _kernel.GetOEMCP())


def enable_colours(descriptor: int) -> bool:
    """Ask a console to obey colour codes, and say whether it will."""
    console, mode = _handle(descriptor), wintypes.DWORD()
    return bool(
        _kernel.GetConsoleMode(console, ctypes.byref(mode))
        and _kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
    )


def pipe_has_data(descriptor: int, wait: float) -> bool:
    """Whether bytes are there within `wait` seconds. `select` can only watch sockets."""
    pipe, waiting = _handle(descriptor), wintypes.DWORD()
    deadline = time.perf_counter() + wait
    while _kernel.PeekNamedPipe(pipe, None, 0, None, ctypes.byref(waiting), None):
        if waiting.value or time.perf_counter() >= deadline:
            break
        time.sleep(wait / 50)
    return bool(waiting.value)


def restrict_to_owner(path: str) -> None:
    """`chmod` only sets the read-only flag. A disk that keeps no permissions is left as it is."""
    descriptor = wintypes.LPVOID()
    if not _security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
        _PRIVATE, 1, ctypes.byref(descriptor), None
    ):
        raise ctypes.WinError()
    _security.SetFileSecurityW(path, _DACL_SECURITY_INFORMATION, descriptor)
    _kernel.LocalFree(descriptor)
