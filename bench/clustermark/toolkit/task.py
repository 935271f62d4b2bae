"""The contract of a method: `fit(task, settings)` returns a `Clustering`. Labels have no place in either."""

from __future__ import annotations

import logging
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor

from clustermark.encoders.pretrained import Pretrained
from clustermark.files import derive_seed, replacing
from clustermark.runtime import processes
from clustermark.runtime.cache import Cache
from clustermark.runtime.journal import Journal
from clustermark.toolkit.kmeans import KMeans, kmeans

if TYPE_CHECKING:
    from clustermark.data.inputs import Images
    from clustermark.toolkit.model import Model

_log = logging.getLogger(__name__)
Array = np.ndarray | Tensor
# Curves are drawn from this many inputs. Rows come shuffled, so the first ones are a fair sample.
PROBE_ROWS = 2000


def to_numpy(values: Array) -> np.ndarray:
    return values.detach().cpu().numpy() if isinstance(values, Tensor) else np.asarray(values)


@dataclass(frozen=True)
class Clustering:
    """One cluster number for each input, in the task's order. All else is optional."""

    assignments: Array
    readouts: dict[str, Array] = field(default_factory=dict)
    embeddings: Array | None = None
    confidence: Array | None = None
    model: Model | None = None


@dataclass(frozen=True)
class Task:
    """Texts or images in a fixed shuffled order, the number of clusters, and the means to run."""

    inputs: list[str] | Images
    clusters: int
    seed: int
    device: torch.device
    cache: Cache
    journal: Journal
    folder: Path  # Belongs to this seed of these settings, code and data; holds its checkpoints.

    @property
    def texts(self) -> list[str]:
        assert isinstance(self.inputs, list), "this task holds images"
        return self.inputs

    @property
    def images(self) -> Images:
        assert not isinstance(self.inputs, list), "this task holds texts"
        return self.inputs

    @property
    def has_texts(self) -> bool:
        return isinstance(self.inputs, list)

    def seed_for(self, *purpose: int | str) -> int:
        return derive_seed(self.seed, *purpose)

    def phase(self, name: str) -> AbstractContextManager[None]:
        """Time a block under its own name in the record."""
        return self.journal.phase(name)

    def pretrained(self, location: str) -> Pretrained:
        """A Hugging Face model, whose revision goes into the record."""
        model = Pretrained.find(location)
        self.journal.models[model.name] = model.revision
        return model

    def kmeans(self, points: Array, starts: int = 10) -> KMeans:
        with self.phase("k-means"):
            points = torch.as_tensor(points, dtype=torch.float32, device=self.device)
            return kmeans(points, min(self.clusters, len(points)), self.seed_for("k-means"), starts)

    def report(self, step: int, assignments: Array, embeddings: Array) -> None:
        """Leave the state of the first `PROBE_ROWS` inputs for the curves. It is scored after the method returns."""
        if processes.rank():
            return
        with replacing(self.folder / "reports" / f"{step}.npz") as scratch:
            np.savez(
                scratch, assignments=to_numpy(assignments[:PROBE_ROWS]), embeddings=to_numpy(embeddings[:PROBE_ROWS])
            )

    def note(self, name: str, value: Any) -> None:
        """Put a value that JSON can hold into the record. A string under `remark` also shows beneath the tables."""
        self.journal.notes[name] = value

    def warn(self, message: str) -> None:
        _log.warning(message)
        self.journal.warnings.append(message)
