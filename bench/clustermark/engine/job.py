"""A method with resolved settings, and the fingerprint of all that decides its results."""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clustermark.engine.method_code import module_name
from clustermark.files import hash_path, hash_value
from clustermark.settings import local_path, locations
from clustermark.sources import hash_code

_RUNNER = "clustermark.engine.runner"


@dataclass(frozen=True, kw_only=True)
class Job:
    method: str
    dataset: str
    profile: str
    file: Path
    settings: Any
    source_sha256: str = ""  # Of the data set's definition.
    with_scatter: bool = False

    def shown_settings(self) -> dict[str, Any]:
        """As JSON holds them, with a local file or folder shown by its name and the hash of its contents."""
        text = json.dumps(dataclasses.asdict(self.settings))
        for location in set(locations(self.settings)):
            if path := local_path(location):
                text = text.replace(json.dumps(location), json.dumps(f"{path.resolve().name}#{hash_path(path)[:16]}"))
        return json.loads(text)

    def recipe(self) -> dict[str, Any]:
        """Read from disk on every call, so that two calls show an edit between them."""
        code = hash_code(module_name(self.file), _RUNNER, methods=self.file.parent)
        return {
            "code": code,
            "settings": self.shown_settings(),
            "source": self.source_sha256,
            "scatter": self.with_scatter,
        }

    def hashes(self) -> dict[str, str]:
        return {"recipe": hash_value(recipe := self.recipe()), "code": recipe["code"]}
