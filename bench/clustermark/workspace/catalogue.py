"""The methods, data sets, studies and profiles of a workspace. Reading them imports no method."""

import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, get_args

from clustermark.data.definition import DatasetDefinition, Modality
from clustermark.errors import ClustermarkError, unknown
from clustermark.settings import build
from clustermark.workspace.definitions import Layers, MethodDefinition, Profile, Study
from clustermark.workspace.folders import Workspace
from clustermark.yaml_files import naming_file, read_yaml

_log = logging.getLogger(__name__)
T = TypeVar("T")
MODALITIES: tuple[Modality, ...] = get_args(Modality)


@dataclass(frozen=True)
class Method:
    """A method with everything that it inherits. `lineage` runs from the owner of the code down to itself."""

    name: str
    file: Path
    lineage: tuple[MethodDefinition, ...]
    inputs: tuple[Modality, ...]
    fault: str | None = None  # Why its YAML could not be read. Its cells fail with this, and no others.

    @property
    def definition(self) -> MethodDefinition:
        return self.lineage[-1]

    @property
    def title(self) -> str:
        return self.definition.title or self.name


class Catalogue:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @cached_property
    def datasets(self) -> dict[str, DatasetDefinition]:
        files = sorted(self.workspace.datasets.glob("[!.]*.yaml"))
        return {file.stem: DatasetDefinition.read(file) for file in files}

    @cached_property
    def method_names(self) -> list[str]:
        """Every `.py` or `.yaml` under methods/ is one, unless its name starts with an underscore."""
        files = [file for file in self.workspace.methods.glob("[!_.]*") if file.suffix in (".py", ".yaml")]
        for file in [file for file in files if not re.fullmatch(r"[\w-]+", file.stem, re.ASCII)]:
            _log.warning("methods/%s is ignored: a method's name holds only letters, digits, - and _", file.name)
            files.remove(file)
        return sorted({file.stem.replace("_", "-") for file in files})

    @cached_property
    def methods(self) -> dict[str, Method]:
        """In the order of the tables."""
        self.profiles  # noqa: B018  A fault there is no single method's.
        methods = []
        for name in self.method_names:
            try:
                methods.append(self._read_method(name, ()))
            except ClustermarkError as error:
                file, inputs = self._method_file(name, ".py"), self._salvage_inputs(name)
                methods.append(Method(name, file, (MethodDefinition(),), inputs, str(error)))
        return {method.name: method for method in sorted(methods, key=lambda method: method.definition.order)}

    @cached_property
    def variants(self) -> dict[str, Method]:
        variants = {}
        for study in self.studies.values():
            for row in study.rows:
                if row.variant:
                    base = self.methods[row.method]
                    definition = MethodDefinition(title=f"{base.title}, {row.title}", settings={"all": row.set})
                    variants[row.name] = Method(
                        row.name, base.file, (*base.lineage, definition), (study.inputs,), base.fault
                    )
        return variants

    @cached_property
    def studies(self) -> dict[str, Study]:
        file = self.workspace.root / "studies.yaml"
        studies = _read_entries(file, Study) if file.exists() else {}
        changes: dict[str, dict[str, Any]] = {}
        with naming_file(file):
            for row in (row for study in studies.values() for row in study.rows):
                _require("method", [row.method], self.method_names)
                if bool(row.variant) != bool(row.set) or changes.setdefault(row.name, row.set) != row.set:
                    raise ClustermarkError(
                        f"the row {row.title!r} needs `set` together with a `variant` name of its own"
                    )
        return studies

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        profiles = _read_entries(file := self.workspace.root / "profiles.yaml", Profile)
        datasets, studies = self.datasets, self.studies
        with naming_file(file):
            for name, profile in profiles.items():
                if not profile.seeds:
                    raise ClustermarkError(f"the profile {name} has no seeds")
                in_studies = [dataset for plan in profile.studies.values() for dataset in plan.datasets]
                _require("data set", [*profile.datasets, *in_studies, *profile.figures.values()], datasets)
                _require("method", [re.sub("/(text|image)$", "", entry) for entry in profile.skip], self.method_names)
                _require("study", profile.studies, studies)
                _require("kind of figure", profile.figures, MODALITIES)
                self._check_tags(profile.settings, profiles)
        for dataset in datasets.values():
            with naming_file(self.workspace.datasets / f"{dataset.name}.yaml"):
                _require("profile", dataset.profiles or (), profiles)
            for name in profiles if dataset.profiles is None and dataset.is_local else dataset.profiles or ():
                profiles[name] = replace(
                    profiles[name], datasets=tuple(dict.fromkeys([*profiles[name].datasets, dataset.name]))
                )
        return profiles

    @property
    def default_profile(self) -> str:
        file = self.workspace.root / "params.yaml"
        return str(read_yaml(file).get("profile", "cpu")) if file.exists() else "cpu"

    def method(self, name: str) -> Method:
        if name in self.method_names:
            return self._read_method(name, ())
        return _look_up("method", name, {**self.methods, **self.variants})

    def dataset(self, name: str) -> DatasetDefinition:
        return _look_up("data set", name, self.datasets)

    def profile(self, name: str) -> Profile:
        return _look_up("profile", name, self.profiles)

    def _read_method(self, name: str, heirs: tuple[str, ...]) -> Method:
        document, code = self._method_file(name, ".yaml"), self._method_file(name, ".py")
        values, profiles = read_yaml(document) if document.exists() else {}, self.profiles
        with naming_file(document):
            definition = build(MethodDefinition, values, "key")
            self._check_tags({**definition.settings, **definition.conformance}, profiles)
            if not definition.extends:
                if not code.exists():
                    raise ClustermarkError(f"needs {code.name} beside it, or `extends: <method>`")
                return Method(name, code, (definition,), definition.inputs)
            if code.exists():
                raise ClustermarkError(f"`extends` would run another method's code; remove it, or remove {code.name}")
            _require("method", [definition.extends], self.method_names)
            if definition.extends in (name, *heirs):
                raise ClustermarkError("`extends` leads in a circle")
        base = self._read_method(definition.extends, (name, *heirs))
        return Method(
            name, base.file, (*base.lineage, definition), definition.inputs if "inputs" in values else base.inputs
        )

    def _salvage_inputs(self, name: str) -> tuple[Modality, ...]:
        """From YAML that does not parse, so that the method keeps its place in the grid."""
        file = self._method_file(name, ".yaml")
        line = re.search(rb"^inputs:[^#\n]*", file.read_bytes() if file.exists() else b"", re.MULTILINE)
        return tuple(inputs for inputs in MODALITIES if line and inputs.encode() in line[0]) or ("text",)

    def _method_file(self, name: str, suffix: str) -> Path:
        hyphenated = self.workspace.methods / f"{name}{suffix}"
        return hyphenated if hyphenated.exists() else hyphenated.with_stem(name.replace("-", "_"))

    def _check_tags(self, layers: Layers, profiles: Iterable[str]) -> None:
        tags = [tag for selector in layers for tag in selector.split("/")]
        _require("tag", tags, ["all", *MODALITIES, *profiles, *self.datasets])


def select(layers: Layers, *tags: str) -> dict[str, Any]:
    """The layers whose tags all hold, merged in the order of their file."""
    chosen = [layer for selector, layer in layers.items() if set(selector.split("/")) <= {"all", *tags}]
    return {name: value for layer in chosen for name, value in layer.items()}


def _read_entries(file: Path, schema: type[T]) -> dict[str, T]:
    entries = read_yaml(file)
    with naming_file(file):
        if odd := [name for name, values in entries.items() if not isinstance(values, dict)]:
            raise ClustermarkError(f"{odd[0]} must hold `key: value` lines")
        return {str(name): build(schema, values, f"key of {name}") for name, values in entries.items()}


def _look_up(kind: str, name: str, entries: Mapping[str, T]) -> T:
    _require(kind, [name], entries)
    return entries[name]


def _require(kind: str, names: Iterable[str], valid: Iterable[str]) -> None:
    valid = list(valid)
    for name in names:
        if name not in valid:
            raise unknown(kind, name, valid)
