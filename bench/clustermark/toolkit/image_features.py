"""What a frozen pretrained encoder makes of a task's images, made once into the cache."""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch
from torch import Tensor

from clustermark.encoders.image import ImageEncoder
from clustermark.errors import ClustermarkError
from clustermark.views.image.policies import ImageViews

if TYPE_CHECKING:
    from clustermark.toolkit.task import Task


def load_image_encoder(task: Task, location: str, views: ImageViews) -> ImageEncoder:
    with task.phase("load"):
        pretrained = task.pretrained(location)
        model = pretrained.model()
        if getattr(model, "vision_model", model).main_input_name != "pixel_values":
            raise ClustermarkError(f"the encoder {pretrained.name!r} does not read images")
        return ImageEncoder(model, views, task.images.pixels.shape[1]).to(task.device)


def frozen_image_features(task: Task, location: str, size: int) -> tuple[ImageEncoder, Tensor]:
    """The encoder, and its embeddings of the whole images at this size."""
    encoder = load_image_encoder(task, location, ImageViews(image_size=size, plain_crop=1.0))
    pretrained, pixels = task.pretrained(location), task.images.pixels
    recipe = {"model": [pretrained.name, pretrained.revision], "size": size, "images": task.images.sha256}
    with task.phase("encode"):
        values = task.cache.array(
            "image-embeddings", recipe, len(pixels), lambda part: encoder.embed(pixels[part]).cpu().numpy()
        )
    return encoder, torch.from_numpy(values).to(task.device)
