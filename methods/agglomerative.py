"""Ward's agglomerative clustering of pixels."""

from dataclasses import dataclass

from clustermark.toolkit import Count
from clustermark.toolkit.graphs import principal_components
from clustermark.toolkit.pixels import PixelSettings, read_pixels
from clustermark.toolkit.task import Clustering, Task

from ._linkage import link


@dataclass(frozen=True, kw_only=True)
class Settings(PixelSettings):
    components: Count = 128
    """Principal components in which images are linked."""
    most_linked: Count = 20000
    """Linkage needs memory for every pair, so images beyond this many join the nearest mean of a linked sample."""


def fit(task: Task, settings: Settings) -> Clustering:
    points = principal_components(read_pixels(task, settings), settings.components).cpu()
    return Clustering(link(points, task.clusters, "ward", settings.most_linked))
