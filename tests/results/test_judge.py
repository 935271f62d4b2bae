"""Which edits outdate a record. Each is checked in `status`, and by running the cell again."""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from clustermark import ClustermarkError, Record
from clustermark.engine.runner import Runner
from clustermark.results import judge
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import make_job
from support import CPU, MINILM, ROOT, coloured_images, edit, shell, states, with_acc, write

FILE = Path("results/cpu/records/mine/topics/seed-0.json")
METHOD = """import importlib, sys
from pathlib import Path
import numpy as np
from clustermark.toolkit import Clustering
HERE = Path(__file__).parent
{top}
def clusters(part):
    return np.arange(60)[part] % {count}
def fit(task, settings):
    return Clustering(task.cache.array("clusters", {{}}, 60, clusters))
"""


@pytest.fixture(autouse=True)
def _restore_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    sys.modules.pop("outside", None)


def run(cli, method="mine", dataset="topics"):
    sys.modules.pop("outside", None)
    cli.ok("stage", "cpu", "cell", method, dataset)
    return Record.read(Path(f"results/cpu/records/{method}/{dataset}/seed-0.json"))


def clusters_in(record):
    return len({cluster for _, cluster, _ in record.contingency})


@pytest.mark.parametrize(
    ("file", "top", "count"),
    [
        ("methods/mine.py", "COUNT = 3", "COUNT"),
        ("methods/_pkg/__init__.py", "from ._pkg import COUNT", "COUNT"),
        ("lib/outside.py", "sys.path.append(str(HERE.parent / 'lib'))\nimport outside", "outside.COUNT"),
        (
            "lib/outside.py",
            "def load():\n sys.path.append(str(HERE.parent / 'lib'))\n import outside\n return outside",
            "load().COUNT",
        ),
        (
            "methods/count.txt",
            "from concurrent.futures import ThreadPoolExecutor as Pool",
            "int(Pool().submit(np.loadtxt, HERE / 'count.txt', usecols=2).result())",
        ),
        ("methods/_helper.py", "", "importlib.import_module('._helper', __package__).COUNT"),
        ("methods/_helper.py", "", "importlib.import_module('._' + 'helper', __package__).COUNT"),
        ("methods/count.txt", "COUNT = int((HERE / 'count.txt').read_text()[-1])", "COUNT"),
        ("methods/count.txt", "", "int(np.loadtxt(HERE / 'count.txt', usecols=2))"),
    ],
)
def test_an_edit_of_anything_that_the_method_uses_is_named_and_no_cache_hides_it(file, top, count, bare, cli):
    write(file, "COUNT = 3")
    write("methods/mine.py", METHOD.format(top=top, count=count))
    assert clusters_in(run(cli)) == 3
    shutil.rmtree("results")
    shutil.rmtree("work/seeds")
    assert run(cli).cost["caches"][0]["served"]  # Such a run depends on the file no less.
    assert states() == {"mine": "current"}
    edit(file, "COUNT = 3", "COUNT = 2")
    assert states() == {"mine": f"stale {file} changed"}
    assert clusters_in(run(cli)) == 2
    assert states() == {"mine": "current"}


def test_a_module_that_another_method_loaded_first_still_counts(bare, cli):
    write("methods/_helper.py", "COUNT = 3")
    write("methods/first.py", METHOD.format(top="from ._helper import COUNT", count="COUNT"))
    write("methods/mine.py", METHOD.format(top="", count="importlib.import_module('._' + 'helper', __package__).COUNT"))
    edit("profiles.yaml", "seeds", "cell_stages: false, seeds")
    cli.ok("sync")
    cli.ok("stage", "cpu", "table", "text")
    edit("methods/first.py", "arange(60)", "arange(1, 61)")
    assert states()["mine"] == "current"
    edit("methods/_helper.py", "3", "2")
    assert states()["mine"] == "stale methods/_helper.py changed"


def test_code_that_is_edited_once_loaded_is_not_recorded_under_its_new_hash(bare, cli):
    write("methods/second.py", METHOD.format(top="", count=3))
    catalogue = Catalogue(Workspace.find())
    job = make_job(catalogue, "second", "topics", "cpu", {})
    edit("methods/second.py", "% 3", "% 2")
    with pytest.raises(ClustermarkError, match="edited after this command loaded it"):
        Runner(job, CPU, bare / "work")


def test_a_comment_outdates_nothing_and_a_setting_is_named(workspace, cli):
    run(cli, "tfidf")
    edit(
        "methods/bow.py",
        "def fit(task: Task, settings: Settings) -> Clustering:",
        'def fit(\n task: Task, settings: Settings,\n) -> Clustering:  # Why.\n    """More."""',
    )
    assert states() == {"tfidf": "current"}
    edit("methods/tfidf.yaml", "tfidf}", "tfidf, features: 9}")
    assert "stale: features: 1500 → 9\n    tfidf on topics" in cli.ok("status")


@pytest.mark.slow
def test_an_edit_of_a_reader_puts_records_in_doubt_until_the_data_shows_whether_it_changed(workspace, monkeypatch):
    shutil.copytree(ROOT / "bench", "bench")
    monkeypatch.setenv("PYTHONPATH", "bench")
    reader = "bench/clustermark/data/text_readers.py"
    edit("profiles.yaml", "seeds:", "methods: [bow]\n  seeds:")
    shell("clustermark stage cpu cell bow topics")
    edit(reader, "enumerate(content.", "enumerate(bytes(content).")
    assert "clustermark/data/text_readers.py changed; `clustermark data topics`" in shell("clustermark status")
    assert "1 of the 1" in shell("clustermark data topics && clustermark status")
    # A clone has no prepared data, so the pipeline must update the committed hash even with nothing to train.
    assert "1 of the 1" in shell("clustermark stage cpu cell bow topics && rm -r work && clustermark status")
    edit(reader, "text.decode(encoding).strip()", "' '.join(text.decode(encoding).split()[:2])")
    assert "stale: the data of topics changed" in shell("clustermark data topics && clustermark status")


def test_images_that_move_between_linked_folders_are_other_data(workspace, cli, tmp_path):
    Path("photos").mkdir()
    for number, pixels in enumerate(coloured_images(12).pixels):
        (folder := tmp_path / f"class-{number % 3}").mkdir(exist_ok=True)
        Image.fromarray(pixels).save(folder / f"{number}.png")
    for number in range(3):
        Path(f"photos/{number}").symlink_to(tmp_path / f"class-{number}")
    (tmp_path / "class-0/circle").symlink_to(Path("photos").resolve())
    write("datasets/photos.yaml", "source: {path: photos}")
    assert run(cli, "kmeans", "photos").metrics["acc"] == 1
    (tmp_path / "class-0/0.png").rename(tmp_path / "class-1/0.png")
    assert "datasets/photos.yaml or the files that it names changed" in states()["kmeans"]
    assert cli("verify", "kmeans") == 1
    assert run(cli, "kmeans", "photos").metrics["acc"] == 11 / 12


def test_a_crlf_file_stays_current_in_a_clone_and_a_dirty_tree_is_recorded(workspace, cli, tmp_path, monkeypatch):
    shutil.copy(ROOT / ".gitattributes", ".")
    write(".gitignore", "/work/\n__pycache__/\n")
    Path("own.csv").write_bytes(b"text,label\r\n" + b"goal match,a\r\nsoup oven,b\r\n" * 4)
    write("datasets/own.yaml", "source: {path: own.csv}")
    shell("git init -q && git config core.autocrlf input && git add -A && git commit -qm First")
    assert run(cli, "bow", "own").dirty is False
    edit("methods/bow.py", '"""k-means', '"""K-means')
    assert run(cli, "tfidf", "own").dirty is True
    assert "dirty: made with changes that were not committed\n    tfidf on own" in cli.ok("status")
    shell(f"git add -A && git commit -qm Second && git clone -q . {tmp_path / 'clone'}")
    monkeypatch.chdir(tmp_path / "clone")
    assert states() == {"bow": "current", "tfidf": "current"}


@pytest.fixture
def two_seeds(bare, cli):
    write("methods/mine.py", METHOD.format(top="", count=3))
    edit("profiles.yaml", "[0]", "[0, 1]")
    return run(cli)


def test_seeds_of_different_revisions_never_share_a_cell(two_seeds, cli):
    for seed, acc in enumerate([0.2, 0.8]):
        replace(with_acc(two_seeds, acc), seed=seed, models={"a/b": str(seed)}).write(
            FILE.with_name(f"seed-{seed}.json")
        )
    assert states() == {"mine": "stale its seeds used different revisions of a/b"}
    assert "20.0†‡" in cli.ok("tables")
    run(cli)
    assert "reused" not in cli.err


def test_a_name_with_no_revision_is_held_against_the_model_on_disk(workspace, cli, monkeypatch):
    edit("methods/encoder_kmeans.yaml", "order:", f"settings: {{all: {{encoder: {MINILM}}}}}\norder:")
    run(cli, "encoder-kmeans")
    assert states() == {"encoder-kmeans": "current"}
    monkeypatch.setattr(judge, "revision_on_disk", lambda location: "0" * 40)
    assert states() == {"encoder-kmeans": f"stale {MINILM} now stands for another revision"}


def test_other_package_versions_are_told_but_outdate_nothing(two_seeds, cli):
    old = {**two_seeds.packages, "torch": "1.0"}
    replace(two_seeds, packages=old).write(FILE)
    assert all("the seeds mix torch 1.0 and " in cli.ok(command) for command in ("status", "tables"))
    replace(two_seeds, packages=old, seed=1).write(FILE.with_name("seed-1.json"))
    assert all("made with torch 1.0, and " in cli.ok(command) for command in ("status", "tables"))
    assert states() == {"mine": "current"}


def test_a_table_has_one_note_for_all_packages_that_differ_in_the_same_cells(two_seeds, cli):
    replace(two_seeds, packages={**two_seeds.packages, "torch": "1.0", "numpy": "1.1"}).write(FILE)
    (note,) = [line for line in cli.ok("tables").splitlines() if "Packages of" in line]
    assert "mix torch 1.0 and " in note
    assert "mix numpy 1.1 and " in note


def test_a_record_of_another_cell_or_seed_is_refused(two_seeds, cli):
    shell("git init -q && git add results && git commit -qm First")
    for changes in ({"seed": 1}, {"dataset": "tweet"}, {"method": "bow"}, {"profile": "gpu"}):
        replace(two_seeds, **changes).write(FILE)
        for command in (["tables"], ["status"], ["compare", "HEAD"]):
            assert f"{FILE} holds seed" in cli.refuses(*command)


def test_a_record_of_format_1_opens_whole():
    content = json.loads((Path(__file__).parent / "format-1.json").read_text())
    record = Record.read(Path(__file__).parent / "format-1.json")
    assert content.pop("format_version") == 1
    assert vars(record) == {**content, "dirty": None, "sources": {}, "reads": []}


def test_only_a_cell_that_reads_a_users_views_depends_on_their_reader(workspace):
    write("views.csv", "text,text1,text2\n")
    plain, given = (
        make_job(Catalogue(Workspace.find()), "sccl", "topics", "cpu", changes).recipe().sources
        for changes in ({}, {"views": "file", "views_file": "views.csv"})
    )
    assert "clustermark/data/user_files/header.py" in given.keys() - plain.keys()
