"""The `encoder` folder of a saved model."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file
from torch import nn

from clustermark.encoders.base import Encoder
from clustermark.encoders.image import Architecture, ImageEncoder
from clustermark.encoders.lexical import LexicalEncoder
from clustermark.encoders.pretrained import Pretrained
from clustermark.encoders.text import TextEncoder
from clustermark.errors import ClustermarkError
from clustermark.settings import build
from clustermark.views.image.policies import ImageViews


def save_encoder(encoder: Encoder, folder: Path) -> dict[str, Any]:
    folder.mkdir()
    description = _describe_encoder(encoder, folder)
    save_weights(encoder, folder / "weights.safetensors")
    return description


def _describe_encoder(encoder: Encoder, folder: Path) -> dict[str, Any]:
    """Also writes the configuration of a Hugging Face model and its tokenizer."""
    if isinstance(encoder, LexicalEncoder):
        return {**_describe_encoder(encoder.encoder, folder), **encoder.config}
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


def load_encoder(description: dict[str, Any], folder: Path) -> Encoder:
    files = Pretrained(str(folder), revision="", is_local=True)
    encoder: Encoder
    if description["inputs"] == "text":
        tokenizer = files.load("AutoTokenizer", trust_remote_code=False)
        encoder = TextEncoder(_untrained(files), tokenizer, description["max_tokens"])
    else:
        network = build(Architecture, description["architecture"]) if description["architecture"] else _untrained(files)
        encoder = ImageEncoder(network, build(ImageViews, description["views"]), description["side"])
    if "words" in description:
        encoder = LexicalEncoder.from_config(encoder, description)
    encoder.load_state_dict(load_file(folder / "weights.safetensors"))
    return encoder


def _untrained(files: Pretrained) -> Any:
    from transformers import AutoModel

    return AutoModel.from_config(files.load("AutoConfig", trust_remote_code=False), trust_remote_code=False).float()


def save_weights(module: nn.Module, file: Path) -> None:
    save_file({name: values.cpu().contiguous().clone() for name, values in module.state_dict().items()}, file)
