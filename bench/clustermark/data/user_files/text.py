"""Text files and delimited tables, as editors and spreadsheets save them. Every cell stays a string."""

import codecs
import csv
import io
import logging
import re
from pathlib import Path

from clustermark.errors import ClustermarkError

_log = logging.getLogger(__name__)
MOST_BYTES = 2 * 2**30
DELIMITERS = ",;\t|"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(file: Path, encoding: str | None = None) -> str:
    """Decoded as its byte-order mark says; else as UTF-8; else as Windows-1252, which Excel writes."""
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ClustermarkError(f"{file} is larger than the limit of {MOST_BYTES // 2**30} GiB")
        content = file.read_bytes()
    except OSError as error:
        raise ClustermarkError(f"cannot read {file}: {error.strerror}") from error
    encoding = encoding or next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    for candidate in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            if "\0" not in (text := content.decode(candidate)):
                if candidate not in (encoding, "utf-8"):
                    _log.warning("%s is not UTF-8, so it is read as Windows-1252", file)
                return text.removeprefix("\ufeff")
        except UnicodeDecodeError:
            continue
        except LookupError:
            raise ClustermarkError(f"unknown encoding {encoding!r}") from None
    raise ClustermarkError(f"{file} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}; save it as UTF-8")


def split_rows(text: str, delimiter: str, name: str) -> list[tuple[int, list[str]]]:
    """Each row with the number of the line on which it starts."""
    csv.field_size_limit(2**31 - 1)
    # People type a space before a quoted cell. Other cells keep theirs, so csv's `skipinitialspace` will not do.
    quoted_cell = rf'(?<![^{re.escape(delimiter)}\r\n]) *("[^"]*(?:""[^"]*)*"?)'
    reader = csv.reader(io.StringIO(re.sub(quoted_cell, r"\1", text), newline=""), delimiter=delimiter, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ClustermarkError(
            f"{name}, line {line}: a quotation mark is not closed or not doubled ({error})"
        ) from error
    return rows
