import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from clustermark import Record, load_model
from clustermark.core.metrics import scores
from clustermark.results.records import from_triples
from clustermark.runtime.checkpoints import Checkpoint
from support import MINILM, QUICK_SCCL, topic_texts, write_text_set

SCCL = ["run", "sccl", "topics", "--set", "views=deletion", *QUICK_SCCL]


def record(folder, seed=0):
    return Record.read(Path(folder, f"seed-{seed}.json"))


def test_a_run_with_a_real_encoder_writes_a_whole_record_and_assignments_in_input_order(workspace, cli):
    cli.ok(*SCCL, "--set", f"encoder={MINILM}", "--set", "trained_layers=1", "--out", "out")
    found, saved = record("out"), Path("out/seed-0.assignments.txt").read_bytes()
    assert adjusted_rand_score(topic_texts()[1], list(map(int, saved.split()))) == found.metrics["ari"] == 1
    assert found.assignments_sha256 == hashlib.sha256(saved).hexdigest()
    assert scores(from_triples(found.contingency)) == found.metrics
    assert set(found.readouts["head"]["metrics"]) == {"acc", "nmi", "ari"}
    assert [point["step"] for point in found.curves["probe"]] == [0, 3, 6]
    assert len(found.models[MINILM]) == 40
    assert found.cost["samples_per_second"] > 0
    assert found.cost["seconds"] == pytest.approx(sum(found.cost["seconds_by_phase"].values()), abs=0.02)


def test_a_record_names_no_path(workspace, cli, text_encoder):
    cli.ok("run", "encoder-kmeans", "topics", "--out", "out")
    text = Path("out/seed-0.json").read_text()
    assert json.loads(text)["settings"]["encoder"].startswith(f"{Path(text_encoder).name}#")
    assert str(Path(text_encoder).parent) not in text
    assert str(workspace) not in text


def test_a_seed_decides_the_result_whatever_ran_before(workspace, cli):
    cli.ok(*SCCL, "--seed", 1, "--seed", 0, "--out", "both")
    shutil.rmtree("work")
    cli.ok(*SCCL, "--seed", 0, "--out", "alone")
    assert [{use["served"] for use in record(out).cost["caches"]} for out in ("both", "alone")] == [{True}, {False}]
    assert record("both").curves == record("alone").curves != record("both", 1).curves
    assert (
        record("both").assignments_sha256 == record("alone").assignments_sha256 != record("both", 1).assignments_sha256
    )


def test_labels_change_scores_but_never_assignments(workspace, cli):
    write_text_set(workspace, workspace.parent / "mirror", "scrambled", [row % 3 for row in range(60)])
    for name in ("topics", "scrambled"):
        cli.ok("run", "sccl", name, *SCCL[3:], "--set", "stop_below=0.01", "--set", "check_every=2", "--out", name)
    assert record("topics").assignments_sha256 == record("scrambled").assignments_sha256
    assert record("topics").metrics != record("scrambled").metrics


@pytest.mark.slow
def test_a_killed_process_resumes_to_the_same_result(workspace, cli):
    command = [*SCCL, "--set", "steps=60"]
    environment = {**os.environ, "CLUSTERMARK_CHECKPOINT_SECONDS": "0"}
    with subprocess.Popen([sys.executable, "-m", "clustermark", *command], env=environment) as process:
        while not list(workspace.glob("work/seeds/**/joint.pt")):
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGKILL)
    cli.ok(*command, "--out", "resumed")
    shutil.rmtree("work/seeds")
    cli.ok(*command, "--out", "unbroken")
    assert (record("resumed").cost["resumed"], record("unbroken").cost["resumed"]) == (True, False)
    assert record("resumed").assignments_sha256 == record("unbroken").assignments_sha256
    assert len(record("resumed").curves["loss"]) == len(record("unbroken").curves["loss"])
    assert record("resumed").curves["probe"] == record("unbroken").curves["probe"]


@pytest.mark.parametrize("change", ["nothing", "settings", "code", "data", "truncated", "flipped"])
def test_only_a_sound_checkpoint_of_the_same_run_is_used(change, workspace, cli, monkeypatch):
    def save_and_stop(checkpoint, progress, save=Checkpoint.save):
        save(checkpoint, progress)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setenv("CLUSTERMARK_CHECKPOINT_SECONDS", "0")
        patch.setattr(Checkpoint, "save", save_and_stop)
        assert cli(*SCCL) == 130
    assert not Path("runs").exists()

    (file,) = workspace.glob("work/seeds/**/joint.pt")
    content = file.read_bytes()
    if change == "code":
        Path("methods/sccl.py").write_text(Path("methods/sccl.py").read_text() + "EDITED = 1\n")
    elif change == "data":
        write_text_set(workspace, workspace.parent / "mirror", labels=[row % 3 for row in range(60)])
    elif change == "truncated":
        file.write_bytes(content[: len(content) // 2])
    elif change == "flipped":
        file.write_bytes(content[:100_000] + bytes([content[100_000] ^ 1]) + content[100_001:])
    cli.ok(*SCCL, "--set", f"eta={2 if change == 'settings' else 1}", "--out", "out")
    assert record("out").cost["resumed"] == (change == "nothing")
    assert ("is damaged" in cli.err) == (change in ("truncated", "flipped"))


def test_a_finished_seed_is_not_trained_again(workspace, cli):
    cli.ok("run", "bow", "topics", "--out", "first")
    cli.ok("run", "bow", "topics", "--out", "second")
    assert "finished earlier" in cli.err
    assert record("first") == record("second")


def test_an_edit_during_a_run_records_nothing(workspace, cli):
    Path("methods/restless.py").write_text(
        "from .bow import Settings, fit as bow\n"
        "def fit(task, settings):\n"
        "    with open('methods/bow.py', 'a') as file: file.write('EDITED = 1')\n"
        "    return bow(task, settings)\n"
    )
    assert "methods/bow.py changed while restless ran" in cli.refuses("run", "restless", "topics")
    assert not list(workspace.rglob("seed-0.json"))


def test_the_stopping_rule_ends_training_early(workspace, cli):
    cli.ok(*SCCL, "--set", "steps=50", "--set", "stop_below=0.5", "--set", "check_every=2", "--out", "out")
    assert (found := record("out")).cost["steps"] == found.curves["probe"][-1]["step"] < 50


def test_a_loss_that_is_not_finite_gives_no_record(workspace, cli):
    assert "try a lower learning rate" in cli.refuses(*SCCL, "--set", "encoder_rate=1e30")
    assert not list(workspace.rglob("seed-0.json"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("scll topics", "did you mean sccl"),
        ("sccl agnew", "did you mean agnews"),
        ("sccl digits", "does not read images"),
        ("sccl topics --profile cpus", "did you mean cpu"),
        ("sccl topics --set step=3", "did you mean steps"),
        ("sccl topics --set steps=0", "steps must be at least 1, not 0"),
        ("sccl topics --set steps=1.5", "whole number"),
        ("sccl topics --set eta=nan", "finite"),
        ("sccl topics --set views=deleton", "did you mean deletion"),
        ("sccl topics --set views=file", "views_file"),
        ("sccl topics --set objective=join", "did you mean joint"),
        ("sccl topics --set encoder=./nowhere", "does not exist"),
        ("sccl topics --set steps", "KEY=VALUE"),
        ("sccl topics --seed -1", "whole number from 0"),
        ("sccl topics --device cuda:99", "no device"),
        ("sccl topics --device gpu", "unknown device"),
        ("sccl topics --out params.yaml", "cannot write"),
        ("sccl topics --profile paper --device cpu", "CLUSTERMARK_FORCE=1"),
    ],
)
def test_bad_input_gets_one_line_before_any_work(arguments, message, workspace, cli):
    assert message in cli.refuses("run", *arguments.split())
    assert not Path("work").exists()


def test_a_gpu_profile_can_be_forced(workspace, cli):
    cli.ok("run", "turtle", "topics", "--set", "steps=2", "--profile", "gpu", "--device", "cpu", "--force")
    assert record("runs/gpu/turtle/topics").profile == "gpu"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def fit(:\n", "methods/broken.py, line 1: SyntaxError"),
        ("def fit(task, settings):\n    return 1 / 0\n", "methods/broken.py, line 2: ZeroDivisionError"),
        ("def fit(task, settings):\n    return [0]\n", "must return a Clustering"),
        ("", "no function fit"),
        (
            "from .bow import Settings, fit as bow\ndef fit(t, s):\n t.note('x', {1})\n return bow(t, s)",
            "broken.py: TypeError",
        ),
        ("from .bow import *\n@dataclass\nclass Settings:\n def check(self, _): 1 / 0", "broken.py, line 4: ZeroDiv"),
    ],
)
def test_a_broken_method_is_told_by_file_and_line(code, message, workspace, cli):
    Path("methods/broken.py").write_text(code)
    assert message in cli.refuses("run", "broken", "topics")


@pytest.mark.parametrize("command", ["--help", "list"])
def test_help_and_list_import_nothing_heavy(command):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "clustermark", command], capture_output=True, text=True, check=True
    )
    assert not {"torch", "numpy", "pandas", "dvc"} & set(imports.stderr.split())


@pytest.mark.slow
def test_training_needs_neither_dvc_nor_datasets_nor_pydantic(workspace):
    script = f"""import sys
sys.modules.update(dvc=None, datasets=None, pydantic=None, requests=None, coverage=None, psutil=None, nltk=None)
from clustermark.cli.main import main
sys.exit(main({SCCL}))"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert np.isfinite(record("runs/cpu/sccl/topics").metrics["acc"])


def test_a_full_curve_scores_all_texts_as_the_result_is_scored(workspace, cli, monkeypatch):
    monkeypatch.setattr("clustermark.toolkit.task.PROBE_ROWS", 20)
    for name, is_full in (("quick", False), ("full", True)):
        cli.ok("run", "sccl", "topics", *QUICK_SCCL, "--set", f"full_curve={is_full}", "-k", 5, "--out", name)
    quick, full = record("quick"), record("full")
    assert full.assignments_sha256 == quick.assignments_sha256
    last_points = [{name: one.curves["probe"][-1][name] for name in full.metrics} for one in (full, quick)]
    assert [point == pytest.approx(full.metrics, abs=1e-5) for point in last_points] == [True, False]


def test_a_shorter_run_of_sccl_is_the_start_of_a_longer_one(workspace, cli):
    for steps in (3, 6):
        length = ["--set", f"steps={steps}", "--set", f"curve_points={steps}", "--set", "full_curve=true"]
        cli.ok("run", "sccl", "topics", "--set", "batch_size=16", *length, "--out", f"out-{steps}")
    assert record("out-3").curves["probe"] == record("out-6").curves["probe"][:4]


def test_a_library_that_changes_the_number_of_threads_changes_no_later_seed(bare, cli):
    body = "    torch.set_num_threads(torch.get_num_threads() + 1)\n    return Clustering(torch.arange(60) % 3)\n"
    Path("methods/greedy.py").write_text(
        f"import torch\nfrom clustermark.toolkit import Clustering\ndef fit(*_):\n{body}"
    )
    cli.ok("run", "greedy", "topics", "--seed", 0, "--seed", 1, "--out", "out")
    first, second = (Record.read(Path(f"out/seed-{seed}.json")).hardware["threads"] for seed in (0, 1))
    assert first == second


def test_a_model_saved_from_a_users_data_set_tidies_new_texts_as_that_set_was(workspace, cli):
    rows = "".join(f"{text},{label}\n" for text, label in zip(*topic_texts(), strict=True))
    Path("own.csv").write_text(f"text,label\n{rows}")
    Path("datasets/own.yaml").write_text("source: {path: own.csv, label_column: label}")
    cli.ok("run", "encoder-kmeans", "own", "--save", "model")
    model = load_model("model/seed-0")
    assert model.assign("<p>garlic <b>soup</b></p>") == model.assign("garlic soup")
