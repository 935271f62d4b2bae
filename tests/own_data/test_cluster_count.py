import logging
from types import SimpleNamespace

import pytest
import torch
from torch.nn.functional import normalize

from clustermark.errors import ClustermarkError
from clustermark.own_data import cluster_count
from clustermark.toolkit.features import EncoderSettings
from support import MINILM, task_in, topic_texts


def blobs(classes, size):
    generator = torch.Generator().manual_seed(0)
    centres = normalize(torch.randn(classes, 64, generator=generator))
    return centres.repeat(size, 1) + normalize(torch.randn(classes * size, 64, generator=generator))


@pytest.fixture
def choose(tmp_path, monkeypatch):
    def choose(embeddings, least=None, most=None):
        encoder = SimpleNamespace(width=64, reads_texts=True)
        monkeypatch.setattr(cluster_count, "frozen_features", lambda *_: (encoder, embeddings))
        task = task_in(tmp_path, [""] * len(embeddings), 0)
        return cluster_count.choose_count(task, EncoderSettings(), least, most, len(embeddings.unique(dim=0)))

    return choose


@pytest.mark.parametrize(("classes", "size"), [(2, 6), (2, 100), (5, 100), (20, 15)])
def test_clear_classes_are_counted(classes, size, choose, caplog):
    with caplog.at_level(logging.INFO, "clustermark"):
        assert choose(blobs(classes, size)) == classes
    assert caplog.messages == [f"chose K = {classes}"]


def test_topics_of_real_texts_are_counted(tmp_path):
    texts, _ = topic_texts()
    task = task_in(tmp_path, texts, 0)
    assert cluster_count.choose_count(task, EncoderSettings(encoder=MINILM), None, None, len(set(texts))) == 3


@pytest.mark.parametrize(("least", "most", "side"), [(3, 12, "above"), (None, 12, "above"), (30, 40, "below")])
def test_a_range_that_misses_the_count_is_kept_with_a_warning(least, most, side, choose, caplog):
    assert (least or 2) <= choose(blobs(20, 15), least, most) <= most
    assert f"suggest K = 20, which is {side} the range" in caplog.text


def test_a_range_around_the_count_gives_no_warning(choose, caplog):
    assert choose(blobs(20, 15), 5, 50) == 20
    assert "suggest" not in caplog.text


def test_two_distinct_inputs_give_two_clusters(choose):
    assert choose(blobs(2, 1).repeat(10, 1)) == 2


def test_equal_embeddings_are_refused(choose):
    with pytest.raises(ClustermarkError, match="no difference between the inputs"):
        choose(torch.ones(10, 64))
