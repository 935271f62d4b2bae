"""Getting a source file, from the mirror or the network."""

import logging
import os
from pathlib import Path

from clustermark.errors import ClustermarkError, first_line
from clustermark.files import hash_path

MIRROR_VARIABLE = "CLUSTERMARK_MIRROR"
# Three attempts and the pauses between them end well inside a minute when the network is silent.
_RETRIES = 2
_TIMEOUT_SECONDS = 10


class UnavailableError(ClustermarkError):
    """The user has not given access to this data."""


def in_mirror(path: str) -> Path | None:
    """The mirror's copy of `<owner>/<repository>/<path>`, if there is a mirror and it has one."""
    if not (mirror := os.environ.get(MIRROR_VARIABLE)):
        return None
    if not (folder := Path(mirror).expanduser()).is_dir():
        raise ClustermarkError(f"{MIRROR_VARIABLE} is {mirror}, which is not a folder")
    return folder / path if (folder / path).exists() else None


def download_failed(mirror_path: str, url: str, reason: str) -> ClustermarkError:
    state = f"now {mirror}" if (mirror := os.environ.get(MIRROR_VARIABLE)) else "not set"
    return ClustermarkError(
        f"cannot download {Path(mirror_path).name} from {url} ({reason}); "
        f"with no network, put it at {mirror_path} inside the folder that {MIRROR_VARIABLE} names ({state})"
    )


def fetch(url: str, mirror_path: str, sha256: str, scratch: Path) -> Path:
    """A file with this checksum: the mirror's, or one downloaded into `scratch`."""
    if file := in_mirror(mirror_path):
        if (found := hash_path(file)) != sha256:
            raise ClustermarkError(f"{file} is not the pinned file: its SHA-256 is {found}, not {sha256}")
        return file

    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    name = Path(mirror_path).name
    store = pooch.create(scratch, "", registry={name: sha256}, urls={name: url}, retry_if_failed=_RETRIES)
    try:
        return Path(store.fetch(name, downloader=pooch.HTTPDownloader(progressbar=True, timeout=_TIMEOUT_SECONDS)))
    except OSError as error:
        raise download_failed(mirror_path, url, network_reason(error)) from error
    except ValueError as error:
        reason = f"what arrived does not have the SHA-256 {sha256}" if "SHA256" in str(error) else first_line(error)
        raise download_failed(mirror_path, url, reason) from error


def network_reason(error: Exception) -> str:
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"HTTP {status}"
    reasons = {"ConnectionError": "no connection", "ChunkedEncodingError": "the transfer was cut off"}
    return "timed out" if "Timeout" in type(error).__name__ else reasons.get(type(error).__name__, first_line(error))
