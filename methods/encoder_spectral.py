"""scikit-learn's spectral clustering of a frozen encoder's embeddings, on a graph of nearest neighbours."""

import warnings
from dataclasses import dataclass

from sklearn.manifold import spectral_embedding
from sklearn.neighbors import kneighbors_graph

from clustermark.toolkit import Clustering, Count, EncoderSettings, Task, embed


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    neighbours: Count = 15
    """Links of each input, itself included."""


def fit(task: Task, settings: Settings) -> Clustering:
    points = embed(task, settings)
    links = kneighbors_graph(points, min(settings.neighbours, len(points)), include_self=True)
    # The default solver factorises the graph, which takes minutes and gigabytes for 20,000 inputs.
    with task.phase("spectrum"), warnings.catch_warnings(action="ignore", category=UserWarning):
        spectrum = spectral_embedding(
            (links + links.T).astype(float) / 2,
            n_components=task.clusters,
            eigen_solver="lobpcg",
            eigen_tol=1e-5,
            random_state=task.seed_for("spectrum"),
            drop_first=False,
        ).copy()
    return Clustering(task.kmeans(spectrum).assignments, embeddings=spectrum)
