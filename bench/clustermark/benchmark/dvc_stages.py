"""What the stages before the tables do when DVC calls them."""

import json
import logging
import os
import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clustermark.benchmark.dvc_files import exchange_folder, require_synced
from clustermark.benchmark.results import failure_file, load_results
from clustermark.data.download import UnavailableError
from clustermark.data.inputs import Dataset
from clustermark.data.prepare import data_recipe, prepare
from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record, record_file
from clustermark.files import hash_path, hash_value, write_text
from clustermark.sources import hash_code
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import Cell, cells, make_job

if TYPE_CHECKING:
    import torch

_log = logging.getLogger(__name__)
FORCE_VARIABLE = "CLUSTERMARK_FORCE"


def device_for(catalogue: Catalogue, profile: str, name: str = "auto", force: bool = False) -> "torch.device":
    from clustermark.runtime.devices import choose_device

    device = choose_device(name)
    is_forced = force or os.environ.get(FORCE_VARIABLE, "0") not in ("", "0")
    if catalogue.profile(profile).needs_gpu and device.type == "cpu" and not is_forced:
        raise ClustermarkError(
            f"the profile {profile} is sized for a GPU, and would run on the CPU here; "
            f"use the profile cpu, or set {FORCE_VARIABLE}=1 to go ahead"
        )
    return device


def write_recipes(catalogue: Catalogue, profile: str) -> None:
    """One file for each data set and each cell, whose bytes change exactly when that stage must run again."""
    require_synced(catalogue, profile)
    if catalogue.profile(profile).needs_gpu and _has_training_left(catalogue, profile):
        device_for(catalogue, profile)
    root, grid = catalogue.workspace.root, cells(catalogue, profile)
    folder = root / exchange_folder(profile) / "recipes"
    shutil.rmtree(folder, ignore_errors=True)

    for name in {cell.dataset for cell in grid}:
        recipe = data_recipe(catalogue.dataset(name))
        if _is_left_out(catalogue, name):
            recipe["retry"] = uuid.uuid4().hex  # Access may have been given since the last run.
        _write(folder / f"{name}.json", recipe)
    for cell in grid:
        try:
            recipe = {**make_job(catalogue, cell.method, cell.dataset, profile, {}).recipe(), "seeds": cell.seeds}
        except ClustermarkError as error:
            recipe = {"error": str(error)}  # The cell's own stage reports it.
        if "error" in recipe or failure_file(catalogue.workspace, profile, cell).exists():
            recipe["retry"] = uuid.uuid4().hex
        _write(folder / cell.method / f"{cell.dataset}.json", recipe)

    # Titles, citations and published scores reach the tables without touching any cell.
    wording = [
        *root.glob("*.yaml"),
        *root.glob("methods/*.yaml"),
        *root.glob("datasets/*.yaml"),
        *root.glob("reference/*.csv"),
    ]
    hashes = {file.relative_to(root).as_posix(): hash_path(file) for file in wording if file.name != "params.yaml"}
    _write(
        folder / "_tables.json",
        {"code": hash_code("clustermark.benchmark.reporting.outputs"), "wording": hash_value(hashes)},
    )


def _has_training_left(catalogue: Catalogue, profile: str) -> bool:
    """If not, a machine with no GPU may collect what others have run."""
    return any(
        (results.is_stale or results.missing_seeds) and not _is_left_out(catalogue, dataset)
        for (_, dataset), results in load_results(catalogue, profile).items()
    )


def _is_left_out(catalogue: Catalogue, dataset: str) -> bool:
    return catalogue.dataset(dataset).optional and not (catalogue.workspace.data / dataset).exists()


def prepare_data(catalogue: Catalogue, profile: str, name: str) -> None:
    """Cells depend on a receipt with the data's hash, so that profiles can share one prepared copy."""
    receipt = None
    try:
        receipt = prepare(catalogue.dataset(name), catalogue.workspace.data).sha256
    except UnavailableError as error:
        if not catalogue.dataset(name).optional:
            raise
        _log.warning("%s is left out. %s", name, error)
    _write(catalogue.workspace.root / exchange_folder(profile) / "data" / f"{name}.json", {"sha256": receipt})


def run_cell(catalogue: Catalogue, profile: str, method: str, dataset: str) -> None:
    """A failure is kept for the last stage to raise, so that it does not hold up the other cells."""
    cell = next((cell for cell in cells(catalogue, profile) if (cell.method, cell.dataset) == (method, dataset)), None)
    if cell is None:
        raise ClustermarkError(f"the profile {profile} has no cell for {method} on {dataset}; run `clustermark sync`")
    folder = catalogue.workspace.records(profile, method, dataset)
    failure = failure_file(catalogue.workspace, profile, cell)
    folder.mkdir(parents=True, exist_ok=True)
    failure.unlink(missing_ok=True)
    try:
        data = prepare(catalogue.dataset(dataset), catalogue.workspace.data)
        if seeds := unfinished_seeds(catalogue, profile, cell, data):
            run_seeds(catalogue, profile, method, data, seeds)
        for file in set(folder.glob("seed-*.json")) - {record_file(folder, seed) for seed in cell.seeds}:
            file.unlink()
    except UnavailableError:
        _log.info("%s is left out, so this cell stays missing", dataset)
    except ClustermarkError as error:
        _log.error("%s on %s failed: %s", method, dataset, error)
        write_text(failure, f"{error}\n")


def unfinished_seeds(catalogue: Catalogue, profile: str, cell: Cell, dataset: Dataset) -> list[int]:
    """Those with no record of the present code, settings and data."""
    hashes = {**make_job(catalogue, cell.method, cell.dataset, profile, {}).hashes(), "data": dataset.sha256}
    folder, unfinished = catalogue.workspace.records(profile, cell.method, cell.dataset), list(cell.seeds)
    for seed in cell.seeds:
        with suppress(OSError, ClustermarkError):
            if Record.read(record_file(folder, seed)).hashes == hashes:
                unfinished.remove(seed)
    return unfinished


def run_seeds(catalogue: Catalogue, profile: str, method: str, dataset: Dataset, seeds: Sequence[int]) -> None:
    from clustermark.engine.runner import Runner
    from clustermark.runtime import processes

    job, device = make_job(catalogue, method, dataset.name, profile, {}), device_for(catalogue, profile)
    runner = Runner(job, device, catalogue.workspace.work)
    with processes.joining(device):
        for seed in seeds:
            record = runner.run(dataset, seed).record
            if processes.rank() == 0:
                record.write(record_file(catalogue.workspace.records(profile, method, dataset.name), seed))
                _log.info("%s", describe(record))


def describe(record: Record) -> str:
    scores = "  ".join(f"{name.upper()} {100 * value:.1f}" for name, value in record.metrics.items())
    return f"{record.method} on {record.dataset}, seed {record.seed}: {scores}  ({record.cost['seconds']:.1f} s)"


def _write(file: Path, content: dict[str, Any]) -> None:
    write_text(file, json.dumps(content, indent=1) + "\n")
