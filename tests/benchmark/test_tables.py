import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from clustermark import ClustermarkError, Record
from clustermark.benchmark.reporting.published import read_study_quotes
from clustermark.benchmark.reporting.table import Row, Table
from support import ROOT, edit, project_catalogue

PUBLISHED = "method,dataset,metric,value,reported_in,evidence,source\nTF-IDF,topics,acc,34.5,A paper,primary,page 1\n"
PUBLISHED += (
    "Other,topics,acc,40,B paper,reprint,\nOther,topics,nmi,20,B paper,reprint,\nLow,topics,nmi,99,C,primary,\n"
)


@pytest.fixture
def results(workspace, cli):
    """tfidf has three seeds whose ACC is 60, 70 and 80; bow has one of the three; the other cells have none."""
    Path("profiles.yaml").write_text(Path("profiles.yaml").read_text().replace("seeds: [0]", "seeds: [0, 1, 2]"))
    Path("reference").mkdir()
    Path("reference/published.csv").write_text(PUBLISHED)
    cli.ok("run", "bow", "topics", "--seed", 0, "--out", "results/cpu/records/bow/topics")
    cli.ok("run", "tfidf", "topics", "--out", "results/cpu/records/tfidf/topics")
    for seed, acc in enumerate([0.6, 0.7, 0.8]):
        record = Record.read(file := Path(f"results/cpu/records/tfidf/topics/seed-{seed}.json"))
        replace(record, metrics={**record.metrics, "acc": acc}).write(file)
    shutil.rmtree("work")
    return Path("results/cpu")


def row(markdown, title):
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines() if line.startswith("|")]
    return next(line[1:] for line in cells if line[0] == title)


def test_the_files_for_programs(results, cli):
    cli.ok("tables")
    lines = (results / "summary.csv").read_text().splitlines()
    assert lines[0] == "method,dataset,seeds,acc_mean,acc_std,nmi_mean,nmi_std,ari_mean,ari_std,state"
    assert any(line.startswith("tfidf,topics,3,70.00,10.00,") for line in lines)
    assert "sccl,topics,0,,,,,,,missing" in lines
    metrics = json.loads((results / "metrics.json").read_text())
    assert metrics["tfidf"]["topics"]["acc"] == 70
    assert "sccl" not in metrics
    throughput = pd.read_csv(results / "throughput.csv", index_col="method").loc["tfidf"]
    assert throughput.samples_per_second > 0
    assert "threads" in throughput.hardware
    assert not Path("work").exists()


def test_a_quoted_score_that_is_another_metric_carries_a_warning(results, cli):
    assert "purity" not in cli.ok("tables")
    Path("reference/published.csv").write_text(PUBLISHED + "HAC-SD,topics,acc,90,SCCL (2021),second-hand,\n")
    assert "HAC-SD's quoted ACC appears to be purity" in cli.ok("tables")


def test_measured_quoted_missing_and_stale_entries_look_different(results, cli):
    table = cli.ok("tables")
    assert row(table, "TF-IDF")[0] == "70.0 ± 10.0"
    assert row(table, "*↳ published*") == ["*[34.5]*", ""]
    assert row(table, "↳ ours − published") == ["+35.5", ""]
    assert row(table, "SCCL") == ["—", "—"]
    assert row(table, "BoW")[0].endswith("‡")
    assert "A paper, primary" in table
    assert row(table, "*Best published*") == ["*[40.0]*", "*[20.0]*"]
    assert "Other from B paper, reprint" in table

    Path("methods/tfidf.yaml").write_text(Path("methods/tfidf.yaml").read_text() + "  cpu: {features: 9}\n")
    table = cli.ok("tables")
    assert row(table, "TF-IDF")[0] == "70.0 ± 10.0†"
    assert "†" not in row(table, "BoW")[0]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_whatever_the_titles_hold(results, cli, tmp_path):
    cli.ok("tables")
    odd = r"[a_b] & 100% #1 {x} $ ~ ^ \end{table} <é>"
    (tmp_path / "odd.tex").write_text(Table(odd, [odd], ["ACC"], [Row(odd, [["1.0†‡"]])], [odd]).latex())
    files = [tmp_path / "odd.tex", results.resolve() / "text/main.tex", *ROOT.glob("results/*/*/*.tex")]
    body = "\\clearpage".join(f"\\input{{{file}}}" for file in files)
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    (tmp_path / "paper.tex").write_text(f"{preamble}\\begin{{document}}{body}\\end{{document}}")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]


def test_a_cut_or_newer_record_is_named(results, cli):
    file = results / "records/bow/topics/seed-0.json"
    content = file.read_text()
    file.write_text(content[:200])
    assert "seed-0.json is not a whole record" in cli.refuses("tables")
    file.write_text(content.replace('"format_version": 2', '"format_version": 99'))
    with pytest.raises(ClustermarkError, match="needs a newer clustermark"):
        Record.read(file)


def test_a_score_that_is_purity_is_never_the_best_published(results, cli):
    Path("reference/published.csv").write_text(PUBLISHED + "HAC-SD,topics,acc,90,SCCL (2021),second-hand,\n")
    assert row(cli.ok("tables"), "*Best published*")[0] == "*[40.0]*"


def test_a_study_quotes_a_papers_ablation_and_scores_by_majority(results, cli):
    rows = "[{title: Plain, method: bow}, {title: Voted, method: bow, by_majority: true, quoted: '7: ours'}]"
    Path("studies.yaml").write_text(f"one: {{title: One, inputs: text, quotes: one.csv, quoted_from: P, rows: {rows}}}")
    Path("reference/one.csv").write_text("table,dataset,row,nmi,acc\n7,topics,ours,12.5,34.5\n")
    edit("profiles.yaml", "seeds:", "studies: {one: {datasets: [topics], seeds: [0]}}\n  seeds:")
    file = results / "records/bow/topics/seed-0.json"
    replace(Record.read(file), contingency=[[0, 0, 10], [0, 1, 10], [1, 2, 15], [1, 1, 5], [2, 3, 10]]).write(file)
    table = cli.ok("tables")
    assert row(table, "Voted")[0] == "90.0"
    assert row(table, "*↳ published, Table 7*") == ["*[34.5]*", "*[12.5]*"]


def test_every_row_that_a_study_quotes_is_in_its_file():
    for study in project_catalogue().studies.values():
        quoted = {name for name, _, _ in read_study_quotes(ROOT, study)}
        assert {row.quoted for row in study.rows} - {None} <= quoted
