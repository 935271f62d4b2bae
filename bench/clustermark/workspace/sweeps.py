"""From lists of values to one row for each combination of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from clustermark.errors import ClustermarkError
from clustermark.settings import TASK_PREFIX
from clustermark.workspace.definitions import Study, StudyRow, Sweep


def expand(study: Study) -> Study:
    """The study with all its rows written out."""
    rows = [*(StudyRow(method=name) for name in study.methods), *study.rows]
    if not rows:
        raise ClustermarkError(f"the study {study.title!r} needs `methods` or `rows`")
    return replace(study, rows=tuple(made for row in rows for made in rows_over(row, row.over | study.over)))


def rows_over(row: StudyRow, over: Sweep) -> Iterator[StudyRow]:
    if not over:
        yield row
        return
    for key, values in over.items():
        if not values or len(set(map(_slug, values))) < len(values):
            raise ClustermarkError(f"a sweep over {key} needs values, whose names all differ")
    for values in product(*over.values()):
        chosen = dict(zip(over, values, strict=True))
        parts = [
            row.variant,
            *(f"{_slug(key.removeprefix(TASK_PREFIX))}-{_slug(value)}" for key, value in chosen.items()),
        ]
        yield replace(row, variant="-".join(filter(None, parts)), set=row.set | chosen, over=over)


def split_values(text: str) -> tuple[str, ...]:
    """As typed after `--over KEY=`. A value that is itself a list stands in brackets: `[eda,deletion],deletion`."""
    return tuple(value.strip() for value in re.findall(r"\s*\[[^]]*]|[^,]+", text) if value.strip())


def describe(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key.removeprefix(TASK_PREFIX)} = {short(value)}" for key, value in values.items())


def short(value: Any) -> str:
    """A model goes by its name, without its owner or its revision."""
    if isinstance(value, list | tuple):
        return " and ".join(map(short, value))
    return "none" if value is None else str(value).partition("@")[0].rstrip("/").rpartition("/")[2]


def _slug(value: Any) -> str:
    """For the name of a folder and of a DVC stage, where a dot has another meaning."""
    return re.sub(r"[^\w-]+", "-", re.sub(r"(?<=\d)\.(?=\d)", "p", short(value)), flags=re.ASCII).replace("_", "-")
