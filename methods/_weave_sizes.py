"""Weave's pull towards clusters of equal size."""

import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from clustermark.toolkit.word_graph import times

_LEAST_SPREAD = 0.1
_VOTING_ROUNDS = 20


def spread(labels: Tensor, clusters: int) -> float:
    """The standard deviation of the sizes over their mean."""
    sizes = labels.bincount(minlength=clusters).double()
    return max(_LEAST_SPREAD, float(sizes.std(correction=0) / sizes.mean()))


def evened(logits: Tensor, pull: float) -> Tensor:
    """Unbalanced optimal transport: a cluster's logits shift by `pull` · log(mean size / its size afterwards)."""
    return logits + _scales(logits.softmax(1).clamp_min(1e-20), torch.ones(logits.shape[1]), pull, steps=30).log()


def balance(walk: sparse.csr_matrix, labels: Tensor, clusters: int, pull: float) -> Tensor:
    """Relabel by the neighbours' votes, which count more for small clusters. Only contested rows can move."""
    shares, scales = functional.one_hot(labels, clusters).float(), torch.ones(clusters)
    for number in range(1, _VOTING_ROUNDS + 1):
        sharpness = 1 + number / _VOTING_ROUNDS  # Soft votes let borders move; sharp ones settle them.
        votes = times(walk, shares).clamp_min_(1e-6).log_().mul_(sharpness).exp_()
        scales = _scales(votes, scales, pull, steps=3)
        shares = votes.mul_(scales).div_(votes.sum(1, keepdim=True))
    return shares.argmax(1)


def _scales(kernel: Tensor, scales: Tensor, pull: float, steps: int) -> Tensor:
    """Sinkhorn's steps, from `scales` towards the factors for the columns of an (N, K) `kernel`."""
    mean_size = len(kernel) / kernel.shape[1]
    for _ in range(steps):
        scales = (mean_size / (kernel.T @ (kernel @ scales).reciprocal())) ** (pull / (1 + pull))
    return scales
