"""k-means on the embeddings of a frozen encoder: the row that every trained method has to beat."""

from dataclasses import dataclass

from torch.nn import functional

from clustermark.toolkit import Count
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.heads import Centres
from clustermark.toolkit.model import Model
from clustermark.toolkit.task import Clustering, Task


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    normalise: bool = True
    """Scale embeddings to unit length."""
    starts: Count = 10
    """k-means keeps the best of this many starts."""


def fit(task: Task, settings: Settings) -> Clustering:
    encoder, embeddings = frozen_features(task, settings)
    if settings.normalise:
        embeddings = functional.normalize(embeddings)
    means = task.kmeans(embeddings, settings.starts)
    model = Model(encoder, Centres.at(means.centres, normalise=settings.normalise))
    return Clustering(means.assignments, embeddings=embeddings, model=model)
