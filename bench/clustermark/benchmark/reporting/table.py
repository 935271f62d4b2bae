"""A table of scores, and its Markdown and LaTeX forms."""

from dataclasses import dataclass
from typing import Literal

from tabulate import tabulate

from clustermark.escaping import for_latex, for_markdown

MISSING = "—"


@dataclass(frozen=True)
class Row:
    title: str
    entries: list[list[str]]  # For each data set, for each metric.
    kind: Literal["measured", "quoted", "difference"] = "measured"
    is_attached: bool = False  # Belongs to the row above it.


@dataclass(frozen=True)
class Table:
    title: str
    datasets: list[str]
    metrics: list[str]
    rows: list[Row]
    notes: list[str]

    def blocks(self) -> list[tuple[list[str], list[tuple[Row, list[str]]]]]:
        """The table cut into parts that fit a page: each has some data sets, and the rows that say something there."""
        size, blocks = 9 // len(self.metrics), []
        for start in range(0, len(self.datasets), size):
            rows = [
                (row, [entry for group in row.entries[start : start + size] for entry in group]) for row in self.rows
            ]
            blocks.append(
                (self.datasets[start : start + size], [(row, entries) for row, entries in rows if any(entries)])
            )
        return blocks

    def markdown(self) -> str:
        parts = [f"## {for_markdown(self.title)}"]
        for datasets, rows in self.blocks():
            header = [
                "Method",
                *(for_markdown(f"{dataset} {metric}") for dataset in datasets for metric in self.metrics),
            ]
            lines = [
                [
                    f"*{text}*" if text and row.kind == "quoted" else text
                    for text in (for_markdown("↳ " * row.is_attached + row.title), *entries)
                ]
                for row, entries in rows
            ]
            alignment = ["left", *["right"] * (len(header) - 1)]
            parts.append(tabulate(lines, header, "pipe", disable_numparse=True, colalign=alignment if lines else None))
        return "\n\n".join([*parts, "\n".join(f"- {for_markdown(note)}" for note in self.notes)]) + "\n"

    def latex(self) -> str:
        lines = [r"% Needs \usepackage{booktabs,graphicx}.", r"\begin{table*}", r"\centering\small"]
        lines.append(rf"\caption{{{for_latex(self.title)}}}")
        for datasets, rows in self.blocks():
            # Shrink a block only if it is wider than the text.
            lines += [
                r"\smallskip\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
                *self._tabular(datasets, rows),
                r"}\par",
            ]
        notes = " ".join(map(for_latex, self.notes))
        return "\n".join([*lines, rf"\smallskip\parbox{{\linewidth}}{{\scriptsize {notes}}}", r"\end{table*}"]) + "\n"

    def _tabular(self, datasets: list[str], rows: list[tuple[Row, list[str]]]) -> list[str]:
        span = len(self.metrics)
        lines = [
            rf"\begin{{tabular}}{{l{'r' * span * len(datasets)}}}",
            r"\toprule",
            "".join(rf" & \multicolumn{{{span}}}{{c}}{{{for_latex(dataset)}}}" for dataset in datasets) + r" \\",
            " ".join(rf"\cmidrule(lr){{{2 + at * span}-{1 + (at + 1) * span}}}" for at in range(len(datasets))),
            " & ".join(["Method", *self.metrics * len(datasets)]) + r" \\",
            r"\midrule",
        ]
        for row, entries in rows:
            texts = [r"\quad " * row.is_attached + for_latex(row.title), *map(for_latex, entries)]
            lines.append(
                " & ".join(rf"\textit{{{text}}}" if text and row.kind == "quoted" else text for text in texts) + r" \\"
            )
        return [*lines, r"\bottomrule", r"\end{tabular}%"]
