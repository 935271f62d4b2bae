"""Views that a user brings, as the `text,text1,text2` CSV that the code of SCCL and RSTC reads."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from clustermark.data.user_files.text import DELIMITERS, read_text, split_rows
from clustermark.errors import ClustermarkError

_COLUMNS = ("text", "text1", "text2")


def read_views(file: Path, texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Both views of each text. Rows are matched by their text, in any order; other columns, labels too, are ignored."""
    found: dict[str, list[list[str]]] = defaultdict(list)
    for text, *views in _read_rows(file):
        found[text].append([view or text for view in views])
    keys = [_tidy(text) for text in texts]
    if missing := [key for key in keys if key and key not in found]:
        raise ClustermarkError(f"{file} has no row for {len(missing)} of the texts, such as {missing[0][:80]!r}")
    # Copies of one text take its rows in turn, sorted so that the order of the file cannot matter.
    turns = {key: cycle(sorted(found.get(key, [["", ""]]))) for key in keys}
    pairs = [next(turns[key]) for key in keys]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _read_rows(file: Path) -> list[list[str]]:
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", read_text(file))
    for start, line in enumerate(lines):
        for delimiter in DELIMITERS:
            header = [cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)]
            if set(_COLUMNS) <= set(header):
                (_, header), *rows = split_rows("\n" * start + "".join(lines[start:]), delimiter, str(file))[start:]
                return _select([name.strip().lower() for name in header], rows, file)
    raise ClustermarkError(f"{file} needs a header with the columns {', '.join(_COLUMNS)}")


def _select(header: list[str], rows: list[tuple[int, list[str]]], file: Path) -> list[list[str]]:
    if doubled := [name for name in _COLUMNS if header.count(name) > 1]:
        raise ClustermarkError(f"{file} has two columns named {doubled[0]}")
    places = [header.index(name) for name in _COLUMNS]
    selected = []
    for line, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise ClustermarkError(f"{file}, line {line}: more cells than the header; put texts in quotation marks")
        selected.append([_tidy(cells[place]) if place < len(cells) else "" for place in places])
    return selected


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
