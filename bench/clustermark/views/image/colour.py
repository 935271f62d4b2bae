"""Operations on colours, as Pillow defines them. Images are float (N, 3, H, W) in [0, 1]; amounts have shape (N,)."""

import torch
from torch import Tensor


def grey(images: Tensor) -> Tensor:
    """Luma, with one channel."""
    red, green, blue = images.split(1, dim=1)
    return (0.299 * red).add_(green, alpha=0.587).add_(blue, alpha=0.114)


def brightness(images: Tensor, factors: Tensor) -> Tensor:
    return (images * _each(factors)).clamp_(0, 1)


def contrast(images: Tensor, factors: Tensor) -> Tensor:
    return _blend(grey(images).mean((2, 3), keepdim=True), images, factors)


def saturation(images: Tensor, factors: Tensor) -> Tensor:
    return _blend(grey(images), images, factors)


def sharpness(images: Tensor, factors: Tensor) -> Tensor:
    """Blends with a smoothed image: a 3 × 3 mean in which the centre counts five times, borders unchanged."""
    rows = images[:, :, :-2] + images[:, :, 1:-1] + images[:, :, 2:]
    smooth = images.clone()
    smooth[..., 1:-1, 1:-1] = (rows[..., :-2] + rows[..., 1:-1] + rows[..., 2:] + 4 * images[..., 1:-1, 1:-1]) / 13
    return _blend(smooth, images, factors)


def hue(images: Tensor, turns: Tensor) -> Tensor:
    red, green, blue = images.split(1, dim=1)
    value = torch.maximum(torch.maximum(red, green), blue)
    chroma = value - torch.minimum(torch.minimum(red, green), blue)
    sector = torch.where(
        value == red, green - blue, torch.where(value == green, blue - red + 2 * chroma, red - green + 4 * chroma)
    )
    sector = sector / chroma.clamp_min(1e-8) + 6 * _each(turns)
    # Red, green and blue peak at sectors 0, 2 and 4 of the six on the hue circle.
    offset = sector - 2 * torch.arange(3, device=images.device)[:, None, None]
    distance = (offset - 6 * (offset / 6).round()).abs_()
    return value - chroma * distance.sub_(1).clamp_(0, 1)


def solarise(images: Tensor, thresholds: Tensor) -> Tensor:
    """Inverts levels at or above a threshold between 0 and 256."""
    return torch.where(_levels(images) >= _each(thresholds), 1 - images, images)


def posterise(images: Tensor, bits: Tensor) -> Tensor:
    """Keeps ⌊bits⌋ bits a channel."""
    step = _each(2 ** (8 - bits.floor()))
    return (_levels(images) / step).floor_().mul_(step / 255)


def autocontrast(images: Tensor) -> Tensor:
    low, high = images.amin((2, 3), keepdim=True), images.amax((2, 3), keepdim=True)
    has_range = high - low > 0.5 / 255
    return (images - low * has_range) / torch.where(has_range, high - low, 1)


def equalise(images: Tensor) -> Tensor:
    levels = _levels(images).long().flatten(2)
    counts = levels.new_zeros(*levels.shape[:2], 256).scatter_add_(2, levels, torch.ones_like(levels))
    step = (levels.shape[2] - counts.gather(2, levels.amax(2, keepdim=True))) // 255
    table = ((counts.cumsum(2) - counts + step // 2) // step.clamp_min(1)).clamp_max_(255)
    return torch.where(step > 0, table.gather(2, levels), levels).view(images.shape) / 255


def _each(amounts: Tensor) -> Tensor:
    return amounts[:, None, None, None]


def _levels(images: Tensor) -> Tensor:
    return (images * 255).round_()


def _blend(degenerate: Tensor, images: Tensor, factors: Tensor) -> Tensor:
    return (images * _each(factors)).add_(degenerate * _each(1 - factors)).clamp_(0, 1)
