"""Agglomerative clustering of any number of points."""

from typing import Literal

import torch
from sklearn.cluster import AgglomerativeClustering
from torch import Tensor

from clustermark.toolkit.kmeans import nearest_centre

Linkage = Literal["ward", "average"]


def link(points: Tensor, clusters: int, linkage: Linkage, most_linked: int) -> Tensor:
    """Ward's linkage goes by distance, and average linkage by cosine. Points beyond a sample join the nearest mean."""
    linked = torch.randperm(len(points))[: max(most_linked, clusters)].sort().values
    metric = "euclidean" if linkage == "ward" else "cosine"
    tree = AgglomerativeClustering(clusters, linkage=linkage, metric=metric)
    found = torch.from_numpy(tree.fit_predict(points[linked].numpy()))
    means = torch.stack([points[linked[found == cluster]].mean(0) for cluster in range(clusters)])
    assignments = nearest_centre(points, means)
    assignments[linked] = found
    return assignments
