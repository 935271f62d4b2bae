"""The commands for adding to a workspace."""

import tempfile
from argparse import Namespace
from pathlib import Path

from clustermark.cli import options as shared


def add_commands(commands: shared.Commands) -> None:
    shared.add_command(commands, "sync", sync)

    parser = shared.add_command(commands, "check", check)
    parser.add_argument("method", metavar="METHOD")
    shared.add_device(parser)


def sync(options: Namespace) -> None:
    """Rewrite the DVC pipelines after methods, data sets, studies or profiles were added or removed."""
    from clustermark.pipeline import dvc_files

    catalogue = shared.open_catalogue()
    changed = [f"Wrote {file.relative_to(catalogue.workspace.root)}" for file in dvc_files.sync(catalogue)]
    print("\n".join(changed) or "The pipelines are up to date.")


def check(options: Namespace) -> int:
    """Test that a method gives valid, repeatable assignments, resumes exactly, and reads no labels."""
    catalogue = shared.open_catalogue()
    method = catalogue.method(options.method)

    from clustermark.pipeline.conformance import check_method
    from clustermark.training.devices import choose_device

    device, has_faults = choose_device(options.device), False
    for inputs in method.inputs:
        with tempfile.TemporaryDirectory() as scratch:
            faults = check_method(catalogue, method.name, inputs, device, Path(scratch))
        print(f"{method.name} on {inputs}s: {'; '.join(faults) or 'passes'}")
        has_faults |= bool(faults)
    return int(has_faults)
