"""Starting points: a new method, and a new workspace."""

import keyword
import re
import shutil
import subprocess
from pathlib import Path

from clustermark.errors import ClustermarkError, first_line
from clustermark.files import write_text
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace, own_definitions

_METHOD = '''"""{name}: bisecting k-means over cached embeddings. Replace it with your idea."""

from dataclasses import dataclass

from sklearn.cluster import BisectingKMeans

from clustermark.toolkit import Clustering, Count, EncoderSettings, Task, embed


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    starts: Count = 3


def fit(task: Task, settings: Settings) -> Clustering:
    embeddings = embed(task, settings)
    clusterer = BisectingKMeans(task.clusters, n_init=settings.starts, random_state=task.seed)
    return Clustering(clusterer.fit_predict(embeddings), embeddings=embeddings)
'''
_SETTINGS = """title: "{name}"
summary: bisecting k-means over cached embeddings
inputs: [text]  # Add image to run on the image sets too.
settings:  # Under all, a profile, text or image, a data set, or several of these joined by /.
  all: {{starts: 3}}
"""
_COPIED = (
    "methods",
    "datasets",
    "reference",
    "profiles.yaml",
    "studies.yaml",
    "dvc.yaml",
    ".dvcignore",
    ".gitattributes",
)
_IGNORED = "/work/\n/runs/\n/results/*/sheets/\n/dvc_plots/\n/.venv/\n__pycache__/\n"


def write_method(catalogue: Catalogue, name: str) -> list[Path]:
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or keyword.iskeyword(name):
        raise ClustermarkError(
            f"{name!r} cannot name a method: use lower-case letters, digits and hyphens, as in my-method"
        )
    if (name := name.replace("_", "-")) in catalogue.method_names:
        raise ClustermarkError(f"the method {name} exists already")
    stem = catalogue.workspace.methods / name.replace("-", "_")
    files = {stem.with_suffix(".py"): _METHOD, stem.with_suffix(".yaml"): _SETTINGS}
    for file, template in files.items():
        write_text(file, template.format(name=name))
    return list(files)


def write_workspace(root: Path) -> Workspace:
    """A Git and DVC repository with copies of all definitions, set to the demo profile."""
    if root.exists() and not (root.is_dir() and not any(root.iterdir())):
        raise ClustermarkError(f"{root} exists and is not an empty folder")
    if not shutil.which("git"):
        raise ClustermarkError("a workspace is a Git repository, but git is not installed")
    root.mkdir(parents=True, exist_ok=True)
    for name in _COPIED:
        if (source := own_definitions() / name).is_dir():
            shutil.copytree(
                source, root / name, ignore=shutil.ignore_patterns("__pycache__"), copy_function=shutil.copyfile
            )
        else:
            shutil.copyfile(source, root / name)
    write_text(root / ".gitignore", _IGNORED)
    write_text(
        root / "params.yaml", "# The profile that a bare `dvc repro` runs: demo, cpu, gpu or paper.\nprofile: demo\n"
    )
    # What `dvc init` writes. Running it would report the event before analytics could be turned off.
    write_text(root / ".dvc" / "config", "[core]\n    analytics = false\n    check_update = false\n")
    write_text(root / ".dvc" / ".gitignore", "/config.local\n/tmp\n/cache\n")
    if (done := subprocess.run(["git", "init", "--quiet"], cwd=root, capture_output=True, text=True)).returncode:
        raise ClustermarkError(f"git init failed: {first_line(Exception(done.stderr))}")
    return Workspace(root.resolve(), root.resolve() / "work")
