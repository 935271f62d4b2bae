"""The rule that draws verdicts on the papers, and the file that lists their claims."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from clustermark.report.claims import Claim, Claims, Side
from clustermark.report.findings import MEANINGS_OF_VERDICTS, Findings
from clustermark.report.published import read_published
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import cells
from made_up_records import curve, made_up_records
from support import ROOT, edit, forget_methods, project_catalogue, write, write_text_set

LOW, HIGH = [50, 51, 52], [60, 61, 62]
CLAIMS = """
scores: [{title: Plain, profile: paper, method: tfidf, datasets: [topics, other]}]
trials:
  short: {title: Short, profile: paper, method: stepper, published_as: S, datasets: [topics, other], note: Cut short.}
"""
STEPPER = """
from dataclasses import dataclass
import numpy as np
from clustermark.toolkit import Clustering

@dataclass(frozen=True)
class Settings:
    steps: int = 1000

def fit(task, settings):
    return Clustering(np.arange(len(task.inputs)) % 3)
"""


def verdict(better, worse, datasets=("agnews", "tweet"), unfinished_seeds=()):
    """From each side's accuracies, by data set and seed."""

    def cell(seeds):
        answers = {seed: {"metrics": {"acc": value / 100}} for seed, value in enumerate(seeds)}
        return SimpleNamespace(unfinished_seeds=unfinished_seeds, current=seeds, answers=lambda readout: answers)

    sides = {"a": better, "b": worse}
    results = {(name, datasets[at]): cell(seeds) for name, sets in sides.items() for at, seeds in enumerate(sets)}
    claim = Claim(title="", profile="cpu", better=Side("a"), worse=Side("b"), datasets=datasets)
    (found,) = Findings(project_catalogue(), Claims(claims=[claim]), {"cpu": SimpleNamespace(results=results)}).claims()
    assert found.verdict in MEANINGS_OF_VERDICTS
    return found.verdict, found.evidence


@pytest.mark.parametrize(
    ("better", "worse", "expected"),
    [
        ([HIGH, LOW], [LOW, LOW], ("Holds", "+5.0 on 2 sets; won 1, tied 1, lost 0")),
        ([HIGH, LOW], [LOW, HIGH], ("Mixed", "+0.0 on 2 sets; won 1, tied 0, lost 1")),
        ([LOW, LOW], [HIGH], ("Does not hold", "−10.0 on 1 of 2 sets; won 0, tied 0, lost 1")),
        ([[40, 52, 64]], [LOW], ("Not shown", "+1.0 on 1 of 2 sets; won 0, tied 1, lost 0")),
        ([HIGH], [[50]], ("Too few seeds to tell", "+10.0 on 1 of 2 sets")),
        ([HIGH], [], ("Not run", "")),
    ],
)
def test_a_claims_verdict(better, worse, expected):
    assert verdict(better, worse) == expected


def test_a_cell_with_unfinished_seeds_is_not_run():
    assert verdict([HIGH], [LOW], unfinished_seeds=[2]) == ("Not run", "")


def test_a_claim_counts_a_family_once():
    _, evidence = verdict([HIGH, HIGH, LOW], [LOW] * 3, ["googlenews-t", "googlenews-s", "tweet"])
    assert evidence == "+5.0 on 3 sets, which count as 2; won 1, tied 1, lost 0"


@pytest.fixture
def claimed(workspace, tmp_path):
    edit("profiles.yaml", "paper: {<<: *tiny, needs_gpu: true}", "paper: *tiny")
    write_text_set(Path(), tmp_path / "mirror", "other")
    write("profiles.yaml", Path("profiles.yaml").read_text().replace("[topics]", "[topics, other]"))
    write("reference/claims.yaml", CLAIMS)
    write("methods/stepper.py", STEPPER)
    quotes = [
        f"{name},{dataset},acc,{acc},P,primary"
        for name, acc in [("TF-IDF", 57), ("S", 78.2)]
        for dataset in ("topics", "other")
    ]
    write("reference/published.csv", "\n".join(["method,dataset,metric,value,reported_in,evidence", *quotes]))


def findings():
    forget_methods()
    return Findings.load(Catalogue(Workspace.find()))


def test_a_published_score_gets_a_verdict_only_at_its_papers_settings(claimed, cli):
    made_up_records(cli, "paper", "tfidf", "topics", [51])
    assert findings().scores() == [("Plain", "paper", "Does not reproduce", "−6.0 on 1 of 2 sets")]
    made_up_records(cli, "paper", "tfidf", "other", [61])
    assert findings().scores()[0][2:] == ("Reproduces on average", "−1.0 on 2 sets, from −6.0 to +4.0")
    assert findings().summary() == ["Reproduces on average: Plain."]
    edit("methods/tfidf.yaml", "all: {features: 1500}", "all: {features: 2000}")
    assert findings().scores()[0].verdict == "Not run"


def test_the_first_of_several_seeds_is_shown_but_gets_no_verdict(claimed, cli):
    edit("profiles.yaml", "seeds: [0]", "seeds: [0, 1, 2]")
    made_up_records(cli, "paper", "tfidf", "topics", [51])
    made_up_records(cli, "paper", "stepper", "topics", [75.5])
    assert findings().scores()[0][2:] == ("Too few seeds to tell", "−6.0 on 1 of 2 sets")
    assert findings().trial("short").legend[0] == "Ours is one seed of 1,000 steps. Cut short."


def test_a_trial_shows_the_last_and_the_best_step_on_each_set_that_has_a_current_record(claimed, cli):
    assert (findings().trial("short").rows, findings().summary()) == ([], [])
    made_up_records(cli, "paper", "stepper", "topics", [75.5], curves=curve(at0=55, at300=80.1, at1000=75.5))
    table = findings().trial("short")
    assert table.metrics == ["Our last step", "Best step, chosen with labels", "Published", "Difference"]
    assert table.csv().splitlines()[1:] == ["topics,measured,75.5,80.1 at 300,[78.2],−2.7"]
    assert (table.legend[0], table.legend[-1]) == ("Ours is one seed of 1,000 steps. Cut short.", "Not run: other.")
    made_up_records(cli, "paper", "stepper", "other", [79.9])
    assert findings().trial("short").markdown_body().count("[78.2]") == 2
    assert findings().summary()[1].startswith("Short: the last step is −0.5 points from the published ACC on 2 sets.")
    edit("methods/stepper.py", "1000", "3000")
    assert findings().trial("short").rows == []


@pytest.mark.parametrize("profiles", [None, "cpu: {seeds: [0], datasets: [topics]}"])
def test_the_page_needs_none_of_what_the_claims_name(profiles, bare, cli):
    cli.ok("new-method", "mine")
    write("profiles.yaml", profiles or "cpu: &one {seeds: [0], datasets: [topics]}\npaper: *one")
    cli.ok("report")
    assert "Do the papers reproduce?" not in Path("report.html").read_text()
    write("reference/claims.yaml", (ROOT / "reference/claims.yaml").read_text())
    Path("datasets/tweet.yaml").unlink()
    cli.ok("report")
    assert "This workspace cannot tell yet" in Path("report.html").read_text()


def test_a_fault_in_the_claims_is_named(bare, cli):
    write("reference/claims.yaml", CLAIMS.replace("method: tfidf", "metod: tfidf"))
    assert "reference/claims.yaml: unknown key of scores 'metod'" in cli.refuses("report")


def test_the_bundled_claims_name_real_cells_and_quotes():
    catalogue, claims, quotes = project_catalogue(), Claims.read(ROOT), read_published(ROOT)
    grid = {(name, cell.method, cell.dataset) for name in ("cpu", "paper") for cell in cells(catalogue, name)}
    assert claims.cells() <= grid
    named = [(catalogue.method(one.method).definition.published_as, one) for one in claims.scores]
    named += [(one.published_as, one) for one in claims.trials.values()]
    assert {(name, dataset, "acc") for name, one in named for dataset in one.datasets} <= set(quotes)
    script = claims.trials["sccl-script"]
    assert catalogue.method(script.method).definition.settings["all"]["steps"] == 1000
    assert f"{catalogue.method('sccl').definition.as_published['all']['steps']:,} steps" in script.note
