"""Sparse graphs, their spectra, and principal components."""

import numpy as np
import torch
from scipy import sparse
from scipy.sparse.linalg import eigsh
from torch import Tensor

__all__ = ["laplacian_eigenmap", "principal_components", "symmetric_graph"]

_DENSE_ROWS = 1000


def symmetric_graph(neighbours: Tensor, weights: Tensor) -> sparse.csr_matrix:
    """A graph that links two rows if either lists the other.

    Args:
        neighbours: (N, k) rows, on the host.
        weights: (N, k), of those links.

    Returns:
        A sparse (N, N) matrix.
    """
    rows, count = neighbours.shape
    starts = np.arange(rows + 1) * count
    graph = sparse.csr_matrix((weights.double().flatten().numpy(), neighbours.flatten().numpy(), starts), (rows, rows))
    return graph.maximum(graph.T)


def laplacian_eigenmap(graph: sparse.csr_matrix, dimensions: int, seed: int) -> np.ndarray:
    """The solutions of (D − W) y = λ D y with the smallest λ. The first is constant on a connected graph.

    Args:
        graph: W, sparse and symmetric, (N, N).
        dimensions: How many solutions.
        seed: Of the solver's start.

    Returns:
        (N, dimensions).
    """
    rows = graph.shape[0]
    scale = sparse.diags(np.asarray(graph.sum(1)).ravel() ** -0.5)
    normalised = scale @ graph @ scale
    if rows <= max(_DENSE_ROWS, 2 * dimensions):
        _, vectors = np.linalg.eigh(normalised.toarray())
    else:
        start = np.random.default_rng(seed).standard_normal(rows)
        _, vectors = eigsh(normalised, dimensions, which="LA", v0=start, tol=1e-4)
    return scale @ vectors[:, ::-1][:, :dimensions]


def principal_components(points: Tensor, dimensions: int) -> Tensor:
    """The centred points in their leading principal directions.

    Args:
        points: (N, d).
        dimensions: How many directions. Those beyond d are zero.

    Returns:
        (N, dimensions).
    """
    points = points - points.mean(0)
    _, directions = torch.linalg.eigh((points.T @ points).cpu())
    projected = points @ directions.flip(1)[:, :dimensions].to(points.device)
    return torch.nn.functional.pad(projected, (0, dimensions - projected.shape[1]))
