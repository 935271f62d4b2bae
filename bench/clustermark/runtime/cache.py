"""Views and features, made once in resumable chunks and shared by every method and seed."""

import hashlib
import json
import logging
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from clustermark.files import hash_value, replacing, write_text
from clustermark.progress import progress_bar
from clustermark.sources import hash_code

_log = logging.getLogger(__name__)
_CHUNK_ROWS = 1024


@dataclass
class Cache:
    """An entry is keyed by its recipe, the code that makes it, and the kind of device that code runs on."""

    folder: Path
    device_type: str
    uses: list[dict[str, Any]] = field(default_factory=list)

    def array(self, kind: str, recipe: Mapping[str, Any], rows: int, make: Callable[[slice], np.ndarray]) -> np.ndarray:
        """The arrays that `make` gives for each slice of `rows` rows, joined."""
        return np.concatenate(self._chunks(kind, recipe, rows, make, make.__module__))

    def texts(self, kind: str, recipe: Mapping[str, Any], rows: int, make: Callable[[slice], list[str]]) -> list[str]:
        def make_bytes(part: slice) -> np.ndarray:
            return np.frombuffer(json.dumps(make(part)).encode(), dtype=np.uint8)

        chunks = self._chunks(kind, recipe, rows, make_bytes, make.__module__)
        return [text for chunk in chunks for text in json.loads(chunk.tobytes())]

    def _chunks(
        self, kind: str, recipe: Mapping[str, Any], rows: int, make: Callable[[slice], np.ndarray], module: str
    ) -> list[np.ndarray]:
        packages = {name: version(name) for name in ("torch", "transformers")}
        key = {**recipe, "rows": rows, "code": hash_code(module), "device": self.device_type, "packages": packages}
        entry = self.folder / f"{kind}-{hash_value(key)[:16]}"
        if not (entry / "recipe.json").exists():
            write_text(entry / "recipe.json", json.dumps(key, indent=1))

        chunks, served, digest = [], True, hashlib.sha256()
        with FileLock(entry / "lock"), progress_bar(kind, "row", total=rows) as progress:
            for start in range(0, rows, _CHUNK_ROWS):
                part = slice(start, min(start + _CHUNK_ROWS, rows))
                file = entry / f"{start}.npz"
                if (chunk := _read(file)) is None:
                    chunk, served = make(part), False
                    with replacing(file) as scratch:
                        np.savez(scratch, chunk=chunk)
                chunks.append(chunk)
                digest.update(chunk.tobytes())
                progress.update(part.stop - start)
        self.uses.append({"kind": kind, "sha256": digest.hexdigest(), "served": served})
        return chunks


def _read(file: Path) -> np.ndarray | None:
    if not file.exists():
        return None
    try:
        with file.open("rb") as stream, np.load(stream) as archive:
            return archive["chunk"]  # The zip format's checksum catches damage.
    except (zipfile.BadZipFile, EOFError, KeyError, OSError, ValueError):
        _log.warning("%s is damaged, so it is being made again", file)
        return None
