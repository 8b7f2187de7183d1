"""Gets the data sets that their authors publish, each at the version that sources.toml pins."""

import hashlib
import http.client
import os
import subprocess
import tarfile
import tempfile
import tomllib
import urllib.request
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from turkner.errors import InputError, OutputError
from turkner.files import atomic_output
from turkner.formats.lines import read_text
from turkner.recipes.conversions import CONVERSIONS, Files

_TIMEOUT = 60  # seconds without an answer
_GIT_SETTINGS = (
    *("-c", "core.sparseCheckout=true"),
    *("-c", "core.sparseCheckoutCone=false"),
    *("-c", "core.longpaths=true"),
    *("-c", "http.lowSpeedLimit=1"),
    *("-c", f"http.lowSpeedTime={_TIMEOUT}"),
)


@dataclass(frozen=True)
class DataSet:
    name: str
    title: str
    terms: str
    url: str  # of a git repository or, without a commit, of a tar archive
    files: list[str]  # patterns of the files to take
    sha256: str  # of those files, joined in the order of their paths; or of the archive
    conversion: str
    commit: str = ""

    @property
    def notice(self) -> str:
        version = f" at {self.commit}" if self.commit else ""
        return f"{self.title}\n  Terms: {self.terms}\n  From: {self.url}{version}\n"


def read_data_sets(path: Path) -> dict[str, DataSet]:
    try:
        tables = tomllib.loads(read_text(path))
        return {name: DataSet(name, **fields) for name, fields in tables.items()}
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: lists no data sets ({error}); restore the file") from error


def _unreachable(data_set: DataSet, cause: object) -> InputError:
    return InputError(
        f"{data_set.name}: cannot get {data_set.url} ({cause}); check the connection and run the "
        "command again"
    )


def _verify(data_set: DataSet, content: bytes) -> None:
    if (digest := hashlib.sha256(content).hexdigest()) != data_set.sha256:
        raise InputError(
            f"{data_set.name}: has the SHA-256 {digest}, not the pinned {data_set.sha256}, so "
            "nothing was written; run the command again, and report it if that recurs"
        )


def _git(data_set: DataSet, folder: Path, *arguments: str) -> None:
    # A host asks for a password where a repository has gone.
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    command = ["git", "-C", str(folder), *_GIT_SETTINGS, *arguments]
    try:
        subprocess.run(command, capture_output=True, check=True, env=environment)
    except FileNotFoundError:
        raise InputError("git is not installed; install it, and run the command again") from None
    except subprocess.CalledProcessError as error:
        raise _unreachable(data_set, error.stderr.decode(errors="replace").strip()) from None


def _from_repository(data_set: DataSet) -> Files:
    """Only the wanted files of one commit are transferred."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        _git(data_set, folder, "init")
        info = folder / ".git" / "info"
        info.mkdir(exist_ok=True)
        patterns = "".join(f"/{pattern}\n" for pattern in data_set.files)
        (info / "sparse-checkout").write_bytes(patterns.encode())
        (info / "attributes").write_bytes(b"* -text\n")  # on Windows, git would change line ends
        _git(data_set, folder, "remote", "add", "origin", data_set.url)
        _git(
            data_set, folder, "fetch", "--depth=1", "--filter=blob:none", "origin", data_set.commit
        )
        _git(data_set, folder, "checkout", "--detach", data_set.commit)
        paths = (path for pattern in data_set.files for path in folder.glob(pattern))
        found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    files = dict(sorted(found.items()))
    _verify(data_set, b"".join(files.values()))
    return files


def _from_archive(data_set: DataSet) -> Files:
    try:
        with urllib.request.urlopen(data_set.url, timeout=_TIMEOUT) as response:
            content = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise _unreachable(data_set, error) from None
    _verify(data_set, content)
    with tarfile.open(fileobj=BytesIO(content)) as archive:
        streams = {name: archive.extractfile(name) for name in data_set.files}
        return {name: stream.read() for name, stream in streams.items() if stream}


def _record(data_set: DataSet, folder: Path) -> Path:
    return folder / "terms" / f"{data_set.name}.txt"


def is_present(data_set: DataSet, folder: Path) -> bool:
    record = _record(data_set, folder)
    if not record.is_file():
        return False
    notice, _, paths = read_text(record).partition("\n\n")
    is_pinned_version = notice == data_set.notice.rstrip()
    return is_pinned_version and all((folder / path).is_file() for path in paths.split())


def get_data_set(data_set: DataSet, folder: Path) -> list[str]:
    """Write the converted files, and a record of their terms. Returns their paths in `folder`."""
    published = _from_repository(data_set) if data_set.commit else _from_archive(data_set)
    converted = CONVERSIONS[data_set.conversion](published, data_set.name)
    outputs = {folder / path: content for path, content in converted.items()}
    for path, content in outputs.items():
        if path.exists() and path.read_bytes() != content:
            raise OutputError(f"{path}: exists with other content; move it, or name another folder")
    # The record comes last, so that a run that was cut short is done again.
    outputs[_record(data_set, folder)] = "\n".join([data_set.notice, *converted, ""]).encode()
    for path, content in outputs.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(path) as stream:
            stream.write(content)
    return list(converted)
