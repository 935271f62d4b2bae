"""Getting a source file, from the mirror or the network."""

import hashlib
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock

from clustermark.errors import ClustermarkError, first_line
from clustermark.progress import progress_bar

MIRROR_VARIABLE = "CLUSTERMARK_MIRROR"
# In a row with no progress. With the pauses between them, they end inside a minute when the network is silent.
_ATTEMPTS = 3
_CHUNK_BYTES = 2**16
_TIMEOUT_SECONDS = 10


class UnavailableError(ClustermarkError):
    """The user has not given access to this data."""


def in_mirror(path: str) -> Path | None:
    """The mirror's copy of `<owner>/<repository>/<path>`, if there is a mirror and it has one."""
    mirror = os.environ.get(MIRROR_VARIABLE)
    if not mirror:
        return None
    folder = Path(mirror).expanduser()
    if not folder.is_dir():
        raise ClustermarkError(f"{MIRROR_VARIABLE} is {mirror}, which is not a folder")
    return folder / path if (folder / path).exists() else None


def download_failed(mirror_path: str, url: str, reason: str) -> ClustermarkError:
    state = f"now {mirror}" if (mirror := os.environ.get(MIRROR_VARIABLE)) else "not set"
    return ClustermarkError(
        f"cannot download {Path(mirror_path).name} from {url} ({reason}); "
        f"with no network, put it at {mirror_path} inside the folder that {MIRROR_VARIABLE} names ({state})"
    )


@dataclass(frozen=True)
class PinnedFile:
    """A file's address, its path in the mirror, and its checksum."""

    url: str
    mirror: str
    sha256: str

    def path(self, downloads: Path) -> Path:
        return fetch(self.url, self.mirror, self.sha256, downloads)


def fetch(url: str, mirror_path: str, checksum: str, downloads: Path, algorithm: str = "sha256") -> Path:
    """A file with this checksum: the mirror's, or one that is downloaded once and kept under `downloads`."""
    if file := in_mirror(mirror_path):
        found = _checksum(file, algorithm)
        if found != checksum:
            raise ClustermarkError(f"{file} is not the pinned file: its checksum is {found}, not {checksum}")
        return file

    def is_whole(file: Path) -> bool:
        return _checksum(file, algorithm) == checksum

    return download(url, mirror_path, downloads / checksum[:16], is_whole)


def download(url: str, mirror_path: str, folder: Path, is_whole: Callable[[Path], bool]) -> Path:
    """Into `folder`, unless it is there. A transfer that is cut off goes on from where it stopped, even next time."""
    import requests

    file = folder / Path(mirror_path).name
    part, failures, wrong_files = file.with_name(f"{file.name}.part"), 0, 0
    with FileLock(file.with_name(f"{file.name}.lock")):
        while not (file.exists() and is_whole(file)):
            part.touch()
            size = part.stat().st_size
            try:
                _append(url, part)
            except requests.RequestException as error:
                reason = network_reason(error)
                has_advanced = part.stat().st_size > size
            else:
                if is_whole(part):
                    return part.replace(file)
                reason, has_advanced = "what arrived is not the pinned file", False
                part.unlink()
                wrong_files += 1
            failures = 0 if has_advanced else failures + 1
            if _ATTEMPTS in (failures, wrong_files):
                raise download_failed(mirror_path, url, reason)
            time.sleep(failures)
    return file


def _append(url: str, part: Path) -> None:
    import requests

    size = part.stat().st_size
    headers = {"Range": f"bytes={size}-", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # All of it had arrived.
            return
        response.raise_for_status()
        # A server that cannot resume sends everything again. What is here already is kept, so the file only grows.
        position = size if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        total = position + int(response.headers.get("Content-Length", 0))
        with (
            part.open("r+b") as stream,
            progress_bar(part.stem, "B", total=total, initial=position, unit_scale=True) as progress,
        ):
            stream.seek(position)
            for chunk in response.iter_content(_CHUNK_BYTES):
                progress.update(stream.write(chunk))


def _checksum(file: Path, algorithm: str) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm).hexdigest()


def network_reason(error: Exception) -> str:
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"HTTP {status}"
    reasons = {"ConnectionError": "no connection", "ChunkedEncodingError": "the transfer was cut off"}
    return "timed out" if "Timeout" in type(error).__name__ else reasons.get(type(error).__name__, first_line(error))
