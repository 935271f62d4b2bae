"""`clustermark stage`, which the pipelines and `launch` call. It is not for people, so `--help` leaves it out."""

import logging
import shutil
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError
from clustermark.workspace.catalogue import Catalogue

_log = logging.getLogger(__name__)


def add_commands(commands: shared.Commands) -> None:
    parser = commands.add_parser("stage")
    parser.add_argument("profile")
    parser.add_argument("stage", choices=list(_STAGES))
    parser.add_argument("names", nargs="*")
    parser.set_defaults(command=run_stage)


def run_stage(options: Namespace) -> None:
    _STAGES[options.stage](shared.open_catalogue(), options.profile, *options.names)


def _tickets(catalogue: Catalogue, profile: str) -> None:
    from clustermark.benchmark.tickets import issue_tickets

    issue_tickets(catalogue, profile)


def _data(catalogue: Catalogue, profile: str, name: str) -> None:
    """A failure is left for this data set's cells to meet, so that it holds up no others."""
    from clustermark.benchmark.receipts import BLANK, prepare_with_receipt
    from clustermark.data.download import UnavailableError
    from clustermark.files import write_json

    try:
        prepare_with_receipt(catalogue, profile, name)
    except ClustermarkError as error:
        _log.warning("%s %s. %s", name, "is left out" if isinstance(error, UnavailableError) else "failed", error)
        if not catalogue.workspace.receipt(profile, name).exists():
            write_json(catalogue.workspace.receipt(profile, name), BLANK)


def _cell(catalogue: Catalogue, profile: str, method: str, dataset: str) -> None:
    from clustermark.benchmark.cells import run_cell
    from clustermark.benchmark.forcing import is_forced
    from clustermark.workspace.grid import chosen_cells

    (cell,) = chosen_cells(catalogue, profile, [method], [dataset])
    run_cell(catalogue, profile, cell, is_forced())


def _seed(catalogue: Catalogue, profile: str, method: str, dataset: str, seed: str) -> None:
    from clustermark.benchmark.cells import run_seeds
    from clustermark.data.inputs import Dataset

    # Whatever starts seeds has prepared their data, and this node may lack the means.
    run_seeds(catalogue, profile, method, Dataset.open(catalogue.workspace.data / dataset), [int(seed)])


def _target(kind: str, catalogue: Catalogue, profile: str, name: str) -> None:
    from clustermark.benchmark.cells import run_cell
    from clustermark.benchmark.dvc_files import require_synced
    from clustermark.benchmark.forcing import is_forced
    from clustermark.benchmark.reporting.outputs import Outputs
    from clustermark.benchmark.targets import targets

    require_synced(catalogue, profile)
    (target,) = [target for target in targets(catalogue, profile) if target.stage == f"{kind}-{name}"]
    if not catalogue.profile(profile).cell_stages:
        from_nothing = kind == "table" and is_forced()
        for cell in target.cells:
            run_cell(catalogue, profile, cell, from_nothing)
    Outputs.load(catalogue, profile, target.cells).write(target)
    _log.info("wrote results/%s/%s", profile, target.files[0])


def _summary(catalogue: Catalogue, profile: str) -> None:
    from clustermark.benchmark.cells import warn_of_missing_packages
    from clustermark.benchmark.plans import cells_waiting_for_gpu
    from clustermark.benchmark.reporting.outputs import Outputs
    from clustermark.benchmark.results import raise_failures

    outputs = Outputs.load(catalogue, profile)
    outputs.write_summaries()
    if waiting := cells_waiting_for_gpu(catalogue, profile, outputs.results):
        _log.warning("%s", waiting)
    warn_of_missing_packages(catalogue, [cell.cell for cell in outputs.results.values() if cell.unfinished_seeds])
    failures = {results.cell: results.failure for results in outputs.results.values() if results.failure}
    raise_failures("the tables are written, but these cells failed", failures)


def _show(catalogue: Catalogue, profile: str) -> None:
    from clustermark.benchmark.targets import targets

    folder = catalogue.workspace.results(profile)
    for target in targets(catalogue, profile):
        if target.kind == "table":
            print((folder / target.files[0]).read_text(encoding="utf-8"))
    print(f"These tables, their LaTeX, the figures and the CSV files are in {folder}")
    if profile != "paper" and "paper" in catalogue.profiles and shutil.which("nvidia-smi"):
        from clustermark.runtime.devices import usable_gpus  # Only now, because importing torch takes seconds.

        if usable_gpus():
            print("This machine has a GPU. For the papers' own tables, run `dvc repro pipelines/paper/dvc.yaml`.")


_STAGES: dict[str, Callable[..., None]] = {
    "tickets": _tickets,
    "data": _data,
    "cell": _cell,
    "seed": _seed,
    "table": partial(_target, "table"),
    "figures": partial(_target, "figures"),
    "summary": _summary,
    "show": _show,
}
