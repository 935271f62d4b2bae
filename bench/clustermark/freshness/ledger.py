"""The ledger: what `carry` has shown, one file each time. Files are only ever added, so branches merge."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record
from clustermark.files import hash_value, write_text
from clustermark.freshness.recipe import KnownRecipe

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Crossing:
    """A cell's records of the recipe `old` also stand for `new`."""

    method: str
    dataset: str
    old: str
    new: str
    code: str  # The new recipe's, and its key in the entry's `sources`.
    reads: list[str]
    probe: str  # The digest of what both sides gave.
    settings: dict[str, Any]  # Those that are new, or newly pinned.
    dropped: list[str]


@dataclass(frozen=True, kw_only=True)
class Entry:
    date: str
    hardware: dict[str, Any]
    packages: dict[str, str]
    reason: str | None  # Why `unproven` were accepted.
    unproven: list[str]  # Changed statements that no probe could vouch for.
    crossings: list[Crossing]
    sources: dict[str, dict[str, str]]

    def write(self, folder: Path) -> Path:
        """With one item of each list on a line."""
        content = {"format_version": FORMAT_VERSION, **asdict(self)}
        lines = []
        for key, value in content.items():
            if isinstance(value, list) and value:
                lines.append(f' "{key}": [\n  ' + ",\n  ".join(map(json.dumps, value)) + "\n ]")
            else:
                lines.append(f' "{key}": {json.dumps(value)}')
        file = folder / f"{self.date}-{hash_value(content)[:8]}.json"
        write_text(file, "{\n" + ",\n".join(lines) + "\n}\n")
        return file

    @classmethod
    def read(cls, file: Path) -> "Entry":
        try:
            content = json.loads(file.read_bytes())
            if content.pop("format_version") > FORMAT_VERSION:
                raise ClustermarkError(f"{file} needs a newer clustermark")
            entry = cls(**{**content, "crossings": [Crossing(**crossing) for crossing in content["crossings"]]})
            if not all(crossing.code in entry.sources for crossing in entry.crossings):
                raise KeyError
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise ClustermarkError(f"{file} is not a whole entry of the ledger; restore it from Git") from error
        return entry


class Ledger:
    def __init__(self, files: Iterable[Path] = ()) -> None:
        self.entries = {file.name: Entry.read(file) for file in sorted(files)}
        self._onwards: dict[tuple[str, str, str], list[tuple[str, Crossing]]] = defaultdict(list)
        for name, entry in self.entries.items():
            for crossing in entry.crossings:
                self._onwards[crossing.method, crossing.dataset, crossing.old].append((name, crossing))

    def lineage(self, record: Record) -> list[KnownRecipe]:
        """The record's own recipe, then every one that it has been carried to."""
        hashes = record.hashes
        recipes = [KnownRecipe(hashes["recipe"], hashes["code"], record.sources, record.reads, record.settings)]
        for old in recipes:  # The list grows as it is read.
            for name, crossing in self._onwards.get((record.method, record.dataset, old.digest), ()):
                if all(known.digest != crossing.new for known in recipes):
                    kept = {key: value for key, value in old.settings.items() if key not in crossing.dropped}
                    sources = self.entries[name].sources[crossing.code]
                    recipes.append(
                        KnownRecipe(
                            crossing.new, crossing.code, sources, crossing.reads, kept | crossing.settings, name
                        )
                    )
        return recipes
