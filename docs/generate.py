"""Fills the marked blocks of the README and the docs from the committed records. `make docs` runs it."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

import pandas as pd
from tabulate import tabulate

import weave_tables
from clustermark.report.findings import Findings
from clustermark.report.outputs import Outputs
from clustermark.report.published import read_published
from clustermark.report.table import MISSING
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import main_methods

ROOT = Path(__file__).resolve().parents[1]
_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
TEXT_SETS = (
    *("agnews", "searchsnippets", "stackoverflow", "biomedical"),
    *("googlenews-ts", "googlenews-t", "googlenews-s", "tweet"),
)
TCL_TEXT_SETS = ("stackoverflow", "biomedical")
_SCCL_RUNS, _SCRIPT_STEPS = ("sccl.1000-steps", "sccl"), 1000
_CURVE_STEPS = (0, 100, 300, 500, 700, 1000, 1500, 2000, 2500, 3000)
_BRIEF_TCL, _TCL_CURVE_STEPS = "tcl.20-epochs", (0, 112, 224, 448, 1008, 1560, 1784, 2008, 2340)
# Each paper's name in published.csv, with our method and its row's title.
_BESIDE_THE_PAPERS = {
    "SCCL": ("sccl", "SCCL, ours: 3,000 steps"),
    "TCL": ("tcl", "TCL, ours: 500 epochs"),
    "TF-IDF": ("tfidf", "TF-IDF, ours"),
}
_CEILING = ROOT / "docs/tcl-ceiling.csv"


def verdicts(findings: Findings) -> str:
    rows = [[one.title, f"`{one.profile}`", one.verdict, one.evidence] for one in findings.scores() + findings.claims()]
    return tabulate(rows, ["Result or claim", "Profile", "Verdict", "Difference in ACC"], "pipe") + "\n"


def reproduction(outputs: Outputs) -> str:
    """A sentence on each paper, and our scores under the published ones."""
    quotes, sentences, rows = read_published(ROOT), [], []
    for paper, (method, title) in _BESIDE_THE_PAPERS.items():
        quoted = {name: quotes[paper, name, "acc"].value for name in TEXT_SETS if (paper, name, "acc") in quotes}
        rows.append(
            [f"*{paper}, published*", *(f"*[{quoted[name]:.1f}]*" if name in quoted else "" for name in TEXT_SETS)]
        )
        scores = {name: _by_seed(outputs, method, name) for name in quoted}
        rows.append(_measured_row(title, scores))
        if method in _SCCL_RUNS:
            early = {name: [curve[_SCRIPT_STEPS] for curve in _sccl_curves(outputs, name)] for name in quoted}
            rows.append(_measured_row(f"SCCL, ours: at step {_SCRIPT_STEPS:,}", early))
        if method == "tcl":
            brief = {"stackoverflow": _by_seed(outputs, _BRIEF_TCL, "stackoverflow"), "biomedical": []}
            rows.append(_measured_row("TCL, ours: 20 epochs", brief))
        gaps = [fmean(seeds) - quoted[name] for name, seeds in scores.items() if seeds]
        sentences.append(_how_close(paper, gaps, len(quoted)))
    untrained = {name: _by_seed(outputs, "encoder-kmeans", name) for name in TEXT_SETS}
    rows.append(_measured_row("The untrained encoder", untrained))
    return " ".join(sentences) + "\n\n" + _by_text_set(outputs, rows)


def _by_seed(outputs: Outputs, method: str, dataset: str) -> list[float]:
    return [100 * record.metrics["acc"] for record in outputs.results[method, dataset].current]


def _measured_row(title: str, scores: Mapping[str, Sequence[float]]) -> list[str]:
    """From each set's ACC by seed. The title tells how many seeds there are."""
    if counts := " or ".join(map(str, sorted({len(seeds) for seeds in scores.values() if seeds}))):
        title += f", {counts} {'seed' if counts == '1' else 'seeds'}"
    return [title, *(_mean_text(scores[name]) if name in scores else "" for name in TEXT_SETS)]


def _mean_text(scores: Sequence[float]) -> str:
    return f"{fmean(scores):.1f}" if scores else MISSING


def _how_close(paper: str, gaps: Sequence[float], sets: int) -> str:
    if not gaps:
        return f"**{paper}** has no result at its paper's settings, which need a GPU."
    side, average = "above" if fmean(gaps) > 0 else "below", " on average" if len(gaps) > 1 else ""
    share = f"all {sets}" if len(gaps) == sets else f"{len(gaps)} of its {sets}"
    distance = f"{abs(fmean(gaps)):.1f} points {side} the published score{average}"
    return f"**{paper}** has run on {share} data sets, and ends {distance}."


def accuracies(outputs: Outputs, name: str) -> str:
    """A table's ACC. Quotes stay only where they stand under a row that has their paper's settings."""
    table = outputs.table(name)
    place = table.metrics.index("ACC")
    rows = [
        replace(row, entries=[[group[place if row.kind != "detail" else 0]] for group in row.entries])
        for row in table.rows
        if row.kind != "quoted" or row.is_attached
    ]
    return replace(table, metrics=["ACC"], rows=rows).markdown_body().replace(" ACC |", "     |")


def trial(findings: Findings, name: str) -> str:
    table = findings.trial(name)
    return f"{table.markdown_body()}\n{' '.join(table.legend)}\n"


def sccl_curves(outputs: Outputs) -> str:
    rows = []
    for name in TEXT_SETS:
        curves = _sccl_curves(outputs, name)
        points = ([curve[step] for curve in curves if step in curve] for step in _CURVE_STEPS)
        rows.append([outputs.catalogue.dataset(name).title, *map(_mean_text, points)])
    return _markdown(["ACC at step", *(f"{step:,}" for step in _CURVE_STEPS)], rows)


def _sccl_curves(outputs: Outputs, dataset: str) -> list[dict[int, float]]:
    """Each seed's ACC by step, from its longest run. A shorter run is the start of a longer one."""
    cells = [outputs.results[method, dataset] for method in _SCCL_RUNS if (method, dataset) in outputs.results]
    longest = {record.seed: record for cell in cells for record in cell.current}
    return [{point["step"]: 100 * point["acc"] for point in one.curves["probe"]} for one in longest.values()]


def sccl_costs(outputs: Outputs) -> str:
    rows = []
    for name in TEXT_SETS:
        if records := outputs.results["sccl", name].current:
            cost = records[0].cost
            phases, peak = cost["seconds_by_phase"], cost["peak_memory_mib"]["gpu"] / 1024
            times = [f"{seconds:.0f} s" for seconds in (cost["seconds"], phases["train"], phases["k-means"])]
            rows.append([outputs.catalogue.dataset(name).title, *times, f"{peak:.1f} GiB"])
    return _markdown(["First seed", "Whole run", "Training", "k-means", "Peak GPU memory"], rows)


def full_cifar(outputs: Outputs) -> str:
    quotes, rows, sets = read_published(ROOT), [], ("cifar10", "cifar20")
    for method in map(outputs.catalogue.method, ("kmeans", "spectral", "agglomerative", "nmf")):
        rows.append([method.title])
        for name in sets:
            quote = quotes[str(method.definition.published_as), name, "acc"]
            rows[-1] += [_mean_text(_by_seed(outputs, method.name, name)), f"*[{quote.value:.1f}]*"]
    titles = [title for name in sets for title in (outputs.catalogue.dataset(name).title, "Published")]
    return _markdown(["Method", *titles], rows)


def tcl_curve(outputs: Outputs) -> str:
    record = outputs.results[_BRIEF_TCL, "stackoverflow"].current[0]
    points = {point["step"]: point for point in record.curves["probe"]}
    rows = [
        [metric.upper(), *(f"{100 * points[step][metric]:.1f}" for step in _TCL_CURVE_STEPS)]
        for metric in ("acc", "nmi")
    ]
    return _markdown(["Step", *(f"{step:,}" for step in _TCL_CURVE_STEPS)], rows)


def tcl_ceiling(outputs: Outputs) -> str:
    quotes, ceilings = read_published(ROOT), pd.read_csv(_CEILING, index_col="classifier")[list(TCL_TEXT_SETS)]
    rows = [[str(title), *(f"{score:.1f}" for score in scores)] for title, scores in ceilings.iterrows()]
    rows.append(["*TCL, quoted*", *(f"*[{quotes['TCL', name, 'acc'].value:.1f}]*" for name in TCL_TEXT_SETS)])
    return _markdown(["", *(outputs.catalogue.dataset(name).title for name in TCL_TEXT_SETS)], rows)


def cost(by_profile: Mapping[str, Outputs]) -> str:
    groups = defaultdict(list)
    for profile, outputs in by_profile.items():
        catalogue = outputs.catalogue
        for (method, name), cell in outputs.results.items():
            dataset = catalogue.dataset(name)
            methods = main_methods(catalogue, profile, dataset.modality, dataset.main_table)
            is_main = any(one.name == method for one in methods)
            part = f"`table-{dataset.main_table}`" if is_main else f"{dataset.modality} studies"
            groups[f"`{profile}`, {part}"].append(cell)
    rows = []
    for title, cells in sorted(groups.items()):
        costs = [record.cost for cell in cells for record in cell.current]
        minutes = sum(each["seconds"] for each in costs) / 60
        peak = max((each["peak_memory_mib"]["host"] for each in costs), default=0) / 1024
        planned = sum(len(cell.cell.seeds) for cell in cells)
        spent = [f"{minutes:.0f}", f"{peak:.1f}"] if costs else [MISSING, MISSING]
        rows.append([title, f"{len(costs)} of {planned}", *spent])
    return _markdown(["", "Current records", "Minutes", "Peak GiB"], rows)


def papers(outputs: Outputs) -> str:
    methods = outputs.catalogue.methods.values()
    return "".join(f"- `{one.name}`: {one.definition.citation}.\n" for one in methods if one.definition.citation)


def _by_text_set(outputs: Outputs, rows: list[list[str]], *more: str) -> str:
    return _markdown(["", *(outputs.catalogue.dataset(name).title for name in TEXT_SETS), *more], rows)


def _markdown(header: Sequence[str], rows: list[list[str]]) -> str:
    alignment = ["left", *["right"] * (len(header) - 1)]
    return tabulate(rows, header, "pipe", disable_numparse=True, colalign=alignment) + "\n"


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    catalogue = Catalogue(Workspace(ROOT, ROOT / "work"))
    by_profile = {name: Outputs.load(catalogue, name) for name in ("cpu", "paper")}
    cpu, paper = by_profile.values()
    findings = Findings.load(catalogue, cpu, paper)
    blocks: dict[str, Callable[[], str]] = {
        "verdicts": partial(verdicts, findings),
        "reproduction": partial(reproduction, paper),
        "weave-by-set": lambda: _markdown(*weave_tables.by_set(cpu)),
        "weave-summary": lambda: _markdown(*weave_tables.summary(cpu)),
        "sccl-suspects": partial(accuracies, paper, "sccl-suspects"),
        "sccl-costs": partial(sccl_costs, paper),
        "sccl-curves": partial(sccl_curves, paper),
        "full-cifar": partial(full_cifar, paper),
        "tcl-curve": partial(tcl_curve, paper),
        "tcl-ceiling": partial(tcl_ceiling, paper),
        "cost": partial(cost, by_profile),
        "papers": partial(papers, cpu),
        **{name: partial(trial, findings, name) for name in findings.entries.trials},
        **{name: partial(accuracies, cpu, name) for name in (*cpu.main_tables, *catalogue.profile("cpu").studies)},
    }
    return {
        page: _BLOCK.sub(lambda block: block[1] + blocks[block[2]]() + block[3], page.read_text("utf-8"))
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
