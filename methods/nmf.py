"""Non-negative matrix factorisation of pixels into K parts. An image joins the part that adds most to it."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from clustermark.toolkit import Count
from clustermark.toolkit.pixels import PixelSettings, read_pixels
from clustermark.toolkit.task import Clustering, Task


@dataclass(frozen=True, kw_only=True)
class Settings(PixelSettings):
    iterations: Count = 200
    """The most iterations of the factorisation."""


def fit(task: Task, settings: Settings) -> Clustering:
    factorisation = NMF(task.clusters, init="random", max_iter=settings.iterations, random_state=task.seed_for("nmf"))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # The budget is a setting.
        weights = factorisation.fit_transform(read_pixels(task, settings).cpu().numpy())
    weights *= np.linalg.norm(factorisation.components_, axis=1)  # Either factor could hold a part's scale.
    return Clustering(weights.argmax(1), embeddings=weights)
