"""Ward's agglomerative clustering of pixels."""

from dataclasses import dataclass

import torch
from sklearn.cluster import AgglomerativeClustering

from clustermark.toolkit import Count
from clustermark.toolkit.graphs import principal_components
from clustermark.toolkit.kmeans import nearest_centre
from clustermark.toolkit.pixels import PixelSettings, read_pixels
from clustermark.toolkit.task import Clustering, Task


@dataclass(frozen=True, kw_only=True)
class Settings(PixelSettings):
    components: Count = 128
    """Principal components in which images are linked."""
    most_linked: Count = 20000
    """Linkage needs memory for every pair, so images beyond this many join the nearest mean of a linked sample."""


def fit(task: Task, settings: Settings) -> Clustering:
    points = principal_components(read_pixels(task, settings), settings.components).cpu()
    linked = torch.randperm(len(points))[: max(settings.most_linked, task.clusters)].sort().values
    clusters = torch.from_numpy(AgglomerativeClustering(task.clusters).fit_predict(points[linked].numpy()))
    means = torch.stack([points[linked[clusters == cluster]].mean(0) for cluster in range(task.clusters)])
    assignments = nearest_centre(points, means)
    assignments[linked] = clusters
    return Clustering(assignments)
