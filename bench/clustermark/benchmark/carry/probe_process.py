"""A script that runs probes in one version of the code, which may be older than itself, and digests what they give.

It imports nothing of clustermark until it has put that version on the path.
"""

import gc
import hashlib
import json
import sys
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from coverage import Coverage


def main(order: Mapping[str, Any]) -> None:
    package, workspace, present = (Path(order[name]) for name in ("package", "workspace", "present"))
    # A folder of the workspace may be on the path, and this version must get its own copy of that folder.
    for place, entry in enumerate(map(Path, sys.path)):
        if entry.is_relative_to(present) and "site-packages" not in entry.parts:
            sys.path[place] = str(workspace / entry.relative_to(present))
    sys.path.insert(0, str(package.parent))
    has_entry = (package / "cli" / "probe.py").exists()
    run = import_module("clustermark.cli.probe").run_probe if has_entry else _run_format_1
    for request in order["requests"]:
        coverage = Coverage(data_file=None, branch=True, config_file=False, include=request["traced"])
        coverage.set_option("run:disable_warnings", ["no-data-collected", "already-imported"])
        try:
            with coverage.collect() if request["traced"] else nullcontext():
                outcome, losses = run(request, Path(order["work"]))
            result = _describe(outcome, losses)
            result["arcs"] = {file: coverage.get_data().arcs(file) or [] for file in request["traced"]}
        except Exception as error:  # Each version has its own class of errors.
            result = {"error": str(error) or type(error).__name__}
        draft = Path(request["answer"]).with_suffix(".draft")
        draft.write_text(json.dumps(result))
        draft.replace(request["answer"])


def _describe(outcome: Any, losses: list[Any]) -> dict[str, Any]:
    result, record = outcome.result, outcome.record
    weights = [] if result.model is None else result.model.state_dict().values()
    parts = {
        "assignments": [record.assignments_sha256, {name: _bits(values) for name, values in result.readouts.items()}],
        "losses": losses,
        "embeddings": _bits(result.embeddings),
        "confidences": _bits(result.confidence),
        "weights": sorted(map(_bits, weights)),
        "scores": [record.metrics, record.contingency, record.readouts, record.curves, record.figures, record.notes],
    }
    return {
        "digests": {name: _digest(json.dumps(part, sort_keys=True).encode()) for name, part in parts.items()},
        "assignments": record.assignments_sha256,
        "metrics": record.metrics,
        "reads": {name: record.sources[name] for name in getattr(record, "reads", [])},
        "hardware": record.hardware,
    }


def _bits(values: Any) -> str:
    import numpy as np

    array = np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)
    return "" if values is None else _digest(f"{array.dtype}{array.shape}".encode() + array.tobytes())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _run_format_1(request: Mapping[str, Any], work: Path) -> tuple[Any, list[Any]]:
    """`run_probe` for the release that wrote records of format 1, which had none."""
    names = ("pipeline.job", "pipeline.method_code", "pipeline.runner", "settings", "training.devices", "data.inputs")
    jobs, method_code, runner, settings, devices, inputs = (import_module(f"clustermark.{name}") for name in names)
    file = Path(request["file"])
    schema = method_code.import_method(file).Settings
    values = {
        name: value for name, value in request["settings"].items() if name in {one.name for one in fields(schema)}
    }
    job = jobs.Job(**request["job"], file=file, settings=settings.build(schema, values))
    with suppress(Exception):
        job.settings.check(request["modality"])
    losses: list[Any] = []

    class Runner(runner.Runner):  # type: ignore[name-defined]
        def _score(self, task: Any, *arguments: Any) -> Any:
            losses.extend(task.journal.losses)
            return super()._score(task, *arguments)

    dataset = inputs.Dataset.open(Path(request["data"]))
    return Runner(job, devices.choose_device(request["device"]), work).run(dataset, request["seed"], False), losses


if __name__ == "__main__":
    # As the command does, though not in older versions: spare the garbage collector the objects of the imports.
    gc.set_threshold(*gc.get_threshold()[:2], 1000)
    main(json.loads(Path(sys.argv[1]).read_bytes()))
    gc.freeze()
