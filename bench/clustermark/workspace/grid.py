"""The cells of a profile, and the settings of each."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from clustermark.engine.faults import locating_faults
from clustermark.engine.job import Job
from clustermark.engine.method_code import import_method
from clustermark.errors import ClustermarkError
from clustermark.files import hash_value
from clustermark.settings import build
from clustermark.workspace.catalogue import Catalogue, Method, select

# The t-SNE panels and the curves of the text figures show the rows of this study.
FIGURE_STUDY = "ablation"


@dataclass(frozen=True)
class Cell:
    method: str
    dataset: str
    seeds: tuple[int, ...]

    @property
    def name(self) -> str:
        return f"{self.method}_{self.dataset}"


def main_methods(catalogue: Catalogue, profile: str, inputs: str) -> list[Method]:
    skipped = set(catalogue.profile(profile).skip)
    methods = [method for method in catalogue.methods.values() if inputs in method.inputs]
    return [method for method in methods if not skipped & {method.name, f"{method.name}/{inputs}"}]


def cells(catalogue: Catalogue, profile_name: str) -> list[Cell]:
    """Every method on every data set that it can read, then what the studies add."""
    profile = catalogue.profile(profile_name)
    seeds: dict[tuple[str, str], set[int]] = {}
    for dataset in profile.datasets:
        for method in main_methods(catalogue, profile_name, catalogue.dataset(dataset).inputs):
            seeds[method.name, dataset] = set(profile.seeds)
    for study, plan in profile.studies.items():
        for dataset in plan.datasets:
            for row in catalogue.studies[study].rows:
                seeds.setdefault((row.name, dataset), set()).update(plan.seeds or profile.seeds)
    return [Cell(method, dataset, tuple(sorted(chosen))) for (method, dataset), chosen in seeds.items()]


def resolve_settings(
    catalogue: Catalogue, method: Method, profile: str, inputs: str, dataset: str, changes: Mapping[str, Any]
) -> Any:
    """Later sources win: the defaults in the code, the profile, the method's YAML, then `changes`."""
    if method.fault:
        raise ClustermarkError(method.fault)
    if inputs not in method.inputs:
        fitting = ", ".join(name for name, other in catalogue.methods.items() if inputs in other.inputs)
        raise ClustermarkError(f"{method.name} does not read {inputs}s; these do: {fitting}")
    schema, tags = import_method(method.file).Settings, (profile, inputs, dataset)
    names = {field.name for field in fields(schema)}
    values = {
        name: value for name, value in select(catalogue.profile(profile).settings, *tags).items() if name in names
    }
    for definition in method.lineage:
        values |= select(definition.settings, *tags)
    with locating_faults(method.file):
        settings = build(schema, values | dict(changes), f"setting of {method.name}")
        if hasattr(settings, "check"):
            settings.check(inputs)
        json.dumps(asdict(settings), allow_nan=False)  # A record must be able to hold them.
    return settings


def make_job(
    catalogue: Catalogue, method_name: str, dataset_name: str, profile_name: str, changes: Mapping[str, Any]
) -> Job:
    method, dataset = catalogue.method(method_name), catalogue.dataset(dataset_name)
    profile = catalogue.profile(profile_name)
    in_panels = FIGURE_STUDY in profile.studies and any(
        row.name == method.name for row in catalogue.studies[FIGURE_STUDY].rows
    )
    return Job(
        method=method.name,
        dataset=dataset.name,
        profile=profile_name,
        file=method.file,
        settings=resolve_settings(catalogue, method, profile_name, dataset.inputs, dataset.name, changes),
        source_sha256=hash_value(dataset.identity),
        with_scatter=in_panels and profile.figures.get("text") == dataset.name,
    )
