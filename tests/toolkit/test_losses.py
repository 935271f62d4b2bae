import json
import math
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from clustermark.toolkit import losses

REFERENCE = json.loads((Path(__file__).parent / "loss-values.json").read_text())
SEEDS = st.integers(0, 2**16)


def tensor(values):
    return torch.tensor(values, dtype=torch.float64, requires_grad=True)


def assert_matches(actual, expected):
    assert_close(actual, torch.tensor(expected, dtype=torch.float64), atol=1e-7, rtol=1e-7)


def normal(seed, *shape):
    return torch.randn(*shape, dtype=torch.float64, generator=torch.Generator().manual_seed(seed))


@pytest.mark.parametrize("name", ["instance_contrast", "tcl_boost_instance"])
def test_instance_loss_matches_the_authors_code(name):
    case = REFERENCE[name]
    labels = torch.tensor(case["pseudo_labels"]) if "pseudo_labels" in case else None
    loss = losses.info_nce(first := tensor(case["view_a"]), tensor(case["view_b"]), case["temperature"], labels)
    loss.backward()
    assert_matches(loss, case["loss"])
    assert_matches(first.grad, case["grad_view_a"])


@pytest.mark.parametrize("name", ["sccl_cluster_alpha_1", "sccl_cluster_alpha_10"])
def test_clustering_loss_matches_the_authors_code(name):
    case = REFERENCE[name]
    embeddings, centres = tensor(case["embeddings"]), tensor(case["centres"])
    log_q = losses.student_t_log_assignments(embeddings, centres, case["alpha"])
    (loss := losses.cluster_kl(log_q)).backward()
    assert_matches(log_q.exp(), case["q"])
    assert_matches(losses.sharpened_target(log_q), case["p"])
    assert_matches(loss, case["loss"])
    assert_matches(embeddings.grad, case["grad_embeddings"])
    assert_matches(centres.grad, case["grad_centres"])


def test_cluster_contrast_matches_the_authors_code():
    case = REFERENCE["tcl_cluster_contrast"]
    weak, strong = (tensor(case[name]).softmax(1) for name in ("logits_weak", "logits_strong"))
    assert_matches(losses.cluster_contrast(weak, strong, case["temperature"]), case["loss"])


def test_pseudo_labels_match_the_authors_code():
    case = REFERENCE["tcl_pseudo_labels"]
    probabilities, before = tensor(case["logits"]).softmax(1), torch.tensor(case["before"])
    assert losses.update_pseudo_labels(probabilities, before, case["gamma"], case["alpha"]).tolist() == case["after"]


def test_self_labelling_matches_the_authors_code():
    case = REFERENCE["tcl_boost_self_label"]
    loss = losses.balanced_cross_entropy(logits := tensor(case["logits_strong"]), torch.tensor(case["pseudo_labels"]))
    loss.backward()
    assert_matches(loss, case["loss"])
    assert_matches(logits.grad, case["grad_logits"])


def test_self_labelling_without_labels_is_zero():
    logits = normal(0, 4, 3).requires_grad_()
    (loss := losses.balanced_cross_entropy(logits, torch.full((4,), losses.UNLABELLED))).backward()
    assert loss == 0
    assert not logits.grad.any()


@given(SEEDS, st.integers(2, 12), st.floats(0.1, 10))
def test_info_nce_ignores_scale_and_the_order_of_rows_and_views(seed, rows, scale):
    first, second = normal(seed, 2, rows, 5)
    assert_close(losses.info_nce(second.flip(0) * scale, first.flip(0), 0.5), losses.info_nce(first, second, 0.5))


@given(SEEDS, st.integers(2, 6), st.integers(2, 40), st.sampled_from([1, 1000]))
def test_losses_stay_finite_with_few_rows_and_saturated_outputs(seed, rows, clusters, scale):
    logits = (normal(seed, 2, rows, clusters) * scale).float().requires_grad_()
    first, second = logits.softmax(2)
    divergence = losses.cluster_kl(logits[0].log_softmax(1))
    (losses.cluster_contrast(first, second, 1.0) + divergence).backward()
    assert divergence >= -1e-5
    assert logits.grad.isfinite().all()


@given(SEEDS, st.integers(1, 40), st.integers(2, 50), st.floats(0, 1))
def test_no_cluster_offers_more_than_its_quota_or_an_unsure_row(seed, rows, clusters, threshold):
    probabilities = (normal(seed, rows, clusters) * 5).softmax(1)
    labels = losses.update_pseudo_labels(probabilities, torch.full((rows,), -1), 0.5, threshold)
    confidence, predicted = probabilities.max(1)
    for cluster in range(clusters):
        eligible = int(((predicted == cluster) & (confidence >= threshold)).sum())
        assert (labels == cluster).sum() == min(eligible, math.ceil(0.5 * rows / clusters))
