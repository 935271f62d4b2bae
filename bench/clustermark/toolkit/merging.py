"""Agglomeration of many small groups, with a dial between Ward's linkage and average linkage."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

__all__ = ["merge_groups"]


def merge_groups(points: Tensor, groups: Tensor, clusters: int, evenness: float) -> Tensor:
    """Join groups of points, the cheapest pair first.

    A pair with means a, b and sizes m, n costs (‖a − b‖² + (1 − e)(var a + var b)) · (mn / (m + n))^e.

    Args:
        points: (N, d), of unit length, on the host.
        groups: (N,) numbers.
        clusters: How many are left, if there were as many groups.
        evenness: e. At 1 the cost is Ward's, which favours equal sizes. At 0 it is the mean squared distance.

    Returns:
        (N,) cluster numbers.
    """
    groups = groups.unique(return_inverse=True)[1]
    return next(owners for owners in merge_levels(points, groups, evenness) if owners.max() < clusters)[groups]


def merge_levels(points: Tensor, groups: Tensor, evenness: float) -> Iterator[Tensor]:
    """Each group's cluster, at first and after every merge. Groups and clusters are numbered without gaps."""
    sizes = groups.bincount().double().numpy()
    sums = torch.zeros(len(sizes), points.shape[1]).index_add_(0, groups, points).double()
    products, owners = (sums @ sums.T).numpy(), np.arange(len(sizes))

    def costs_of(group: int) -> np.ndarray:
        lengths = products.diagonal() / sizes**2
        distances = lengths[group] + lengths - 2 * products[group] / (sizes[group] * sizes)
        variances = 2 - lengths[group] - lengths
        costs = (distances + (1 - evenness) * variances) * (sizes[group] * sizes / (sizes[group] + sizes)) ** evenness
        costs[owners != np.arange(len(sizes))] = costs[group] = np.inf
        return costs

    costs = np.stack([costs_of(group) for group in range(len(sizes))])
    partners = costs.argmin(1)
    yield torch.from_numpy(owners).unique(return_inverse=True)[1]
    for _ in range(len(sizes) - 1):
        kept = int(costs[np.arange(len(sizes)), partners].argmin())
        gone = partners[kept]
        owners[owners == gone] = kept
        sizes[kept] += sizes[gone]
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_of(kept)
        # The cheapest pair is found from either of its ends, so the other groups may keep their partners.
        stale = (partners == kept) | (partners == gone)
        stale[kept] = True
        stale &= owners == np.arange(len(sizes))
        partners[stale] = costs[stale].argmin(1)
        yield torch.from_numpy(owners).unique(return_inverse=True)[1]
