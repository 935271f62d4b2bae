"""k-means on the training device: greedy k-means++ starts, then Lloyd's algorithm."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

__all__ = ["KMeans", "kmeans", "nearest_centre"]

_MAX_ITERATIONS = 300
_TOLERANCE = 1e-4


@dataclass(frozen=True)
class KMeans:
    """(K, d) `centres`, (N,) `assignments`, and the `inertia`: the sum of squared distances to the centres."""

    centres: Tensor
    assignments: Tensor
    inertia: float


def kmeans(points: Tensor, clusters: int, seed: int, starts: int = 10) -> KMeans:
    """k-means on the points' device. Starts and stopping follow scikit-learn's defaults.

    Args:
        points: (N, d).
        clusters: K.
        seed: Of the starts.
        starts: How many runs; that of the lowest inertia is kept.
    """
    mean = points.mean(0)
    points = points - mean  # Distances from products lose fewer digits near the origin.
    seeds = _spread_out_rows(points, clusters, starts, torch.Generator().manual_seed(seed))
    tolerance = _TOLERANCE * float(points.var(0, correction=0).mean())
    best = min((_lloyd(points, points[rows], tolerance) for rows in seeds), key=lambda run: run.inertia)
    return KMeans(best.centres + mean, best.assignments, best.inertia)


def _spread_out_rows(points: Tensor, clusters: int, starts: int, generator: torch.Generator) -> Tensor:
    """(starts, clusters) rows by greedy k-means++. All starts share each matrix product."""
    norms = points.square().sum(1)
    every_start = torch.arange(starts, device=points.device)

    def distances_from(rows: Tensor) -> Tensor:
        return (points[rows] @ points.T).mul_(-2).add_(norms).add_(norms[rows][..., None]).clamp_min_(0)

    chosen = [torch.randint(len(points), (starts,), generator=generator).to(points.device)]
    nearest = distances_from(chosen[0])
    for _ in range(clusters - 1):
        # On the host, because a cumulative sum of floats is not deterministic on a GPU.
        totals = nearest.cpu().double().cumsum(1)
        draws = torch.rand(starts, 2 + int(math.log(clusters)), generator=generator) * totals[:, -1:]
        candidates = torch.searchsorted(totals, draws).clamp_max(len(points) - 1).to(points.device)
        outcomes = torch.minimum(distances_from(candidates), nearest[:, None])
        best = outcomes.sum(2).argmin(1)
        chosen.append(candidates[every_start, best])
        nearest = outcomes[every_start, best]
    return torch.stack(chosen, dim=1)


def _lloyd(points: Tensor, centres: Tensor, tolerance: float) -> KMeans:
    assignments = nearest_centre(points, centres)
    sums = torch.zeros_like(centres).index_add_(0, assignments, points)
    for _ in range(_MAX_ITERATIONS):
        counts = assignments.bincount(minlength=len(centres))
        means = sums / counts.clamp_min(1)[:, None]
        empty = (counts == 0).nonzero().squeeze(1)
        if len(empty):
            misfit = (points - means[assignments]).square().sum(1)
            means[empty] = points[misfit.topk(len(empty)).indices]
        shift, centres = float((means - centres).square().sum()), means
        previous, assignments = assignments, nearest_centre(points, centres)
        moved = (previous != assignments).nonzero().squeeze(1)
        if shift <= tolerance or not len(moved):
            break
        sums.index_add_(0, assignments[moved], points[moved]).index_add_(0, previous[moved], points[moved], alpha=-1)
    return KMeans(centres, assignments, float((points - centres[assignments]).square().sum()))


def nearest_centre(points: Tensor, centres: Tensor) -> Tensor:
    """The (N,) numbers of the nearest of (K, d) `centres` to each of (N, d) `points`."""
    return torch.addmm(centres.square().sum(1), points, centres.T, alpha=-2).min(1).indices
