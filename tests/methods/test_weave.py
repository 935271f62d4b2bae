from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, linkage
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score
from torch.nn.functional import normalize
from torch.testing import assert_close

from clustermark.encoders.lexical import Lexicon, shared_words
from clustermark.engine.method_code import import_method
from clustermark.engine.runner import fit
from clustermark.toolkit import neighbours
from clustermark.workspace.grid import make_job
from support import MINILM, ROOT, project_catalogue, task_in, topic_texts

CATALOGUE = project_catalogue()


def part(name):
    import_method(ROOT / "methods" / "weave.py")
    return import_module(f"clustermark.methods.{name}")


def unit_points(rows, width, seed=0):
    return normalize(torch.randn(rows, width, generator=torch.Generator().manual_seed(seed)))


def weave(inputs, clusters, folder, encoder=MINILM):
    return fit(make_job(CATALOGUE, "weave", "tweet", "cpu", {"encoder": encoder}), task_in(folder, inputs, clusters))


@given(st.integers(5, 40), st.integers(1, 5), st.integers(0, 1000))
def test_the_ends_of_the_dial_are_wards_linkage_and_average_linkage(rows, clusters, seed):
    points = unit_points(rows, 6, seed)
    for evenness, tree in ((1, linkage(points, "ward")), (0, linkage(points, "average", "sqeuclidean"))):
        ours = part("_merging").merge_groups(points, torch.arange(rows), clusters, evenness)
        assert adjusted_rand_score(cut_tree(tree, clusters)[:, 0], ours) == 1


def test_ridge_agrees_with_scikit_learn():
    dense, targets, weights = unit_points(50, 4), unit_points(50, 3, 1), unit_points(50, 2, 2)[:, 0].abs()
    words = sparse.random(50, 7, 0.3, "csr", np.float32, random_state=0)
    ours = part("_ridge").Ridge(dense, words, 3)
    ours.fit(targets, weights, 0.7, steps=25)
    theirs = Ridge(0.7, fit_intercept=False).fit(np.hstack([dense, words.toarray()]), targets, weights.numpy())
    assert ours.weights.numpy() == pytest.approx(theirs.coef_.T, abs=1e-4)


def test_a_word_that_neighbours_share_outweighs_an_equally_rare_one_that_they_do_not():
    texts = ["goal please", "goal", "soup please", "soup"]
    lexicon = Lexicon(shared_words([*texts, "once"]))
    walk = sparse.csr_matrix(np.eye(4, dtype=np.float32)[[1, 0, 3, 2]])
    weights = part("_weave_graph").word_weights(lexicon.presence(texts), walk).tolist()
    rarity = (np.log(2) / 4) ** 0.5
    assert dict(zip(lexicon.columns, weights, strict=True)) == pytest.approx(
        {"goal": 1.05 * rarity, "soup": 1.05 * rarity, "please": 0.05 * rarity}
    )


def test_the_size_prior_shifts_by_its_pull_times_the_log_of_the_shortfall():
    logits = unit_points(200, 4) * 3 + torch.tensor([2.0, 0, 0, -1])
    shifted = part("weave")._evened(logits, 2.0)
    assert_close((shifted - logits)[0], 2 * (50 / shifted.softmax(1).sum(0)).log(), atol=1e-3, rtol=0)


def test_the_index_finds_nearly_the_exact_neighbours_every_time_even_among_copies():
    points = normalize(unit_points(2000, 8) @ unit_points(8, 64))
    points[:300] = points[0]
    cosines, rows = neighbours.search_index(points, 10)
    _, exact = neighbours.nearest_neighbours(points[299:], 10)
    found = (rows[300:, :, None].clamp_min(299) == exact[1:, None] + 299).any(2)
    assert found.float().mean() > 0.95
    assert_close(cosines, (points[rows] * points[:, None]).sum(2))
    assert (rows != torch.arange(2000)[:, None]).all()
    assert torch.equal(rows, neighbours.search_index(points, 10)[1])


@pytest.mark.parametrize("exact_rows", [1000, 0])
def test_topics_are_found_and_new_texts_assigned_with_a_confidence(exact_rows, tmp_path, monkeypatch):
    monkeypatch.setitem(neighbours._EXACT_ROWS, "cpu", exact_rows)
    texts, labels = topic_texts()
    result = weave(texts, 3, tmp_path)
    assert adjusted_rand_score(labels, result.assignments) == 1
    clear, mixed = map(result.model.assign, ["a stew with leeks and garlic", "referee compiler soup"])
    assert clear.cluster == result.assignments[-1]
    assert clear.confidence > mixed.confidence


def test_a_long_tail_of_sizes_is_noticed_and_kept(tmp_path, monkeypatch):
    labels = torch.arange(20).repeat_interleave(torch.tensor([400 // rank for rank in range(1, 21)]))
    embeddings = unit_points(20, 64)[labels] + unit_points(len(labels), 64, 1)
    method, task = part("weave"), task_in(tmp_path, [""] * len(labels), 20)
    monkeypatch.setattr(method, "frozen_features", lambda *_: (SimpleNamespace(width=64, reads_texts=True), embeddings))
    assert adjusted_rand_score(labels, method.fit(task, method.Settings()).assignments) == 1
    assert task.journal.notes["sizes"]["evenness"] == 0


@pytest.mark.parametrize(
    ("texts", "clusters"),
    [
        (["cat", "tax"], 2),
        (["!", "?", "…", "🙂", "🙁"], 5),
        (["same words"] * 150 + ["other words", "a third"], 3),
        (["今天天气很好", "明天下雨", "股票上涨", "股市下跌"], 2),
    ],
)
def test_odd_inputs_still_get_clusters(texts, clusters, text_encoder, tmp_path):
    result = weave(texts, clusters, tmp_path, text_encoder)
    assert result.confidence.isfinite().all()
    assert [found.cluster for found in result.model.stream(texts)] == result.assignments.tolist()


def test_one_configuration_serves_every_data_set():
    settings = [
        vars(make_job(CATALOGUE, "weave", name, "cpu", {}).settings) for name in CATALOGUE.profile("cpu").datasets
    ]
    assert all(one | {"encoder": ""} == settings[0] | {"encoder": ""} for one in settings)
