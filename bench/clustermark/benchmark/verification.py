"""Training a seed again from nothing, and holding the outcome against its record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

import torch

from clustermark.benchmark.history import RecordSet, committed_records, has_commits, working_records
from clustermark.data.prepare import prepare
from clustermark.engine.runner import Runner
from clustermark.errors import ClustermarkError
from clustermark.evaluation.comparison import differences
from clustermark.evaluation.records import METRICS, Record
from clustermark.evaluation.statistics import prediction_reach
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import cells, make_job

# Another machine rounds differently, which moves even a method whose seeds all agree.
_LEAST_REACH = 0.005


@dataclass(frozen=True)
class Finding:
    seed: int
    verdict: Literal["ok", "MISMATCH", "UNVERIFIED"]
    reason: str


def records_to_verify(catalogue: Catalogue, profile: str, folder: str) -> RecordSet:
    """The committed records under `folder`, and the working tree's for cells that have none committed."""
    root = catalogue.workspace.root
    found = working_records(root, folder)
    if has_commits(root):
        found |= committed_records(root, "HEAD", folder)
    grid = {(profile, cell.method, cell.dataset) for cell in cells(catalogue, profile)}
    return {key: records for key, records in found.items() if key in grid}


def verify_cell(
    catalogue: Catalogue, records: Sequence[Record], seeds: Sequence[int], device: torch.device, scratch: Path
) -> Iterator[Finding]:
    """`scratch` stands in for the work folder, so no earlier checkpoint, view or feature is within reach."""
    for record in (record for record in records if not seeds or record.seed in seeds):
        try:
            job = make_job(catalogue, record.method, record.dataset, record.profile, {})
            dataset = prepare(catalogue.dataset(record.dataset), catalogue.workspace.data)
            fresh = Runner(job, device, scratch).run(dataset, record.seed, reuse=False).record
        except ClustermarkError as error:
            yield Finding(record.seed, "UNVERIFIED", f"could not be run: {error}")
        else:
            yield judge(fresh, record, records)


def judge(fresh: Record, recorded: Record, cell: Sequence[Record]) -> Finding:
    differing = differences([recorded], [fresh])
    context = f" (differs in {', '.join(differing)})" if differing else ""
    scores = ", ".join(
        f"{name.upper()} {100 * fresh.metrics[name]:.1f} for {100 * recorded.metrics[name]:.1f}" for name in METRICS
    )
    if fresh.assignments_sha256 == recorded.assignments_sha256:
        if all(abs(fresh.metrics[name] - recorded.metrics[name]) < 1e-9 for name in METRICS):
            return Finding(fresh.seed, "ok", f"identical assignments{context}")
        return Finding(fresh.seed, "MISMATCH", f"identical assignments, but other scores: {scores}{context}")
    libraries = [change for change in differing.get("packages", []) if not change.startswith("clustermark:")]
    if not libraries and "hardware" not in differing:
        return Finding(
            fresh.seed, "MISMATCH", f"other assignments on the same hardware and packages: {scores}{context}"
        )

    for name in METRICS:
        values = [record.metrics[name] for record in cell]
        reach = prediction_reach(values)
        if abs(fresh.metrics[name] - fmean(values)) > max(reach or 0, _LEAST_REACH):
            if reach is None:
                return Finding(
                    fresh.seed, "UNVERIFIED", f"one recorded seed gives no spread to judge by: {scores}{context}"
                )
            return Finding(
                fresh.seed, "MISMATCH", f"{name.upper()} is outside the spread over seeds: {scores}{context}"
            )
    return Finding(fresh.seed, "ok", f"within the spread over seeds: {scores}{context}")
