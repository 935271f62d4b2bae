"""How Weave judges partitions without labels."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

# Any uneven partition cuts fewer links than an even one, so it has to be better by this factor.
_UNEVEN_HANDICAP = 2.0
# Outliers set apart from one large cluster cut few links as well, but most of those that they have.
_MOST_LEAKAGE = 1.6


@dataclass(frozen=True)
class Quality:
    silhouette: float
    cut: float  # The share of all links that join two clusters.
    leakage: float  # The share of a cluster's links that leave it, on average over the clusters.


def judge(labels: Tensor, points: Tensor, graph: sparse.csr_matrix) -> Quality:
    labels = labels.unique(return_inverse=True)[1]
    links, numbers = graph.tocoo(), labels.numpy()
    totals = np.bincount(numbers[links.row], links.data)
    leaving = np.bincount(numbers[links.row], links.data * (numbers[links.row] != numbers[links.col]))
    return Quality(silhouette(labels, points), float(leaving.sum() / totals.sum()), float((leaving / totals).mean()))


def sizes_are_uneven(even: Quality, uneven: Quality) -> bool:
    """Whether equal sizes can only be had by cutting through what belongs together."""
    return (
        uneven.silhouette > even.silhouette
        and uneven.silhouette * even.cut >= _UNEVEN_HANDICAP * even.silhouette * uneven.cut
        and uneven.leakage <= _MOST_LEAKAGE * even.leakage
    )


def silhouette(labels: Tensor, points: Tensor) -> float:
    """The mean silhouette of unit points by cosine distance, which needs only each cluster's sum."""
    labels = labels.unique(return_inverse=True)[1]
    sizes, own = labels.bincount(), labels[:, None]
    if len(sizes) == 1:
        return 0.0
    products = points @ torch.zeros(len(sizes), points.shape[1]).index_add_(0, labels, points).T
    inside = 1 - (products.gather(1, own) - 1) / (sizes[own] - 1).clamp_min(1)
    outside = 1 - (products / sizes).scatter_(1, own, -torch.inf).amax(1, keepdim=True)
    widths = (outside - inside) / torch.maximum(inside, outside).clamp_min(1e-6)
    return float((widths * (sizes[own] > 1)).mean())
