"""Hugging Face models, found by name, `name@revision` or folder."""

from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

import torch

from clustermark.errors import ClustermarkError, first_line
from clustermark.files import hash_path, write_text
from clustermark.settings import local_path

_UNUSED_BY_ENCODERS = ("pooler.dense.", "pooler.weight", "pooler.bias", "decoder.")


@dataclass(frozen=True)
class Pretrained:
    """One exact version of a model. `revision` is its commit on the Hub, or the hash of its folder."""

    source: str
    revision: str
    is_local: bool

    @classmethod
    def find(cls, location: str) -> "Pretrained":
        if folder := local_path(location):
            if not (folder / "config.json").is_file():
                raise ClustermarkError(f"{location} is not a Hugging Face model folder: it has no config.json")
            return cls(str(folder.resolve()), hash_path(folder), is_local=True)

        from huggingface_hub import hf_hub_download

        name, _, revision = location.partition("@")
        try:
            found = revision_on_disk(location)
            if not found:
                found = Path(hf_hub_download(name, "config.json", revision=revision or None)).parent.name
        except Exception as error:  # The Hub client raises its HTTP library's errors as well as its own.
            raise ClustermarkError(
                f"cannot get the model {location!r}: give its full Hugging Face name or a folder ({first_line(error)})"
            ) from error
        return cls(name, found, is_local=False)

    @property
    def name(self) -> str:
        """The name that a record may show: never a path."""
        return Path(self.source).name if self.is_local else self.source

    def tokenizer(self) -> Any:
        tokenizer = self.load("AutoTokenizer")
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
        return tokenizer

    def model(self, auto_class: str = "AutoModel") -> Any:
        # Unused layers that the file lacks are drawn at random. That must not shift the run's random stream,
        # because a run that is served from the cache loads no model.
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            model, report = self.load(auto_class, dtype=torch.float32, output_loading_info=True)
        unused = _UNUSED_BY_ENCODERS if auto_class == "AutoModel" else ()
        if missing := sorted(name for name in report["missing_keys"] if not name.startswith(unused)):
            raise ClustermarkError(
                f"{self.name!r} lacks {len(missing)} of its weights, such as {missing[0]}, which would be random"
            )
        return model.eval()

    def file(self, name: str) -> Path | None:
        """One of the model's files, if it has it. The Hub is asked only once, so later runs need no network."""
        if self.is_local:
            return Path(self.source, name) if Path(self.source, name).is_file() else None

        from huggingface_hub import hf_hub_download

        absence = self.cache_folder() / ".no_exist" / self.revision / name  # The Hub client's own mark.
        if absence.exists():
            return None
        try:
            return Path(hf_hub_download(self.source, name, revision=self.revision))
        except Exception as error:
            response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
            if getattr(response, "status_code", None) != HTTPStatus.NOT_FOUND:
                raise ClustermarkError(f"cannot get {name} of {self.name!r}: {first_line(error)}") from error
        with suppress(ClustermarkError, OSError):  # The client leaves no mark where a mirror answered.
            write_text(absence, "")
        return None

    def cache_folder(self) -> Path:
        """Where the Hub client keeps this model's revisions."""
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(self.source, "config.json", revision=self.revision)).parents[2]

    def load(self, auto_class: str, **options: Any) -> Any:
        """What `transformers.<auto_class>` reads. Files already on disk are used without asking the Hub."""
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        if not self.is_local:
            options["revision"] = self.revision
        if "Model" in auto_class:
            options["use_kernels"] = False  # They would come from the Hub, unpinned, and fail offline.
        read = getattr(transformers, auto_class).from_pretrained
        try:
            # A tokenizer whose files are not on disk yet loads without complaint, with an empty vocabulary.
            if auto_class != "AutoTokenizer" or self._has_vocabulary():
                return read(self.source, local_files_only=True, **options)
        except Exception:
            pass  # The attempt below reports whatever is not just a missing download.
        try:
            return read(self.source, **options)
        except Exception as error:
            raise ClustermarkError(f"cannot load {self.name!r} as {auto_class}: {first_line(error)}") from error

    def _has_vocabulary(self) -> bool:
        from huggingface_hub import try_to_load_from_cache

        files = ("tokenizer.json", "vocab.txt", "vocab.json", "spiece.model")
        found = (try_to_load_from_cache(self.source, file, revision=self.revision) for file in files)
        return self.is_local or any(isinstance(path, str) for path in found)


def revision_on_disk(location: str) -> str | None:
    """The commit that a Hugging Face name stands for on this machine, if the model has been downloaded."""
    from huggingface_hub import try_to_load_from_cache

    name, _, revision = location.partition("@")
    config = try_to_load_from_cache(name, "config.json", revision=revision or None)
    return Path(config).parent.name if isinstance(config, str) else None


def freeze_below(model: Any, trained_layers: int) -> int:
    """Freeze all of a transformer but this many layers at its top, and return how many layers that freezes."""
    model.requires_grad_(False)
    depth = getattr(model.config, "num_hidden_layers", 0)
    if trained_layers:
        stacks = [part for part in model.modules() if isinstance(part, torch.nn.ModuleList) and len(part) == depth]
        if not stacks:
            raise ClustermarkError("this encoder has no single stack of layers, so trained_layers must be 0 or none")
        if trained_layers > depth:
            raise ClustermarkError(f"trained_layers must be at most {depth} for this encoder, not {trained_layers}")
        stacks[0][depth - trained_layers :].requires_grad_(True)
    return depth - trained_layers
