"""Training what is left of a cell, into the profile's records."""

import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

import torch

from clustermark.benchmark.receipts import is_left_out, prepare_with_receipt
from clustermark.benchmark.results import CellResults, load_results, note_failure
from clustermark.data.download import UnavailableError
from clustermark.data.inputs import Dataset
from clustermark.engine.runner import Runner
from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record, record_file
from clustermark.freshness.verdict import mixed_models
from clustermark.runtime import processes
from clustermark.runtime.devices import choose_device
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import Cell, make_job

_log = logging.getLogger(__name__)
FORCE_VARIABLE = "CLUSTERMARK_FORCE"


def lacks_gpu(catalogue: Catalogue, profile: str, cell: Cell, device: torch.device | None = None) -> bool:
    """Whether the cell is too heavy for the CPU, and `device`, by default the best one here, is that."""
    if not catalogue.profile(profile).needs_gpu or os.environ.get(FORCE_VARIABLE, "0") not in ("", "0"):
        return False
    method = catalogue.methods_and_variants[cell.method]
    return (
        catalogue.dataset(cell.dataset).modality not in method.runs_on_cpu and (device or choose_device()).type == "cpu"
    )


def require_gpu(catalogue: Catalogue, profile: str, chosen: Iterable[Cell], device: torch.device) -> None:
    for cell in chosen:
        if lacks_gpu(catalogue, profile, cell, device):
            raise ClustermarkError(
                f"{cell.method} on {cell.dataset} is sized for a GPU in the profile {profile}, and would run on the "
                f"CPU here; use the profile cpu, or set {FORCE_VARIABLE}=1 to go ahead"
            )


def has_work(catalogue: Catalogue, profile: str, results: CellResults) -> bool:
    """That this machine can do."""
    cell = results.cell
    if is_left_out(catalogue, cell.dataset) or catalogue.methods_and_variants[cell.method].lack:
        return False
    return bool(results.failure or results.unfinished_seeds) and not lacks_gpu(catalogue, profile, cell)


def run_cell(catalogue: Catalogue, profile: str, cell: Cell, from_nothing: bool) -> None:
    """A failure is kept for the last stage to raise, so that it does not hold up the other cells."""
    catalogue.workspace.records(profile, cell.method, cell.dataset).mkdir(parents=True, exist_ok=True)
    if lacks_gpu(catalogue, profile, cell):
        if from_nothing:
            _log.warning("%s on %s needs a GPU, so it is not trained again", cell.method, cell.dataset)
        return
    if lack := catalogue.methods_and_variants[cell.method].lack:
        _log.warning("%s on %s is left out: %s", cell.method, cell.dataset, lack)
        return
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
                # Finished seeds of different revisions would only make the same mixture again.
                reuse = not mixed_models([record for record, _ in results.judged])
                run_seeds(catalogue, profile, cell.method, dataset, seeds, reuse, scratch)
    except UnavailableError as error:
        _log.warning("%s on %s is left out. %s", cell.method, cell.dataset, error)
    except ClustermarkError as error:
        _log.error("%s on %s failed: %s", cell.method, cell.dataset, error)
        note_failure(catalogue, profile, results, str(error))


def run_seeds(
    catalogue: Catalogue,
    profile: str,
    method: str,
    dataset: Dataset,
    seeds: Sequence[int],
    reuse: bool = True,
    scratch: Path | None = None,
) -> None:
    job, device = make_job(catalogue, method, dataset.name, profile, {}), choose_device()
    require_gpu(catalogue, profile, [Cell(method, dataset.name, ())], device)
    runner = Runner(job, device, catalogue.workspace.work)
    with processes.joining(device):
        for seed in seeds:
            record = runner.run(dataset, seed, reuse, scratch).record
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


def warn_of_missing_packages(catalogue: Catalogue, chosen: Iterable[Cell]) -> None:
    for lack in dict.fromkeys(catalogue.methods_and_variants[cell.method].lack for cell in chosen):
        if lack:
            _log.warning("%s. Until then, its cells are left out", lack)


def unfinished_cells(
    catalogue: Catalogue, profile: str, chosen: Sequence[Cell]
) -> tuple[dict[Cell, Dataset], dict[Cell, str]]:
    """The chosen cells, cut down to their unfinished seeds and with their data, and those that cannot even start."""

    unfinished: dict[Cell, Dataset] = {}
    failures: dict[Cell, str] = {}
    warn_of_missing_packages(catalogue, chosen)
    chosen = [cell for cell in chosen if not catalogue.methods_and_variants[cell.method].lack]
    for name in dict.fromkeys(cell.dataset for cell in chosen):
        own = [cell for cell in chosen if cell.dataset == name]
        try:
            dataset = prepare_with_receipt(catalogue, profile, name)
        except ClustermarkError as error:
            if isinstance(error, UnavailableError) and catalogue.dataset(name).optional:
                _log.warning("%s is left out. %s", name, error)
            else:
                failures |= dict.fromkeys(own, str(error))
            continue
        for results in load_results(catalogue, profile, own).values():
            try:
                make_job(catalogue, results.cell.method, name, profile, {})
                if results.unfinished_seeds:
                    unfinished[replace(results.cell, seeds=tuple(results.unfinished_seeds))] = dataset
            except ClustermarkError as error:
                failures[results.cell] = str(error)
    if reused := len(chosen) - len(unfinished) - len(failures):
        _log.info("%d cells have nothing to train; their current records are reused", reused)
    return unfinished, failures
