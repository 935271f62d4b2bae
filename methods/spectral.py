"""Spectral clustering of pixels, on a sparse graph of neighbours in place of all N × N affinities."""

from dataclasses import dataclass

import torch
from torch.nn import functional

from clustermark.toolkit import Count
from clustermark.toolkit.graphs import laplacian_eigenmap, principal_components, symmetric_graph
from clustermark.toolkit.neighbours import nearest_neighbours
from clustermark.toolkit.pixels import PixelSettings, read_pixels
from clustermark.toolkit.task import Clustering, Task


@dataclass(frozen=True, kw_only=True)
class Settings(PixelSettings):
    components: Count = 128
    """Neighbours are found among this many principal components."""
    neighbours: Count = 10
    """Links of each image."""


def fit(task: Task, settings: Settings) -> Clustering:
    points = principal_components(read_pixels(task, settings), settings.components)
    _, neighbours = nearest_neighbours(points, settings.neighbours)
    graph = symmetric_graph(neighbours, torch.ones(neighbours.shape))
    eigenvectors = laplacian_eigenmap(graph, task.clusters, task.seed_for("spectrum"))
    embeddings = functional.normalize(torch.from_numpy(eigenvectors))
    return Clustering(task.kmeans(embeddings).assignments, embeddings=embeddings)
