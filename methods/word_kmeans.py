"""k-means on the mean of each text's word vectors: what STCC, Self-Train and HAC-SD are given to improve on."""

from dataclasses import dataclass

from torch.nn import functional

from clustermark.toolkit import Count
from clustermark.toolkit.task import Clustering, Task
from clustermark.toolkit.words import WordSettings, read_words


@dataclass(frozen=True, kw_only=True)
class Settings(WordSettings):
    substitute_width: Count = 48
    """Principal components that are kept of substitute word vectors."""
    starts: Count = 10
    """k-means keeps the best of this many starts."""


def fit(task: Task, settings: Settings) -> Clustering:
    vectors = functional.normalize(read_words(task, settings, settings.substitute_width).sums())
    return Clustering(task.kmeans(vectors.to(task.device), settings.starts).assignments, embeddings=vectors)
