"""How Weave judges partitions without labels."""

import torch
from scipy import sparse
from torch import Tensor

# Any uneven partition cuts fewer links than an even one, so it has to be better by this factor.
_UNEVEN_HANDICAP = 1.7


def sizes_are_uneven(even: Tensor, uneven: Tensor, points: Tensor, graph: sparse.csr_matrix) -> bool:
    """Whether the `uneven` partition has the higher silhouette, and a far higher one for each link that it cuts."""
    even_width, uneven_width = silhouette(even, points), silhouette(uneven, points)
    if uneven_width <= even_width:
        return False
    return uneven_width * _cut(even, graph) >= _UNEVEN_HANDICAP * even_width * _cut(uneven, graph)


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


def _cut(labels: Tensor, graph: sparse.csr_matrix) -> float:
    """The weight of the links between clusters."""
    links, numbers = graph.tocoo(), labels.numpy()
    return float(links.data[numbers[links.row] != numbers[links.col]].sum())
