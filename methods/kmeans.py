"""k-means on pixels."""

from dataclasses import dataclass

from clustermark.toolkit import Count
from clustermark.toolkit.pixels import PixelSettings, read_pixels
from clustermark.toolkit.task import Clustering, Task


@dataclass(frozen=True, kw_only=True)
class Settings(PixelSettings):
    starts: Count = 10
    """k-means keeps the best of this many starts."""


def fit(task: Task, settings: Settings) -> Clustering:
    return Clustering(task.kmeans(read_pixels(task, settings), settings.starts).assignments)
