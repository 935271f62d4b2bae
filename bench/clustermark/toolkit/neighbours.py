"""Nearest neighbours by cosine, in time that grows about linearly with the number of rows."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from clustermark.toolkit.graphs import nearest_neighbours

# Up to these sizes, comparing all pairs is the faster way.
_EXACT_ROWS = {"cpu": 30_000}
_EXACT_ROWS_ELSEWHERE = 500_000
_BLOCK_ROWS = 512


def similar_rows(points: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The cosines and the rows of each unit point's most similar others, best first, on the host."""
    if len(points) > _EXACT_ROWS.get(points.device.type, _EXACT_ROWS_ELSEWHERE):
        return search_index(points.cpu(), count)
    distances, rows = nearest_neighbours(points, count)
    return 1 - distances / 2, rows


def search_index(points: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """`similar_rows` through an HNSW index of 8-bit vectors. The cosines of what it finds are exact.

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
