"""The container of every model: named arrays and JSON in one checksummed safetensors file."""

import json
import math
import os
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save

from turkner.errors import ModelError, TurknerError
from turkner.files import StrPath, atomic_output

Array = NDArray[Any]
Tables = dict[str, Array]
T = TypeVar("T")

FORMAT = 2
MAX_MODEL_BYTES = 2**31
_MAX_UNZIPPED_BYTES = 2**25  # the largest bundled table takes a tenth of it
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


def pack_zipped(data: bytes) -> Array:
    return np.frombuffer(zlib.compress(data, 9), np.uint8)


def unpack_zipped(array: Array) -> bytes:
    """Stops at a limit, whatever size the data would grow to."""
    stream = zlib.decompressobj()
    with suppress(zlib.error):
        data = stream.decompress(array.data, _MAX_UNZIPPED_BYTES)
        if stream.eof:
            return data
    raise ModelError("a table of the model is damaged; copy or train it again")


def nest(prefix: str, tables: Tables) -> Tables:
    """Put one part's tables under a prefix, so that several parts can share a file."""
    return {f"{prefix}/{name}": array for name, array in tables.items()}


def section(prefix: str, tables: Tables) -> Tables:
    """The inverse of `nest`."""
    start = f"{prefix}/"
    return {name[len(start) :]: array for name, array in tables.items() if name.startswith(start)}


def checked(array: Array, kinds: str, *shape: int | None) -> Array:
    """A table with one of numpy's `kinds` of number, and a shape in which None is any length."""
    lengths = zip(shape, array.shape, strict=True)
    if array.dtype.kind not in kinds or any(wanted not in (None, n) for wanted, n in lengths):
        raise ValueError("a table has the wrong type or shape")
    return array


def _is_plausible(array: Array, file_size: int) -> bool:
    """An empty table takes no room, so its other lengths could claim any size."""
    lengths = filter(None, array.shape)
    return array.dtype.kind in "biuf" and math.prod(lengths) <= file_size


def _checksum(tables: Tables) -> str:
    value = 0
    for name in sorted(tables):
        array = tables[name]
        value = zlib.crc32(f"{name}{array.dtype}{array.shape}".encode(), value)
        value = zlib.crc32(array.reshape(-1).view(np.uint8).data, value)
    return f"{value:08x}"


def _companion(path: StrPath) -> Path:
    return Path(path).with_suffix(".resources")


def _tensors(file: Any) -> Tables:
    return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118


def _serialized(kind: str, tables: Tables, apart: Collection[str]) -> tuple[bytes, bytes]:
    """A file and its companion. One checksum covers both."""
    tables = {name: np.ascontiguousarray(array) for name, array in tables.items()}
    header = {"kind": kind, "format": FORMAT, "checksum": _checksum(tables)}
    if apart:
        header["companion"] = True
    companion = save({name: tables.pop(name) for name in apart})
    return save(tables, {"turkner": json.dumps(header)}), companion


def tables_bytes(kind: str, tables: Tables) -> bytes:
    """What `write_tables` would write."""
    return _serialized(kind, tables, ())[0]


def write_tables(path: StrPath, kind: str, tables: Tables, apart: Collection[str] = ()) -> None:
    """Write a file atomically. `kind` says what it holds, such as "tagger".

    The tables named in `apart` go to a companion file, which the bundled model uses so that
    retraining it leaves its resources as they are.
    """
    content, companion = _serialized(kind, tables, apart)
    with atomic_output(path) as stream:
        stream.write(content)
        if apart:
            with atomic_output(_companion(path)) as companion_stream:
                companion_stream.write(companion)


def read_tables(path: StrPath, kind: str, build: Callable[[Tables], T]) -> T:
    """Read and verify a file of the given kind, and make an object of its tables."""
    if not os.path.isfile(path):
        raise ModelError(f"{path}: no such model file; check the path, or train a model")
    size = os.path.getsize(path)
    if size > MAX_MODEL_BYTES:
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
            tables = _tensors(file)
        if header.get("companion"):
            if not (companion := _companion(path)).is_file():
                raise ModelError(f"{path}: needs {companion.name} beside it; copy both files")
            size += companion.stat().st_size
            with safe_open(os.fspath(companion), "np") as file:
                tables |= _tensors(file)
        is_plausible = all(_is_plausible(array, size) for array in tables.values())
        if not is_plausible or _checksum(tables) != header["checksum"]:
            raise ModelError(damaged)
        with np.errstate(all="raise", under="ignore"):
            return build(tables)
    except TurknerError:
        raise
    except MemoryError as error:
        raise ModelError(f"{path}: does not fit in memory; free some, or allow more") from error
    except OSError as error:
        raise ModelError(f"{path}: cannot be read ({error}); check its permissions") from error
    except Exception as error:  # the libraries that read tables raise every kind
        raise ModelError(damaged) from error
