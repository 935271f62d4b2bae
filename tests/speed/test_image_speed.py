import os
import random
from itertools import islice

import pytest
import torch
from PIL import Image, ImageEnhance, ImageFilter, ImageOps
from torch.utils.data import DataLoader, Dataset
from torchvision import transforms

from clustermark.engine.method_code import import_method
from clustermark.toolkit.loop import take_step
from clustermark.toolkit.losses import cluster_contrast, info_nce
from clustermark.views.image.policies import STATISTICS, ImageViews, to_floats
from support import ROOT, task_in

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
BATCH, SIDE, WORKERS = 256, 32, min(16, os.cpu_count())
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
    lambda image, amount: image.transform(image.size, AFFINE, (1, 0, (0.2 * amount - 0.1) * image.width, 0, 1, 0)),
    lambda image, amount: image.transform(image.size, AFFINE, (1, 0, 0, 0, 1, (0.2 * amount - 0.1) * image.width)),
]


class PerImageViews(Dataset):
    def __init__(self, pixels, side=SIDE):
        self.pixels, self.side = pixels, side
        self.resize = transforms.Resize(side, transforms.InterpolationMode.BICUBIC)
        self.flip = transforms.RandomHorizontalFlip()
        self.finish = transforms.Compose([transforms.ToTensor(), transforms.Normalize(*STATISTICS["imagenet"])])
        crop = transforms.RandomResizedCrop(side, (0.2, 1), interpolation=transforms.InterpolationMode.BICUBIC)
        jitter = transforms.RandomApply([transforms.ColorJitter(*VIEWS.jitter)], 0.8)
        self.weak = transforms.Compose([crop, self.flip, jitter, transforms.RandomGrayscale(0.2)])

    def __len__(self):
        return len(self.pixels)

    def __getitem__(self, row):
        image = Image.fromarray(self.pixels[row])
        weak = self.weak(image).filter(ImageFilter.GaussianBlur(random.uniform(0.1, 2) * self.side / 224))
        strong = self.flip(self.resize(image))
        for operation in random.choices(OPERATIONS, k=4):
            strong = operation(strong, random.random())
        strong, half, x, y = (
            self.finish(strong),
            random.randint(1, round(75 * self.side / 224)) // 2,
            random.randrange(self.side),
            random.randrange(self.side),
        )
        strong[:, max(0, y - half) : y + half, max(0, x - half) : x + half] = 0
        return self.finish(weak), strong


def both_views(pixels, device):
    images = to_floats(torch.tensor(pixels, device=device))
    return VIEWS.weak(images), VIEWS.strong(images)


def test_image_views(side, measure, dataset, device, tmp_path):
    task_in(tmp_path, [], device=device)
    pixels = dataset("cifar10-test").inputs().pixels[: 16 * BATCH]
    loader = DataLoader(PerImageViews(pixels), BATCH, num_workers=WORKERS, persistent_workers=True)

    def batched():
        for start in range(0, len(pixels), BATCH):
            both_views(pixels[start : start + BATCH], device)

    def per_image():
        for weak, strong in loader:
            weak.to(device), strong.to(device)

    measure("Weak and strong views of 4,096 images", batched if side == "clustermark" else per_image, rounds=5)


def tcl_network(task, pixels):
    """The encoder of the gpu profile at 32 pixels, and the paper's at 224."""
    tcl = import_method(ROOT / "methods" / "tcl.py")
    encoder = {"encoder": "resnet18", "small_stem": True} if pixels == SIDE else {"encoder": "resnet34"}
    return tcl.Tcl(task, tcl.Settings(**encoder, image_size=pixels, blur_probability=1, batch_size=BATCH)).train()


def epoch_of(task, stage):
    steps = stage.batches.draw(task, stage.name, 0)
    return lambda: [take_step(stage, step) for step in islice(steps, stage.batches.per_epoch)]


def plain_epoch(network, pixels, side, device):
    """Views from a DataLoader, a pass for each view under autocast, and PyTorch's defaults for all else."""
    views = PerImageViews(pixels, side)
    loader = DataLoader(
        views, BATCH, True, num_workers=WORKERS, drop_last=True, persistent_workers=True, pin_memory=True
    )
    model = network.backbone.encoder.model.to(memory_format=torch.contiguous_format)
    optimiser = torch.optim.Adam(network.parameters(), 1e-4, weight_decay=1e-4)

    def epoch():
        for pair in loader:
            with torch.autocast(device.type, torch.bfloat16):
                embeddings = [model(view.to(device, non_blocking=True)) for view in pair]
                instances = [network.instance_head(view).float() for view in embeddings]
                clusters = [network.cluster_head(view).float().softmax(1) for view in embeddings]
            loss = info_nce(*instances, 0.5) + cluster_contrast(*clusters, 1.0)
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            loss.item()

    return epoch


@needs_gpu
@pytest.mark.parametrize("pixels", [SIDE, 224])
def test_tcl_epoch(pixels, side, measure, dataset, device, tmp_path, monkeypatch):
    monkeypatch.setenv("CLUSTERMARK_DETERMINISTIC", "1" if side == "clustermark" else "0")
    task = task_in(tmp_path, dataset("cifar10-test").inputs(), 10, device=device)
    network = tcl_network(task, pixels)
    if side == "clustermark":
        epoch = epoch_of(task, network.contrast_stage())
    else:
        epoch = plain_epoch(network, task.images.pixels, pixels, device)
    measure(f"TCL epoch of 10,000 images at {pixels} pixels", epoch)


@needs_gpu
def test_cost_of_determinism(side, measure, dataset, device, tmp_path, monkeypatch):
    """Here the baseline is our own epoch with determinism off, so 0.8x means that it costs a quarter more."""
    monkeypatch.setenv("CLUSTERMARK_DETERMINISTIC", "1" if side == "clustermark" else "0")
    task = task_in(tmp_path, dataset("cifar10-test").inputs(), 10, device=device)
    measure("Deterministic TCL epoch", epoch_of(task, tcl_network(task, SIDE).contrast_stage()))


@needs_gpu
def test_share_of_views_in_a_step(side, measure, dataset, device, tmp_path):
    """Here the baseline is the whole step of ResNet-18, so 6.7x means that views take 15% of it."""
    task = task_in(tmp_path, dataset("cifar10-test").inputs(), 10, device=device)
    stage = tcl_network(task, SIDE).contrast_stage()
    steps = stage.batches.draw(task, stage.name, 0)
    work = {
        "clustermark": lambda: both_views(task.images.pixels[:BATCH], device),
        "baseline": lambda: take_step(stage, next(steps)),
    }
    measure("Views against a whole TCL step", work[side], rounds=30)
