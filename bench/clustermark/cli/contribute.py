"""The commands for adding to a workspace."""

import logging
import tempfile
from argparse import Namespace
from pathlib import Path

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError
from clustermark.workspace.catalogue import Catalogue

_log = logging.getLogger(__name__)


def add_commands(commands: shared.Commands) -> None:
    shared.add_command(commands, "init", init).add_argument("folder", type=Path, metavar="DIR")
    parser = shared.add_command(commands, "new-method", new_method)
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--from", dest="parent", metavar="METHOD", help="write a variant of this method")
    shared.add_command(commands, "sync", sync)
    shared.add_command(commands, "merge", merge)

    parser = shared.add_command(commands, "check", check)
    parser.add_argument("method", metavar="METHOD")
    shared.add_device(parser)


def init(options: Namespace) -> None:
    """Make a workspace: a Git and DVC repository with its own copy of the methods, data sets and profiles."""
    from clustermark.benchmark import dvc_files
    from clustermark.workspace import scaffold

    dvc_files.sync(Catalogue(scaffold.write_workspace(options.folder)))
    print(f"Made {options.folder}. In it, `dvc repro` runs the demo profile.")


def new_method(options: Namespace) -> None:
    """Write a short working method and its settings under methods/, and add its cells to the pipelines."""
    from clustermark.benchmark import dvc_files
    from clustermark.workspace import scaffold

    catalogue = shared.open_workspace()
    files = scaffold.write_method(catalogue, options.name, options.parent)
    _list_written(catalogue, files + dvc_files.sync(Catalogue(catalogue.workspace)))
    print(f"Edit the first two, test with `clustermark check {options.name.replace('_', '-')}`, then run `dvc repro`.")


def sync(options: Namespace) -> None:
    """Rewrite the DVC pipelines after methods, data sets, studies or profiles were added or removed."""
    from clustermark.benchmark import dvc_files
    from clustermark.workspace.grid import resolve_settings

    catalogue = shared.open_workspace()
    _list_written(catalogue, dvc_files.sync(catalogue))
    print("The pipelines are up to date.")
    for method in catalogue.methods.values():
        try:
            for modality in method.modalities:
                resolve_settings(catalogue, method, catalogue.default_profile, modality, "", {})
        except ClustermarkError as error:
            _log.warning("the cells of %s will fail: %s", method.name, error)


def merge(options: Namespace) -> None:
    """In the middle of a Git merge or rebase, make the generated files again from both sides' methods and records."""
    from clustermark.benchmark.merging import remake_generated_files

    profiles = remake_generated_files(shared.open_workspace())
    print(f"The pipelines{''.join(f', results/{name}' for name in profiles)} are made again and staged. Now commit.")


def _list_written(catalogue: Catalogue, files: list[Path]) -> None:
    for file in files:
        print(f"Wrote {file.relative_to(catalogue.workspace.root)}")


def check(options: Namespace) -> int:
    """Test that a method gives valid, repeatable assignments, resumes exactly, and reads no labels."""
    catalogue = shared.open_catalogue()
    method = catalogue.method(options.method)

    from clustermark.runtime.devices import choose_device
    from clustermark.workspace.conformance import check_method

    device, has_faults = choose_device(options.device), False
    for modality in method.modalities:
        with tempfile.TemporaryDirectory() as scratch:
            faults = check_method(catalogue, method.name, modality, device, Path(scratch))
        print(f"{method.name} on {modality}s: {'; '.join(faults) or 'passes'}")
        has_faults |= bool(faults)
    return int(has_faults)
