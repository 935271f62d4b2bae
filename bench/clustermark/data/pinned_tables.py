"""Text sets that are published as one CSV or JSON file."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

from clustermark.data.download import fetch


@dataclass(frozen=True)
class PinnedCsv:
    """A UTF-8 file with a header."""

    url: str
    mirror: str
    sha256: str
    text_column: str
    label_column: str

    def read(self, downloads: Path) -> tuple[list[str], list[str]]:
        with fetch(self.url, self.mirror, self.sha256, downloads).open(encoding="utf-8-sig", newline="") as stream:
            rows = list(csv.DictReader(stream))
        return [row[self.text_column].strip() for row in rows], [row[self.label_column] for row in rows]


@dataclass(frozen=True)
class PinnedPairs:
    """A JSON object whose `key` holds pairs of a text and its label."""

    url: str
    mirror: str
    sha256: str
    key: str

    def read(self, downloads: Path) -> tuple[list[str], list[str]]:
        pairs = json.loads(fetch(self.url, self.mirror, self.sha256, downloads).read_bytes())[self.key]
        return [text.strip() for text, _ in pairs], [label for _, label in pairs]
