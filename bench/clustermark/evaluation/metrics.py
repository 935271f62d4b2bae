"""ACC, NMI and ARI. All three come from the contingency table, so a record can be scored again with no data."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def contingency(labels: np.ndarray, assignments: np.ndarray) -> np.ndarray:
    """How many inputs of each class (row) lie in each cluster (column). Both are numbered from 0."""
    table = np.zeros((labels.max() + 1, assignments.max() + 1), dtype=np.int64)
    np.add.at(table, (labels, assignments), 1)
    return table


def best_match(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The classes and the clusters of the best one-to-one match. Where their counts differ, some stay unmatched."""
    return linear_sum_assignment(table, maximize=True)


def joined_by_majority(table: np.ndarray) -> np.ndarray:
    """The table after joining the clusters that have the same commonest class."""
    return table @ np.eye(len(table), dtype=table.dtype)[table.argmax(0)]


def scores(table: np.ndarray) -> dict[str, float]:
    """As fractions. NMI is normalised by the arithmetic mean of the two entropies."""
    return {"acc": float(table[best_match(table)].sum() / table.sum()), "nmi": _nmi(table), "ari": _ari(table)}


def _nmi(table: np.ndarray) -> float:
    marginal = _entropy(table.sum(0)) + _entropy(table.sum(1))
    return min(1.0, max(0.0, 2 * (marginal - _entropy(table)) / marginal)) if marginal else 1.0


def _entropy(counts: np.ndarray) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log(shares)).sum())


def _ari(table: np.ndarray) -> float:
    both, same_class, same_cluster, pairs = map(_pairs, (table, table.sum(1), table.sum(0), table.sum()))
    room = pairs * (same_class + same_cluster) - 2 * same_class * same_cluster
    return 2 * (pairs * both - same_class * same_cluster) / room if room else 1.0


def _pairs(counts: np.ndarray) -> int:
    return int((counts * (counts - 1) // 2).sum())
