"""The commands that run something for a table or a figure: sweeps, figures of any method, and timings."""

from argparse import Namespace
from pathlib import Path

from tabulate import tabulate

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError
from clustermark.files import write_text
from clustermark.workspace.catalogue import MODALITIES


def add_commands(commands: shared.Commands) -> None:
    parser = shared.add_command(commands, "sweep", sweep)
    parser.add_argument("method", metavar="METHOD")
    parser.add_argument("dataset", metavar="DATASET")
    parser.add_argument(
        "--over",
        required=True,
        action="append",
        type=shared.key_and_value,
        metavar="KEY=A,B,C",
        help="a setting, or task.k, task.k_times, task.size or task.imbalance; repeatable",
    )
    shared.add_profile(parser)
    shared.add_seeds(parser, "the profile's")
    shared.add_changes(parser)
    shared.add_metrics(parser)
    shared.add_device(parser)
    parser.add_argument("-o", "--out", type=Path, metavar="DIR", help="default: runs/PROFILE/sweeps/METHOD/DATASET")

    parser = shared.add_command(commands, "figures", figures)
    parser.add_argument("dataset", metavar="DATASET")
    parser.add_argument("--method", dest="methods", required=True, action="append", metavar="NAME", help="repeatable")
    shared.add_profile(parser)
    shared.add_device(parser)
    parser.add_argument("-o", "--out", type=Path, metavar="DIR", help="default: runs/PROFILE/figures/DATASET")

    shared.add_choice_of_cells(shared.add_command(commands, "throughput", throughput))


def sweep(options: Namespace) -> None:
    """Run a method with every combination of some values, and write a table and a plot."""
    from clustermark.benchmark.experiments import Experiments
    from clustermark.benchmark.reporting.citations import bibliography
    from clustermark.benchmark.reporting.comparison_figures import draw_sweep
    from clustermark.benchmark.reporting.lines import Lines
    from clustermark.benchmark.reporting.score_tables import ScoreTable
    from clustermark.benchmark.results import raise_failures
    from clustermark.workspace.definitions import StudyRow
    from clustermark.workspace.sweeps import rows_over, split_values

    catalogue = shared.open_catalogue()
    profile, dataset = shared.chosen_profile(catalogue, options), catalogue.dataset(options.dataset)
    over, changes = {key: split_values(text) for key, text in options.over}, dict(options.changes)
    if len(over) < len(options.over) or over.keys() & changes.keys():
        raise ClustermarkError("each key may stand only once after --over or --set")
    method = catalogue.method(options.method)
    rows = list(rows_over(StudyRow(method=method.name, set=changes), over))
    folder = options.out or Path("runs", profile, "sweeps", method.name, dataset.name)
    shared.require_writable(folder)

    seeds = tuple(dict.fromkeys(options.seeds or catalogue.profile(profile).seeds))
    results = Experiments(catalogue, profile, dataset.name, options.device).sweep(rows, seeds, folder)
    lines = Lines(catalogue, profile, results).of_sweep(rows, dataset)
    metrics = options.metrics or ["acc", "nmi", "ari"]
    table = ScoreTable(lines, [dataset], metrics).make(f"{method.title} over {' and '.join(over)}", "sweep")
    for suffix in (".md", ".tex", ".csv"):
        table.write(folder / f"sweep{suffix}")
    write_text(folder / "references.bib", bibliography(catalogue))
    draw_sweep(lines, [dataset], metrics[0], folder / "sweep")
    print(table.markdown(), f"The table, the plot and the records are in {folder}", sep="\n")
    raise_failures("these points failed", {one.cell: one.failure for one in results.values() if one.failure})


def figures(options: Namespace) -> None:
    """Draw curves and t-SNE panels of any methods. A seed is trained only where the records lack what they need."""
    from clustermark.benchmark.experiments import Experiments
    from clustermark.benchmark.reporting.figures import CURVES, draw_curves, draw_scatter

    catalogue = shared.open_catalogue()
    profile = shared.chosen_profile(catalogue, options)
    folder = options.out or Path("runs", profile, "figures", options.dataset)
    shared.require_writable(folder)
    found = Experiments(catalogue, profile, options.dataset, options.device).records_for_figures(options.methods)
    records = {catalogue.method(name).title: own for name, own in found.items()}
    for name in CURVES:
        draw_curves(name, records, folder / name, with_finals=list(records))
    draw_scatter({title: own[0] for title, own in records.items()}, folder / "tsne")
    print(f"Wrote {', '.join([*CURVES, 'tsne'])} to {folder}, as PDF and PNG")


def throughput(options: Namespace) -> None:
    """Time a profile's methods side by side on this machine, from nothing. By default, on the sets of its figures."""
    from clustermark.benchmark import costs
    from clustermark.benchmark.cells import lacks_gpu, scratch_folder, warn_of_missing_packages
    from clustermark.benchmark.receipts import prepare_with_receipt
    from clustermark.benchmark.reporting.outputs import Outputs
    from clustermark.benchmark.reporting.summaries import throughput as describe
    from clustermark.benchmark.results import load_results, raise_failures
    from clustermark.workspace.grid import chosen_cells, main_methods

    catalogue = shared.open_workspace()
    profile = shared.chosen_profile(catalogue, options)
    entry = catalogue.profile(profile)
    cells = chosen_cells(
        catalogue, profile, options.methods, options.datasets or [*entry.figures.values()] or entry.datasets[:1]
    )
    if not options.methods:
        main = {(one.name, kind) for kind in MODALITIES for one in main_methods(catalogue, profile, kind)}
        cells = [cell for cell in cells if (cell.method, catalogue.dataset(cell.dataset).modality) in main]
    warn_of_missing_packages(catalogue, cells)
    cells = [
        cell for cell in cells if not catalogue.method(cell.method).lack and not lacks_gpu(catalogue, profile, cell)
    ]
    for name in dict.fromkeys(cell.dataset for cell in cells):
        prepare_with_receipt(catalogue, profile, name)

    with scratch_folder(catalogue, "throughput") as scratch:
        failures = costs.measure(
            catalogue.workspace, profile, list(load_results(catalogue, profile, cells).values()), scratch
        )
    outputs = Outputs.load(catalogue, profile)
    outputs.write_summaries()
    columns = ("seconds_from_nothing", "seconds_with_caches", "samples_per_second")
    timed = {
        (cell.method, cell.dataset): outputs.costs[cell.method, cell.dataset] for cell in cells if cell not in failures
    }
    rows = [[*key, *map(describe(cost).get, columns)] for key, cost in timed.items()]
    print(tabulate(rows, ["method", "data set", *(name.replace("_", " ") for name in columns)], floatfmt=".1f"))
    print(f"\nWrote {outputs.folder / 'throughput.csv'}")
    raise_failures("these cells failed", failures)
