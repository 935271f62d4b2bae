"""With real DVC and real Git, on a copy of the source, so that it can be edited."""

import shutil
import sys
from pathlib import Path

import pytest

from clustermark.benchmark import dvc_files
from clustermark.workspace.grid import cells, make_job
from support import ROOT, project_catalogue, shell, stages_run

PROFILES = """
cpu: {seeds: [0], datasets: [topics]}
demo: {seeds: [1], datasets: [topics], skip: [other]}
gpu: {seeds: [0], datasets: [topics], needs_gpu: true}
"""
METHOD = """import numpy as np
from clustermark.toolkit.task import Clustering

def fit(task, settings):
    return Clustering(np.array([len(text) % task.clusters for text in task.texts]))
"""


@pytest.fixture
def small(workspace, cli):
    """A workspace with two quick methods."""
    shutil.rmtree("methods")
    Path("methods").mkdir()
    for name in ("length", "other"):
        Path("methods", f"{name}.py").write_text(METHOD)
    Path("profiles.yaml").write_text(PROFILES)
    cli.ok("sync")
    return workspace


def append(file, text):
    Path(file).write_text(Path(file).read_text() + text)


def test_dvc_reruns_only_what_an_edit_reaches(small, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "bench", "bench")
    monkeypatch.setenv("PYTHONPATH", "bench")
    for name in ("dvc.yaml", ".gitignore", ".dvcignore"):
        shutil.copy(ROOT / name, name)
    shell("git init -q && dvc init -q")
    shutil.copy(ROOT / ".dvc" / "config", ".dvc")
    tables = {"text-tables", "summary"}
    assert stages_run(shell("dvc repro")) == {"data@topics", "cell@length_topics", "cell@other_topics", *tables}
    shell("git add -A && git commit -qm results")

    Path("methods/other.py").write_text(Path("methods/other.py").read_text().replace("len(text)", "ord(text[0])"))
    assert stages_run(shell("dvc repro")) == {"cell@other_topics", *tables}
    changes = shell("dvc metrics diff")
    assert "other.topics.acc" in changes
    assert "length" not in changes

    append("bench/clustermark/reporting/table.py", "# edited\n")
    append("bench/clustermark/cli/main.py", "# edited\n")
    assert stages_run(shell("dvc repro")) == tables
    shell("git add -A && git commit -qm edits")

    shell(f"git clone -q . {tmp_path / 'clone'}")
    monkeypatch.chdir(tmp_path / "clone")
    assert stages_run(shell("dvc repro")) == {"data@topics"}
    assert shell("git status --porcelain") == ""

    shell("dvc repro pipelines/demo/dvc.yaml")
    assert Path("results/demo/records/length/topics/seed-1.json").exists()
    assert shell("git status --porcelain results/cpu") == ""

    Path("methods/new.py").write_text(METHOD)
    output = shell("dvc repro", succeeds=False)
    assert "run `clustermark sync`" in output
    assert not stages_run(output)


def test_a_gpu_profile_stops_at_its_first_stage_unless_forced(small, cli, monkeypatch):
    monkeypatch.setattr("torch.cuda.device_count", lambda: 0)
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: False)
    assert "sized for a GPU" in cli.refuses("stage", "gpu", "recipes")
    monkeypatch.setenv("CLUSTERMARK_FORCE", "1")
    cli.ok("stage", "gpu", "recipes")


def test_an_optional_set_calls_for_a_gpu_only_once_it_is_there(small, cli, monkeypatch):
    monkeypatch.setattr("torch.cuda.device_count", lambda: 0)
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: False)
    Path("methods/other.yaml").write_text("inputs: [image]\n")
    Path("datasets/gated.yaml").write_text("{inputs: image, reader: digits, optional: true}")
    Path("profiles.yaml").write_text("cpu: {seeds: [0], datasets: [gated], needs_gpu: true}")
    cli.ok("sync")
    cli.ok("stage", "cpu", "recipes")
    cli.ok("data", "gated")
    assert "sized for a GPU" in cli.refuses("stage", "cpu", "recipes")


def test_a_failed_cell_lets_the_others_and_the_tables_finish_and_is_tried_again(small, cli):
    Path("methods/other.py").write_text("def fit(task, settings):\n    raise KeyError('lost')\n")
    del sys.modules["clustermark.methods.other"]  # Each real stage is a new process.
    recipe = Path("work/pipeline/cpu/recipes/other/topics.json")
    cli.ok("stage", "cpu", "recipes")
    before = recipe.read_text()
    for method in ("other", "length"):
        cli.ok("stage", "cpu", "cell", method, "topics")
    assert cli("stage", "cpu", "summary") == 1
    assert "other on topics: methods/other.py, line 2: KeyError" in cli.err
    assert "other,topics,0,,,,,,\n" in Path("results/cpu/summary.csv").read_text()
    cli.ok("stage", "cpu", "recipes")
    assert recipe.read_text() != before


def test_without_imagenet_its_cells_are_left_out_and_the_tables_are_made(small, cli):
    Path("methods/other.yaml").write_text("inputs: [image]\n")
    Path("profiles.yaml").write_text("cpu: {seeds: [0], datasets: [digits, imagenet10]}")
    cli.ok("stage", "cpu", "data", "imagenet10")
    assert "imagenet10 is left out" in cli.err
    assert "CLUSTERMARK_IMAGENET" in cli.err
    for stage in ("cell other imagenet10", "tables image", "summary"):
        cli.ok("stage", "cpu", *stage.split())
    assert "ImageNet-10 ACC" in Path("results/cpu/image/main.md").read_text()


@pytest.mark.parametrize("profile", ["demo", "cpu", "gpu", "paper"])
def test_the_committed_grid_is_current_and_every_cell_has_valid_settings(profile):
    catalogue = project_catalogue()
    dvc_files.require_synced(catalogue, profile)
    jobs = [make_job(catalogue, cell.method, cell.dataset, profile, {}) for cell in cells(catalogue, profile)]
    assert {job.dataset for job in jobs} == set(catalogue.profile(profile).datasets)
