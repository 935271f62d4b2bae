"""A receipt says what a data set's definition and reader last gave, so that a clone can judge records with no data."""

import json
from contextlib import suppress
from typing import Any

from clustermark.data.inputs import Dataset
from clustermark.data.prepare import data_recipe, prepare
from clustermark.errors import ClustermarkError
from clustermark.files import hash_value, write_json
from clustermark.freshness.verdict import PresentData
from clustermark.workspace.catalogue import Catalogue

BLANK: dict[str, Any] = {"sha256": None, "recipe": {}}


def prepare_with_receipt(catalogue: Catalogue, profile: str, name: str) -> Dataset:
    definition = catalogue.dataset(name)
    dataset = prepare(definition, catalogue.workspace.data)
    receipt = {"sha256": dataset.sha256, "recipe": data_recipe(definition)}
    if receipt != _read(catalogue, profile, name):
        write_json(catalogue.workspace.receipt(profile, name), receipt)
    return dataset


def has_current_receipt(catalogue: Catalogue, profile: str, name: str) -> bool:
    return _read(catalogue, profile, name)["recipe"] == data_recipe(catalogue.dataset(name))


def present_data(catalogue: Catalogue, profile: str, name: str) -> PresentData:
    """From the prepared data if the present recipe made it; else from the receipt. Nothing is downloaded."""
    definition = catalogue.dataset(name)
    recipe, receipt = data_recipe(definition), _read(catalogue, profile, name)
    preparation = hash_value(recipe)
    with suppress(OSError, ClustermarkError):
        dataset = Dataset.open(catalogue.workspace.data / name)
        if dataset.preparation == preparation:
            return PresentData(preparation, dataset.sha256)
    if receipt["recipe"] == recipe:
        return PresentData(preparation, receipt["sha256"])
    if not receipt["recipe"]:
        return PresentData(preparation, None)
    old = receipt["recipe"]
    changed = [file for file, digest in old["sources"].items() if recipe["sources"].get(file) != digest]
    if {**old, "sources": None} != {**recipe, "sources": None}:
        changed.append(f"datasets/{name}.yaml{' or the files that it names' if definition.is_local else ''}")
    return PresentData(preparation, None, ", ".join(changed))


def is_left_out(catalogue: Catalogue, name: str) -> bool:
    """Whether it is an optional set, such as ImageNet, that has not been prepared here."""
    return catalogue.dataset(name).optional and not (catalogue.workspace.data / name).exists()


def _read(catalogue: Catalogue, profile: str, name: str) -> dict[str, Any]:
    try:
        return {**BLANK, **json.loads(catalogue.workspace.receipt(profile, name).read_bytes())}
    except (OSError, TypeError, ValueError):
        return BLANK
