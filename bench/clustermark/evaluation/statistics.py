"""What a few seeds can and cannot show."""

import math
from collections.abc import Sequence
from statistics import fmean, variance

from scipy.stats import t

LEVEL = 0.95


def difference_interval(
    before: Sequence[float], after: Sequence[float], comparisons: int = 1, least_reach: float = 0
) -> tuple[float, float] | None:
    """Welch's interval for the change of the mean, or None if a side has one seed.

    It is widened by Bonferroni's rule, so that this many intervals all hold at once at the 95% level.
    """
    if min(len(before), len(after)) < 2:
        return None
    change = fmean(after) - fmean(before)
    parts = [(variance(side) / len(side), len(side) - 1) for side in (before, after)]
    if (spread := sum(part for part, _ in parts)) < 1e-20:
        return change - least_reach, change + least_reach
    freedom = spread**2 / sum(part**2 / degrees for part, degrees in parts)
    reach = max(least_reach, float(t.ppf(1 - (1 - LEVEL) / (2 * comparisons), freedom)) * math.sqrt(spread))
    return change - reach, change + reach


def prediction_reach(values: Sequence[float]) -> float | None:
    """How far from these seeds' mean one more seed may fall, 19 times in 20. None for one seed."""
    if (count := len(values)) < 2:
        return None
    return float(t.ppf((1 + LEVEL) / 2, count - 1)) * math.sqrt(variance(values) * (1 + 1 / count))
