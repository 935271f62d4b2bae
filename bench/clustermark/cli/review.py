"""The commands that look back at results."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError

_log = logging.getLogger(__name__)


def add_commands(commands: shared.Commands) -> None:
    shared.add_profile(shared.add_command(commands, "status", status))

    parser = shared.add_command(commands, "carry", carry)
    shared.add_choice_of_cells(parser)
    parser.add_argument(
        "--accept",
        dest="reason",
        default="",
        metavar="REASON",
        help="why the changes that no probe vouches for are harmless",
    )
    _add_package(parser)
    shared.add_device(parser)

    parser = shared.add_command(commands, "compare", compare)
    parser.add_argument("before", metavar="REV_A")
    parser.add_argument("after", nargs="?", metavar="REV_B", help="default: the working tree")
    parser.add_argument("--profile", metavar="P", help="default: all")
    parser.add_argument("--format", choices=["terminal", "markdown", "json"], default="terminal")
    parser.add_argument(
        "--fail-on-regression",
        action="store_true",
        help="exit with 1 if a cell or a method is worse, or a cell is failed, stale or orphaned",
    )

    parser = shared.add_command(commands, "history", history)
    parser.add_argument("method", metavar="METHOD")
    parser.add_argument("dataset", metavar="DATASET")
    shared.add_profile(parser)

    parser = shared.add_command(commands, "verify", verify)
    parser.add_argument("method", nargs="?", metavar="METHOD", help="default: all that have records")
    parser.add_argument("dataset", nargs="?", metavar="DATASET")
    shared.add_profile(parser)
    shared.add_seeds(parser, "all that have records")
    _add_package(parser)
    shared.add_device(parser)

    parser = shared.add_command(commands, "report", report)
    shared.add_profile(parser)
    parser.add_argument(
        "-o", "--out", type=Path, default=Path("report.html"), metavar="FILE", help="default: report.html"
    )


def _add_package(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--package", type=Path, metavar="DIR", help="the clustermark that made the records, if no commit here has it"
    )


def status(options: Namespace) -> None:
    """List a profile's missing, failed, stale and carried cells, and say what has changed for the stale ones."""
    from clustermark.benchmark.reporting.status import status_text

    catalogue = shared.open_workspace()
    print(status_text(catalogue, shared.chosen_profile(catalogue, options)))


def carry(options: Namespace) -> int:
    """Keep stale records across an edit that changes no behaviour, if old and new code give the same bits on probes."""
    from clustermark.benchmark.carry import carrying
    from clustermark.benchmark.cells import scratch_folder
    from clustermark.benchmark.reporting.status import carrying_text
    from clustermark.runtime.devices import choose_device
    from clustermark.workspace.grid import chosen_cells

    catalogue = shared.open_workspace()
    profile = shared.chosen_profile(catalogue, options)
    cells = chosen_cells(catalogue, profile, options.methods, options.datasets)
    reason, device = options.reason.strip() or None, choose_device(options.device)
    with scratch_folder(catalogue, "carry") as scratch:
        outcome = carrying.carry(
            catalogue, profile, cells, reason=reason, package=options.package, device=device, scratch=scratch
        )
    print(carrying_text(outcome, catalogue.workspace.root))
    return int(bool(outcome.refused or outcome.held))


def compare(options: Namespace) -> int:
    """Compare the records of two commits, or of a commit and the working tree."""
    from clustermark.benchmark.gate import compare_revisions
    from clustermark.benchmark.reporting.changes import comparison_json, comparison_text

    folder, names = f"results/{options.profile or ''}", (options.before, options.after or "the working tree")
    found, faults = compare_revisions(shared.open_workspace(), options.before, options.after, folder)
    if options.format == "json":
        print(comparison_json(found, faults, *names))
    else:
        print(comparison_text(found, faults, *names, markdown=options.format == "markdown"))
    if options.fail_on_regression and any(cell.verdict == "cannot tell" for cell in found.cells):
        _log.warning("cells with one seed cannot fail --fail-on-regression alone; give the profile at least two")
    return int(options.fail_on_regression and (found.has_regression or bool(faults)))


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
    working = working_records(root, folder).get(key, [])
    if working != (states[-1][1] if states else []):
        states.append((Commit("", "", "(not committed)"), working))
    if not states:
        catalogue.method(options.method)  # Either raises for a misspelt name.
        catalogue.dataset(options.dataset)
        raise ClustermarkError(f"no commit has records under {folder}")
    print(history_text(states))


def verify(options: Namespace) -> int:
    """Train recorded seeds again from nothing, and check that they give what their records say."""
    from clustermark.benchmark.cells import require_gpu, scratch_folder
    from clustermark.benchmark.verification import Verifier, records_to_verify
    from clustermark.runtime.devices import choose_device
    from clustermark.workspace.grid import Cell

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

    device, mismatches = choose_device(options.device), 0
    require_gpu(catalogue, profile, [Cell(method, dataset, ()) for _, method, dataset in cells], device)
    with scratch_folder(catalogue, "verify") as scratch:
        verifier = Verifier(catalogue, device, scratch, options.package)
        for (_, method, dataset), records in cells.items():
            for record in [record for record in records if not seeds or record.seed in seeds]:
                finding = verifier.verify(record, records)
                print(f"{finding.verdict}  {method} on {dataset}, seed {record.seed}: {finding.reason}", flush=True)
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
