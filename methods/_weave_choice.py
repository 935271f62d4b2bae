"""How Weave judges partitions without labels."""

import torch
from scipy import sparse
from torch import Tensor

# Any uneven partition cuts somewhat fewer links than an even one, so it needs this much evidence.
_LEAST_EVIDENCE = 0.165
# A cluster of outliers has fewer rows than this, or less than this share of the mean size.
_LEAST_ROWS, _LEAST_SHARE = 5, 0.03


def sizes_are_uneven(even: Tensor, uneven: Tensor, points: Tensor, graph: sparse.csr_matrix) -> bool:
    """Whether `even` runs through the middle of classes that `uneven` leaves whole.

    The evidence is the share of all links that `uneven` spares, times the factor by which its silhouette per cut link
    is higher. The factor alone would also favour joining whole classes, whose borders cut few links to begin with.
    """
    sizes = uneven.bincount().float()
    # For each cluster that is spent on outliers, two classes have to share one.
    well_spent = float((sizes >= _LEAST_SHARE * sizes.mean()).float().mean())
    even_width, uneven_width = silhouette(even, points), well_spent * silhouette(uneven, points)
    even_cut, uneven_cut = _cut_share(even, graph), _cut_share(uneven, graph)
    spared = even_cut - uneven_cut
    if spared <= 0 or uneven_width <= 0:
        return False
    return spared * uneven_width * even_cut > _LEAST_EVIDENCE * even_width * uneven_cut


def silhouette(labels: Tensor, points: Tensor) -> float:
    """The mean silhouette of unit points by cosine distance, which needs only each cluster's sum.

    Clusters of outliers score 0 and are no row's rival. All rows are far from them, so they would make one cluster of
    everything else look good.
    """
    labels = labels.unique(return_inverse=True)[1]
    sizes, own = labels.bincount(), labels[:, None]
    is_class = sizes >= max(_LEAST_ROWS, _LEAST_SHARE * len(labels) / len(sizes))
    if is_class.sum() < 2:
        return 0.0
    products = points @ torch.zeros(len(sizes), points.shape[1]).index_add_(0, labels, points).T
    inside = 1 - (products.gather(1, own) - 1) / (sizes[own] - 1).clamp_min(1)
    rivals = (products / sizes).masked_fill_(~is_class, -torch.inf).scatter_(1, own, -torch.inf)
    outside = 1 - rivals.amax(1, keepdim=True)
    widths = (outside - inside) / torch.maximum(inside, outside).clamp_min(1e-6)
    return float((widths * is_class[own]).mean())


def _cut_share(labels: Tensor, graph: sparse.csr_matrix) -> float:
    """The share of the links' weight that lies between clusters."""
    links, numbers = graph.tocoo(), labels.numpy()
    return float(links.data[numbers[links.row] != numbers[links.col]].sum() / links.data.sum())
