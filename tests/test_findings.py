"""What the docs say of the committed records."""

from statistics import fmean

import pandas as pd
import pytest

from clustermark.report.published import read_published
from clustermark.results.answers import clusters_found, score_of
from clustermark.results.current import judge_cells
from clustermark.results.records import from_triples
from clustermark.workspace.grid import main_methods
from generate import TEXT_SETS
from support import ROOT, project_catalogue

pytestmark = pytest.mark.slow
MANY_CLASSES = ["googlenews-ts", "googlenews-t", "googlenews-s", "tweet"]
BIRD, CAT, DOG = 2, 3, 5  # CIFAR-10's numbers.


@pytest.fixture(scope="module")
def results():
    return judge_cells(project_catalogue(), "cpu")


@pytest.fixture(scope="module")
def paper_results():
    return judge_cells(project_catalogue(), "paper")


@pytest.fixture(scope="module")
def acc(results):
    return lambda method, dataset: results[method, dataset].score("acc").mean


def counts(results, method, dataset):
    """Classes by clusters, of the first seed."""
    return from_triples(results[method, dataset].records[0].contingency)


def acc_by_step(results, method, dataset):
    return {point["step"]: 100 * point["acc"] for point in results[method, dataset].current[0].curves["probe"]}


def test_sccl_is_over_four_points_short_only_on_stackoverflow(paper_results):
    quotes = read_published(ROOT)
    curves = {
        name: acc_by_step(paper_results, "sccl", name) for name in TEXT_SETS if paper_results["sccl", name].current
    }
    short = [name for name, curve in curves.items() if curve[3000] < quotes["SCCL", name, "acc"].value - 4]
    assert (len(curves), short) == (6, ["stackoverflow"])
    fallen = [name for name, curve in curves.items() if curve[3000] < max(curve.values()) - 1]
    assert fallen == ["stackoverflow", "googlenews-ts", "googlenews-s"]


@pytest.mark.parametrize("dataset", TEXT_SETS)
def test_sccls_centres_trail_its_final_kmeans_only_with_many_classes(dataset, paper_results):
    record = (paper_results["sccl", dataset].current or paper_results["sccl.1000-steps", dataset].current)[0]
    lead = 100 * (record.metrics["acc"] - record.readouts["head"]["metrics"]["acc"])
    assert lead > 15 if dataset in MANY_CLASSES else abs(lead) < 0.5


def test_sccl_is_still_rising_on_googlenews_t_and_within_four_points(paper_results):
    curve = acc_by_step(paper_results, "sccl.1000-steps", "googlenews-t")
    assert curve[1000] == max(curve.values()) > read_published(ROOT)["SCCL", "googlenews-t", "acc"].value - 4


def test_sccl_keeps_two_mixed_clusters_on_stackoverflow(paper_results):
    record, table = paper_results["sccl", "stackoverflow"].current[0], counts(paper_results, "sccl", "stackoverflow")
    purities = table.max(0) / table.sum(0)
    assert ((purities < 0.3).sum(), round(100 * table[:, purities < 0.3].sum() / table.sum())) == (2, 23)
    assert (purities > 0.95).sum() == 11
    assert record.readouts["head"]["metrics"]["acc"] == pytest.approx(record.metrics["acc"], abs=0.001)


def test_on_tweet_the_side_of_eta_matters_but_the_rates_and_the_views_do_not(paper_results):
    ours, rates, views, eta = (
        acc_by_step(paper_results, f"sccl.{variant}", "tweet")
        for variant in ("1000-steps", "paper-rates", "more-words", "other-eta")
    )
    noise = abs(ours[1000] - ours[900])
    assert max(abs(rates[1000] - ours[1000]), abs(views[1000] - ours[1000])) < 3 < noise < ours[1000] - eta[1000]
    assert max(eta, key=eta.get) <= 400 < max(ours, key=ours.get)


@pytest.mark.parametrize("dataset", ["stackoverflow", "biomedical"])
def test_sccl_ends_above_its_encoder_only_with_the_authors_alpha(dataset, acc):
    assert acc("sccl.alpha-1", dataset) < acc("encoder-kmeans", dataset) < acc("sccl", dataset)


def test_the_clustering_loss_is_the_cause(results, acc):
    alone, joint, without, untrained, wide = (
        acc(method, "banking77")
        for method in ("cluster-only", "sccl", "instance-cl", "encoder-kmeans", "sccl.paper-alpha")
    )
    assert alone < joint < without < untrained < wide
    table = counts(results, "cluster-only", "banking77")
    assert table.sum(0).max() > 3 * table.sum(1).max()


@pytest.mark.parametrize("dataset", MANY_CLASSES)
def test_equal_sizes_cannot_reach_the_encoder(dataset, results, acc):
    sizes = counts(results, "encoder-kmeans", dataset).sum(1)
    # Each cluster matches one class, and holds N / K rows.
    ceiling = 100 * sizes.clip(max=sizes.mean()).sum() / sizes.sum()
    scores = [acc(method, dataset) for method in ("turtle", "temi", "tcl")]
    assert max(ceiling, *scores) < acc("encoder-kmeans", dataset)


@pytest.mark.parametrize(
    ("dataset", "class_sizes", "ratio"),
    [
        ("searchsnippets", (370, 2660), 1.1),
        ("googlenews-ts", (3, 430), 4 / 3),
        ("googlenews-t", (3, 430), 4 / 3),
        ("googlenews-s", (3, 430), 4 / 3),
        ("tweet", (1, 249), 4 / 3),
    ],
)
def test_turtle_makes_equal_clusters_of_uneven_classes(dataset, class_sizes, ratio, paper_results):
    table = counts(paper_results, "turtle", dataset)
    assert (table.sum(1).min(), table.sum(1).max()) == class_sizes
    assert table.sum(0).max() < ratio * table.sum(0).min()
    turtle, kmeans = (paper_results[name, dataset].score("acc").mean for name in ("turtle", "encoder-kmeans"))
    assert turtle < kmeans


@pytest.mark.parametrize(("dataset", "is_within_reach"), [("stackoverflow", False), ("biomedical", True)])
def test_labels_on_a_frozen_encoder_against_tcls_quote(dataset, is_within_reach):
    quoted = read_published(ROOT)["TCL", dataset, "acc"].value
    assert (pd.read_csv(ROOT / "docs/tcl-ceiling.csv")[dataset] > quoted).tolist() == [is_within_reach] * 2


def test_a_short_run_of_tcl_beats_the_frozen_ceiling_and_nears_its_quote(paper_results):
    ours = paper_results["tcl.20-epochs", "stackoverflow"].score("acc").mean
    assert ours > pd.read_csv(ROOT / "docs/tcl-ceiling.csv")["stackoverflow"].max()
    assert round(read_published(ROOT)["TCL", "stackoverflow", "acc"].value - ours) == 2


def test_tcls_stage_1_levels_off_by_its_sixth_epoch(paper_results):
    curve = acc_by_step(paper_results, "tcl.20-epochs", "stackoverflow")
    level = [score for step, score in curve.items() if 5 * 78 < step <= 20 * 78]
    assert max(level) - min(level) < 1.5


def test_boosting_gives_a_lost_class_its_cluster(paper_results):
    record = paper_results["tcl.20-epochs", "stackoverflow"].current[0]
    before, after = from_triples(record.readouts["before_boosting"]["contingency"]), from_triples(record.contingency)
    (lost,) = (before.max(1) < before.sum(1) / 2).nonzero()[0]
    assert (after.max(1) > after.sum(1) / 2).all()
    start = record.readouts["before_boosting"]["metrics"]["acc"]
    gain = record.metrics["acc"] - start
    assert (round(100 * start, 1), round(100 * gain, 1)) == (80.8, 5.4)
    assert (after[lost].max() - before[lost].max()) / after.sum() == pytest.approx(gain / 2, rel=0.1)


def test_tcls_seeds_differ_on_agnews(results):
    scores = [record.metrics["acc"] for record in results["tcl", "agnews"].records]
    assert max(scores) - min(scores) > 0.2


@pytest.mark.parametrize("dataset", ["agnews", "searchsnippets", "stackoverflow", "biomedical"])
def test_tcl_ends_below_its_encoder_on_sets_with_few_classes(dataset, acc):
    assert acc("tcl", dataset) < acc("encoder-kmeans", dataset)


def test_a_warm_start_gives_tcl_a_higher_acc(results):
    for cold, warm in zip(results["tcl", "agnews"].records, results["tcl-warm", "agnews"].records, strict=True):
        assert warm.metrics["acc"] > cold.readouts["before_boosting"]["metrics"]["acc"]


@pytest.mark.parametrize(("dataset", "class_size"), [("banking77", 40), ("clinc150", 30)])
def test_temi_has_more_neighbours_than_an_intent_has_texts(dataset, class_size, results, acc):
    assert set(counts(results, "temi", dataset).sum(1)) == {class_size}
    assert acc("temi", dataset) < acc("encoder-kmeans", dataset)


@pytest.mark.parametrize("dataset", ["banking77", "clinc150"])
def test_sccl_ends_below_its_encoder_on_intents(dataset, acc):
    assert acc("sccl", dataset) < acc("encoder-kmeans", dataset)


def test_word_vectors_trail_the_encoder_on_all_sets_but_agnews(acc):
    assert [name for name in TEXT_SETS if acc("word-kmeans", name) > acc("encoder-kmeans", name)] == ["agnews"]


@pytest.mark.parametrize("dataset", MANY_CLASSES)
def test_hac_sds_quoted_acc_is_close_to_our_purity(dataset, results, acc):
    quotes, answer = read_published(ROOT), results["hac-sd", dataset].answers()[0]
    quoted = quotes["HAC-SD", dataset, "acc"].value
    assert 100 * score_of(answer, "acc", by_majority=True) == pytest.approx(quoted, abs=3)
    assert results["hac-sd", dataset].score("nmi").mean == pytest.approx(quotes["HAC-SD", dataset, "nmi"].value, abs=3)
    assert acc("hac-sd", dataset) < quoted - 10


def test_tfidf_puts_most_of_agnews_into_one_cluster(results):
    table = counts(results, "tfidf", "agnews")
    assert table.sum(0).max() > 0.8 * table.sum()


@pytest.mark.parametrize("method", ["encoder-average", "encoder-spectral"])
@pytest.mark.parametrize("dataset", ["agnews", "searchsnippets", "biomedical", "cifar10-test", "cifar20-test"])
def test_one_cluster_swallows_several_classes(method, dataset, results):
    table = counts(results, method, dataset)
    assert (table.argmax(1) == table.sum(0).argmax()).sum() >= 2


@pytest.mark.parametrize(("method", "seeds", "classes"), [("encoder-ward", 3, [BIRD]), ("umap-kmeans", 1, [CAT, DOG])])
def test_seeds_below_kmeans_on_cifar10_have_one_swollen_cluster(method, seeds, classes, results, acc):
    records = results[method, "cifar10-test"].records
    low = [record for record in records if 100 * record.metrics["acc"] < acc("encoder-kmeans", "cifar10-test")]
    assert len(low) == seeds
    for table in (from_triples(record.contingency) for record in low):
        largest = table[:, table.sum(0).argmax()]
        assert largest.sum() > 1800
        assert (largest > 500).nonzero()[0].tolist() == classes


@pytest.mark.parametrize("dataset", [name for name in TEXT_SETS if name not in MANY_CLASSES])
def test_average_linkage_spends_its_clusters_on_outliers(dataset, paper_results):
    table = counts(paper_results, "encoder-average", dataset)
    assert table.sum(0).max() > 0.95 * table.sum()


@pytest.mark.parametrize("method", ["umap-hdbscan", "evoc"])
def test_methods_that_find_k_find_subtopics_of_broad_classes(method, results):
    for dataset, classes in (("agnews", 4), ("searchsnippets", 8)):
        assert fmean(map(clusters_found, results[method, dataset].answers().values())) > 5 * classes


@pytest.mark.parametrize("method", ["umap-hdbscan", "evoc", "weave-finds-k"])
def test_methods_that_find_k_split_cifar20s_classes(method, results):
    assert fmean(map(clusters_found, results[method, "cifar20-test"].answers().values())) > 2 * 20


def test_tcl_is_still_rising_on_images(results):
    scores = [point["nmi"] for point in results["tcl", "cifar10-test"].records[0].curves["probe"]]
    assert fmean(scores[-3:]) > fmean(scores[-6:-3])


def test_the_readme_gives_the_hours_of_the_text_table(results):
    methods = main_methods(project_catalogue(), "cpu", "text")
    cells = [results[method.name, name] for method in methods for name in TEXT_SETS]
    seconds = sum(record.cost["seconds"] for cell in cells for record in cell.records)
    assert f"about {round(seconds / 3600)} hours on 2 cores" in (ROOT / "README.md").read_text("utf-8")
