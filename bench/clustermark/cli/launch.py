"""The commands that estimate a profile's cost and run its seeds side by side."""

import logging
import tempfile
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tabulate import tabulate

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError
from clustermark.workspace.catalogue import Catalogue

if TYPE_CHECKING:
    from clustermark.benchmark.launching import Ending, SeedRun
    from clustermark.benchmark.planning import Estimate
    from clustermark.data.inputs import Dataset
    from clustermark.workspace.grid import Cell

_log = logging.getLogger(__name__)


def add_commands(commands: shared.Commands) -> None:
    _add_choice_of_cells(parser := shared.add_command(commands, "plan", plan))
    shared.add_device(parser)

    _add_choice_of_cells(parser := shared.add_command(commands, "launch", launch))
    parser.add_argument(
        "--jobs", type=shared.count, metavar="N", help="seeds at once; default: one for each GPU, or for four cores"
    )
    parser.add_argument(
        "--processes", type=shared.count, default=1, metavar="N", help="processes, with a GPU each, that share a seed"
    )
    parser.add_argument(
        "--slurm",
        nargs="*",
        type=shared.key_and_value,
        metavar="KEY=VALUE",
        help="submit to Slurm, with these parameters of submitit, such as slurm_partition=gpu timeout_min=240",
    )


def _add_choice_of_cells(parser: ArgumentParser) -> None:
    shared.add_profile(parser)
    for name in ("method", "dataset"):
        parser.add_argument(
            f"--{name}", dest=f"{name}s", action="append", default=[], metavar="NAME", help="repeatable; default: all"
        )


def plan(options: Namespace) -> None:
    """Estimate the hours and memory that a profile's unfinished seeds need, from a few timed steps of each cell."""
    from clustermark.benchmark.dvc_stages import device_for
    from clustermark.benchmark.planning import Planner
    from clustermark.benchmark.results import raise_failures
    from clustermark.progress import progress_bar
    from clustermark.workspace.grid import make_job

    catalogue = shared.open_catalogue()
    profile = shared.chosen_profile(catalogue, options)
    unfinished, failures = _unfinished(catalogue, profile, options)
    device = device_for(catalogue, profile, options.device, force=not unfinished)
    estimates = {}
    catalogue.workspace.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="plan-", dir=catalogue.workspace.work) as scratch:
        planner = Planner(device, Path(scratch))
        for cell in progress_bar("rehearsing", "cell", unfinished):
            try:
                job = make_job(catalogue, cell.method, cell.dataset, profile, {})
                estimates[cell] = planner.estimate(job, unfinished[cell])
            except ClustermarkError as error:
                failures[cell] = str(error)
    if estimates:
        _print_plan(estimates, device.type)
    elif not failures:
        print("Nothing is left to run.")
    raise_failures("the estimate leaves out these cells, which failed", failures)


def _print_plan(estimates: "dict[Cell, Estimate]", device: str) -> None:
    groups = defaultdict(list)
    for cell in estimates:
        groups[cell.method].append(cell)
    places = list(next(iter(estimates.values())).memory_mib)
    rows = [
        [
            name,
            sum(len(cell.seeds) for cell in group),
            sum(len(cell.seeds) * estimates[cell].seed_seconds for cell in group) / 3600,
            sum(estimates[cell].cache_seconds for cell in group) / 3600,
            *(max(estimates[cell].memory_mib[place] for cell in group) / 1024 for place in places),
        ]
        for name, group in [*groups.items(), ("all", list(estimates))]
    ]
    header = ["method", "seeds", "hours", "cache hours", *(f"{place} GiB" for place in places)]
    seconds = sum(len(cell.seeds) * each.seed_seconds + each.cache_seconds for cell, each in estimates.items())
    print(tabulate(rows, header, floatfmt=".2f"))
    print(f"\nAbout {seconds / 3600:.1f} hours on this {device}, one seed at a time and with empty caches.")


def launch(options: Namespace) -> None:
    """Run a profile's unfinished seeds side by side, on this machine's GPUs or cores, or on Slurm."""
    from clustermark.benchmark.launching import SeedRun
    from clustermark.benchmark.results import failure_file, raise_failures
    from clustermark.files import write_text

    catalogue = shared.open_workspace()
    profile, workspace = shared.chosen_profile(catalogue, options), catalogue.workspace
    unfinished, failures = _unfinished(catalogue, profile, options)
    # Seed by seed, so that jobs side by side seldom wait for the same cache entry.
    runs = [SeedRun(workspace, profile, cell, seed, options.processes) for cell in unfinished for seed in cell.seeds]
    runs.sort(key=lambda run: run.seed)
    endings = _start(catalogue, profile, runs, options) if runs else ()
    for cell in unfinished:
        failure_file(workspace, profile, cell).unlink(missing_ok=True)
    for number, (run, failure) in enumerate(endings, 1):
        print(f"{number}/{len(runs)}  {run}: {'failed' if failure else 'finished'}", flush=True)
        if failure:
            failures[run.cell] = failure
            write_text(failure_file(workspace, profile, run.cell), f"{failure}\n")
    raise_failures("these cells failed", failures)
    print(f"These seeds are all finished. `dvc repro pipelines/{profile}/dvc.yaml` collects them into the tables.")


def _start(catalogue: Catalogue, profile: str, runs: "list[SeedRun]", options: Namespace) -> "Iterator[Ending]":
    from clustermark.benchmark.dvc_stages import device_for
    from clustermark.benchmark.launching import local_slots, run_here, run_on_slurm

    if options.slurm is None:
        device_for(catalogue, profile)
        return run_here(runs, local_slots(options.jobs, options.processes))
    gpus = options.processes * catalogue.profile(profile).needs_gpu
    parameters = {key: int(value) if value.isdecimal() else value for key, value in options.slurm}
    return run_on_slurm(runs, options.jobs, gpus, parameters)


def _unfinished(
    catalogue: Catalogue, profile: str, options: Namespace
) -> "tuple[dict[Cell, Dataset], dict[Cell, str]]":
    """The chosen cells, cut down to their unfinished seeds and with their data, and those that cannot even start."""
    from clustermark.benchmark.dvc_stages import unfinished_seeds
    from clustermark.data.download import UnavailableError
    from clustermark.data.prepare import prepare
    from clustermark.workspace.grid import cells

    methods = [catalogue.method(name).name for name in options.methods]
    datasets = [catalogue.dataset(name).name for name in options.datasets]
    chosen = [
        cell for cell in cells(catalogue, profile) if _among(cell.method, methods) and _among(cell.dataset, datasets)
    ]
    if not chosen:
        raise ClustermarkError(
            f"the profile {profile} has no cell of {' on '.join(filter(None, map(', '.join, (methods, datasets))))}"
        )
    unfinished: dict[Cell, Dataset] = {}
    failures: dict[Cell, str] = {}
    for name in dict.fromkeys(cell.dataset for cell in chosen):
        own = [cell for cell in chosen if cell.dataset == name]
        try:
            dataset = prepare(catalogue.dataset(name), catalogue.workspace.data)
        except ClustermarkError as error:
            if isinstance(error, UnavailableError) and catalogue.dataset(name).optional:
                _log.warning("%s is left out. %s", name, error)
            else:
                failures |= dict.fromkeys(own, str(error))
            continue
        for cell in own:
            try:
                if seeds := unfinished_seeds(catalogue, profile, cell, dataset):
                    unfinished[replace(cell, seeds=tuple(seeds))] = dataset
            except ClustermarkError as error:
                failures[cell] = str(error)
    return unfinished, failures


def _among(name: str, chosen: Sequence[str]) -> bool:
    return not chosen or name in chosen
