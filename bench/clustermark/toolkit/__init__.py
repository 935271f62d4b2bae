"""All that a method of your own needs, and the names that stay the same from release to release."""

import numpy as np

from clustermark.settings import BatchSize, Count, Fraction, Location, NonNegative, Positive, Range, Whole
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.loop import Batches, Stage, Step, train
from clustermark.toolkit.task import Clustering, Task

__all__ = [
    "BatchSize",
    "Batches",
    "Clustering",
    "Count",
    "EncoderSettings",
    "Fraction",
    "Location",
    "NonNegative",
    "Positive",
    "Range",
    "Stage",
    "Step",
    "Task",
    "Whole",
    "embed",
    "train",
]


def embed(task: Task, settings: EncoderSettings) -> np.ndarray:
    """Cached (N, d) embeddings of the task's texts or images by a frozen encoder, scaled to unit length."""
    embeddings = frozen_features(task, settings)[1].cpu().numpy()
    return embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True).clip(1e-12)
