"""Text sets that are published as a CSV file, a JSON file, or two files that match line by line."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

from clustermark.data.download import PinnedFile


@dataclass(frozen=True)
class PinnedCsv(PinnedFile):
    """A UTF-8 file whose first line names the columns, unless `columns` does."""

    text_column: str
    label_column: str
    delimiter: str = ","
    columns: tuple[str, ...] | None = None

    def read(self, downloads: Path) -> tuple[list[str], list[str]]:
        with self.path(downloads).open(encoding="utf-8-sig", newline="") as stream:
            rows = list(csv.DictReader(stream, self.columns, delimiter=self.delimiter))
        return [row[self.text_column].strip() for row in rows], [row[self.label_column] for row in rows]


@dataclass(frozen=True)
class PinnedPairs(PinnedFile):
    """A JSON object whose `key` holds pairs of a text and its label."""

    key: str

    def read(self, downloads: Path) -> tuple[list[str], list[str]]:
        pairs = json.loads(self.path(downloads).read_bytes())[self.key]
        return [text.strip() for text, _ in pairs], [label for _, label in pairs]


@dataclass(frozen=True)
class PinnedLines:
    """Two UTF-8 files, with a text on each line of the one and its label on the same line of the other."""

    texts: PinnedFile
    labels: PinnedFile
    joined_by: str | None = None  # A text with several labels, joined by this, has no one class and is left out.

    def read(self, downloads: Path) -> tuple[list[str], list[str]]:
        pairs = zip(_lines(self.texts.path(downloads)), _lines(self.labels.path(downloads)), strict=True)
        kept = [(text, label) for text, label in pairs if not self.joined_by or self.joined_by not in label]
        return [text for text, _ in kept], [label for _, label in kept]


def _lines(file: Path) -> list[str]:
    return [line.decode("utf-8-sig").strip() for line in file.read_bytes().splitlines()]
