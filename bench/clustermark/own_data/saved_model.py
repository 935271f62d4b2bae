"""A trained model as a folder of JSON and safetensors files. Loading one unpickles nothing and runs no code."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import nn

from clustermark.errors import ClustermarkError, first_line
from clustermark.own_data.saved_encoders import load_encoder, save_encoder, save_weights
from clustermark.runtime.devices import choose_device
from clustermark.toolkit import heads
from clustermark.toolkit.model import Model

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
                "encoder": save_encoder(model.encoder, draft / "encoder"),
                "head": [_describe_head(part) for part in _parts(model.head)],
                "estimator": estimator,
            }
            save_weights(nn.Sequential(*_parts(model.head)), draft / "head.safetensors")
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
        encoder = load_encoder(description["encoder"], folder / "encoder")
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
