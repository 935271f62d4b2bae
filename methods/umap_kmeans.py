"""UMAP of a frozen encoder's embeddings at BERTopic's defaults, then k-means."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from clustermark.toolkit import Clustering, Count, EncoderSettings, NonNegative, Range, Task, embed


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    neighbours: Annotated[int, Range(at_least=2)] = 15
    """UMAP's `n_neighbors`."""
    dimensions: Count = 5
    """UMAP's `n_components`."""
    least_distance: NonNegative = 0.0
    """UMAP's `min_dist`."""


def reduce(task: Task, settings: Settings) -> np.ndarray:
    umap = task.library("umap").UMAP(
        n_neighbors=settings.neighbours,
        n_components=settings.dimensions,
        min_dist=settings.least_distance,
        metric="cosine",
        random_state=task.seed_for("umap"),
        n_jobs=1,  # It is seeded only with one.
    )
    points = embed(task, settings)
    with task.phase("umap"):
        return umap.fit_transform(points)


def fit(task: Task, settings: Settings) -> Clustering:
    points = reduce(task, settings)
    return Clustering(task.kmeans(points).assignments, embeddings=points)
