"""The commands that look back at results."""

import logging
import tempfile
from argparse import Namespace
from pathlib import Path

from tabulate import tabulate

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError

_log = logging.getLogger(__name__)


def add_commands(commands: shared.Commands) -> None:
    shared.add_profile(shared.add_command(commands, "status", status))

    parser = shared.add_command(commands, "compare", compare)
    parser.add_argument("before", metavar="REV_A")
    parser.add_argument("after", nargs="?", metavar="REV_B", help="default: the working tree")
    parser.add_argument("--profile", metavar="P", help="default: all")
    parser.add_argument("--format", choices=["terminal", "markdown", "json"], default="terminal")
    parser.add_argument("--fail-on-regression", action="store_true", help="exit with 1 if a cell is worse")

    parser = shared.add_command(commands, "history", history)
    parser.add_argument("method", metavar="METHOD")
    parser.add_argument("dataset", metavar="DATASET")
    shared.add_profile(parser)

    parser = shared.add_command(commands, "verify", verify)
    parser.add_argument("method", nargs="?", metavar="METHOD", help="default: all that have records")
    parser.add_argument("dataset", nargs="?", metavar="DATASET")
    shared.add_profile(parser)
    shared.add_seeds(parser, "all that have records")
    shared.add_device(parser)

    parser = shared.add_command(commands, "report", report)
    shared.add_profile(parser)
    parser.add_argument(
        "-o", "--out", type=Path, default=Path("report.html"), metavar="FILE", help="default: report.html"
    )


def status(options: Namespace) -> None:
    """List a profile's missing, failed and stale cells."""
    from clustermark.benchmark.results import load_results, orphans

    catalogue = shared.open_workspace()
    results = load_results(catalogue, profile := shared.chosen_profile(catalogue, options))
    rows = []
    for key, cell in results.items():
        if cell.failure:
            rows.append([*key, "failed", cell.failure])
        elif cell.is_stale:
            rows.append([*key, "stale", "code, settings or data have changed since its run"])
        elif cell.missing_seeds:
            rows.append([*key, "missing", f"seeds {', '.join(map(str, cell.missing_seeds))}"])
    if rows:
        print(tabulate(rows, ["method", "data set", "state", ""]), end="\n\n")
    for folder in orphans(catalogue, profile):
        print(f"{folder.relative_to(catalogue.workspace.root)} belongs to no cell any more, and can be deleted.")
    print(f"{len(results) - len(rows)} of the {len(results)} cells of the profile {profile} are complete and current.")


def compare(options: Namespace) -> int:
    """Compare the records of two commits, or of a commit and the working tree."""
    from clustermark.benchmark.history import committed_records, unignored, working_records
    from clustermark.benchmark.reporting.changes import comparison_json, comparison_text
    from clustermark.evaluation import comparison

    root, folder = shared.open_workspace().workspace.root, f"results/{options.profile or ''}"
    before = committed_records(root, options.before, folder)
    after = (
        committed_records(root, options.after, folder)
        if options.after
        else unignored(root, working_records(root, folder))
    )
    if not before and not after:
        raise ClustermarkError(f"neither side has records under {folder}")
    found, names = comparison.compare(before, after), (options.before, options.after or "the working tree")
    if options.format == "json":
        print(comparison_json(found, *names))
    else:
        print(comparison_text(found, *names, markdown=options.format == "markdown"))
    if options.fail_on_regression and any(cell.verdict == "cannot tell" for cell in found.cells):
        _log.warning("cells with one seed cannot fail --fail-on-regression; give the profile at least two")
    return int(options.fail_on_regression and any(cell.verdict == "worse" for cell in found.cells))


def history(options: Namespace) -> None:
    """Show one cell's scores over the commits that changed its records."""
    from clustermark.benchmark.history import Commit, commits_touching, committed_records, working_records
    from clustermark.benchmark.reporting.changes import history_text

    catalogue = shared.open_workspace()
    root, key = catalogue.workspace.root, (shared.chosen_profile(catalogue, options), options.method, options.dataset)
    folder = catalogue.workspace.records(*key).relative_to(root).as_posix()
    states = [
        (commit, committed_records(root, commit.hash, folder).get(key, [])) for commit in commits_touching(root, folder)
    ]
    if (working := working_records(root, folder).get(key, [])) != (states[-1][1] if states else []):
        states.append((Commit("", "", "(not committed)"), working))
    if not states:
        catalogue.method(options.method)  # Either raises for a misspelt name.
        catalogue.dataset(options.dataset)
        raise ClustermarkError(f"no commit has records under {folder}")
    print(history_text(states))


def verify(options: Namespace) -> int:
    """Train recorded seeds again from nothing, and check that they give what their records say."""
    from clustermark.benchmark.dvc_stages import device_for
    from clustermark.benchmark.verification import records_to_verify, verify_cell

    catalogue = shared.open_workspace()
    profile = shared.chosen_profile(catalogue, options)
    folder = Path("results", profile, "records")
    folder /= catalogue.method(options.method).name if options.method else ""
    folder /= catalogue.dataset(options.dataset).name if options.dataset else ""
    cells, seeds = records_to_verify(catalogue, profile, folder.as_posix()), options.seeds or []
    recorded = {record.seed for records in cells.values() for record in records}
    if not cells or set(seeds) - recorded:
        raise ClustermarkError(
            f"{folder} has no records{f' of seed {min(set(seeds) - recorded)}' if cells else ''} to verify"
        )

    device, mismatches = device_for(catalogue, profile, options.device), 0
    catalogue.workspace.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="verify-", dir=catalogue.workspace.work) as scratch:
        for (_, method, dataset), records in cells.items():
            for finding in verify_cell(catalogue, records, seeds, device, Path(scratch)):
                print(f"{finding.verdict}  {method} on {dataset}, seed {finding.seed}: {finding.reason}", flush=True)
                mismatches += finding.verdict != "ok"
    return int(mismatches > 0)


def report(options: Namespace) -> None:
    """Write a profile's results as one HTML file that works offline."""
    from clustermark.benchmark.reporting.outputs import Outputs
    from clustermark.benchmark.reporting.report import render_report
    from clustermark.files import write_text

    if options.out.suffix not in (".html", ".htm"):
        raise ClustermarkError(f"the report is HTML, so its name must end in .html, not {options.out.name}")
    catalogue = shared.open_workspace()
    write_text(options.out, render_report(Outputs.load(catalogue, shared.chosen_profile(catalogue, options))))
    print(f"Wrote {options.out}")
