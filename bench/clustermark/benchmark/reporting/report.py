"""One HTML file with a profile's tables, charts and provenance. It loads nothing from anywhere."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, StrictUndefined

from clustermark.benchmark.reporting import report_charts
from clustermark.benchmark.reporting.figures import mean_curve
from clustermark.benchmark.reporting.outputs import Outputs
from clustermark.benchmark.reporting.published import read_published
from clustermark.benchmark.reporting.summaries import describe_hardware
from clustermark.benchmark.results import read_ledger
from clustermark.data.definition import Modality
from clustermark.evaluation.records import METRICS


@dataclass(frozen=True)
class Ranking:
    datasets: list[str]  # Those on which every ranked method has a record.
    means: pd.DataFrame


def render_report(outputs: Outputs) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("report.html.jinja").read_text(encoding="utf-8"))
    return template.render(
        profile=outputs.profile,
        summary=outputs.catalogue.profile(outputs.profile).summary,
        sections=[_section(outputs, modality) for modality in outputs.modalities],
        cells=list(outputs.results.values()),
        ledger=read_ledger(outputs.catalogue, outputs.profile).entries,
        describe_hardware=describe_hardware,
    )


def rank(seeds: pd.DataFrame) -> Ranking:
    """Mean ranks by each metric, among the methods that have the most data sets in common."""
    means = seeds.groupby(["method", "dataset"], sort=False)[list(METRICS)].mean()
    coverage = means["acc"].unstack().notna()
    methods = coverage.index[coverage.sum(axis=1) == coverage.sum(axis=1).max()]
    datasets = [str(name) for name in coverage.columns[coverage.loc[methods].all()]]
    kept = means[means.index.isin(methods, level="method") & means.index.isin(datasets, level="dataset")]
    ranks = kept.groupby("dataset").rank(ascending=False).groupby("method").mean()
    return Ranking(datasets, ranks.sort_values("acc"))


def _section(outputs: Outputs, modality: Modality) -> dict[str, Any]:
    catalogue, quotes = outputs.catalogue, read_published(outputs.catalogue.workspace.root)
    rows, curves = [], {}
    for (name, dataset_name), cell in outputs.results.items():
        dataset, method = catalogue.dataset(dataset_name), catalogue.methods.get(name)
        if dataset.modality != modality or not method:
            continue
        quote = quotes.get((method.definition.published_as or "", dataset.published_as or dataset.name, "acc"))
        for record in cell.records:
            scores = {metric: 100 * record.metrics[metric] for metric in METRICS}
            context = {"seconds": record.cost["seconds"], "published": quote.value if quote else None}
            rows.append({"method": method.title, "dataset": dataset.title, **scores, **context})
        if not (curve := mean_curve(cell.records)).empty:
            curves[dataset.title, method.title] = curve
    seeds = pd.DataFrame(rows)
    return {
        "name": f"{modality.title()}s",
        "tables": list(outputs.tables(modality).values()),
        "ranking": rank(seeds) if rows else None,
        "charts": report_charts.draw_all(seeds, curves) if rows else [],
    }
