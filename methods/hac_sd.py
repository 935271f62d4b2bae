"""HAC-SD (Rakib et al., 2020): Ward linkage on cosine similarities, of which only the outstanding ones are kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from torch import Tensor
from torch.nn import functional

from clustermark.toolkit import ClustermarkError, Count, Positive
from clustermark.toolkit.task import Clustering, Task
from clustermark.toolkit.words import WordSettings, read_words

_BLOCK_ROWS = 512


@dataclass(frozen=True, kw_only=True)
class Settings(WordSettings):
    """The authors' linkage script is not published. The three choices that it leaves open are settings."""

    substitute_width: Count = 300
    """Principal components that are kept of substitute word vectors."""
    kept_per_row: Positive = 2.0
    """Similarities kept for each text, in units of N / K − 1."""
    dropped_distance: Positive = 100.0
    """The distance of the other pairs. 1 is the paper's reading: a dropped similarity is zero."""
    link_on: Literal["distances", "rows"] = "distances"
    """`rows` takes each row of distances as a vector."""
    most_texts: Count = 30000
    """More are refused, because memory grows by 8 bytes for each ordered pair."""


def sparsified_distances(vectors: Tensor, pairs_kept: int, dropped_distance: float) -> np.ndarray:
    """Condensed distances: 1 − cosine for the pairs that stand out most in either text's row, else the constant."""
    vectors, rows = functional.normalize(vectors), len(vectors)
    means, deviations = torch.empty(rows), torch.empty(rows)
    for block in _blocks(rows):
        similarities = vectors[block] @ vectors.T
        own = similarities.diagonal(block.start)
        means[block] = (similarities.sum(1) - own) / rows
        own.copy_(means[block])  # Leaves the diagonal out of the deviation too.
        deviations[block] = ((similarities - means[block, None]).square().sum(1) / rows).sqrt().clamp_min(1e-9)

    pairs = rows * (rows - 1) // 2
    distances, scores = np.empty(pairs), np.empty(pairs, np.float32)
    for block in _blocks(rows):
        later = slice(block.start, None)
        similarities = vectors[block] @ vectors[later].T
        by_row = (similarities - means[block, None]) / deviations[block, None]
        _fill(scores, torch.maximum(by_row, (similarities - means[later]) / deviations[later]), block, rows)
        _fill(distances, (1 - similarities).clamp_min(0), block, rows)
    if dropped := pairs - min(pairs, max(1, pairs_kept)):
        distances[scores < np.partition(scores, dropped)[dropped]] = dropped_distance
    return distances


def distances_between_rows(distances: np.ndarray, dropped_distance: float) -> np.ndarray:
    # Most entries become zero, so that single precision is enough.
    matrix = torch.from_numpy(squareform(distances.astype(np.float32))).sub_(dropped_distance)
    norms = torch.linalg.vector_norm(matrix, dim=1).square()
    for block in _blocks(len(matrix)):
        squares = norms[block, None] + norms[block.start :] - 2 * matrix[block] @ matrix[block.start :].T
        _fill(distances, squares.clamp_min(0).sqrt(), block, len(matrix))
    return distances


def _blocks(rows: int) -> Iterator[slice]:
    return (slice(start, min(start + _BLOCK_ROWS, rows)) for start in range(0, rows, _BLOCK_ROWS))


def _fill(condensed: np.ndarray, values: Tensor, block: slice, rows: int) -> None:
    """Copy the part above the diagonal from `values`, which holds these rows from column `block.start` on."""
    for offset, row in enumerate(range(block.start, block.stop)):
        start = row * rows - row * (row + 1) // 2
        condensed[start : start + rows - row - 1] = values[offset, offset + 1 :].numpy()


def fit(task: Task, settings: Settings) -> Clustering:
    rows = len(task.texts)
    if rows > settings.most_texts:
        raise ClustermarkError(
            f"hac-sd needs {8 * rows**2 / 1e9:.0f} GB for {rows} texts; raise most_texts to allow it"
        )
    vectors = read_words(task, settings, settings.substitute_width).sums()
    with task.phase("linkage"):
        pairs_kept = round(rows * (rows // task.clusters - 1) * settings.kept_per_row / 2)
        distances = sparsified_distances(vectors, pairs_kept, settings.dropped_distance)
        if settings.link_on == "rows":
            distances = distances_between_rows(distances, settings.dropped_distance)
        tree = linkage(distances, "ward")
    tree[:, 2] = np.arange(len(tree))  # Heights can tie; their order gives exactly K clusters.
    return Clustering(fcluster(tree, task.clusters, "maxclust") - 1, embeddings=vectors)
