"""What `carry` and `verify` call in each version of the code. Later versions call this one, so its form must stay."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from clustermark.data.inputs import Dataset
from clustermark.engine.conditions import Conditions
from clustermark.engine.job import Job
from clustermark.engine.method_code import import_method
from clustermark.engine.runner import Outcome, Runner
from clustermark.errors import ClustermarkError
from clustermark.runtime.devices import choose_device
from clustermark.settings import build


def run_probe(request: Mapping[str, Any], work: Path) -> tuple[Outcome, list[Any]]:
    """One seed's outcome, and its losses. Settings that this version lacks are left out."""
    file = Path(request["file"])
    schema = import_method(file).Settings
    values = {
        field.name: request["settings"][field.name] for field in fields(schema) if field.name in request["settings"]
    }
    job = Job(
        **request["job"],
        modality=request["modality"],
        file=file,
        settings=build(schema, values),
        conditions=Conditions.among(request["settings"]),
    )
    if hasattr(job.settings, "check"):
        with suppress(ClustermarkError):  # It is run so that edits of it count as run. A cut schedule may not pass.
            job.settings.check(job.modality)
    runner = Runner(job, choose_device(request["device"]), work)
    outcome = runner.run(Dataset.open(Path(request["data"])), request["seed"], reuse=False)
    return outcome, list(outcome.losses)
