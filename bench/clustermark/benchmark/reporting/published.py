"""Scores quoted from papers, in percent. None of them is ours."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from clustermark.data.user_files.text import read_text
from clustermark.errors import ClustermarkError


@dataclass(frozen=True)
class Quote:
    value: float
    reported_in: str
    evidence: str  # How directly the number was seen: primary, reprint, second-hand or aggregator.


Quotes = dict[tuple[str, str, str], Quote]


def read_published(root: Path) -> Quotes:
    """Keyed by (method as the file names it, data set, metric)."""
    file = root / "reference" / "published.csv"
    if not file.exists():
        return {}
    rows = csv.DictReader(io.StringIO(read_text(file), newline=""))
    try:
        return {
            (row["method"], row["dataset"], row["metric"]): Quote(
                float(row["value"]), row["reported_in"], row["evidence"]
            )
            for row in rows
            if any(row.values())
        }
    except (KeyError, TypeError, ValueError) as error:
        columns = "method, dataset, metric, value (a number), reported_in and evidence"
        raise ClustermarkError(
            f"{file}, line {rows.line_num}: expected the comma-separated columns {columns}"
        ) from error
