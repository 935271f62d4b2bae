"""Agglomeration of many small groups, with a dial between Ward's linkage and average linkage."""

import numpy as np
import torch
from torch import Tensor


def merge_groups(points: Tensor, groups: Tensor, clusters: int, evenness: float) -> Tensor:
    """Join `groups` of unit points, the cheapest pair first, until `clusters` are left.

    A pair with means a, b and sizes m, n costs (‖a − b‖² + (1 − e)(var a + var b)) · (mn / (m + n))^e. At an
    `evenness` e of 1 that is Ward's cost, which favours equal sizes. At 0 it is the mean squared distance.
    """
    groups = groups.unique(return_inverse=True)[1]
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
    for _ in range(len(sizes) - clusters):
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
    return torch.from_numpy(owners).unique(return_inverse=True)[1][groups]
