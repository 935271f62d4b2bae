"""Fills the marked blocks of the README and the docs from the committed records. `make docs` runs it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from tabulate import tabulate

from clustermark.benchmark.reporting.outputs import Outputs
from clustermark.benchmark.reporting.published import read_published
from clustermark.benchmark.reporting.table import MISSING
from clustermark.benchmark.results import CellResults
from clustermark.evaluation.records import from_triples
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace

ROOT = Path(__file__).resolve().parents[1]
_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
_HEADLINE_METHODS = ("tfidf", "encoder-kmeans", "sccl", "tcl", "rstc", "turtle", "weave")
_TEXT_SETS = (
    *("agnews", "searchsnippets", "stackoverflow", "biomedical"),
    *("googlenews-ts", "googlenews-t", "googlenews-s", "tweet"),
)


def headline(outputs: Outputs) -> str:
    rows = []
    for method in _HEADLINE_METHODS:
        cells = [outputs.results[method, name] for name in _TEXT_SETS]
        marks = "†" * any(cell.is_stale for cell in cells) + "‡" * any(cell.missing_seeds for cell in cells)
        rows.append([outputs.catalogue.method(method).title + marks, *_with_mean([_acc(cell) for cell in cells])])
    quotes = read_published(ROOT)
    quoted = _with_mean([quotes["SCCL", name, "acc"].value for name in _TEXT_SETS])
    return _by_text_set(outputs, [*rows, ["*SCCL, quoted*", *(f"*[{score}]*" for score in quoted)]], "Mean")


def accuracies(name: str, outputs: Outputs) -> str:
    """The main table's ACC, for the methods that are run and what their papers report."""
    table = outputs.table(name)
    place = table.metrics.index("ACC")
    rows = [
        replace(row, entries=[[group[place if row.kind != "detail" else 0]] for group in row.entries])
        for row in table.rows
        if row.kind != "quoted" or row.cite or row.is_attached
    ]
    return replace(table, metrics=["ACC"], rows=rows).markdown_body().replace(" ACC |", "     |")


def study(name: str, outputs: Outputs) -> str:
    return outputs.table(name).markdown_body()


def boosting(outputs: Outputs) -> str:
    """What boosting adds within each run, which is far less noisy than a difference between runs."""
    rows = []
    for (method, dataset), cell in outputs.results.items():
        if method in ("tcl", "tcl.boost-instance", "tcl.boost-self-label") and cell.records:
            gains = [
                [100 * (run.metrics[name] - run.readouts["before_boosting"]["metrics"][name]) for run in cell.records]
                for name in ("acc", "nmi")
            ]
            listed = [", ".join(f"{gain:+.1f}" for gain in seeds) for seeds in gains]
            title = f"`{method}` on {outputs.catalogue.dataset(dataset).title}{'†' if cell.is_stale else ''}"
            rows.append([title, *listed])
    return _markdown(["", "Change of ACC, by seed", "Change of NMI, by seed"], rows)


def equal_sizes(outputs: Outputs) -> str:
    """The highest ACC that K clusters of equal size can have: each matches one class, and holds N / K rows."""
    ceilings = []
    for name in _TEXT_SETS:
        sizes = from_triples(outputs.results["encoder-kmeans", name].records[0].contingency).sum(1)
        ceilings.append(f"{100 * np.minimum(sizes, sizes.mean()).sum() / sizes.sum():.1f}")
    return _by_text_set(outputs, [["Highest ACC at equal sizes", *ceilings]])


def purity(outputs: Outputs) -> str:
    """HAC-SD as its authors' code scores it: each cluster counts for its commonest class, so classes may be split."""
    quotes = read_published(ROOT)
    columns = []
    for name in _TEXT_SETS:
        record = outputs.results["hac-sd", name].records[0]
        counts = from_triples(record.contingency)
        ours = (record.metrics["acc"], counts.max(0).sum() / counts.sum(), record.metrics["nmi"])
        acc, pure, nmi = (f"{100 * score:.1f}" for score in ours)
        quoted_acc, quoted_nmi = (f"*[{quotes['HAC-SD', name, metric].value:.1f}]*" for metric in ("acc", "nmi"))
        columns.append([acc, pure, quoted_acc, nmi, quoted_nmi])
    titles = ["ACC", "Purity", "*↳ published as ACC*", "NMI", "*↳ published*"]
    return _by_text_set(outputs, [list(row) for row in zip(titles, *columns, strict=True)])


def cost(outputs: Outputs) -> str:
    groups = defaultdict(list)
    for (method, dataset), cell in outputs.results.items():
        modality = outputs.catalogue.dataset(dataset).modality
        in_main = method in outputs.catalogue.methods and method not in outputs.catalogue.profile("cpu").skip
        groups[f"The main {modality} table" if in_main else f"The {modality} studies"].append(cell)
    rows = []
    for title, cells in [*sorted(groups.items()), ("All", list(outputs.results.values()))]:
        costs = [record.cost for cell in cells if not cell.is_stale for record in cell.records]
        minutes = sum(each["seconds"] for each in costs) / 60
        peak = max((each["peak_memory_mib"]["host"] for each in costs), default=0) / 1024
        planned = sum(len(cell.cell.seeds) for cell in cells)
        rows.append([title, f"{len(costs)} of {planned}", f"{minutes:.0f}", f"{peak:.1f}"])
    return _markdown(["", "Current records", "Minutes", "Peak GiB"], rows)


def papers(outputs: Outputs) -> str:
    methods = outputs.catalogue.methods.values()
    return "".join(f"- `{one.name}`: {one.definition.citation}.\n" for one in methods if one.definition.citation)


def _acc(cell: CellResults) -> float | None:
    return score.mean if (score := cell.score("acc")) else None


def _with_mean(scores: Sequence[float | None]) -> list[str]:
    known = [score for score in scores if score is not None]
    mean = fmean(known) if len(known) == len(scores) else None
    return [MISSING if score is None else f"{score:.1f}" for score in [*scores, mean]]


def _by_text_set(outputs: Outputs, rows: list[list[str]], *more: str) -> str:
    return _markdown(["", *(outputs.catalogue.dataset(name).title for name in _TEXT_SETS), *more], rows)


def _markdown(header: Sequence[str], rows: list[list[str]]) -> str:
    alignment = ["left", *["right"] * (len(header) - 1)]
    return tabulate(rows, header, "pipe", disable_numparse=True, colalign=alignment) + "\n"


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    outputs = Outputs.load(Catalogue(Workspace(ROOT, ROOT / "work")), "cpu")
    blocks: dict[str, Callable[[Outputs], str]] = {
        "headline": headline,
        "texts": partial(accuracies, "text"),
        "intents": partial(accuracies, "intents"),
        "images": partial(accuracies, "image"),
        "boosting": boosting,
        "equal-sizes": equal_sizes,
        "purity": purity,
        "cost": cost,
        "papers": papers,
        **{name: partial(study, name) for name in outputs.catalogue.studies},
    }
    return {
        page: _BLOCK.sub(lambda block: block[1] + blocks[block[2]](outputs) + block[3], page.read_text("utf-8"))
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
