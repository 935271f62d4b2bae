"""A place on a plane for each input, with similar inputs near each other."""

import numpy as np
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from clustermark.own_data.descriptions import word_presence

_LANDMARKS, _LANDMARKS_PER_CLUSTER = 3000, 5
_WIDTH = 50
_NEIGHBOURS = 6
_JITTER = 0.002


def lay_out(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """(N, 2) within about 0 to 1: t-SNE of a sample, in which every cluster has a part, and the rest placed near it."""
    draw = np.random.default_rng(0)
    points, landmarks = normalize(points), _landmarks(clusters, draw)
    if len(landmarks) < 3 or not np.ptp(points[landmarks], axis=0).any():
        return draw.random((len(points), 2))
    width = min(_WIDTH, *points[landmarks].shape)
    points = PCA(width, random_state=0).fit(points[landmarks]).transform(points)
    perplexity = min(30.0, max(1.0, (len(landmarks) - 1) / 4))
    tsne = TSNE(perplexity=perplexity, init="pca" if width > 1 else "random", max_iter=750, random_state=0)
    known = tsne.fit_transform(points[landmarks])

    places = known
    if len(landmarks) < len(points):
        places = _beside_neighbours(points, points[landmarks], known)
    places = (places - known.min(0)) / np.ptp(known, axis=0).clip(1e-9)
    return places + draw.normal(0, _JITTER, places.shape)  # Equal inputs would hide each other.


def _landmarks(clusters: np.ndarray, draw: np.random.Generator) -> np.ndarray:
    shuffled = draw.permutation(len(clusters))
    by_cluster = shuffled[clusters[shuffled].argsort(kind="stable")]
    rank_in_cluster = np.arange(len(clusters)) - np.searchsorted(clusters[by_cluster], clusters[by_cluster])
    of_each = by_cluster[rank_in_cluster < _LANDMARKS_PER_CLUSTER][:_LANDMARKS]
    return np.union1d(shuffled[:_LANDMARKS], of_each)


def _beside_neighbours(points: np.ndarray, landmarks: np.ndarray, known: np.ndarray) -> np.ndarray:
    """A weighted mean of the places of each point's nearest landmarks."""
    distances, neighbours = NearestNeighbors(n_neighbors=_NEIGHBOURS).fit(landmarks).kneighbors(points)
    places = known[neighbours]
    # A neighbour on another island of the map would pull the point into the space between them.
    is_close = np.linalg.norm(places - places[:, :1], axis=2) < 0.05 * np.ptp(known)
    weights = is_close / (distances + 1e-6) ** 4
    return (places * weights[..., None]).sum(1) / weights.sum(1, keepdims=True)


def word_points(texts: list[str]) -> np.ndarray:
    """Embeddings for the map, where a method has none."""
    words, presence = word_presence(texts)
    if not len(words):
        return np.zeros((len(texts), 1))
    vectors = TfidfTransformer().fit_transform(presence)
    return vectors.toarray() if len(words) <= _WIDTH else TruncatedSVD(_WIDTH, random_state=0).fit_transform(vectors)
