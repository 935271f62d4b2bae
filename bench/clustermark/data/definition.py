"""A data set's YAML file: where it comes from, how large it is, and whom to credit."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from clustermark.documents import blaming, read_yaml
from clustermark.settings import Count, build

Modality = Literal["text", "image"]


@dataclass(frozen=True, kw_only=True)
class DatasetDefinition:
    name: str
    title: str
    inputs: Modality
    reader: str
    source: dict[str, Any] = field(default_factory=dict)  # The reader's own settings.
    rows: Count | None = None
    classes: Count | None = None
    class_names: tuple[str, ...] = ()
    fingerprint: str | None = None
    optional: bool = False  # A pipeline leaves it out, with a message, where the user has no access.
    credit: str = ""
    published_as: str | None = None  # The set whose published scores are quoted beside it, if not its own.

    @classmethod
    def read(cls, file: Path) -> "DatasetDefinition":
        values = read_yaml(file)
        with blaming(file):
            return build(cls, {"title": file.stem, **values, "name": file.stem}, "key")

    @property
    def identity(self) -> dict[str, Any]:
        """The keys that decide what is prepared."""
        return {key: getattr(self, key) for key in ("inputs", "reader", "source", "rows", "classes", "fingerprint")}
