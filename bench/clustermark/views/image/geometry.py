"""Operations that move pixels. Images are float (N, 3, H, W) in [0, 1]; each has its own parameters."""

import math

import torch
from torch import Tensor


def resized_crop(images: Tensor, boxes: Tensor, size: int) -> Tensor:
    """Resize each (left, top, width, height) box to a square, as Pillow's bicubic filter does.

    Resampling is linear and separable, so each image needs only a matrix on either side.
    """
    left, top, width, height = boxes.unbind(1)
    rows = _bicubic_weights(top, height, images.shape[2], size)
    columns = _bicubic_weights(left, width, images.shape[3], size)
    return _filter(images, rows, columns).clamp_(0, 1)


def resize(images: Tensor, size: int, centre: float = 1.0) -> Tensor:
    """Resize the central `centre` of each side to a square."""
    height, width = images.shape[2:]
    if centre == 1 and height == width == size:
        return images
    share = torch.full((1,), centre, device=images.device)
    return resized_crop(
        images, torch.stack([(1 - share) / 2 * width, (1 - share) / 2 * height, share * width, share * height], 1), size
    )


def blur(images: Tensor, sigmas: Tensor) -> Tensor:
    """Gaussian blur of square images. A sigma of zero leaves its image as it is."""
    places = torch.arange(images.shape[2], device=images.device)
    spread = (places[:, None] - places) / sigmas.clamp_min(1e-3)[:, None, None]
    weights = (-0.5 * spread.square()).clamp_min(-30).exp()  # The floor keeps slow denormal numbers out.
    weights /= weights.sum(2, keepdim=True)
    return _filter(images, weights, weights)


def flip(images: Tensor, chosen: Tensor) -> Tensor:
    return torch.where(chosen[:, None, None, None], images.flip(3), images)


def warp(images: Tensor, matrices: Tensor) -> Tensor:
    """Nearest-neighbour sampling with black fill. Each (2, 3) matrix maps output (x, y, 1) to input (x, y)."""
    _, channels, height, width = images.shape
    xs = torch.arange(width, device=images.device) + 0.5
    ys = torch.arange(height, device=images.device)[:, None] + 0.5
    along_x, along_y, shift = matrices[..., None, None].unbind(2)
    x, y = (along_x * xs + along_y * ys + shift).floor().long().flatten(2).unbind(1)
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    index = ((y * width + x) * inside)[:, None].expand(-1, channels, -1)
    return (images.flatten(2).gather(2, index) * inside[:, None]).view(images.shape)


def affine(size: int, degrees: Tensor, shear: Tensor, shift: Tensor) -> Tensor:
    """Matrices for `warp`: anticlockwise rotation about the centre, (x, y) shear about the top left, (x, y) shift."""
    angle = degrees * (math.pi / 180)
    cos, sin, middle = angle.cos(), angle.sin(), size / 2
    x = torch.stack([cos, shear[:, 0] - sin, middle * (1 - cos + sin) + shift[:, 0]], 1)
    y = torch.stack([shear[:, 1] + sin, cos, middle * (1 - cos - sin) + shift[:, 1]], 1)
    return torch.stack([x, y], 1)


def cut_out(images: Tensor, centres: Tensor, half_widths: Tensor) -> Tensor:
    """Zero a square around each (x, y) centre of square images, clipped at the borders."""
    offsets = torch.arange(images.shape[2], device=images.device) - centres[..., None]
    near = (offsets >= -half_widths[:, None, None]) & (offsets < half_widths[:, None, None])
    return images * ~(near[:, 1, None, :, None] & near[:, 0, None, None, :])


def _filter(images: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    across = (images.flatten(1, 2) @ columns.mT).unflatten(1, images.shape[1:3])
    return rows[:, None] @ across


def _bicubic_weights(start: Tensor, length: Tensor, source: int, size: int) -> Tensor:
    """(N, size, source). The kernel widens when it shrinks an image, which prevents aliasing."""
    start, length = start[:, None, None], length[:, None, None]
    places = torch.arange(source, device=start.device) + 0.5
    centres = start + (torch.arange(size, device=start.device)[:, None] + 0.5) * length / size
    distance = ((places - centres) / (length / size).clamp_min(1)).abs_().clamp_max_(2)
    inner, outer = (
        (1.5 * distance - 2.5) * distance.square() + 1,
        ((2.5 - 0.5 * distance) * distance - 4) * distance + 2,
    )
    weights = torch.where(distance < 1, inner, outer) * ((places >= start) & (places <= start + length))
    return weights / weights.sum(2, keepdim=True)
