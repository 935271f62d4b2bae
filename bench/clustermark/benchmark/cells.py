"""Training what is left of a cell, into the profile's records."""

import logging
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

import torch

from clustermark.benchmark.receipts import is_left_out, prepare_with_receipt
from clustermark.benchmark.results import CellResults, load_results, note_failure
from clustermark.data.download import UnavailableError
from clustermark.data.inputs import Dataset
from clustermark.engine.runner import Runner
from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record, record_file
from clustermark.runtime import processes
from clustermark.runtime.devices import choose_device
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import Cell, make_job

_log = logging.getLogger(__name__)
FORCE_VARIABLE = "CLUSTERMARK_FORCE"


def device_for(catalogue: Catalogue, profile: str, name: str = "auto", force: bool = False) -> torch.device:
    device = choose_device(name)
    is_forced = force or os.environ.get(FORCE_VARIABLE, "0") not in ("", "0")
    if catalogue.profile(profile).needs_gpu and device.type == "cpu" and not is_forced:
        raise ClustermarkError(
            f"the profile {profile} is sized for a GPU, and would run on the CPU here; "
            f"use the profile cpu, or set {FORCE_VARIABLE}=1 to go ahead"
        )
    return device


def has_work(catalogue: Catalogue, results: CellResults) -> bool:
    return bool(results.failure or results.unfinished_seeds) and not is_left_out(catalogue, results.cell.dataset)


def run_cells(catalogue: Catalogue, profile: str, chosen: Sequence[Cell], from_nothing: bool) -> None:
    if from_nothing or any(has_work(catalogue, cell) for cell in load_results(catalogue, profile, chosen).values()):
        device_for(catalogue, profile)  # One refusal, and not one for each cell.
    for cell in chosen:
        run_cell(catalogue, profile, cell, from_nothing)


def run_cell(catalogue: Catalogue, profile: str, cell: Cell, from_nothing: bool) -> None:
    """A failure is kept for the last stage to raise, so that it does not hold up the other cells."""
    catalogue.workspace.records(profile, cell.method, cell.dataset).mkdir(parents=True, exist_ok=True)
    (results,) = load_results(catalogue, profile, [cell]).values()
    note_failure(catalogue, profile, results, None)
    try:
        seeds = list(cell.seeds) if from_nothing else results.unfinished_seeds
        if seeds:
            dataset = prepare_with_receipt(catalogue, profile, cell.dataset)
            if not from_nothing:  # Prepared data may show that records which were in doubt are current.
                (results,) = load_results(catalogue, profile, [cell]).values()
                seeds = results.unfinished_seeds
        if reused := [str(seed) for seed in cell.seeds if seed not in seeds]:
            _log.info(
                "%s on %s: the current records of seeds %s are reused", cell.method, cell.dataset, ", ".join(reused)
            )
        if seeds:
            with scratch_folder(catalogue, "forced") if from_nothing else nullcontext() as scratch:
                run_seeds(catalogue, profile, cell.method, dataset, seeds, scratch)
    except UnavailableError as error:
        _log.warning("%s on %s is left out. %s", cell.method, cell.dataset, error)
    except ClustermarkError as error:
        _log.error("%s on %s failed: %s", cell.method, cell.dataset, error)
        note_failure(catalogue, profile, results, str(error))


def run_seeds(
    catalogue: Catalogue, profile: str, method: str, dataset: Dataset, seeds: Sequence[int], scratch: Path | None = None
) -> None:
    job, device = make_job(catalogue, method, dataset.name, profile, {}), device_for(catalogue, profile)
    runner = Runner(job, device, catalogue.workspace.work)
    with processes.joining(device):
        for seed in seeds:
            record = runner.run(dataset, seed, scratch=scratch).record
            if processes.rank() == 0:
                record.write(record_file(catalogue.workspace.records(profile, method, dataset.name), seed))
                _log.info("%s", describe(record))


@contextmanager
def scratch_folder(catalogue: Catalogue, purpose: str) -> Iterator[Path]:
    """In the work folder, which has room for caches."""
    catalogue.workspace.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{purpose}-", dir=catalogue.workspace.work) as folder:
        yield Path(folder)


def describe(record: Record) -> str:
    scores = "  ".join(f"{name.upper()} {100 * value:.1f}" for name, value in record.metrics.items())
    return f"{record.method} on {record.dataset}, seed {record.seed}: {scores}  ({record.cost['seconds']:.1f} s)"
