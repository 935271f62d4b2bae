import random

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from sklearn.metrics import adjusted_rand_score

from clustermark import Clusterer, ClustermarkError, load_model
from clustermark.own_data.descriptions import find_keywords
from support import coloured_images, edit, topic_texts, write

TEXTS, LABELS = topic_texts()
# These follow other groups than the texts do, so that a result shows which of the two decided it.
GROUPS = np.arange(len(TEXTS)) % 3
VECTORS = np.eye(8)[GROUPS] + np.random.default_rng(0).normal(0, 0.05, (len(TEXTS), 8))
IMAGES = [Image.fromarray(pixels).resize((16 + row, 16)) for row, pixels in enumerate(coloured_images(40).pixels)]
BY_POSITION = """
import numpy as np
from clustermark.toolkit.task import Clustering

def fit(task, settings):
    return Clustering(np.arange(len(task.inputs)) % task.clusters)
"""


@pytest.mark.parametrize(
    ("method", "inputs"),
    [("weave", TEXTS), ("weave", list(VECTORS)), ("kmeans", IMAGES), ("by-position", TEXTS + TEXTS[:20])],
    ids=["texts", "embeddings", "images", "copies"],
)
def test_the_order_of_the_rows_changes_nothing(method, inputs, workspace):
    write("methods/by_position.py", BY_POSITION)
    order = np.random.default_rng(0).permutation(len(inputs))
    clusterer = Clusterer(7, method=method)
    found = clusterer.fit_predict(inputs)
    assert clusterer.fit_predict([inputs[row] for row in order]).tolist() == found[order].tolist()


def test_the_callers_generators_are_left_alone(workspace):
    def draws(between):
        random.seed(1), np.random.seed(1), torch.manual_seed(1)
        between()
        return random.random(), np.random.random(), torch.rand(1).item()

    def use():
        clusterer = Clusterer(3, random_state=None).fit(TEXTS)
        clusterer.save("model")
        clusterer.report(TEXTS, "page.html")
        Clusterer.load("model").predict(TEXTS)

    assert draws(use) == draws(lambda: None)


@pytest.mark.parametrize("column", [pd.DataFrame({"body": [*TEXTS, None]}), np.array([*TEXTS, ""])[:, None]])
def test_one_column_holds_texts(column, workspace):
    found = Clusterer(3, method="tfidf").fit_predict(column)
    assert (adjusted_rand_score(LABELS, found[:-1]), found[-1]) == (1, -1)


@pytest.mark.parametrize("method", ["weave", "encoder-kmeans"])
def test_own_embeddings_alone_need_no_encoder_and_can_be_saved(method, workspace, text_encoder):
    edit("profiles.yaml", text_encoder, "./datasets")  # No model lies there.
    clusterer = Clusterer((2, 5), method=method).fit(np.vstack([VECTORS, np.full(8, np.nan)]))
    found = clusterer.labels_
    assert (adjusted_rand_score(GROUPS, found[:-1]), found[-1]) == (1, -1)
    clusterer.save("model")
    assert Clusterer.load("model").predict(torch.tensor(VECTORS)).tolist() == found[:-1].tolist()
    assert load_model("model").assign(VECTORS[1]).cluster == found[1]
    with pytest.raises(ClustermarkError, match="an embedding of 8 numbers"):
        clusterer.predict(VECTORS[:, :7])
    with pytest.raises(ClustermarkError, match="texts without their embeddings"):
        clusterer.predict(TEXTS)


def test_own_embeddings_beside_a_table(workspace, cli):
    pd.DataFrame({"text": TEXTS, "group": GROUPS}).to_csv("mine.csv", index=False)
    np.save("mine.npy", VECTORS)
    np.save("short.npy", VECTORS[1:])
    given = ["mine.csv", "--embeddings", "mine.npy", "--label-column", "group"]
    assert "ACC 100.0" in cli.ok("cluster", *given, "-k", 3, "--save", "model")
    assert "ACC 100.0" in cli.ok("predict", "model", *given)
    assert "needs both" in cli.refuses("predict", "model", "mine.npy")
    assert "60 inputs but 59 embeddings" in cli.refuses("cluster", "mine.csv", "--embeddings", "short.npy")
    assert "sccl cannot use your embeddings" in cli.refuses("cluster", *given, "--method", "sccl")

    cli.ok("cluster", "mine.npy", "-k", 3, "-o", "alone.csv")
    alone = pd.read_csv("alone.csv")
    assert (alone.row.tolist(), adjusted_rand_score(GROUPS, alone.cluster)) == (list(range(60)), 1)


def test_keywords_set_a_cluster_apart_and_give_away_no_single_text():
    texts = [*["please refund the order"] * 50, *["please reset the password"] * 50, "I am Ada Smith", "noise"]
    clusters = np.array([0] * 50 + [1] * 50 + [2, -1])
    assert find_keywords(texts, clusters) == {0: ["order", "refund"], 1: ["password", "reset"], 2: []}


def test_noise_has_no_cluster_and_a_method_may_find_its_own_k(workspace, cli):
    write("methods/noisy.py", BY_POSITION.replace("% task.clusters", "% 3 - 1, confidence=np.ones(60)"))
    clusterer = Clusterer(5, method="noisy").fit(TEXTS)
    assert (clusterer.is_noise_ == (clusterer.labels_ == -1)).all()
    assert (clusterer.n_clusters_, list(clusterer.keywords_)) == (2, [0, 1])
    assert np.isnan(clusterer.confidence_).tolist() == (clusterer.labels_ == -1).tolist()
    write("mine.txt", "\n".join(TEXTS))
    assert "In no cluster: 20 rows" in cli.ok("cluster", "mine.txt", "-k", 5, "--method", "noisy")
    assert pd.read_csv("mine.clusters.csv").cluster.isna().sum() == 20
