"""Agglomerative clustering of any number of points."""

from typing import Literal

import numpy as np
import torch
from scipy.cluster import hierarchy
from torch import Tensor
from torch.nn import functional

from clustermark.toolkit.kmeans import nearest_centre

Linkage = Literal["ward", "average"]
_BLOCK_ROWS = 256


def link(points: Tensor, clusters: int, linkage: Linkage, most_linked: int) -> Tensor:
    """Ward's linkage goes by distance, and average linkage by cosine. Points beyond a sample join the nearest mean."""
    linked = torch.randperm(len(points))[: max(most_linked, clusters)].sort().values
    if linkage == "ward":
        distances = _pair_distances(points[linked])
    else:
        distances = _pair_distances(functional.normalize(points[linked])).square_()  # Twice the cosine distance.
    tree = hierarchy.linkage(distances.numpy(), linkage)
    tree[:, 2] = np.arange(1, len(linked))  # Numbered, so that a cut can pass between merges of equal height.
    found = torch.from_numpy(hierarchy.fcluster(tree, len(linked) - clusters, "distance")).long() - 1
    means = torch.stack([points[linked[found == cluster]].mean(0) for cluster in range(clusters)])
    assignments = nearest_centre(points, means)
    assignments[linked] = found
    return assignments


def _pair_distances(points: Tensor) -> Tensor:
    """SciPy's `pdist` by matrix products, which are many times faster for wide embeddings."""
    points = points.double()
    distances, filled = points.new_empty(len(points) * (len(points) - 1) // 2), 0
    for start in range(0, len(points), _BLOCK_ROWS):
        for row, to_rest in enumerate(torch.cdist(points[start : start + _BLOCK_ROWS], points[start:])):
            to_later = to_rest[row + 1 :]
            distances[filled : filled + len(to_later)] = to_later
            filled += len(to_later)
    return distances
