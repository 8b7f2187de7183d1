"""The container of every model: named arrays and JSON in one checksummed safetensors file."""

import json
import os
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from turkner.errors import ModelError
from turkner.files import StrPath, atomic_output

Array = NDArray[Any]
Tables = dict[str, Array]
T = TypeVar("T")

FORMAT = 1
MAX_MODEL_BYTES = 2**31
BUNDLED = Path(__file__).parent / "data"


def pack_json(value: Any) -> Array:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)


def unpack_json(array: Array) -> Any:
    return json.loads(array.tobytes())


def pack_lines(lines: Iterable[str]) -> Array:
    """Store strings that hold no line feed; they load much faster than JSON."""
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def unpack_lines(array: Array) -> list[str]:
    lines = str(array.data, "utf-8").split("\n")
    lines.pop()
    return lines


def nest(prefix: str, tables: Tables) -> Tables:
    """Put one part's tables under a prefix, so that several parts can share a file."""
    return {f"{prefix}/{name}": array for name, array in tables.items()}


def section(prefix: str, tables: Tables) -> Tables:
    """The inverse of `nest`."""
    start = f"{prefix}/"
    return {name[len(start) :]: array for name, array in tables.items() if name.startswith(start)}


def _checksum(tables: Tables) -> str:
    value = 0
    for name in sorted(tables):
        array = tables[name]
        value = zlib.crc32(f"{name}{array.dtype}{array.shape}".encode(), value)
        value = zlib.crc32(array.reshape(-1).view(np.uint8).data, value)
    return f"{value:08x}"


def write_tables(path: StrPath, kind: str, tables: Tables) -> None:
    """Write a file atomically. `kind` says what it holds, such as "tagger"."""
    tables = {name: np.ascontiguousarray(array) for name, array in tables.items()}
    header = {"kind": kind, "format": FORMAT, "checksum": _checksum(tables)}
    with atomic_output(path) as stream:
        stream.write(save(tables, {"turkner": json.dumps(header)}))


def read_tables(path: StrPath, kind: str, build: Callable[[Tables], T]) -> T:
    """Read and verify a file of the given kind, and make an object of its tables."""
    if not os.path.isfile(path):
        raise ModelError(f"{path}: no such model file; check the path, or train a model")
    if os.path.getsize(path) > MAX_MODEL_BYTES:
        raise ModelError(f"{path}: is over the 2 GiB limit for a model; check the path")
    damaged = f"{path}: is damaged or not a turkner model; copy or train it again"
    try:
        with safe_open(os.fspath(path), "np") as file:
            header = json.loads(file.metadata()["turkner"])
            if header["format"] > FORMAT:
                raise ModelError(
                    f"{path}: has format {header['format']}, and this release reads up to "
                    f"{FORMAT}; upgrade turkner"
                )
            if header["kind"] != kind:
                raise ModelError(f"{path}: holds a {header['kind']!r} model; give a {kind!r} model")
            tables = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if _checksum(tables) != header["checksum"]:
            raise ModelError(damaged)
        return build(tables)
    except OSError as error:
        raise ModelError(f"{path}: cannot be read ({error}); check its permissions") from error
    except (SafetensorError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise ModelError(damaged) from error
