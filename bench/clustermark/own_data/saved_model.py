"""A trained model as a folder of JSON and safetensors files. Loading one unpickles nothing and runs no code."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from clustermark.encoders.base import Encoder
from clustermark.encoders.image import Architecture, ImageEncoder
from clustermark.encoders.lexical import LexicalEncoder
from clustermark.encoders.pretrained import Pretrained
from clustermark.encoders.text import TextEncoder
from clustermark.errors import ClustermarkError, first_line
from clustermark.runtime.devices import choose_device
from clustermark.settings import build
from clustermark.toolkit import heads
from clustermark.toolkit.model import Model
from clustermark.views.image.policies import ImageViews

FORMAT_VERSION = 1
_DESCRIPTION = "clustermark.json"
_HEADS: dict[str, Any] = {
    "mlp": heads.Mlp,
    "linear": heads.Linear,
    "centres": heads.Centres,
    "dropout-mlp": heads.DropoutMlp,
}


def require_room(folder: Path) -> None:
    """Saving replaces an earlier model, but nothing else."""
    if folder.exists() and not (folder.is_dir() and ((folder / _DESCRIPTION).is_file() or not any(folder.iterdir()))):
        raise ClustermarkError(f"{folder} exists and is not a saved model; choose a new or empty folder")


def save_model(model: Model, folder: str | Path, estimator: dict[str, Any] | None = None) -> None:
    folder = Path(folder)
    require_room(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=folder) as scratch:
            draft = Path(scratch)
            description = {
                "format_version": FORMAT_VERSION,
                "encoder": _save_encoder(model.encoder, draft / "encoder"),
                "head": [_describe_head(part) for part in _parts(model.head)],
                "estimator": estimator,
            }
            _save_weights(nn.Sequential(*_parts(model.head)), draft / "head.safetensors")
            (draft / _DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n")
            # The description marks a whole model, so it is the first to go and the last to come.
            (folder / _DESCRIPTION).unlink(missing_ok=True)
            shutil.rmtree(folder / "encoder", ignore_errors=True)
            for name in ("encoder", "head.safetensors", _DESCRIPTION):
                (draft / name).replace(folder / name)
    except (OSError, SafetensorError) as error:
        raise ClustermarkError(f"cannot write {folder}: {first_line(error)}") from error


def read_description(folder: Path) -> dict[str, Any]:
    if not (folder / _DESCRIPTION).is_file():
        raise ClustermarkError(f"{folder} is not a saved model: it has no {_DESCRIPTION}")
    with _naming_damage(folder):
        description = json.loads((folder / _DESCRIPTION).read_bytes())
        if (version := description["format_version"]) > FORMAT_VERSION:
            raise ClustermarkError(f"{folder} has format {version}, which needs a newer clustermark")
    return description


def load_model(folder: str | Path, device: str = "auto") -> Model:
    folder = Path(folder)
    description = read_description(folder)
    with _naming_damage(folder):
        head = nn.Sequential(*(_HEADS[part["kind"]](**part["config"]) for part in description["head"]))
        head.load_state_dict(load_file(folder / "head.safetensors"))
        encoder = _load_encoder(description["encoder"], folder / "encoder")
    return Model(encoder, head).to(choose_device(device)).eval()


@contextmanager
def _naming_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, KeyError, TypeError, ValueError, RuntimeError, SafetensorError) as error:
        raise ClustermarkError(f"the model in {folder} is damaged: {first_line(error)}") from error


def _parts(head: nn.Module) -> list[nn.Module]:
    return list(head) if type(head) is nn.Sequential else [head]


def _describe_head(head: nn.Module) -> dict[str, Any]:
    for kind, known in _HEADS.items():
        if type(head) is known:
            return {"kind": kind, "config": head.config}
    raise ClustermarkError(f"cannot save a head of type {type(head).__name__}; use those of clustermark.toolkit.heads")


def _save_encoder(encoder: Encoder, folder: Path) -> dict[str, Any]:
    folder.mkdir()
    description = _describe_encoder(encoder, folder)
    _save_weights(encoder, folder / "weights.safetensors")
    return description


def _describe_encoder(encoder: Encoder, folder: Path) -> dict[str, Any]:
    """Also writes the configuration of a Hugging Face model and its tokenizer."""
    if isinstance(encoder, LexicalEncoder):
        return {**_describe_encoder(encoder.encoder, folder), "words": list(encoder.lexicon.columns)}
    if isinstance(encoder, TextEncoder):
        encoder.model.config.save_pretrained(folder)
        encoder.tokenizer.save_pretrained(folder)
        return {"inputs": "text", "max_tokens": encoder.max_tokens}
    if isinstance(encoder, ImageEncoder):
        if encoder.architecture is None:
            encoder.model.config.save_pretrained(folder)
        architecture = encoder.architecture and asdict(encoder.architecture)
        return {
            "inputs": "image",
            "architecture": architecture,
            "views": asdict(encoder.views),
            "side": encoder.source_side,
        }
    raise ClustermarkError(f"cannot save an encoder of type {type(encoder).__name__}")


def _load_encoder(description: dict[str, Any], folder: Path) -> Encoder:
    files = Pretrained(str(folder), revision="", is_local=True)
    encoder: Encoder
    if description["inputs"] == "text":
        tokenizer = files.load("AutoTokenizer", trust_remote_code=False)
        encoder = TextEncoder(_untrained(files), tokenizer, description["max_tokens"])
    else:
        network = build(Architecture, description["architecture"]) if description["architecture"] else _untrained(files)
        encoder = ImageEncoder(network, build(ImageViews, description["views"]), description["side"])
    if "words" in description:
        encoder = LexicalEncoder(encoder, description["words"])
    encoder.load_state_dict(load_file(folder / "weights.safetensors"))
    return encoder


def _untrained(files: Pretrained) -> Any:
    from transformers import AutoModel

    return AutoModel.from_config(files.load("AutoConfig", trust_remote_code=False), trust_remote_code=False).float()


def _save_weights(module: nn.Module, file: Path) -> None:
    save_file({name: values.cpu().contiguous().clone() for name, values in module.state_dict().items()}, file)
