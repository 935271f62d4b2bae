"""What a cell costs. Times are only ever joined, or compared, on one kind of hardware."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from clustermark.benchmark.results import CellResults
from clustermark.evaluation.comparison import timing_hardware
from clustermark.evaluation.records import Record, record_file
from clustermark.files import read_json, write_json
from clustermark.progress import progress_bar
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import Cell

RunCost = Mapping[str, Any]  # A record's `cost`.


@dataclass(frozen=True)
class Cost:
    runs: list[RunCost]
    hardware: dict[str, Any]
    is_side_by_side: bool  # Measured by `clustermark throughput`, and not when the records were made.

    @property
    def seconds(self) -> float:
        return fmean(run["seconds"] for run in self.runs)

    @property
    def seconds_from_nothing(self) -> float | None:
        return _mean([_from_nothing(run) for run in self.runs])

    @property
    def seconds_with_caches(self) -> float | None:
        return _mean([_with_caches(run) for run in self.runs])

    @property
    def samples_per_second(self) -> float:
        """All the samples over all their time. A mean of rates would favour the runs that a cache served."""
        (first, *_), from_nothing = self.runs, self.seconds_from_nothing
        if self.is_side_by_side and not first["steps"] and from_nothing:  # Whichever cell happened to fill the cache.
            return first["samples_per_second"] * first["seconds"] / from_nothing
        seconds = [max(_timed_seconds(run), 1e-3) for run in self.runs]
        return fmean([run["samples_per_second"] for run in self.runs], weights=seconds)


def cost_of(workspace: Workspace, profile: str, results: CellResults) -> Cost | None:
    """From the side-by-side timing if it is of the present recipe; else from the seeds on the commonest hardware."""
    file = _timing_file(workspace, profile, results.cell)
    if file.exists():
        timing = read_json(file, ("recipe", "hardware", "cost"), "delete it, or run `clustermark throughput` again")
        if timing["recipe"] == results.recipe:
            return Cost([timing["cost"]], timing["hardware"], is_side_by_side=True)
    if results.is_stale or results.failure or not results.records:
        return None
    machines = list(map(timing_hardware, results.records))
    hardware = max(machines, key=machines.count)
    return Cost([record.cost for record in results.records if timing_hardware(record) == hardware], hardware, False)


def measure(workspace: Workspace, profile: str, cells: Sequence[CellResults], scratch: Path) -> dict[Cell, str]:
    """One seed of each cell in turn, each in a new process, over caches that start empty. Returns the failures."""
    failures = {}
    (scratch / "data").symlink_to(workspace.data)
    for results in progress_bar("timing", "cell", cells):
        cell, folder = results.cell, scratch / "records" / results.cell.name
        arguments = [
            cell.method,
            cell.dataset,
            "--profile",
            profile,
            "--seed",
            str(cell.seeds[0]),
            "--out",
            str(folder),
        ]
        done = subprocess.run(
            [sys.executable, "-m", "clustermark", "run", *arguments],
            env={**os.environ, "CLUSTERMARK_WORK": str(scratch)},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            failures[cell] = "".join(done.stderr.strip().splitlines()[-1:]).removeprefix("error: ") or "it was killed"
            continue
        record = Record.read(record_file(folder, cell.seeds[0]))
        timing = {"recipe": results.recipe, "hardware": record.hardware, "cost": record.cost}
        write_json(_timing_file(workspace, profile, cell), timing)
    return failures


def _timing_file(workspace: Workspace, profile: str, cell: Cell) -> Path:
    return workspace.timings(profile) / cell.method / f"{cell.dataset}.json"


def _with_caches(run: RunCost) -> float | None:
    """Older records do not say what their cache entries cost, so this may be unknown."""
    paid = [use.get("paid_seconds", 0 if use["served"] else None) for use in run["caches"]]
    return None if None in paid else max(0, run["seconds"] - sum(paid))


def _from_nothing(run: RunCost) -> float | None:
    made = {use["sha256"] for use in run["caches"] if not use["served"]}
    # An entry that another run began, or that this one used twice, counts once and in full.
    first_uses = {use["sha256"]: use for use in reversed(run["caches"])}
    if any("seconds" not in use and digest not in made for digest, use in first_uses.items()):
        return None
    return run["seconds"] + sum(use.get("seconds", 0) - use.get("paid_seconds", 0) for use in first_uses.values())


def _timed_seconds(run: RunCost) -> float:
    return run.get("timed_seconds") or run["seconds_by_phase"].get("train") or run["seconds"]


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
