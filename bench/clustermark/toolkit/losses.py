"""The losses of SCCL, TCL and DEC. None of them waits for the device or branches on a tensor's values."""

import math

import torch
from torch import Tensor
from torch.nn import functional

__all__ = [
    "UNLABELLED",
    "balanced_cross_entropy",
    "cluster_contrast",
    "cluster_kl",
    "imbalance",
    "info_nce",
    "sharpened_target",
    "student_t_log_assignments",
    "update_pseudo_labels",
]

UNLABELLED = -1
"""The pseudo-label of a row that has none."""


def info_nce(first: Tensor, second: Tensor, temperature: float, pseudo_labels: Tensor | None = None) -> Tensor:
    """InfoNCE with all 2M vectors as anchors.

    Args:
        first, second: (M, d) views of the same rows.
        temperature: Divides the cosines.
        pseudo_labels: (M,). Other rows of an anchor's label are then no longer its negatives, as in TCL's
            boosting.
    """
    size = len(first)
    vectors = functional.normalize(torch.cat([first, second]), dim=1)
    anchors = torch.arange(2 * size, device=first.device)
    positives = anchors.roll(size)
    ignored = anchors[:, None] == anchors
    if pseudo_labels is not None:
        labels = pseudo_labels.repeat(2)
        ignored |= (labels[:, None] == labels) & (labels != UNLABELLED) & (positives[:, None] != anchors)
    similarities = vectors @ vectors.T / temperature
    positive = (vectors[:size] * vectors[size:]).sum(1).mean() / temperature
    return similarities.masked_fill(ignored, -math.inf).logsumexp(1).mean() - positive


def student_t_log_assignments(embeddings: Tensor, centres: Tensor, alpha: float = 1.0) -> Tensor:
    """(N, K) log q, where q ∝ (1 + ‖e − μ‖² / α)^(−(α + 1) / 2).

    Args:
        embeddings: e, (N, d).
        centres: μ, (K, d).
        alpha: α.
    """
    distances = embeddings.square().sum(1, keepdim=True) - 2 * embeddings @ centres.T + centres.square().sum(1)
    return (-(alpha + 1) / 2 * (distances.clamp_min(0) / alpha).log1p()).log_softmax(1)


def sharpened_target(log_assignments: Tensor) -> Tensor:
    """(N, K) p ∝ q² / Σ_rows q, with no gradient, from (N, K) `log_assignments` log q."""
    log_q = log_assignments.detach()
    return (2 * log_q - log_q.logsumexp(0)).softmax(1)


def cluster_kl(log_assignments: Tensor, target: Tensor | None = None) -> Tensor:
    """The mean over rows of KL(p ‖ q).

    Args:
        log_assignments: log q, (N, K).
        target: p, (N, K). By default it is sharpened from this batch, as in SCCL.
    """
    target = sharpened_target(log_assignments) if target is None else target
    return functional.kl_div(log_assignments, target, reduction="batchmean")


def imbalance(probabilities: Tensor) -> Tensor:
    """log K − H(mean row) of (N, K) `probabilities`: zero when the clusters are used equally."""
    shares = probabilities.mean(0).clamp_min(1e-12)
    return math.log(len(shares)) + (shares * shares.log()).sum()


def cluster_contrast(first: Tensor, second: Tensor, temperature: float) -> Tensor:
    """TCL's cluster loss: InfoNCE on columns, plus each view's imbalance.

    Args:
        first, second: (N, K) probabilities under two views.
        temperature: Of InfoNCE.
    """
    return info_nce(first.T, second.T, temperature) + imbalance(first) + imbalance(second)


def balanced_cross_entropy(logits: Tensor, pseudo_labels: Tensor) -> Tensor:
    """Cross-entropy in which every class present weighs the same. Zero if no row has a label.

    Args:
        logits: (N, K).
        pseudo_labels: (N,), with `UNLABELLED` for rows to leave out.
    """
    members = (pseudo_labels[:, None] == torch.arange(logits.shape[1], device=logits.device)).to(logits.dtype)
    weights = members / members.sum(0).clamp_min(1)
    return -(weights * logits.log_softmax(1)).sum() / weights.sum().clamp_min(1)


def update_pseudo_labels(probabilities: Tensor, labels: Tensor, ratio: float, threshold: float) -> Tensor:
    """One update of TCL's memory for a batch. A row that has a label keeps it while it stays confident.

    Args:
        probabilities: (N, K).
        labels: (N,), as they were.
        ratio: Each cluster offers its label to its ⌈ratio · N / K⌉ most confident members.
        threshold: A row whose confidence is lower loses its label.

    Returns:
        The new (N,) labels.
    """
    size, clusters = probabilities.shape
    confidence, predicted = probabilities.max(1)
    rank = confidence.argsort(descending=True, stable=True).argsort()
    members_ahead = ((predicted[:, None] == predicted) & (rank[:, None] > rank)).sum(1)
    offered = members_ahead < math.ceil(ratio * size / clusters)
    labels = torch.where(offered & (labels == UNLABELLED), predicted, labels)
    return labels.masked_fill(confidence < threshold, UNLABELLED)
