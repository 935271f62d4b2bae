"""Figures, drawn from records. A panel whose record is missing says so."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from clustermark.evaluation.metrics import best_match
from clustermark.evaluation.records import Record, from_triples
from clustermark.files import replacing

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#F0E442")
_MARKERS = "os^Dv<>PX"
STYLE: Any = {
    "text.parse_math": False,
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_PAGE_INCHES = 7.0
SCORE_PANELS = [{"acc": "ACC (%)", "nmi": "NMI (%)"}]
DISTANCE_PANELS = [
    {"intra_true": "Intra-cluster distance\n(true classes)", "inter_true": "Inter-cluster distance\n(true classes)"},
    {
        "intra_predicted": "Intra-cluster distance\n(predicted clusters)",
        "inter_predicted": "Inter-cluster distance\n(predicted clusters)",
    },
]


def line_style(number: int) -> dict[str, Any]:
    colours = _COLOURS[:-1]  # Yellow is too pale for a line.
    return {"color": colours[number % len(colours)], "marker": _MARKERS[number % len(_MARKERS)]}


def mean_curve(records: Sequence[Record]) -> pd.DataFrame:
    """The probe's points averaged over seeds, indexed by step, with scores in percent."""
    points = pd.DataFrame([point for record in records for point in record.curves.get("probe", [])])
    if points.empty:
        return points
    points[["acc", "nmi", "ari"]] *= 100
    return points.groupby("step").mean()


def draw_curves(curves: Mapping[str, pd.DataFrame], panels: list[dict[str, str]], title: str, file: Path) -> None:
    with _figure(file, title, (_PAGE_INCHES, 0.6 + 2.1 * len(panels))) as figure:
        grid = figure.subplots(len(panels), len(panels[0]), squeeze=False)
        for axes, (column, label) in zip(grid.flat, [panel for row in panels for panel in row.items()], strict=True):
            for number, (name, curve) in enumerate(curves.items()):
                axes.plot(curve.index, curve[column], label=name, linewidth=1.3, markersize=3, **line_style(number))
            axes.set(xlabel="Training step", ylabel=label)
            axes.grid(alpha=0.25, linewidth=0.5)
            if not curves:
                _mark_missing(axes)
        if curves:
            figure.legend(
                *grid.flat[0].get_legend_handles_labels(), loc="outside lower center", ncols=min(4, len(curves))
            )


def draw_scatter(panels: Mapping[str, Record | None], title: str, file: Path) -> None:
    with _figure(file, title, (_PAGE_INCHES, 0.75 + _PAGE_INCHES / len(panels))) as figure:
        for axes, (name, record) in zip(
            figure.subplots(1, len(panels), squeeze=False).flat, panels.items(), strict=True
        ):
            axes.set(title=name, xticks=[], yticks=[], box_aspect=1)
            axes.spines[:].set(visible=True, color="0.75", linewidth=0.6)
            if record is None or not (points := record.figures.get("scatter")):
                _mark_missing(axes)
                continue
            palette = (
                _COLOURS if max(points["class"]) < len(_COLOURS) else [mpl.colormaps["tab20"](at) for at in range(20)]
            )
            colours = [palette[label % len(palette)] for label in points["class"]]
            axes.scatter(points["x"], points["y"], c=colours, s=2, linewidths=0)
            axes.set_xlabel(f"ACC {100 * record.metrics['acc']:.1f}, NMI {100 * record.metrics['nmi']:.1f}")


def draw_confusion(record: Record | None, class_names: Sequence[str], title: str, file: Path) -> None:
    """Clusters are put in the order of their matched classes, so that the diagonal is what ACC counts."""
    with _figure(file, title, (4.6, 3.9)) as figure:
        axes = figure.subplots()
        if record is None:
            _mark_missing(axes)
            return
        table = from_triples(record.contingency)
        order = matched_order(table)
        shares = 100 * table[:, order] / table.sum(1, keepdims=True)
        figure.colorbar(
            axes.imshow(shares, cmap="Blues", vmin=0, vmax=100), label="Share of the class (%)", shrink=0.85
        )
        axes.set(xlabel="Cluster", ylabel="Class")
        axes.set_xticks(range(len(order)), map(str, order))
        axes.set_yticks(
            range(len(table)), class_names if len(class_names) == len(table) else map(str, range(len(table)))
        )
        for (row, column), share in np.ndenumerate(shares):
            if share >= 0.5 and max(shares.shape) <= 20:
                colour = "white" if share > 55 else "black"
                axes.text(column, row, f"{share:.0f}", ha="center", va="center", color=colour, fontsize=6)


def matched_order(table: np.ndarray) -> list[int]:
    matched = best_match(table)[1].tolist()
    return matched + [cluster for cluster in range(table.shape[1]) if cluster not in matched]


def draw_calibration(records: Mapping[str, Record], title: str, file: Path) -> None:
    with _figure(file, title, (4.2, 3.4)) as figure:
        axes = figure.subplots()
        axes.plot([0, 100], [0, 100], color="0.6", linestyle=":", linewidth=1, label="Accuracy equals confidence")
        for number, (name, record) in enumerate(records.items()):
            bins = 100 * pd.DataFrame(record.figures["calibration"])
            axes.plot(bins["confidence"], bins["acc"], label=name, linewidth=1.3, markersize=3, **line_style(number))
        axes.set(
            xlabel="Mean confidence of a tenth of the inputs (%)", ylabel="Accuracy (%)", xlim=(0, 102), ylim=(0, 102)
        )
        axes.grid(alpha=0.25, linewidth=0.5)
        axes.legend(loc="upper left")
        if not records:
            _mark_missing(axes)


def draw_sheet(record: Record, pixels: np.ndarray, title: str, file: Path) -> None:
    """One row for each cluster, from its most confident image down."""
    clusters = [
        cluster for cluster in matched_order(from_triples(record.contingency)) if record.figures["exemplars"][cluster]
    ]
    rows = [record.figures["exemplars"][cluster] for cluster in clusters]
    height, width = pixels.shape[1:3]
    gap = max(1, width // 16)
    sheet = np.full((len(rows) * (height + gap), max(map(len, rows)) * (width + gap), 3), 255, np.uint8)
    for row, members in enumerate(rows):
        for column, member in enumerate(members):
            sheet[row * (height + gap) :, column * (width + gap) :][:height, :width] = pixels[member]
    with _figure(file, title, (5.0, 0.4 + 0.45 * len(rows))) as figure:
        axes = figure.subplots()
        axes.imshow(sheet, interpolation="nearest")
        axes.set(xticks=[], ylabel="Cluster", frame_on=False)
        axes.set_yticks([row * (height + gap) + height / 2 for row in range(len(rows))], map(str, clusters))
        axes.tick_params(length=0)


@contextmanager
def _figure(file: Path, title: str, inches: tuple[float, float]) -> Iterator[Figure]:
    with mpl.rc_context(STYLE):
        figure = Figure(inches, layout="constrained")
        figure.suptitle(title, fontsize=9)
        yield figure
        with replacing(file) as scratch:
            figure.savefig(scratch, dpi=200, metadata={"Software": None})


def _mark_missing(axes: Axes) -> None:
    axes.text(0.5, 0.5, "not run", transform=axes.transAxes, ha="center", va="center", color="0.4")
