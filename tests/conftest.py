import gc
import logging
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
import torch

from support import ROOT, TINY_PROFILES, Cli, tiny_encoder, write_text_set

os.environ["DVC_NO_ANALYTICS"] = "1"
# Most tests hold values against float32 references. test_precision.py and the benchmarks choose for themselves.
CHOSEN_PRECISION = os.environ.get("CLUSTERMARK_PRECISION", "auto")
os.environ["CLUSTERMARK_PRECISION"] = "float32"
for variable in ("CLUSTERMARK_WORK", "CLUSTERMARK_FORCE", "CLUSTERMARK_IMAGENET", "CLUSTERMARK_TRACEBACK"):
    os.environ.pop(variable, None)
with suppress(ImportError):  # A pack runs the GPU tests without it.
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
    settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def quick_collections():
    """Every run collects garbage, which takes a second if it has to walk all that earlier tests have imported."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def unchanged_threads():
    """A library may change their number for the whole process, and then a subprocess rounds differently."""
    threads = torch.get_num_threads()
    yield
    torch.set_num_threads(threads)


@pytest.fixture
def chosen_precision(monkeypatch):
    monkeypatch.setenv("CLUSTERMARK_PRECISION", CHOSEN_PRECISION)


@pytest.fixture(scope="session")
def mirror():
    folder = os.environ.get("CLUSTERMARK_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real data: set CLUSTERMARK_MIRROR to a mirror of it")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def text_encoder(tmp_path_factory):
    return tiny_encoder("bert", tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def image_encoder(tmp_path_factory):
    return tiny_encoder("dinov2", tmp_path_factory.mktemp("dinov2"))


@pytest.fixture
def workspace(tmp_path, monkeypatch, text_encoder, image_encoder):
    """The project's methods, with one small text set, the digits, and tiny encoders. It is the current folder."""
    root = tmp_path / "workspace"
    for name in ("methods", "datasets"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    (root / "profiles.yaml").write_text(TINY_PROFILES.format(text=text_encoder, image=image_encoder))
    (root / "params.yaml").write_text("profile: cpu\n")
    write_text_set(root, tmp_path / "mirror")
    monkeypatch.setenv("CLUSTERMARK_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def bare(workspace):
    """A workspace with no methods yet, and one profile."""
    shutil.rmtree("methods")
    Path("methods").mkdir()
    Path("profiles.yaml").write_text("cpu: {seeds: [0], datasets: [topics]}\n")
    return workspace


@pytest.fixture
def cli(capsys):
    yield Cli(capsys)
    logging.getLogger("clustermark").handlers.clear()
