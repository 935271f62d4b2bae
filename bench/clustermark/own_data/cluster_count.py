"""Choosing K for a user's inputs."""

import logging

from clustermark.toolkit.counting import find_count
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.task import Task

_log = logging.getLogger(__name__)


def choose_count(task: Task, settings: EncoderSettings, least: int | None, most: int | None, distinct: int) -> int:
    """The K that suits the task's inputs best, within the bounds that are given. `distinct` counts those inputs."""
    frozen, embeddings = frozen_features(task, settings)
    texts = task.texts if task.has_texts else [""] * len(embeddings)
    found = find_count(frozen, embeddings, texts, task.seed_for("count"), least, most)
    count, wanted = min(found.best, distinct), min(found.unbounded, distinct)
    _log.info("chose K = %d", count)
    if wanted != count:
        side = "above" if wanted > count else "below"
        _log.warning("the inputs suggest K = %d, which is %s the range given; widen it or leave K out", wanted, side)
    return count
