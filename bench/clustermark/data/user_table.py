"""A user's own file as a table of strings: text lines, CSV, TSV, JSON Lines, Parquet or xlsx."""

import csv
import datetime
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from clustermark.data.delimited import DELIMITERS, MOST_BYTES, read_text, split_rows
from clustermark.errors import ClustermarkError, first_line, unknown

MOST_ROWS = 5_000_000
TEXT_COLUMN = "text"
_SAMPLE_ROWS = 200
_TITLE_ROWS = 20
_LINE_BREAK = re.compile(r"\r\n|\r|\n")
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


@dataclass(frozen=True)
class UserTable:
    columns: list[str]
    rows: list[list[str]]

    def place(self, name: str) -> int:
        """An exact name wins; otherwise letter case and surrounding spaces do not matter."""
        exact = [at for at, column in enumerate(self.columns) if column == name]
        places = exact or [at for at, column in enumerate(self.columns) if _key(column) == _key(name)]
        if not places:
            shown = ", ".join(repr(column[:30]) for column in self.columns[:20])
            raise ClustermarkError(f"there is no column {name!r}; the columns are {shown}")
        if len(places) > 1:
            raise ClustermarkError(f"{len(places)} columns are named {name!r}; rename all but one")
        return places[0]

    def column(self, name: str) -> list[str]:
        place = self.place(name)
        return [row[place] for row in self.rows]


def read_table(file: Path, options: TableOptions) -> UserTable:
    if not file.is_file():
        raise ClustermarkError(f"{file} does not exist")
    if file.stat().st_size > MOST_BYTES:
        raise ClustermarkError(f"{file} is larger than the limit of {MOST_BYTES // 2**30} GiB")
    suffix = file.suffix.lower()
    if suffix in (".xls", ".ods", ".gz", ".zip", ".pdf", ".docx"):
        raise ClustermarkError(f"cannot read {suffix} files; use text, CSV, TSV, JSON Lines, Parquet or xlsx")
    if suffix == ".parquet":
        table = _read_parquet(file)
    elif suffix in (".xlsx", ".xlsm"):
        table = _under_header(_read_sheet(file, options.sheet), options, file)
    else:
        text = _decode(file, options.encoding)
        if suffix in (".jsonl", ".ndjson", ".json"):
            table = _read_json_lines(text, file)
        elif (
            suffix in (".csv", ".tsv")
            or options.delimiter
            or options.label_column
            or _key(options.text_column or TEXT_COLUMN) != TEXT_COLUMN
        ):
            table = _under_header(_split(text, options, file), options, file)
        else:
            table = UserTable(
                [TEXT_COLUMN], [[line] for line in _LINE_BREAK.split(text.rstrip("\r\n")) if text.strip()]
            )
    if not table.rows:
        raise ClustermarkError(
            f"{file} is empty" + (" below its header" if table.columns and table.columns != [TEXT_COLUMN] else "")
        )
    return table


def _key(name: str) -> str:
    return name.strip().casefold()


def _limit_rows(count: int, file: Path) -> None:
    if count > MOST_ROWS:
        raise ClustermarkError(f"{file} has more than the limit of {MOST_ROWS:,} rows")


def _decode(file: Path, encoding: str | None) -> str:
    try:
        text = read_text(file, encoding)
    except ClustermarkError as error:
        raise ClustermarkError(f"{error}, or name its encoding with --encoding") from error
    _limit_rows(max(text.count("\n"), text.count("\r")), file)
    return text


def _as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None or value != value else str(value).encode(errors="replace").decode()


def _read_json_lines(text: str, file: Path) -> UserTable:
    objects = []
    for number, line in enumerate(_LINE_BREAK.split(text), 1):
        if line.strip():
            try:
                value = json.loads(line)
            except (ValueError, RecursionError):
                value = None
            if not isinstance(value, dict | str):
                raise ClustermarkError(
                    f"{file}, line {number}: JSON Lines needs one whole object or string on each line"
                )
            objects.append(value if isinstance(value, dict) else {TEXT_COLUMN: value})
    columns = list(dict.fromkeys(key for entry in objects for key in entry))
    return UserTable(columns, [[_as_text(entry.get(column)) for column in columns] for entry in objects])


def _read_parquet(file: Path) -> UserTable:
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(file) as source:
            _limit_rows(source.metadata.num_rows, file)
            table = source.read()
    except (ArrowException, OSError) as error:
        raise ClustermarkError(f"{file} is not a readable Parquet file: {first_line(error)}") from error
    columns = [map(_as_text, column.to_pylist()) for column in table.columns]
    return UserTable(table.column_names, list(map(list, zip(*columns, strict=True))))


def _read_sheet(file: Path, name: str | None) -> NumberedRows:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise ClustermarkError(f"{file} unpacks to more than the limit of {MOST_BYTES // 2**30} GiB")
        with file.open("rb") as stream:
            sheets = {}
            for sheet in load_workbook(stream, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong extent.
                wanted = name is None or _key(name) == _key(sheet.title)
                sheets[sheet.title] = (
                    [list(map(_as_text, row)) for row in sheet.iter_rows(values_only=True)] if wanted else []
                )
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise ClustermarkError(f"{file} is not a readable xlsx file: {first_line(error)}") from error
    if name and _key(name) not in map(_key, sheets):
        raise unknown("sheet", name, sheets)
    filled = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    if len(filled) > 1:
        raise ClustermarkError(f"{file} has the sheets {', '.join(map(repr, filled))}; choose one with --sheet")
    rows = next(iter(filled.values()), [])
    while rows and not any(rows[-1]):  # Formatting alone extends a sheet.
        rows.pop()
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=0)
    return [(number, (row + [""] * width)[:width]) for number, row in enumerate(rows, 1)]


def _split(text: str, options: TableOptions, file: Path) -> NumberedRows:
    delimiter = {"tab": "\t", r"\t": "\t"}.get(options.delimiter or "", options.delimiter) or _find_delimiter(
        text, options, file
    )
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise ClustermarkError(f"--delimiter takes one character or `tab`, not {delimiter!r}")
    if delimiter != "\t":
        return _split_quoted(text, delimiter, file)

    # Many TSV files quote nothing, so that a quotation mark is just a character.
    literal = [
        (number, line.split("\t") if line else [])
        for number, line in enumerate(_LINE_BREAK.split(text.rstrip("\r\n")), 1)
    ]
    try:
        quoted = _split_quoted(text.rstrip("\r\n"), delimiter, file)
    except ClustermarkError:
        return literal
    widths = {len(cells) for _, cells in literal if cells}
    return literal if len(quoted) != len(literal) and len(widths) == 1 and widths != {1} else quoted


def _split_quoted(text: str, delimiter: str, file: Path) -> NumberedRows:
    """`split_rows` skips the spaces that people type before a quotation mark. Other cells get theirs back."""
    rows = split_rows(text, delimiter, str(file))
    for (_, cells), exact in zip(rows, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), strict=False):
        if [cell.lstrip(" ") for cell in cells] == [cell.lstrip(" ") for cell in exact]:
            cells[:] = exact
    return rows


def _find_delimiter(text: str, options: TableOptions, file: Path) -> str:
    """The one under which a row names the text column; else the one that cuts nearly all rows alike."""
    if file.suffix.lower() == ".tsv":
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
    names = {_key(name) for name in (options.text_column or TEXT_COLUMN, options.label_column) if name}
    top = [] if options.no_header else rows[:_TITLE_ROWS]
    named = [at for at, row in enumerate(top) if names <= set(map(_key, row))]
    return min(named, key=lambda at: len(rows[at]) != _usual_width(rows), default=None)  # A title may be that name too.


def _under_header(rows: NumberedRows, options: TableOptions, file: Path) -> UserTable:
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
        is_blank = len(cells) <= (len(header) > 1) and not "".join(cells).strip()
        if not is_blank or (len(header) == 1 and line < rows[filled[-1][0]][0]):
            body.append((cells + [""] * len(header))[: len(header)])
    return UserTable(header, body)
