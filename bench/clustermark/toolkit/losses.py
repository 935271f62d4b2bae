"""The losses of SCCL, TCL and DEC. None of them waits for the device or branches on a tensor's values."""

import math

import torch
from torch import Tensor
from torch.nn import functional

UNLABELLED = -1


def info_nce(first: Tensor, second: Tensor, temperature: float, pseudo_labels: Tensor | None = None) -> Tensor:
    """InfoNCE over two (M, d) views, with all 2M vectors as anchors.

    With (M,) `pseudo_labels`, other rows of an anchor's label are no longer its negatives (TCL's boosting).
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
    """log q, of shape (N, K), where q ∝ (1 + ‖e − μ‖² / α)^(−(α + 1) / 2)."""
    distances = embeddings.square().sum(1, keepdim=True) - 2 * embeddings @ centres.T + centres.square().sum(1)
    return (-(alpha + 1) / 2 * (distances.clamp_min(0) / alpha).log1p()).log_softmax(1)


def sharpened_target(log_assignments: Tensor) -> Tensor:
    """p ∝ q² / Σ_rows q, with no gradient."""
    log_q = log_assignments.detach()
    return (2 * log_q - log_q.logsumexp(0)).softmax(1)


def cluster_kl(log_assignments: Tensor, target: Tensor | None = None) -> Tensor:
    """The mean over rows of KL(p ‖ q). By default p is sharpened from this batch, as in SCCL."""
    target = sharpened_target(log_assignments) if target is None else target
    return functional.kl_div(log_assignments, target, reduction="batchmean")


def imbalance(probabilities: Tensor) -> Tensor:
    """log K − H(mean assignment): zero when the K clusters are used equally."""
    shares = probabilities.mean(0).clamp_min(1e-12)
    return math.log(len(shares)) + (shares * shares.log()).sum()


def cluster_contrast(first: Tensor, second: Tensor, temperature: float) -> Tensor:
    """TCL's cluster loss on two (N, K) probability matrices: InfoNCE on columns, plus each view's imbalance."""
    return info_nce(first.T, second.T, temperature) + imbalance(first) + imbalance(second)


def balanced_cross_entropy(logits: Tensor, pseudo_labels: Tensor) -> Tensor:
    """Cross-entropy on the labelled rows, with every class present weighing the same. Zero if no row has a label."""
    members = (pseudo_labels[:, None] == torch.arange(logits.shape[1], device=logits.device)).to(logits.dtype)
    weights = members / members.sum(0).clamp_min(1)
    return -(weights * logits.log_softmax(1)).sum() / weights.sum().clamp_min(1)


def update_pseudo_labels(probabilities: Tensor, labels: Tensor, ratio: float, threshold: float) -> Tensor:
    """One update of TCL's memory for a batch.

    Each cluster offers its ⌈ratio · N / K⌉ most confident members. A row with no label takes the offer, a row with
    one keeps it, and any row whose confidence is under `threshold` loses it.
    """
    size, clusters = probabilities.shape
    confidence, predicted = probabilities.max(1)
    rank = confidence.argsort(descending=True, stable=True).argsort()
    members_ahead = ((predicted[:, None] == predicted) & (rank[:, None] > rank)).sum(1)
    offered = members_ahead < math.ceil(ratio * size / clusters)
    labels = torch.where(offered & (labels == UNLABELLED), predicted, labels)
    return labels.masked_fill(confidence < threshold, UNLABELLED)
