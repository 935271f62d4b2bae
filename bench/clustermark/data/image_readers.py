"""Readers of the image sets. Each yields (pixels, label) one image at a time; None labels an extra image."""

import io
import os
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from clustermark.data.download import UnavailableError, download_failed, in_mirror, network_reason
from clustermark.data.pictures import read_picture
from clustermark.errors import ClustermarkError, first_line
from clustermark.settings import Count, Whole

Rows = Iterator[tuple[np.ndarray, int | None]]
IMAGENET_VARIABLE = "CLUSTERMARK_IMAGENET"
_IMAGENET_REPOSITORY = "ILSVRC/imagenet-1k"
_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Digits:
    """scikit-learn's 8 × 8 digits, whose 17 grey levels are spread over 0 to 255."""

    def read(self, scratch: Path) -> Rows:
        from sklearn.datasets import load_digits

        digits = load_digits()
        for image, label in zip(digits.images.astype(np.int64), digits.target, strict=True):
            yield read_picture((image * 255 // 16).astype(np.uint8)), int(label)


@dataclass(frozen=True)
class HubImages:
    """Parquet files of a Hugging Face data set, at a pinned revision."""

    repository: str
    revision: str
    files: tuple[str, ...]
    image_column: str
    label_column: str

    def read(self, scratch: Path) -> Rows:
        for name in self.files:
            file = in_mirror(f"{self.repository}/{name}") or self._download(name, scratch)
            for row in _stream("parquet", self.image_column, str(file), data_files=str(file), cache_dir=str(scratch)):
                yield _decode(row[self.image_column], None, str(file)), int(row[self.label_column])

    def _download(self, name: str, scratch: Path) -> Path:
        from huggingface_hub import hf_hub_download, hf_hub_url

        options: dict[str, Any] = {"repo_type": "dataset", "revision": self.revision}
        try:
            return Path(hf_hub_download(self.repository, name, cache_dir=scratch, **options))
        except Exception as error:  # The Hub client raises its HTTP library's errors as well as its own.
            url = hf_hub_url(self.repository, name, **options)
            raise download_failed(f"{self.repository}/{name}", url, network_reason(error)) from error


@dataclass(frozen=True)
class Stl10:
    """Through torchvision, which checks the files' MD5 sums. A mirror holds them in `<mirror>/stl10_binary/`."""

    mirror: str

    def read(self, scratch: Path) -> Rows:
        from torchvision.datasets import STL10

        folder = in_mirror(self.mirror)
        for split in ("train", "test", "unlabeled"):
            timeout = socket.getdefaulttimeout()
            socket.setdefaulttimeout(_TIMEOUT_SECONDS)  # torchvision sets none.
            try:
                part = STL10(str(folder or scratch), split, download=folder is None)
            except (OSError, RuntimeError) as error:
                if folder:
                    raise ClustermarkError(f"{folder} does not hold all of STL-10's files, undamaged") from error
                raise download_failed(f"{self.mirror}/{STL10.base_folder}", STL10.url, network_reason(error)) from error
            finally:
                socket.setdefaulttimeout(timeout)
            for image, label in zip(part.data, part.labels, strict=True):
                yield image.transpose(1, 2, 0), None if split == "unlabeled" else int(label)


@dataclass(frozen=True)
class ImageNetSubset:
    """Some classes of ILSVRC-2012's training split. `synsets` maps each to its index in ImageNet-1k."""

    synsets: dict[str, Whole]
    side: Count

    def read(self, scratch: Path) -> Rows:
        location = os.environ.get(IMAGENET_VARIABLE)
        if location and location != "hub":
            return self._from_folder(Path(location).expanduser())
        if copy := in_mirror(_IMAGENET_REPOSITORY):
            return self._from_table("parquet", data_files=str(copy / "data" / "train-*"), cache_dir=str(scratch))
        if location:
            return self._from_table(_IMAGENET_REPOSITORY)
        raise UnavailableError(
            f"ImageNet needs an account: set {IMAGENET_VARIABLE} to your ImageNet folder, "
            f"or to `hub` after accepting the terms of {_IMAGENET_REPOSITORY} and running `hf auth login`"
        )

    def _from_folder(self, root: Path) -> Rows:
        parents = [root / "ILSVRC" / "Data" / "CLS-LOC" / "train", root / "train", root]
        parent = next((folder for folder in parents if folder.is_dir()), root)
        if missing := [synset for synset in self.synsets if not (parent / synset).is_dir()]:
            raise ClustermarkError(f"{IMAGENET_VARIABLE} is {root}, which has no folder train/{missing[0]}")
        for label, synset in enumerate(self.synsets):
            for file in sorted((parent / synset).iterdir()):
                if file.suffix.lower() in (".jpeg", ".jpg", ".png") and not file.name.startswith("."):
                    yield read_picture(file, self.side), label

    def _from_table(self, path: str, **options: str) -> Rows:
        labels = {index: label for label, index in enumerate(self.synsets.values())}
        for row in _stream(path, "image", _IMAGENET_REPOSITORY, **options):
            if row["label"] in labels:
                yield _decode(row["image"], self.side, _IMAGENET_REPOSITORY), labels[row["label"]]


def _stream(path: str, image_column: str, name: str, **options: str) -> Iterator[dict[str, Any]]:
    """Rows whose images are still encoded, so that those of other classes cost nothing."""
    import datasets

    try:
        if path == "parquet":  # Unlike load_dataset, this does not tell the Hub about local files.
            rows = datasets.IterableDataset.from_parquet(options.pop("data_files"), **options)
        else:
            rows = datasets.load_dataset(path, split="train", streaming=True)
        yield from rows.cast_column(image_column, datasets.Image(decode=False))
    except Exception as error:  # Errors of Arrow, the Hub client and `datasets` share no base.
        raise ClustermarkError(f"cannot read {name}: {first_line(error)}") from error


def _decode(image: dict[str, Any], side: int | None, source: str) -> np.ndarray:
    return read_picture(io.BytesIO(image["bytes"]), side, f"{image['path'] or 'an entry'} in {source}")
