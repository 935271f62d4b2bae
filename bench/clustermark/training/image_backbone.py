"""Images, read from their memory map a batch at a time and viewed on the training device."""

from dataclasses import dataclass, fields

import torch
from torch import Tensor

from clustermark.errors import ClustermarkError, unknown
from clustermark.nn.image_encoder import FROM_SCRATCH, Architecture, ImageEncoder
from clustermark.nn.image_views.policies import VIEW_NAMES, ImageViews, to_floats
from clustermark.nn.pretrained import freeze_below
from clustermark.nn.tensors import send
from clustermark.settings import Location, Whole
from clustermark.training.backbone import Backbone, View
from clustermark.training.image_features import load_image_encoder
from clustermark.training.loop import Step
from clustermark.training.task import Task


@dataclass(frozen=True, kw_only=True)
class ImageBackboneSettings(ImageViews):
    encoder: Location = "resnet34"  # cnn, resnet18, resnet34, resnet50, or a Hugging Face model.
    trained_layers: Whole | None = None  # Of a pretrained encoder, from the top. None trains everything.
    small_stem: bool = False
    final_linear: bool = False
    views: tuple[str, ...] = ("weak", "strong")

    def check_image_backbone(self) -> None:
        self.check_image_views()
        if len(self.views) not in (1, 2):
            raise ClustermarkError(f"views takes one or two names, not {len(self.views)}")
        for name in self.views:
            if name not in VIEW_NAMES:
                raise unknown("image view", name, VIEW_NAMES)
        if self.encoder in FROM_SCRATCH and self.trained_layers is not None:
            raise ClustermarkError(f"{self.encoder} is trained from scratch, so trained_layers must be none")


class ImageBackbone(Backbone):
    encoder: ImageEncoder

    def __init__(self, task: Task, settings: ImageBackboneSettings) -> None:
        super().__init__()
        self._images, self._device = task.images, task.device
        self._view_names = ["plain", settings.views[0], settings.views[-1]]
        self.extra_rows = 0 if task.images.extra is None else len(task.images.extra)

        views = ImageViews(**{field.name: getattr(settings, field.name) for field in fields(ImageViews)})
        if settings.encoder in FROM_SCRATCH:
            network = Architecture(
                name=settings.encoder, small_stem=settings.small_stem, final_linear=settings.final_linear
            )
            self.encoder = ImageEncoder(network, views, task.images.pixels.shape[1]).to(task.device)
        else:
            self.encoder = load_image_encoder(task, settings.encoder, views)
            if settings.trained_layers is not None:
                freeze_below(self.encoder.model, settings.trained_layers)
            for name, weights in self.encoder.named_parameters():
                if "position_embedding" in name:  # Resizing them has no deterministic gradient on a GPU.
                    weights.requires_grad_(False)

    def forward(self, step: Step, *views: View) -> Tensor:
        images = self.read(step.rows)
        return self.encoder(torch.cat([getattr(self.encoder.views, self._view_names[view])(images) for view in views]))

    def read(self, rows: Tensor) -> Tensor:
        """These rows as floats on the device. They are all scored images or all extra ones."""
        pixels, scored = self._images.pixels, len(self._images)
        if self._images.extra is not None and rows[0] >= scored:
            pixels, rows = self._images.extra, rows - scored
        return to_floats(send(torch.from_numpy(pixels[rows.numpy()]), self._device))

    def embed(self, first: int | None = None) -> Tensor:
        return self.encoder.embed(self._images.pixels[:first])
