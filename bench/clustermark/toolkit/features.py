"""Embeddings of texts or images by a pretrained encoder that is not trained further."""

from dataclasses import dataclass
from typing import Annotated

from torch import Tensor

from clustermark.settings import Count, Location, Range
from clustermark.toolkit.image_features import frozen_image_features
from clustermark.toolkit.model import Encoder
from clustermark.toolkit.task import Task
from clustermark.toolkit.text_features import PAPER_ENCODER, TextFeatures


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    """A method whose settings inherit these gets the encoder of each profile."""

    encoder: Location = PAPER_ENCODER
    max_tokens: Count = 32
    image_size: Annotated[int, Range(at_least=8)] = 224


def frozen_features(task: Task, settings: EncoderSettings) -> tuple[Encoder, Tensor]:
    """The encoder and its (N, d) embeddings, which all methods and seeds share through the cache."""
    if not task.has_texts:
        return frozen_image_features(task, settings.encoder, settings.image_size)
    features = TextFeatures.load(task, settings.encoder, settings.max_tokens)
    return features.encoder, features.embeddings(task.texts)
