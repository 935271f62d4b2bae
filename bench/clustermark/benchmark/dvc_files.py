"""The generated `pipelines/<profile>/dvc.yaml` files.

A file for each profile keeps DVC's lock small. A cell depends on its recipe, a small file that holds its settings
and the hash of the code it imports, and not on that code's dozens of files: DVC rewrites the lock after every stage.
"""

from pathlib import Path
from typing import Any

import yaml

from clustermark.errors import ClustermarkError
from clustermark.files import write_text
from clustermark.workspace.catalogue import MODALITIES, Catalogue
from clustermark.workspace.grid import cells

_HEADER = "# Written by `clustermark sync` from profiles.yaml, studies.yaml, methods/ and datasets/. Do not edit.\n"


def exchange_folder(profile: str) -> Path:
    """Where stages leave their small files for each other, relative to the workspace."""
    return Path("work", "pipeline", profile)


def sync(catalogue: Catalogue) -> list[Path]:
    """Bring every profile's pipeline up to date, and return the files that changed."""
    outdated = [profile for profile in catalogue.profiles if not _is_current(catalogue, profile)]
    for profile in outdated:
        write_text(_file(catalogue, profile), _render(catalogue, profile))
    return [_file(catalogue, profile) for profile in outdated]


def require_synced(catalogue: Catalogue, profile: str) -> None:
    if not _is_current(catalogue, profile):
        if faults := [method.fault for method in catalogue.methods.values() if method.fault]:
            raise ClustermarkError(faults[0])
        raise ClustermarkError(f"the grid in pipelines/{profile}/dvc.yaml is out of date; run `clustermark sync`")


def _file(catalogue: Catalogue, profile: str) -> Path:
    return catalogue.workspace.root / "pipelines" / profile / "dvc.yaml"


def _is_current(catalogue: Catalogue, profile: str) -> bool:
    file = _file(catalogue, profile)
    return file.exists() and file.read_text() == _render(catalogue, profile)


def _render(catalogue: Catalogue, profile: str) -> str:
    grid = sorted(cells(catalogue, profile), key=lambda cell: (cell.dataset, cell.method))
    exchange, results = exchange_folder(profile).as_posix(), f"results/{profile}"

    def stage(command: str, deps: list[str], outs: list[str], persist: bool = False) -> dict[str, Any]:
        options = {"cache": False, "persist": True} if persist else {"cache": False}
        inputs = {"deps": deps} if deps else {"always_changed": True}
        return {
            "wdir": "../..",
            "cmd": f"clustermark stage {profile} {command}",
            **inputs,
            "outs": [{out: dict(options)} for out in outs],
        }

    stages: dict[str, Any] = {
        "recipes": stage("recipes", [], [f"{exchange}/recipes"]),
        "data": {
            "foreach": list(dict.fromkeys(cell.dataset for cell in grid)),
            "do": stage("data ${item}", [f"{exchange}/recipes/${{item}}.json"], [f"{exchange}/data/${{item}}.json"]),
        },
        "cell": {
            "foreach": {cell.name: {"method": cell.method, "dataset": cell.dataset} for cell in grid},
            "do": stage(
                "cell ${item.method} ${item.dataset}",
                [
                    f"{exchange}/data/${{item.dataset}}.json",
                    f"{exchange}/recipes/${{item.method}}/${{item.dataset}}.json",
                ],
                [f"{results}/records/${{item.method}}/${{item.dataset}}"],
                persist=True,
            ),
        },
    }
    for inputs in MODALITIES:
        own = [cell for cell in grid if catalogue.dataset(cell.dataset).inputs == inputs]
        if records := [f"{results}/records/{cell.method}/{cell.dataset}" for cell in own]:
            stages[f"{inputs}-tables"] = stage(
                f"tables {inputs}", [f"{exchange}/recipes", *records], [f"{results}/{inputs}"]
            )
    tables = [f"{results}/{inputs}" for inputs in MODALITIES if f"{inputs}-tables" in stages]
    summaries = [f"{results}/{name}" for name in ("summary.csv", "throughput.csv", "metrics.json")]
    stages["summary"] = stage(
        "summary", [f"{exchange}/recipes", f"{results}/records", *tables], summaries, persist=True
    )

    for entry in stages.values():
        if deps := entry.get("deps"):
            entry["deps"] = tuple(deps)
    return _HEADER + yaml.dump({"stages": stages}, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=120)


class _Dumper(yaml.SafeDumper):
    """Writes tuples one item a line, so that a new cell adds one line to a diff."""


_Dumper.add_representer(tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, False))
