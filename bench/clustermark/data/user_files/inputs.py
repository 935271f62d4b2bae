"""A user's own texts or images, with the table that describes them."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from clustermark.data.definition import Modality
from clustermark.data.pictures import Picture, read_picture
from clustermark.data.tidying import tidy_text
from clustermark.data.user_files.layout import TEXT_COLUMN, TableOptions, UserTable
from clustermark.data.user_files.table import read_table
from clustermark.errors import ClustermarkError

_log = logging.getLogger(__name__)
MOST_IMAGES = 1_000_000
_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".jfif", ".avif")
_SIDES = (16, 224)
_SAMPLE = 200


@dataclass(frozen=True)
class UserInputs:
    table: UserTable
    modality: Modality
    items: Sequence[str] | Sequence[Path]  # One for each row.
    labels: list[str] | None


def read_user_inputs(path: Path, options: TableOptions) -> UserInputs:
    """A folder gives a table with the columns `file` and `folder`; the second can serve as labels."""
    items: Sequence[str] | Sequence[Path]
    if path.is_dir():
        items = files = _image_files(path)
        names = [file.relative_to(path) for file in files]
        rows = [[_printable(name), _printable(name.parent) if name.parent.name else ""] for name in names]
        table = UserTable(["file", "folder"], rows)
    else:
        table = read_table(path, options)
        items = table.column(options.text_column or _text_column(table, options, path))
    labels = [label.strip() for label in table.column(options.label_column)] if options.label_column else None
    return UserInputs(table, "image" if path.is_dir() else "text", items, labels)


def _printable(name: Path) -> str:
    return os.fsencode(name.as_posix()).decode(errors="replace")


def _text_column(table: UserTable, options: TableOptions, file: Path) -> str:
    """The column named `text`, or else the only one that has a short name and holds phrases."""
    if TEXT_COLUMN in (column.strip().casefold() for column in table.columns):
        return TEXT_COLUMN
    others = [
        (at, name)
        for at, name in enumerate(table.columns)
        if name.strip().casefold() != (options.label_column or "\0").casefold()
    ]
    words = {
        name: median([len(row[at].split()) for row in table.rows[:_SAMPLE] if row[at].strip()] or [0])
        for at, name in others
    }
    wordy = [name for name, count in words.items() if count >= 3]
    if len(wordy) == 1 and len(wordy[0].split()) == 1:
        _log.info("taking the texts from the column %r", wordy[0])
        return wordy[0]
    if options.no_header and len(table.columns) == 1:
        return table.columns[0]
    shown = ", ".join(repr(column[:30]) for column in table.columns[:20])
    raise ClustermarkError(
        f"{file} has the columns {shown}; name the texts' with --text-column, or pass --no-header if that is a row"
    )


def _image_files(folder: Path) -> list[Path]:
    files: list[Path] = []
    skipped: list[Path] = []
    visited = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        visited.add(Path(parent).resolve())
        folders[:] = [
            name
            for name in folders
            if name[0] != "." and name != "__MACOSX" and Path(parent, name).resolve() not in visited
        ]
        for name in (name for name in names if name[0] != "."):
            (files if name.lower().endswith(_IMAGE_SUFFIXES) else skipped).append(Path(parent, name))
        if len(files) > MOST_IMAGES:
            raise ClustermarkError(f"{folder} holds more than the limit of {MOST_IMAGES:,} images")
    if not files:
        raise ClustermarkError(f"{folder} holds no images ({', '.join(_IMAGE_SUFFIXES)})")
    if skipped:
        _log.warning("left out %d files that are not of a known image type, such as %s", len(skipped), min(skipped))
    return sorted(files)


def squares(pictures: Sequence[Picture]) -> Iterator[np.ndarray]:
    """Each image at one common side: the longest among a sample of them, within 16 to 224 pixels."""
    sample = (pictures[at] for at in range(0, len(pictures), max(1, len(pictures) // 16)))
    side = int(np.clip(max(max(read_picture(picture).shape[:2]) for picture in sample), *_SIDES))
    return (read_picture(picture, side) for picture in pictures)


@dataclass(frozen=True, kw_only=True)
class LocalSource(TableOptions):
    """The reader of a data set that is a labelled file, or a folder with a subfolder of images for each class."""

    path: str

    def read(self, downloads: Path) -> tuple[list[str], list[int]] | Iterator[tuple[np.ndarray, int]]:
        path = Path(self.path)
        found = read_user_inputs(path, self)
        labels = found.labels or found.table.column("folder" if path.is_dir() else "label")
        rows = [(item, label.strip()) for item, label in zip(found.items, labels, strict=True) if str(item).strip()]
        if unlabelled := [str(item) for item, label in rows if not label]:
            raise ClustermarkError(f"{len(unlabelled)} rows of {path} have no label, such as {unlabelled[0][:80]!r}")
        numbers = np.unique([label for _, label in rows], return_inverse=True)[1].tolist()
        if found.modality == "image":
            return zip(squares([Path(str(item)) for item, _ in rows]), numbers, strict=True)
        return [tidy_text(str(item)) for item, _ in rows], numbers
