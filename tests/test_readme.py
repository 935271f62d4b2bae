"""The README's table is made from the committed records. Run this file as a script to rewrite it."""

import re
from statistics import fmean

from tabulate import tabulate

from clustermark.pipeline.results import load_results
from clustermark.reporting.published import read_published
from support import ROOT, project_catalogue

README = ROOT / "README.md"
BLOCK = re.compile(r"(?<=<!-- headline -->\n).*?(?=<!-- /headline -->)", re.DOTALL)


def headline():
    catalogue, quotes = project_catalogue(), read_published(ROOT)
    results = load_results(catalogue, "cpu")
    datasets = [name for method, name in results if method == "sccl" and not catalogue.dataset(name).is_local]
    rows = []
    for method in ("tfidf", "encoder-kmeans", "sccl", "turtle", "weave"):
        cells = [results[method, name] for name in datasets]
        scores = [cell.score("acc").mean for cell in cells]
        marks = "†" * any(cell.is_stale for cell in cells) + "‡" * any(cell.missing_seeds for cell in cells)
        rows.append([catalogue.method(method).title + marks, *(f"{score:.1f}" for score in [*scores, fmean(scores)])])
    scores = [quotes["SCCL", name, "acc"].value for name in datasets]
    rows.append(["*SCCL, quoted*", *(f"*[{score:.1f}]*" for score in [*scores, fmean(scores)])])
    header = ["", *(catalogue.dataset(name).title for name in datasets), "Mean"]
    return (
        tabulate(rows, header, "pipe", disable_numparse=True, colalign=["left", *["right"] * (len(header) - 1)]) + "\n"
    )


def test_the_headline_table_is_that_of_the_records():
    assert BLOCK.search(README.read_text(encoding="utf-8"))[0] == headline()


def test_links_in_the_docs_lead_somewhere():
    for page in [README, *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#:]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


if __name__ == "__main__":
    README.write_text(BLOCK.sub(lambda _: headline(), README.read_text(encoding="utf-8")), encoding="utf-8")
