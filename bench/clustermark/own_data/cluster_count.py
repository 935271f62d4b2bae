"""Choosing K for a user's inputs."""

import logging

import numpy as np
from sklearn.metrics import silhouette_score
from torch.nn import functional

from clustermark.errors import ClustermarkError
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.kmeans import kmeans
from clustermark.toolkit.task import Task, to_numpy

_log = logging.getLogger(__name__)
_CANDIDATES = 25
_SCORED_ROWS = 5000


def choose_count(task: Task, settings: EncoderSettings, least: int | None, most: int | None, distinct: int) -> int:
    """The K that suits the task's inputs best, within the bounds that are given. `distinct` counts those inputs."""
    points = functional.normalize(frozen_features(task, settings)[1][:_SCORED_ROWS])
    if float((points - points[0]).abs().max()) < 1e-5:
        raise ClustermarkError("K cannot be found, because the encoder sees no difference between the inputs")
    least = least or 2
    most = min(most or max(least, distinct // 10), distinct)
    scores = {}
    for count in sorted({round(count) for count in np.geomspace(least, most, _CANDIDATES).tolist()}):
        clusters = to_numpy(kmeans(points, count, task.seed_for("count"), starts=3).assignments)
        scores[count] = silhouette_score(to_numpy(points), clusters) if 1 < len(set(clusters)) < len(clusters) else -1.0
    best = max(scores, key=scores.__getitem__)
    _log.info("chose K = %d", best)
    return best
