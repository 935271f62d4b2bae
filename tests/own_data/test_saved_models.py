import unicodedata
from itertools import count, islice
from pathlib import Path

import pytest
from PIL import Image

from clustermark import Clusterer, ClustermarkError, load_model
from clustermark.engine.runner import fit
from clustermark.own_data.saved_model import save_model
from clustermark.workspace.grid import make_job
from support import QUICK_SCCL, coloured_images, project_catalogue, task_in, tiny_encoder, topic_texts

TCL = {"epochs": 2, "boost_epochs": 0, "batch_size": 16, "curve_points": 0, "image_size": 28, "plain_crop": 0.875}


@pytest.mark.parametrize(
    ("method", "architecture", "changes"),
    [
        ("sccl", "bert", {"steps": 3, "trained_layers": "none"}),
        ("encoder-kmeans", "t5", {}),
        ("weave", "bert", {}),
        ("weave", "dinov2", {"image_size": 28}),
        ("rstc", "bert", {"steps": 3, "trained_layers": "none"}),
        ("turtle", "dinov2", {"steps": 3, "image_size": 28}),
        ("tcl", "mpnet", {**TCL, "trained_layers": 1}),
        ("tcl", "dinov2", {**TCL, "trained_layers": 1}),
        ("tcl", "dinov2", {**TCL, "trained_layers": 0}),
        ("tcl", "cnn", {**TCL, "heads": "instance"}),
        ("cc", "resnet18", {**TCL, "small_stem": True, "epochs": 1, "image_size": 8}),
        ("tcl", "resnet50", {**TCL, "epochs": 1}),
    ],
)
def test_a_saved_model_repeats_its_run_in_any_batches(method, architecture, changes, tmp_path):
    is_text = architecture in ("bert", "t5", "mpnet")
    encoder = tiny_encoder(architecture, tmp_path / "source") if is_text or architecture == "dinov2" else architecture
    job = make_job(
        project_catalogue(), method, "tweet" if is_text else "cifar10-test", "cpu", {"encoder": encoder, **changes}
    )
    inputs = topic_texts(8)[0] if is_text else coloured_images(24)
    result = fit(job, task_in(tmp_path, inputs))
    save_model(result.model, tmp_path / "model")
    assert {file.suffix for file in (tmp_path / "model").rglob("*.*")} == {".json", ".safetensors"}

    model, items = (
        load_model(tmp_path / "model", "cpu"),
        inputs if is_text else list(map(Image.fromarray, inputs.pixels)),
    )
    together, alone = list(model.stream(items)), list(map(model.assign, items))
    assert [found.cluster for found in together] == [found.cluster for found in alone] == result.assignments.tolist()
    assert [found.confidence for found in alone] == pytest.approx([found.confidence for found in together], abs=1e-4)


def test_a_loaded_model_tidies_texts_as_the_estimator_does(workspace):
    texts = [f"{text} café" for text in topic_texts()[0]]
    Clusterer(3).fit(texts).save("model")
    typed = unicodedata.normalize("NFD", f"  {texts[0]}\n")
    clusters, confidence = Clusterer.load("model").assign([typed])
    assert load_model("model").assign(typed) == (clusters[0], confidence[0])


def test_run_saves_a_model_that_streams_endless_input_and_whose_damage_is_named(workspace, cli):
    cli.ok("run", "sccl", "topics", *QUICK_SCCL, "--save", "models")
    model = load_model("models/seed-0")
    assert len(list(islice(model.stream(f"text {number}" for number in count()), 100))) == 100

    Path("models/seed-0/head.safetensors").write_bytes(b"cut")
    with pytest.raises(ClustermarkError, match="is damaged"):
        load_model("models/seed-0")
    Path("models/seed-0/clustermark.json").unlink()
    assert "is not a saved model" in cli.refuses("run", "sccl", "topics", "--save", "models")
