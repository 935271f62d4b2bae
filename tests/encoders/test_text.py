from copy import deepcopy

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from clustermark.encoders import layouts
from clustermark.encoders.pretrained import Pretrained
from clustermark.encoders.text import TextEncoder
from clustermark.errors import ClustermarkError
from clustermark.own_data.saved_encoders import load_encoder, save_encoder
from clustermark.runtime.tensor_helpers import Ragged, dropout
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.loop import Step
from clustermark.toolkit.text_backbone import TextBackbone, TextBackboneSettings
from clustermark.toolkit.text_views import write_views
from clustermark.workspace.method_code import import_method
from plain_loop import PlainSccl
from support import MINILM, ROOT, task_in, tiny_encoder, topic_texts

TEXTS = ["", "word", "Привет, 世界", "long " * 100, *topic_texts(3)[0]]


def padded_mean(encoder, texts):
    tokens = encoder.tokenizer(texts, padding=True, truncation=True, max_length=32, return_tensors="pt")
    mask = tokens["attention_mask"]
    states = encoder.model(input_ids=tokens["input_ids"], attention_mask=mask).last_hidden_state
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


@pytest.mark.parametrize("kind", ["bert", "distilbert", "roberta", "xlm-roberta", "mpnet", "t5", "gpt2"])
def test_any_architecture_gives_its_own_masked_mean(kind, tmp_path):
    encoder = TextEncoder.load(Pretrained.find(tiny_encoder(kind, tmp_path)), 32).eval()
    assert_close(encoder.encode(TEXTS), padded_mean(encoder, TEXTS), atol=1e-5, rtol=1e-4)

    encoder.train_top(1)
    encoder(encoder.tokenise(TEXTS)).square().sum().backward()
    trained = [name for name, weights in encoder.model.named_parameters() if weights.grad is not None]
    assert trained
    assert all(name.split(".")[name.count("er.layer") + 1] == "1" for name in trained), trained


@pytest.mark.parametrize("layout", [layouts.GroupedLayout, layouts.RowLayout])
def test_the_tuned_step_has_the_loss_and_gradients_of_the_plain_loop(layout, tmp_path, monkeypatch):
    monkeypatch.setattr(layouts, "layout_for", layout)
    sccl = import_method(ROOT / "methods" / "sccl.py")
    task, settings = task_in(tmp_path, TEXTS), sccl.Settings(encoder=MINILM, views=("deletion",))
    tuned = sccl.Sccl(task, settings).eval()
    tuned.head.move_to(task.kmeans(tuned.backbone.embed()).centres)
    encoder, centres = tuned.backbone.encoder, tuned.head.centres.detach().clone()
    plain = PlainSccl(deepcopy(encoder.model), encoder.tokenizer, deepcopy(tuned.projection), centres)

    (ours := tuned.loss("joint", Step(0, 0, torch.arange(len(TEXTS)))).total()).backward()
    (theirs := plain.loss(TEXTS, *write_views(task, settings))).backward()

    assert_close(ours, theirs)
    parameters = [*encoder.model.parameters(), *tuned.projection.parameters(), tuned.head.centres]
    references = [*plain.model.parameters(), *plain.projection.parameters(), plain.centres]
    for weights, reference in zip(parameters, references, strict=True):
        assert_close(weights.grad, reference.grad, atol=5e-5, rtol=1e-3)
    assert tuned.head.centres.grad.abs().max() > 1e-3


@given(st.lists(st.integers(1, 150), min_size=1, max_size=12))
def test_sequences_that_share_a_row_attend_only_to_themselves(lengths):
    projections = torch.randn(sum(lengths), 3, 2, 4, generator=torch.Generator().manual_seed(0))
    batch, keep = Ragged(projections, torch.tensor(lengths)), projections[:, 0, 0, 0] > 0
    rows, apart = layouts.RowLayout(batch), layouts.GroupedLayout(batch).attend(projections, 0)
    together = rows.attend(rows.arrange(projections), 0)
    assert_close(together[rows.places(None)], apart)
    assert_close(together[rows.places(keep)], apart[keep])


def test_cached_lower_layers_give_the_same_embeddings():
    encoder = TextEncoder.load(Pretrained.find(MINILM), 32)
    encoder.train_top(2)
    tokens = encoder.tokenise(TEXTS)
    assert_close(encoder.embed(encoder.frozen_states(tokens)), encoder.embed(tokens), atol=3e-3, rtol=0)


def test_dropout_is_on_in_training_only(text_encoder):
    encoder = TextEncoder.load(Pretrained.find(text_encoder), 32).train()
    tokens = encoder.tokenise(TEXTS)
    assert not torch.equal(encoder(tokens), encoder(tokens))
    assert torch.equal(encoder.embed(tokens), encoder.embed(tokens))


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_dropout_drops_its_share_in_every_position_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    dropped = dropout(torch.ones(100_001, 4), rate, training=True)
    assert_close((dropped == 0).float().mean(0), torch.full((4,), rate), atol=0.006, rtol=0)
    assert dropped.mean() == pytest.approx(1, abs=0.02)


def test_bad_encoders_are_named(text_encoder, tmp_path):
    with pytest.raises(ClustermarkError, match="at most 2"):
        TextEncoder.load(Pretrained.find(text_encoder), 32).train_top(3)
    with pytest.raises(ClustermarkError, match=r"no config\.json"):
        Pretrained.find(str(tmp_path))
    with pytest.raises(ClustermarkError, match="does not exist"):
        Pretrained.find("./nowhere")


def test_a_prompt_goes_before_each_text_in_the_cache_and_in_the_encoder_that_is_saved(text_encoder, tmp_path):
    task, plain = task_in(tmp_path, list(TEXTS)), EncoderSettings(encoder=text_encoder)
    plain_encoder, _ = frozen_features(task, plain)
    encoder, embeddings = frozen_features(task, EncoderSettings(encoder=text_encoder, prompt="query: "))
    assert_close(embeddings, plain_encoder.encode([f"query: {text}" for text in TEXTS]))
    description = save_encoder(encoder, tmp_path / "saved")
    assert_close(load_encoder(description, tmp_path / "saved").encode(TEXTS), embeddings)
    settings = TextBackboneSettings(encoder=text_encoder, prompt="query: ", views=("dropout",))
    assert_close(TextBackbone(task, settings).embed(), embeddings)
