"""Nearest-neighbour graphs and their spectra, in memory that grows with the number of rows, not with its square."""

import numpy as np
import torch
from scipy import sparse
from scipy.sparse.linalg import eigsh
from torch import Tensor

_BLOCK_ENTRIES = 2**24
_DENSE_ROWS = 1000


def nearest_neighbours(points: Tensor | sparse.csr_matrix, count: int) -> tuple[Tensor, Tensor]:
    """The squared distances and the rows of each point's nearest others, on the host.

    Sparse rows must have unit length. An empty one counts as unit too, or it would be everyone's neighbour.
    """
    rows = points.shape[0]
    norms = points.square().sum(1) if isinstance(points, Tensor) else torch.ones(rows)
    # Made in advance: small results left between the large blocks would keep the allocator from using those again.
    nearest = torch.empty(rows, count := min(count, rows - 1), dtype=norms.dtype, device=norms.device)
    others = torch.empty_like(nearest, dtype=torch.long)
    for block in range(0, rows, size := max(1, _BLOCK_ENTRIES // rows)):
        products = points[block : block + size] @ points.T
        distances = products if isinstance(products, Tensor) else torch.from_numpy(products.toarray())
        distances.mul_(-2).add_(norms).add_(norms[block : block + size, None])
        distances.diagonal(block).fill_(torch.inf)
        nearest[block : block + size], others[block : block + size] = distances.topk(count, largest=False)
    return nearest.clamp_min(0).cpu(), others.cpu()


def symmetric_graph(neighbours: Tensor, weights: Tensor) -> sparse.csr_matrix:
    """Two rows are linked if either lists the other."""
    rows, count = neighbours.shape
    starts = np.arange(rows + 1) * count
    graph = sparse.csr_matrix((weights.double().flatten().numpy(), neighbours.flatten().numpy(), starts), (rows, rows))
    return graph.maximum(graph.T)


def laplacian_eigenmap(graph: sparse.csr_matrix, dimensions: int, seed: int) -> np.ndarray:
    """Solutions of (D − W) y = λ D y with the smallest λ, as columns. The first is constant on a connected graph."""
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
    """The centred points in their leading principal directions, with zeros where they have too few."""
    points = points - points.mean(0)
    _, directions = torch.linalg.eigh((points.T @ points).cpu())
    projected = points @ directions.flip(1)[:, :dimensions].to(points.device)
    return torch.nn.functional.pad(projected, (0, dimensions - projected.shape[1]))
