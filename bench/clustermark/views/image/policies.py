"""TCL's weak and strong views. Parameters are drawn on the host, so choosing rows never waits for the device."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

import torch
from torch import Tensor

from clustermark.errors import ClustermarkError
from clustermark.runtime.tensors import send
from clustermark.settings import Fraction, NonNegative, Range
from clustermark.views.image import colour, geometry

Operation = Callable[[Tensor, Tensor], Tensor]
Normalisation = Literal["imagenet", "cifar10", "cifar100", "unit"]
STATISTICS = {
    "imagenet": ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
    "cifar10": ((0.4914, 0.4822, 0.4465), (0.2023, 0.1994, 0.2010)),
    "cifar100": ((0.5071, 0.4867, 0.4408), (0.2675, 0.2565, 0.2761)),
    "unit": ((0.0, 0.0, 0.0), (1.0, 1.0, 1.0)),
}
VIEW_NAMES = ("weak", "strong", "strokes")
_PAPER_SIZE = 224
_CROP_ATTEMPTS = 10
_STRONG_DEPTH = 4
# The strong view has fourteen operations: identity, these eight with the range of their amounts, and five warps.
_COLOUR_OPERATIONS: list[tuple[Operation, float, float]] = [
    (lambda images, _: colour.autocontrast(images), 0, 0),
    (lambda images, _: colour.equalise(images), 0, 0),
    (colour.solarise, 0, 256),
    (colour.saturation, 0.05, 0.95),
    (colour.contrast, 0.05, 0.95),
    (colour.brightness, 0.05, 0.95),
    (colour.sharpness, 0.05, 0.95),
    (colour.posterise, 4, 8),
]
# Rotation, shear in x and y, and translation in x and y.
_WARPS = 5


@dataclass(frozen=True, kw_only=True)
class ImageViews:
    """Each view takes float (N, 3, H, W) images in [0, 1] and gives normalised squares of `image_size`."""

    image_size: Annotated[int, Range(at_least=8)] = _PAPER_SIZE
    """The side, in pixels, that the network sees."""
    normalisation: Normalisation = "imagenet"
    """Whose means and deviations normalise the pixels."""
    plain_crop: Annotated[float, Range(above=0, at_most=1)] = 0.875
    """The central share of each side that the plain view keeps: 224 of 256."""
    smallest_crop: Annotated[float, Range(above=0, at_most=1)] = 0.2
    """The least share of the area that a random crop keeps."""
    jitter: tuple[NonNegative, ...] = (0.4, 0.4, 0.2, 0.1)
    """The reach of colour jitter: brightness, contrast, saturation and hue."""
    blur_probability: Fraction = 0.5
    """How often the weak view is blurred."""
    largest_cutout: Fraction = 75 / _PAPER_SIZE
    """The largest share of the side that the strong view's cutout hides."""

    def check_image_views(self) -> None:
        if len(self.jitter) != 4:
            raise ClustermarkError("jitter takes four values: brightness, contrast, saturation and hue")

    def plain(self, images: Tensor) -> Tensor:
        return normalise(geometry.resize(images, self.image_size, self.plain_crop), self.normalisation)

    def weak(self, images: Tensor) -> Tensor:
        """Crop, flip, colour jitter, greyscale and blur."""
        count, device = len(images), images.device
        boxes = _draw_crops(count, images.shape[2], images.shape[3], self.smallest_crop)
        images = geometry.resized_crop(images, send(boxes, device), self.image_size)
        images = geometry.flip(images, send(_chance(count, 0.5), device))

        jittered, orders = _chance(count, 0.8), torch.rand(count, 4).argsort(1)
        operations = (colour.brightness, colour.contrast, colour.saturation, colour.hue)
        ranges = [*((max(0, 1 - reach), 1 + reach) for reach in self.jitter[:3]), (-self.jitter[3], self.jitter[3])]
        for turn in orders.T:
            for number, (operation, (low, high)) in enumerate(zip(operations, ranges, strict=True)):
                _apply(images, jittered & (turn == number), operation, _uniform(count, low, high))

        _apply(images, _chance(count, 0.2), lambda part, _: colour.grey(part).expand_as(part), torch.zeros(count))
        sigmas = _uniform(count, 0.1, 2) * self.image_size / _PAPER_SIZE
        _apply(images, _chance(count, self.blur_probability), geometry.blur, sigmas)
        return normalise(images, self.normalisation)

    def strong(self, images: Tensor) -> Tensor:
        """Flip, four of the fourteen operations drawn with replacement, and cutout."""
        count, device, size = len(images), images.device, self.image_size
        images = geometry.flip(geometry.resize(images, size), send(_chance(count, 0.5), device))
        for choice in torch.randint(_WARPS + len(_COLOUR_OPERATIONS) + 1, (_STRONG_DEPTH, count)):
            amounts = _uniform(count, -1, 1)[:, None] * (choice[:, None] == torch.arange(_WARPS))
            matrices = geometry.affine(size, 30 * amounts[:, 0], 0.1 * amounts[:, 1:3], 0.1 * size * amounts[:, 3:])
            _apply(images, choice < _WARPS, geometry.warp, matrices)
            for number, (operation, low, high) in enumerate(_COLOUR_OPERATIONS, _WARPS):
                _apply(images, choice == number, operation, _uniform(count, low, high))

        lengths = torch.randint(1, max(1, round(self.largest_cutout * size)) + 1, (count,))
        centres = torch.randint(size, (count, 2))
        return geometry.cut_out(
            normalise(images, self.normalisation), send(centres, device), send(lengths // 2, device)
        )

    def strokes(self, images: Tensor) -> Tensor:
        """For handwriting, which flips and colours would spoil: a small crop, turn, slant and shift."""
        count, device, size = len(images), images.device, self.image_size
        boxes = _draw_crops(count, images.shape[2], images.shape[3], self.smallest_crop)
        images = geometry.resized_crop(images, send(boxes, device), size)
        amounts = torch.rand(count, _WARPS) * 2 - 1
        matrices = geometry.affine(size, 15 * amounts[:, 0], 0.1 * amounts[:, 1:3], 0.08 * size * amounts[:, 3:])
        return normalise(geometry.warp(images, send(matrices, device)), self.normalisation)


def to_floats(pixels: Tensor) -> Tensor:
    """From uint8 (N, H, W, 3) to float (N, 3, H, W) in [0, 1]."""
    return pixels.permute(0, 3, 1, 2).contiguous() / 255


def normalise(images: Tensor, name: Normalisation) -> Tensor:
    mean, deviation = send(torch.tensor(STATISTICS[name]), images.device)[..., None, None]
    return (images - mean).div_(deviation)


def _chance(count: int, probability: float) -> Tensor:
    return torch.rand(count) < probability


def _uniform(count: int, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(count)


def _apply(images: Tensor, chosen: Tensor, operation: Operation, parameters: Tensor) -> None:
    """Change the chosen images in place."""
    rows = chosen.nonzero().squeeze(1)
    if len(rows):
        index = send(rows, images.device)
        images.index_copy_(0, index, operation(images.index_select(0, index), send(parameters[rows], images.device)))


def _draw_crops(count: int, height: int, width: int, smallest: float) -> Tensor:
    """(left, top, width, height): of ten draws of area and aspect the first that fits, else the whole image."""
    areas = height * width * (smallest + (1 - smallest) * torch.rand(count, _CROP_ATTEMPTS))
    aspects = (math.log(4 / 3) * (2 * torch.rand(count, _CROP_ATTEMPTS) - 1)).exp()
    whole = torch.tensor([width, height])
    sizes = torch.stack([areas * aspects, areas / aspects], 2).sqrt().round().clamp_min(1)
    sizes = torch.cat([sizes, whole.expand(count, 1, 2)], 1)
    sizes = sizes[torch.arange(count), (sizes <= whole).all(2).int().argmax(1)]
    return torch.cat([(torch.rand(count, 2) * (whole - sizes + 1)).floor(), sizes], 1)
