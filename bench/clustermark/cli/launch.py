"""The commands that estimate a profile's cost and run its seeds side by side."""

import logging
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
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
    parser = shared.add_command(commands, "plan", plan)
    shared.add_choice_of_cells(parser)
    shared.add_device(parser)

    parser = shared.add_command(commands, "launch", launch)
    shared.add_choice_of_cells(parser)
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


def plan(options: Namespace) -> None:
    """Estimate the hours and memory that a profile's unfinished seeds need, from a few timed steps of each cell."""
    from clustermark.benchmark.cells import device_for, scratch_folder
    from clustermark.benchmark.planning import Planner
    from clustermark.benchmark.results import raise_failures
    from clustermark.progress import progress_bar
    from clustermark.workspace.grid import make_job

    catalogue = shared.open_catalogue()
    profile = shared.chosen_profile(catalogue, options)
    unfinished, failures = _unfinished(catalogue, profile, options)
    device = device_for(catalogue, profile, options.device, force=not unfinished)
    estimates = {}
    with scratch_folder(catalogue, "plan") as scratch:
        planner = Planner(device, scratch)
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
    from clustermark.benchmark.results import load_results, note_failure, raise_failures

    catalogue = shared.open_workspace()
    profile, workspace = shared.chosen_profile(catalogue, options), catalogue.workspace
    unfinished, failures = _unfinished(catalogue, profile, options)
    # Seed by seed, so that jobs side by side seldom wait for the same cache entry.
    runs = [SeedRun(workspace, profile, cell, seed, options.processes) for cell in unfinished for seed in cell.seeds]
    runs.sort(key=lambda run: run.seed)
    endings = _start(catalogue, profile, runs, options) if runs else ()
    results = load_results(catalogue, profile, unfinished)
    for cell in results.values():
        note_failure(catalogue, profile, cell, None)
    for number, (run, failure) in enumerate(endings, 1):
        print(f"{number}/{len(runs)}  {run}: {'failed' if failure else 'finished'}", flush=True)
        if failure:
            failures[run.cell] = failure
            note_failure(catalogue, profile, results[run.cell.method, run.cell.dataset], failure)
    raise_failures("these cells failed", failures)
    print(f"These seeds are all finished. `dvc repro pipelines/{profile}/dvc.yaml` collects them into the tables.")


def _start(catalogue: Catalogue, profile: str, runs: "list[SeedRun]", options: Namespace) -> "Iterator[Ending]":
    from clustermark.benchmark.cells import device_for
    from clustermark.benchmark.launching import local_slots, run_here, run_on_slurm

    if options.slurm is None:
        device_for(catalogue, profile)
        return run_here(runs, local_slots(options.jobs, options.processes))
    gpus = options.processes if catalogue.profile(profile).needs_gpu else 0
    parameters = {key: int(value) if value.isdecimal() else value for key, value in options.slurm}
    return run_on_slurm(runs, options.jobs, gpus, parameters)


def _unfinished(
    catalogue: Catalogue, profile: str, options: Namespace
) -> "tuple[dict[Cell, Dataset], dict[Cell, str]]":
    """The chosen cells, cut down to their unfinished seeds and with their data, and those that cannot even start."""
    from clustermark.benchmark.receipts import prepare_with_receipt
    from clustermark.benchmark.results import load_results
    from clustermark.data.download import UnavailableError
    from clustermark.workspace.grid import chosen_cells, make_job

    chosen = chosen_cells(catalogue, profile, options.methods, options.datasets)
    unfinished: dict[Cell, Dataset] = {}
    failures: dict[Cell, str] = {}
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
