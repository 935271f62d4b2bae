"""Runs outside the grid, for a sweep or a figure. They are not kept under `results/`."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from clustermark.benchmark.cells import describe, require_gpu
from clustermark.benchmark.results import CellResults, Results, load_results
from clustermark.data.inputs import Dataset
from clustermark.data.prepare import prepare
from clustermark.engine.job import Job
from clustermark.engine.runner import Runner
from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record
from clustermark.freshness.verdict import Verdict
from clustermark.runtime.devices import choose_device
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.definitions import StudyRow
from clustermark.workspace.grid import Cell, make_job

_log = logging.getLogger(__name__)


class Experiments:
    """On one data set. A seed that this machine has finished before is reused."""

    def __init__(self, catalogue: Catalogue, profile: str, dataset: str, device: str) -> None:
        self._catalogue, self._profile, self._name, self._device = catalogue, profile, dataset, choose_device(device)

    @cached_property
    def _dataset(self) -> Dataset:
        return prepare(self._catalogue.dataset(self._name), self._catalogue.workspace.data)

    def sweep(self, rows: Sequence[StudyRow], seeds: tuple[int, ...], folder: Path) -> Results:
        """Every value is checked before any is run. A point that fails holds up no other."""
        jobs, results = [self._job(row.method, row.set) for row in rows], {}
        require_gpu(self._catalogue, self._profile, [Cell(rows[0].method, self._name, ())], self._device)
        dataset = self._dataset
        for row, job in zip(rows, jobs, strict=True):
            judged, failure = [], None
            try:
                for seed in seeds:
                    outcome = self._runner(job).run(dataset, seed)
                    outcome.write(folder / str(row.variant))
                    judged.append((outcome.record, Verdict([], [])))
                    _log.info("%s: %s", row.variant, describe(outcome.record))
            except ClustermarkError as error:
                failure = str(error)
            results[row.name, self._name] = CellResults(Cell(row.name, self._name, seeds), judged, failure, "")
        return results

    def records_for_figures(self, methods: Sequence[str]) -> dict[str, list[Record]]:
        """Each method's current records, of which the first holds its t-SNE points if it gives embeddings."""
        jobs, found = {name: self._job(name, {}) for name in methods}, {}
        for name, job in jobs.items():
            cell = Cell(name, self._name, self._catalogue.profile(self._profile).seeds)
            records = load_results(self._catalogue, self._profile, [cell])[name, self._name].current
            if not (records and job.with_scatter):
                require_gpu(self._catalogue, self._profile, [cell], self._device)
                seed = records[0].seed if records else cell.seeds[0]
                records[:1] = [self._runner(replace(job, with_scatter=True)).run(self._dataset, seed).record]
            found[name] = records
        return found

    def _job(self, method: str, changes: Mapping[str, Any]) -> Job:
        return make_job(self._catalogue, method, self._name, self._profile, changes)

    def _runner(self, job: Job) -> Runner:
        return Runner(job, self._device, self._catalogue.workspace.work)
