import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score

from clustermark import Clusterer, ClustermarkError
from clustermark.own_data.output import describe_scores
from support import MINILM, TOPICS, coloured_images, topic_texts

TEXTS, LABELS = topic_texts()
REAL = ["--set", f"encoder={MINILM}"]


def rows(file):
    with Path(file).open(newline="", encoding="utf-8") as stream:
        return list(csv.reader(stream))


@pytest.fixture
def table(workspace):
    content = [
        ["id", "Text", "topic"],
        *([f"{row:03}", *pair] for row, pair in enumerate(zip(TEXTS, "a" * 20 + "b" * 20 + "c" * 20, strict=True))),
    ]
    content[5:5] = [["NA", " ", "a"], ["=1+1", "goal \x1b[31m referee", ""]]
    with Path("mine.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(content)
    return content


def test_cluster_keeps_the_table_describes_the_clusters_and_predict_repeats_them(table, cli):
    printed = cli.ok("cluster", "mine.csv", "-k", "2:6", "--label-column", "TOPIC", "--save", "model", *REAL)
    assert "chose K = 3" in cli.err
    assert "ACC 100.0  NMI 100.0  ARI 100.0  (on 60 labelled rows)" in printed
    assert "Read 62 rows from mine.csv, with the texts in the column 'Text'" in printed
    assert "21 texts" in printed
    assert "referee" in printed
    assert "\x1b" not in printed

    written = rows("mine.clusters.csv")
    table[6][0] = "'=1+1"
    assert [row[:-3] for row in written] == table
    assert [written[row][-3] for row in (0, 5, 6)] == ["cluster", "", written[1][-3]]
    assert written[0][-1] == "keywords"
    assert set(written[1][-1].split(", ")) < set(TOPICS[0])
    cli.ok("predict", "model", "mine.csv", "-o", "again.csv")
    pd.testing.assert_frame_equal(pd.read_csv("again.csv"), pd.read_csv("mine.clusters.csv"), atol=2e-3)


def test_a_method_with_confidence_adds_it_and_earlier_clusters_are_kept(table, cli):
    cli.ok("cluster", "mine.csv", "-k", 3, "--method", "tfidf", "-o", "first.csv")
    cli.ok("cluster", "first.csv", "-k", 3, "--method", "tcl", "--set", "epochs=2", "-o", "second.csv")
    found = pd.read_csv("second.csv")
    assert list(found.columns[3:]) == ["cluster", "keywords", "cluster_2", "confidence", "keywords_2"]
    assert found.confidence.between(1 / 3, 1).sum() == 61


def test_a_folder_of_images(workspace, cli):
    for row, pixels in enumerate(coloured_images(12).pixels):
        Path("photos", str(row % 3)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).resize((20 + row, 16)).save(f"photos/{row % 3}/{row}.{'PNG' if row % 2 else 'jpg'}")
    Path("photos/notes.txt").touch()
    Path("photos/0/empty.jpg").touch()
    Path("photos/1/cut.png").write_bytes(Path("photos/1/1.PNG").read_bytes()[:200])
    assert "ACC 100.0" in cli.ok(
        "cluster", "photos", "-k", 3, "--label-column", "folder", "--set", "image_size=28", "--save", "model"
    )
    assert "left out 1 files" in cli.err
    assert "empty.jpg is not a readable image" in cli.err
    assert "cut.png is not a readable image" in cli.err
    found = pd.read_csv("photos.clusters.csv")
    assert (len(found), found.file[found.cluster.isna()].tolist()) == (14, ["0/empty.jpg", "1/cut.png"])
    cli.ok("predict", "model", "photos", "-o", "again.csv")
    pd.testing.assert_frame_equal(pd.read_csv("again.csv"), pd.read_csv("photos.clusters.csv"), atol=2e-3)
    Path("texts.txt").write_text("a\nb\n")
    assert "does not read texts" in cli.refuses("predict", "model", "texts.txt")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mine.csv -k 1", "at least 2"),
        ("mine.csv -k 62", "only 61"),
        ("mine.csv -k 5:3", "from least to most"),
        ("mine.csv -k few", "MIN:MAX"),
        ("mine.csv -k 3 --label-column class", "no column 'class'"),
        ("mine.csv -k 3 -o ./mine.csv", "is the input"),
        ("mine.csv -k 3 -o out.xlsx", ".csv or .tsv"),
        ("mine.csv -k 3 --method nmf", "does not read texts"),
        ("mine.csv -k 3 --save methods", "not a saved model"),
        ("mine.csv -k 3 --method tfidf --save model", "no model to save"),
        ("mine.csv -k 3 --report mine.csv", "is the input"),
        ("mine.csv -k 3 --report page.pdf", "is an .html file"),
        ("mine.csv -k 3 --embeddings absent.npy", "does not exist"),
        ("absent.csv -k 3", "does not exist"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(arguments, message, table, cli):
    assert message in cli.refuses("cluster", *arguments.split())
    assert rows("mine.csv") == table
    assert not Path("mine.clusters.csv").exists()


def test_the_estimator_follows_scikit_learn_and_survives_saving(workspace):
    clusterer = Clusterer(3, settings={"encoder": MINILM})
    assert clone(clusterer).get_params() == clusterer.get_params()
    with pytest.raises(NotFittedError):
        clusterer.predict(TEXTS)
    found = clusterer.fit_predict(pd.Series([*TEXTS, None]))
    assert (adjusted_rand_score(LABELS, found[:-1]), found[-1]) == (1, -1)

    clusterer.save("model")
    loaded = Clusterer.load("model")
    assert loaded.get_params() == clusterer.get_params()
    assert loaded.predict(["a late penalty won the cup", ""]).tolist() == [found[0], -1]
    assert loaded.keywords_ == clusterer.keywords_
    assert set(loaded.keywords_[found[0]]) < set(TOPICS[0])
    assert loaded.predict([]).shape == (0,)
    with pytest.raises(ClustermarkError, match="only 2 distinct"):
        clusterer.fit(["café", "cafe\u0301 ", "tea"])
    with pytest.raises(ClustermarkError, match="one column of texts"):
        clusterer.fit(pd.DataFrame({"a": TEXTS, "b": TEXTS}))


def test_k_may_be_left_out(table, cli):
    assert "ACC 100.0" in cli.ok("cluster", "mine.csv", "--label-column", "topic", *REAL)


def test_many_clusters_fit_on_a_screen(table, cli):
    printed = cli.ok("cluster", "mine.csv", "-k", 50, "--method", "tfidf")
    assert "… and 20 smaller clusters, with 20 texts" in printed
    assert len(printed.splitlines()) < 40


def test_a_local_file_adds_a_column_that_goes_stale_with_the_file(workspace, cli):
    pd.DataFrame({"body": TEXTS, "team": LABELS}).to_csv("tickets.csv")
    Path("datasets/tickets.yaml").write_text("source: {path: tickets.csv, text_column: body, label_column: team}\n")
    cli.ok("stage", "cpu", "cell", "tfidf", "tickets")
    assert "tickets ACC" in cli.ok("tables")
    assert "tfidf,tickets,1,100.00" in Path("results/cpu/summary.csv").read_text()
    assert "stale" not in cli.ok("status")
    pd.DataFrame({"body": TEXTS[1:], "team": LABELS[1:]}).to_csv("tickets.csv")
    assert "stale" in cli.ok("status")


def test_noise_counts_as_wrong_and_an_unread_row_does_not_count():
    line = describe_scores(["a", "a", "b", "b", "", "a"], np.array([0, 0, 1, -1, 1, -1]), np.arange(6) == 3)
    assert line.startswith("ACC 75.0")
    assert "4 labelled rows; the 1 left out as noise" in line


def test_a_method_that_finds_k_takes_none(workspace, cli):
    Path("texts.txt").write_text("\n".join(topic_texts()[0]))
    assert cli("cluster", "texts.txt", "--method", "evoc", "-k", 3) == 1
    assert "finds K itself" in cli.err
    assert "finds K itself" in cli.refuses("run", "evoc", "topics", "-k", 3)
