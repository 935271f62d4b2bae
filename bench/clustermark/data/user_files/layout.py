"""Finding the delimiter and the header of a table as people save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from clustermark.data.user_files.text import DELIMITERS, split_rows
from clustermark.errors import ClustermarkError

TEXT_COLUMN = "text"
LINE_BREAK = re.compile(r"\r\n|\r|\n")
NumberedRows = list[tuple[int, list[str]]]
_SAMPLE_ROWS = 200
_TITLE_ROWS = 20


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """What settles an ambiguous file. Each is an option of the command line, and a key of a data set's source."""

    text_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    no_header: bool = False


@dataclass(frozen=True)
class UserTable:
    columns: list[str]
    rows: list[list[str]]

    def place(self, name: str) -> int:
        """An exact name wins; otherwise letter case and surrounding spaces do not matter."""
        exact = [at for at, column in enumerate(self.columns) if column == name]
        places = exact or [at for at, column in enumerate(self.columns) if column_key(column) == column_key(name)]
        if not places:
            shown = ", ".join(repr(column[:30]) for column in self.columns[:20])
            raise ClustermarkError(f"there is no column {name!r}; the columns are {shown}")
        if len(places) > 1:
            raise ClustermarkError(f"{len(places)} columns are named {name!r}; rename all but one")
        return places[0]

    def column(self, name: str) -> list[str]:
        place = self.place(name)
        return [row[place] for row in self.rows]


def column_key(name: str) -> str:
    return name.strip().casefold()


def split_table(text: str, options: TableOptions, file: Path) -> NumberedRows:
    delimiter = {"tab": "\t", r"\t": "\t"}.get(options.delimiter or "", options.delimiter) or _find_delimiter(
        text, options, file
    )
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise ClustermarkError(f"--delimiter takes one character or `tab`, not {delimiter!r}")
    if delimiter != "\t":
        return split_rows(text, delimiter, str(file))

    # Many TSV files quote nothing, so that a quotation mark is just a character.
    literal = [
        (number, line.split("\t") if line else [])
        for number, line in enumerate(LINE_BREAK.split(text.rstrip("\r\n")), 1)
    ]
    try:
        quoted = split_rows(text.rstrip("\r\n"), delimiter, str(file))
    except ClustermarkError:
        return literal
    widths = {len(cells) for _, cells in literal if cells}
    return literal if len(quoted) != len(literal) and len(widths) == 1 and widths != {1} else quoted


def _find_delimiter(text: str, options: TableOptions, file: Path) -> str:
    """The one under which a row names the text column; else the one that cuts nearly all rows alike."""
    if file.suffix.lower() in (".tsv", ".tab"):
        return "\t"
    csv.field_size_limit(2**31 - 1)
    samples = {}
    for delimiter in DELIMITERS:
        reader = csv.reader(io.StringIO(text[: 2**22], newline=""), delimiter=delimiter, skipinitialspace=True)
        samples[delimiter] = [row for row in islice(reader, _SAMPLE_ROWS) if any(cell.strip() for cell in row)]
    headers = {
        delimiter: rows[at] for delimiter, rows in samples.items() if (at := _named_header(rows, options)) is not None
    }
    if headers:
        fitting = [delimiter for delimiter, header in headers.items() if len(header) > 1]
    else:
        fitting = [delimiter for delimiter, rows in samples.items() if _usual_width(rows, share=0.75) > 1]
    if len(fitting) > 1:
        raise ClustermarkError(f"{file} could be split at {' or '.join(map(repr, fitting))}; choose with --delimiter")
    return fitting[0] if fitting else "\t"  # One column, in which a comma is just a character.


def _usual_width(rows: Iterable[Sequence[str]], share: float = 0) -> int:
    widths = Counter(map(len, rows))
    width, count = max(widths.items(), key=lambda entry: entry[::-1], default=(0, 0))
    return width if count >= share * widths.total() else 0


def _named_header(rows: Sequence[list[str]], options: TableOptions) -> int | None:
    """The first row near the top that names the text column, and the label column if there is one."""
    names = {column_key(name) for name in (options.text_column or TEXT_COLUMN, options.label_column) if name}
    top, width = [] if options.no_header else rows[:_TITLE_ROWS], _usual_width(rows)
    named = [at for at, row in enumerate(top) if names <= set(map(column_key, row))]
    place = min(named, key=lambda at: len(rows[at]) != width, default=None)  # A title may be that name too.
    if place and not options.text_column and any(len(row) == width > 1 and all(row) for row in rows[:place]):
        # Below a row that could be the header, "text" may be a value, as in a column of message types.
        others = [cell for cell in rows[place] if column_key(cell) not in names]
        if len(named) > 1 or any(len(cell.split()) > 1 or cell.strip()[:1].isdigit() for cell in others):
            return None
    return place


def is_delimited(text: str, options: TableOptions) -> bool:
    """Whether a file that would be read as one text a line is a table, as Excel's "Unicode Text" is."""
    first = LINE_BREAK.split(text[:4096].lstrip())[0]
    headers = [[column_key(cell.strip('"')) for cell in first.split(delimiter)] for delimiter in DELIMITERS]
    has_header = any(
        TEXT_COLUMN in cells and len(cells) > 1 and not any(" " in cell for cell in cells) for cells in headers
    )
    names_a_column = options.label_column or column_key(options.text_column or TEXT_COLUMN) != TEXT_COLUMN
    return bool(options.delimiter or names_a_column or (has_header and not options.no_header))


def under_header(rows: NumberedRows, options: TableOptions, file: Path) -> UserTable:
    filled = [(at, cells) for at, (_, cells) in enumerate(rows) if any(cell.strip() for cell in cells)]
    if not filled:
        return UserTable([], [])
    top = [cells for _, cells in filled[:_SAMPLE_ROWS]]
    width, place = _usual_width(top), _named_header(top, options)
    if place is None:  # A title fills one cell, and a header more.
        place = next((at for at, row in enumerate(top[:_TITLE_ROWS]) if sum(map(bool, row)) >= min(width, 2)), 0)
    first, header = filled[place]
    if options.no_header:
        first, header = -1, [str(number + 1) for number in range(width)]

    body = []
    for line, cells in rows[first + 1 :]:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise ClustermarkError(
                f"{file}, line {line}: more cells than the header; quote the texts, or set --delimiter"
            )
        # A blank line is no row, except between those of a single column, where it is how an empty cell is saved.
        is_blank = not cells or (len(header) > 1 and len(cells) == 1 and not cells[0].strip())
        if not is_blank or (len(header) == 1 and line < rows[filled[-1][0]][0]):
            body.append((cells + [""] * len(header))[: len(header)])
    return UserTable(header, body)
