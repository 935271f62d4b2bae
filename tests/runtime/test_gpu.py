"""These run only where CUDA is."""

import pytest
import torch

from clustermark import Clusterer
from clustermark.audit.conformance import check_method
from clustermark.encoders.pretrained import Pretrained
from clustermark.encoders.text import TextEncoder
from clustermark.runtime.precision import keeping_float32
from clustermark.toolkit.loop import take_step
from clustermark.workspace.grid import make_job
from clustermark.workspace.method_code import import_method
from support import coloured_images, project_catalogue, task_in, topic_texts

pytestmark = [
    pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU"),
    pytest.mark.usefixtures("chosen_precision"),
]
CUDA = torch.device("cuda", 0)
CATALOGUE = project_catalogue()


@pytest.mark.parametrize(
    ("method", "inputs"), [(name, kind) for name, entry in CATALOGUE.methods.items() for kind in entry.modalities]
)
def test_method_is_deterministic_and_resumes_exactly(method, inputs, text_encoder, image_encoder, tmp_path):
    if lack := CATALOGUE.methods[method].lack:
        pytest.skip(lack)
    encoder = text_encoder if inputs == "text" else image_encoder
    assert check_method(CATALOGUE, method, inputs, CUDA, tmp_path, encoder) == []


def test_bf16_embeddings_are_close_to_float32_ones(text_encoder):
    encoder, texts = TextEncoder.load(Pretrained.find(text_encoder), 32), topic_texts()[0]
    with keeping_float32(True):
        exact = encoder.encode(texts)
    assert torch.cosine_similarity(encoder.to(CUDA).encode(texts).cpu(), exact).min() > 0.999


@pytest.mark.parametrize("method", ["sccl", "tcl"])
def test_a_step_never_waits_for_the_device(method, text_encoder, tmp_path):
    if method == "sccl":
        job = make_job(CATALOGUE, method, "tweet", "cpu", {"encoder": text_encoder, "trained_layers": None})
        task = task_in(tmp_path, topic_texts()[0], device=CUDA)
        stage = import_method(job.file).Sccl(task, job.settings).train().stage("joint", 2)
    else:
        job, task = (
            make_job(CATALOGUE, method, "cifar10-test", "cpu", {}),
            task_in(tmp_path, coloured_images(), device=CUDA),
        )
        stage = import_method(job.file).Tcl(task, job.settings).train().contrast_stage()
    steps = stage.batches.draw(task, stage.name, 0)
    take_step(stage, next(steps))
    torch.cuda.set_sync_debug_mode("error")
    try:
        loss = take_step(stage, next(steps))
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert loss["loss"].isfinite()


def test_the_estimator_leaves_torch_as_it_found_it(workspace, monkeypatch):
    def settings():
        cudnn = torch.backends.cudnn
        return (
            torch.are_deterministic_algorithms_enabled(),
            cudnn.benchmark,
            cudnn.allow_tf32,
            torch.cuda.current_device(),
        )

    monkeypatch.setattr(torch.backends.cudnn, "benchmark", True)
    before, embeddings = settings(), torch.rand(30, 8).numpy()  # The keywords of texts need libraries that no pack has.
    clusterer = Clusterer(3, method="encoder-kmeans", device=f"cuda:{torch.cuda.device_count() - 1}")
    clusterer.fit(embeddings).predict(embeddings)
    assert settings() == before
