"""A user's table, its limits, and the options that say how to read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from clustermark.errors import ClustermarkError

TEXT_COLUMN = "text"
LINE_BREAK = re.compile(r"\r\n|\r|\n")
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 5_000_000, 2_000, 200_000_000
NumberedRows = list[tuple[int, list[str]]]


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """What settles an ambiguous file. Each is an option of the command line, and a key of a data set's source."""

    text_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    no_header: bool = False

    @property
    def text_key(self) -> str:
        return column_key(self.text_column or TEXT_COLUMN)


@dataclass(frozen=True)
class UserTable:
    columns: list[str]
    rows: list[list[str]]

    def place(self, name: str) -> int:
        """An exact name wins; otherwise letter case and surrounding spaces do not matter."""
        exact = [at for at, column in enumerate(self.columns) if column == name]
        places = exact or [at for at, column in enumerate(self.columns) if column_key(column) == column_key(name)]
        if not places:
            raise ClustermarkError(f"there is no column {name!r}; the columns are {listed(self.columns)}")
        if len(places) > 1:
            raise ClustermarkError(f"{len(places)} columns are named {name!r}; rename all but one")
        return places[0]

    def column(self, name: str) -> list[str]:
        place = self.place(name)
        return [row[place] for row in self.rows]


def column_key(name: str) -> str:
    return name.strip().casefold()


def listed(names: Sequence[str]) -> str:
    """The first few, for a message."""
    return ", ".join(repr(name[:30]) for name in names[:20])


def require_within_limits(rows: int, columns: int, file: Path) -> None:
    sizes = [(rows, MOST_ROWS, "rows"), (columns, MOST_COLUMNS, "columns"), (rows * columns, MOST_CELLS, "cells")]
    for count, limit, noun in sizes:
        if count > limit:
            raise ClustermarkError(f"{file} has more than the limit of {limit:,} {noun}")
