"""Agglomerative clustering of a frozen encoder's embeddings."""

from dataclasses import dataclass

import torch

from clustermark.toolkit import Clustering, Count, EncoderSettings, Task, embed

from ._linkage import Linkage, link


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    linkage: Linkage = "ward"
    """Ward's, or the average of cosine distances."""
    most_linked: Count = 20000
    """Linkage needs memory for every pair, so inputs beyond this many join the nearest mean of a linked sample."""


def fit(task: Task, settings: Settings) -> Clustering:
    points = torch.from_numpy(embed(task, settings))
    with task.phase("linkage"):
        return Clustering(link(points, task.clusters, settings.linkage, settings.most_linked), embeddings=points)
