"""What the YAML files of methods, studies and profiles may say."""

from dataclasses import dataclass, field
from typing import Any

from clustermark.data.definition import Modality
from clustermark.settings import Whole

# Each key is `all`, or tags joined by `/` that must all hold: a profile, `text` or `image`, a data set.
Layers = dict[str, dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class MethodDefinition:
    title: str | None = None
    summary: str = ""
    citation: str = ""
    inputs: tuple[Modality, ...] = ("text",)
    extends: str | None = None  # Runs that method's code, with these settings over its own.
    published_as: str | None = None  # Its name in published.csv.
    order: int = 100  # Its place in tables.
    settings: Layers = field(default_factory=dict)
    conformance: Layers = field(default_factory=dict)  # Settings that make a run take a moment.


@dataclass(frozen=True, kw_only=True)
class StudyRow:
    title: str
    method: str
    variant: str | None = None  # With `set`, the row is a method of its own, named `<method>.<variant>`.
    set: dict[str, Any] = field(default_factory=dict)
    readout: str | None = None

    @property
    def name(self) -> str:
        return f"{self.method}.{self.variant}" if self.variant else self.method


@dataclass(frozen=True, kw_only=True)
class Study:
    title: str
    inputs: Modality
    rows: tuple[StudyRow, ...]


@dataclass(frozen=True, kw_only=True)
class StudyPlan:
    datasets: tuple[str, ...]
    seeds: tuple[Whole, ...] = ()  # By default, the profile's.


@dataclass(frozen=True, kw_only=True)
class Profile:
    summary: str = ""
    seeds: tuple[Whole, ...]
    datasets: tuple[str, ...]
    needs_gpu: bool = False
    skip: tuple[str, ...] = ()  # `method` or `method/image`, left out of the main tables. A study may still run it.
    studies: dict[str, StudyPlan] = field(default_factory=dict)
    figures: dict[str, str] = field(default_factory=dict)  # For `text` and `image`, the data set that figures show.
    settings: Layers = field(default_factory=dict)  # For every method that has a setting of that name.
