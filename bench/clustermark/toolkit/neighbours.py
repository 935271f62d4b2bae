"""Nearest neighbours, in memory that grows with the number of rows, not with its square."""

from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

__all__ = ["nearest_neighbours"]

# Up to these sizes, comparing all pairs is the faster way.
_EXACT_ROWS = {"cpu": 30_000}
_EXACT_ROWS_ELSEWHERE = 500_000
_BLOCK_ROWS = 512
_BLOCK_ENTRIES = 2**24


def nearest_neighbours(points: Tensor | sparse.csr_matrix, count: int, exact: bool = True) -> tuple[Tensor, Tensor]:
    """Each point's nearest others.

    Args:
        points: (N, d), dense or sparse. Sparse rows must have unit length; an empty one counts as unit.
        count: k. It is cut to N − 1.
        exact: If false, dense points of unit length are searched through an index wherever that is faster.

    Returns:
        (N, k) squared distances and (N, k) rows, nearest first, on the host.
    """
    rows = points.shape[0]
    if not exact and rows > _EXACT_ROWS.get(points.device.type, _EXACT_ROWS_ELSEWHERE):
        cosines, others = search_index(points.cpu(), count)
        return 2 - 2 * cosines, others
    count, size = min(count, rows - 1), max(1, _BLOCK_ENTRIES // rows)
    norms = points.square().sum(1) if isinstance(points, Tensor) else torch.ones(rows)
    # Made in advance: small results left between the large blocks would keep the allocator from using those again.
    nearest = torch.empty(rows, count, dtype=norms.dtype, device=norms.device)
    others = torch.empty_like(nearest, dtype=torch.long)
    for block in range(0, rows, size):
        products = points[block : block + size] @ points.T
        distances = products if isinstance(products, Tensor) else torch.from_numpy(products.toarray())
        distances.mul_(-2).add_(norms).add_(norms[block : block + size, None])
        distances.diagonal(block).fill_(torch.inf)
        nearest[block : block + size], others[block : block + size] = distances.topk(count, largest=False)
    return nearest.clamp_min(0).cpu(), others.cpu()


def search_index(points: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The exact cosines and the rows of the neighbours that an HNSW index of 8-bit vectors finds.

    Where it finds too few, a row lists itself with the cosine −1.
    """
    from usearch.index import Index

    codes = (points / points.abs().amax(1, keepdim=True).clamp_min(1e-12) * 127).round().to(torch.int8).numpy()
    # Equal points would fill each other's links and cut the index into islands, so it holds one of each.
    distinct = np.sort(np.unique(codes.view(f"V{codes.shape[1]}"), return_index=True)[1])
    index = Index(ndim=points.shape[1], metric="cos", dtype="i8", expansion_add=64, expansion_search=count + 1)
    index.add(distinct, codes[distinct], threads=1)  # More threads would link the points in a varying order.

    cosines, rows = [], []
    for own in torch.arange(len(points)).tensor_split(-(-len(points) // _BLOCK_ROWS)):
        matches: Any = index.search(codes[own.numpy()], count + 1, threads=torch.get_num_threads())
        is_found = torch.arange(count + 1) < torch.from_numpy(matches.counts.astype(np.int64))[:, None]
        found = torch.where(is_found, torch.from_numpy(matches.keys.astype(np.int64)), own[:, None])
        best = (points[found] @ points[own, :, None])[..., 0].masked_fill(found == own[:, None], -1).topk(count)
        cosines.append(best.values)
        rows.append(found.gather(1, best.indices))
    return torch.cat(cosines), torch.cat(rows)
