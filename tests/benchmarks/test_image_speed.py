import os
import random

import pytest
import torch
from PIL import Image, ImageEnhance, ImageFilter, ImageOps
from torch.utils.data import DataLoader, Dataset
from torchvision import transforms

from clustermark.nn.image_views.policies import STATISTICS, ImageViews, to_floats
from clustermark.pipeline.method_code import import_method
from clustermark.training.loop import take_step
from support import ROOT, task_in

BATCH, SIDE = 256, 32
VIEWS = ImageViews(image_size=SIDE, blur_probability=1)
AFFINE = Image.Transform.AFFINE
# Each takes an image and a number between 0 and 1.
OPERATIONS = [
    lambda image, _: image,
    lambda image, _: ImageOps.autocontrast(image),
    lambda image, _: ImageOps.equalize(image),
    lambda image, amount: image.rotate(60 * amount - 30),
    lambda image, amount: ImageOps.solarize(image, 256 * amount),
    lambda image, amount: ImageOps.posterize(image, 4 + int(4 * amount)),
    *(
        lambda image, amount, kind=kind: kind(image).enhance(0.05 + 0.9 * amount)
        for kind in (ImageEnhance.Color, ImageEnhance.Contrast, ImageEnhance.Brightness, ImageEnhance.Sharpness)
    ),
    lambda image, amount: image.transform(image.size, AFFINE, (1, 0.2 * amount - 0.1, 0, 0, 1, 0)),
    lambda image, amount: image.transform(image.size, AFFINE, (1, 0, 0, 0.2 * amount - 0.1, 1, 0)),
    lambda image, amount: image.transform(image.size, AFFINE, (1, 0, (0.2 * amount - 0.1) * SIDE, 0, 1, 0)),
    lambda image, amount: image.transform(image.size, AFFINE, (1, 0, 0, 0, 1, (0.2 * amount - 0.1) * SIDE)),
]


class PerImageViews(Dataset):
    def __init__(self, pixels):
        self.pixels = pixels
        self.flip = transforms.RandomHorizontalFlip()
        self.finish = transforms.Compose([transforms.ToTensor(), transforms.Normalize(*STATISTICS["imagenet"])])
        crop = transforms.RandomResizedCrop(SIDE, (0.2, 1), interpolation=transforms.InterpolationMode.BICUBIC)
        jitter = transforms.RandomApply([transforms.ColorJitter(*VIEWS.jitter)], 0.8)
        self.weak = transforms.Compose([crop, self.flip, jitter, transforms.RandomGrayscale(0.2)])

    def __len__(self):
        return len(self.pixels)

    def __getitem__(self, row):
        image = Image.fromarray(self.pixels[row])
        weak = self.weak(image).filter(ImageFilter.GaussianBlur(random.uniform(0.1, 2) * SIDE / 224))
        strong = self.flip(image)
        for operation in random.choices(OPERATIONS, k=4):
            strong = operation(strong, random.random())
        strong, half, x, y = (
            self.finish(strong),
            random.randint(1, 11) // 2,
            random.randrange(SIDE),
            random.randrange(SIDE),
        )
        strong[:, max(0, y - half) : y + half, max(0, x - half) : x + half] = 0
        return self.finish(weak), strong


def both_views(pixels, device):
    images = to_floats(torch.tensor(pixels, device=device))
    return VIEWS.weak(images), VIEWS.strong(images)


def test_image_views(side, measure, dataset, device, tmp_path):
    task_in(tmp_path, [], device=device)
    pixels = dataset("cifar10-test").inputs().pixels[: 16 * BATCH]
    loader = DataLoader(PerImageViews(pixels), BATCH, num_workers=min(16, os.cpu_count()), persistent_workers=True)

    def batched():
        for start in range(0, len(pixels), BATCH):
            both_views(pixels[start : start + BATCH], device)

    def per_image():
        for weak, strong in loader:
            weak.to(device), strong.to(device)

    measure("Weak and strong views of 4,096 images", batched if side == "clustermark" else per_image, rounds=5)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_share_of_views_in_a_step(side, measure, dataset, device, tmp_path):
    """Here the baseline is the whole step of ResNet-18, so 6.7x means that views take 15% of it."""
    tcl, task = (
        import_method(ROOT / "methods" / "tcl.py"),
        task_in(tmp_path, dataset("cifar10-test").inputs(), 10, device=device),
    )
    stage = tcl.Tcl(task, tcl.Settings(encoder="resnet18", small_stem=True, image_size=SIDE)).contrast_stage()
    steps = stage.batches.steps(task, stage.name, 0)
    work = {
        "clustermark": lambda: both_views(task.images.pixels[:BATCH], device),
        "baseline": lambda: take_step(stage, next(steps)),
    }
    measure("Views against a whole TCL step", work[side], rounds=30)
