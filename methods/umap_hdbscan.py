"""BERTopic's pipeline: UMAP, then HDBSCAN, which finds K itself and leaves some inputs out as noise."""

from dataclasses import dataclass
from typing import Annotated

from sklearn.cluster import HDBSCAN

from clustermark.toolkit import Clustering, Range, Task

from . import umap_kmeans


@dataclass(frozen=True, kw_only=True)
class Settings(umap_kmeans.Settings):
    least_size: Annotated[int, Range(at_least=2)] = 10
    """HDBSCAN's `min_cluster_size`."""

    find_k = True


def fit(task: Task, settings: Settings) -> Clustering:
    points = umap_kmeans.reduce(task, settings)
    return Clustering(HDBSCAN(settings.least_size, copy=True).fit_predict(points), embeddings=points)
