"""The papers' main tables and the tables of studies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clustermark.benchmark.reporting.published import Quotes
from clustermark.benchmark.reporting.summaries import describe_hardware
from clustermark.benchmark.reporting.table import MISSING, Row, Table
from clustermark.benchmark.results import CellResults, Results, Score
from clustermark.data.definition import DatasetDefinition, Modality
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.definitions import Presentation
from clustermark.workspace.grid import Cell, main_methods

_QUOTED = "Numbers in [brackets] are quoted, not measured, and use the papers' models and budgets"


@dataclass(frozen=True)
class ScoreTables:
    catalogue: Catalogue
    profile: str
    modality: Modality
    results: Results
    quotes: Quotes

    @property
    def _style(self) -> Presentation:
        return self.catalogue.presentation[self.modality]

    def main(self) -> Table:
        names = self.catalogue.profile(self.profile).datasets
        datasets = [dataset for dataset in map(self.catalogue.dataset, names) if dataset.modality == self.modality]
        methods = main_methods(self.catalogue, self.profile, self.modality)
        rows, quoted = [], []
        for method in methods:
            rows.append(self._measured(method.title, method.name, datasets))
            if (name := method.definition.published_as) and self._sources(name, datasets):
                rows += [self._quoted("published", name, datasets, True), self._difference(method.name, name, datasets)]
                quoted.append(name)
        papers = tuple(f"{paper} (" for paper in self._style.papers)
        in_papers = (name for (name, *_), quote in self.quotes.items() if quote.reported_in.startswith(papers))
        for name in dict.fromkeys(in_papers):
            if name not in quoted and self._sources(name, datasets):
                rows.append(self._quoted(f"{name}, published", name, datasets, False))
                quoted.append(name)

        notes = self._notes([(method.title, method.name) for method in methods], datasets)
        notes += self._quotation_notes(quoted, datasets, notes)
        if best := {dataset.name: name for dataset in datasets if (name := self._best(dataset))}:
            entries = [
                self._quoted("", best.get(dataset.name, ""), [dataset], False).entries[0] for dataset in datasets
            ]
            rows.append(Row("Best published", entries, "quoted", False))
            sources = [
                f"{dataset.title}, {name} from {' and '.join(self._sources(name, [dataset]))}"
                for dataset in datasets
                if (name := best.get(dataset.name))
            ]
            notes.append(f"Best published has the highest quoted one-to-one ACC on each set: {'; '.join(sources)}.")
        return self._table(self._style.title, datasets, rows, notes)

    def study(self, name: str) -> Table:
        study, plan = self.catalogue.studies[name], self.catalogue.profile(self.profile).studies[name]
        datasets, seeds = list(map(self.catalogue.dataset, plan.datasets)), plan.seeds
        rows, quoted = [], []
        for row in study.rows:
            rows.append(self._measured(row.title, row.name, datasets, row.readout, seeds, row.by_majority))
            if row.quoted and self._sources(row.quoted, datasets):
                rows.append(
                    self._quoted(f"published, Table {row.quoted.partition(':')[0]}", row.quoted, datasets, True)
                )
                quoted.append(row.quoted)
        notes = self._notes([(row.title, row.name) for row in study.rows], datasets, seeds)
        if any(row.by_majority for row in study.rows):
            notes.append("A majority vote joins clusters by their labels before scoring, which flatters a larger K.")
        if quoted:
            notes += [f"{_QUOTED}: {study.quoted_from}.", *_whole_sets(datasets)]
        return self._table(study.title, datasets, rows, notes)

    def _table(self, title: str, datasets: list[DatasetDefinition], rows: list[Row], notes: list[str]) -> Table:
        metrics = [metric.upper() for metric in self._style.metrics]
        return Table(f"{title} ({self.profile} profile)", [dataset.title for dataset in datasets], metrics, rows, notes)

    def _cell(self, method: str, dataset: DatasetDefinition, seeds: Sequence[int] = ()) -> CellResults:
        """One with no seeds where the method does not list the data set."""
        results = self.results.get((method, dataset.name), CellResults(Cell(method, dataset.name, ()), [], None, ""))
        return results.only(seeds) if seeds else results

    def _measured(
        self,
        title: str,
        method: str,
        datasets: list[DatasetDefinition],
        readout: str | None = None,
        seeds: Sequence[int] = (),
        by_majority: bool = False,
    ) -> Row:
        cells = [self._cell(method, dataset, seeds) for dataset in datasets]
        return Row(
            title,
            [
                [_entry(cell, cell.score(metric, readout, by_majority)) for metric in self._style.metrics]
                for cell in cells
            ],
        )

    def _value(self, name: str, dataset: DatasetDefinition, metric: str) -> float | None:
        quote = self.quotes.get((name, dataset.published_as or dataset.name, metric))
        return quote.value if quote else None

    def _best(self, dataset: DatasetDefinition) -> str | None:
        names = [name for name, *_ in self.quotes if name not in self._style.not_comparable]
        values = {name: value for name in names if (value := self._value(name, dataset, "acc")) is not None}
        return max(values, key=values.__getitem__, default=None)

    def _quoted(self, title: str, name: str, datasets: list[DatasetDefinition], is_attached: bool) -> Row:
        values = [[self._value(name, dataset, metric) for metric in self._style.metrics] for dataset in datasets]
        entries = [["" if value is None else f"[{value:.1f}]" for value in group] for group in values]
        return Row(title, entries, "quoted", is_attached)

    def _difference(self, method: str, name: str, datasets: list[DatasetDefinition]) -> Row:
        def entry(dataset: DatasetDefinition, metric: str) -> str:
            ours, theirs = self._cell(method, dataset).score(metric), self._value(name, dataset, metric)
            return "" if ours is None or theirs is None else f"{ours.mean - theirs:+z.1f}".replace("-", "−")

        entries = [[entry(dataset, metric) for metric in self._style.metrics] for dataset in datasets]
        return Row("ours − published", entries, "difference", is_attached=True)

    def _sources(self, name: str, datasets: list[DatasetDefinition]) -> list[str]:
        keys = [
            (name, dataset.published_as or dataset.name, metric)
            for dataset in datasets
            for metric in self._style.metrics
        ]
        return _distinct(f"{quote.reported_in}, {quote.evidence}" for key in keys if (quote := self.quotes.get(key)))

    def _notes(
        self, rows: list[tuple[str, str]], datasets: list[DatasetDefinition], seeds: Sequence[int] = ()
    ) -> list[str]:
        cells = [(title, self._cell(method, dataset, seeds)) for title, method in rows for dataset in datasets]
        records = [(title, record) for title, cell in cells for record in cell.records]
        count = len(seeds or self.catalogue.profile(self.profile).seeds)
        notes = [f"Measured, in percent: {f'mean ± standard deviation of {count} seeds' if count > 1 else 'one seed'}."]

        users = defaultdict(list)
        for title, record in records:
            if encoder := record.settings.get("encoder"):
                users[encoder.partition("@")[0]].append(title)
        for encoder, titles in users.items():
            notes.append(
                f"Encoder: {encoder}." if len(users) == 1 else f"Encoder of {'; '.join(_distinct(titles))}: {encoder}."
            )
        notes += _distinct(f"Hardware: {describe_hardware(record.hardware)}." for _, record in records)
        notes += _distinct(
            f"{title}: {record.notes['remark']}." for title, record in records if "remark" in record.notes
        )
        if warned := _distinct(f"{title} on {record.dataset}" for title, record in records if record.warnings):
            notes.append(f"The records of these cells hold warnings: {'; '.join(warned)}.")
        notes += self._notes_on_cells(cells)
        legend = {
            f"{MISSING} is missing: not run, or failed.": any(
                cell.cell.seeds and not cell.records for _, cell in cells
            ),
            "† is stale: code, settings or data have changed since the run.": any(cell.is_stale for _, cell in cells),
            "‡ lacks some of its seeds.": any(cell.records and cell.missing_seeds for _, cell in cells),
        }
        return notes + [note for note, applies in legend.items() if applies]

    def _notes_on_cells(self, cells: list[tuple[str, CellResults]]) -> list[str]:
        differing, shown = defaultdict(list), [(title, cell) for title, cell in cells if cell.records]
        for title, cell in shown:
            for difference in cell.package_differences:
                differing[difference].append(f"{title} on {cell.cell.dataset}")
        notes = [
            f"Packages of {'all cells' if len(names) == len(shown) else '; '.join(names)}: {difference}."
            for difference, names in differing.items()
        ]
        if failed := _distinct(f"{title} on {cell.cell.dataset}" for title, cell in cells if cell.failure):
            notes.append(f"The last run of these cells failed: {'; '.join(failed)}.")
        return notes

    def _quotation_notes(self, names: list[str], datasets: list[DatasetDefinition], earlier: list[str]) -> list[str]:
        if not names:
            return []
        by_source = defaultdict(list)
        for name in names:
            for source in self._sources(name, datasets):
                by_source[source].append(name)
        sources = "; ".join(f"{', '.join(quoted)} from {source}" for source, quoted in by_source.items())
        notes = [f"{_QUOTED}: {sources}.", *_whole_sets(datasets)]
        notes += [caveat for name, caveat in self._style.quoted_caveats.items() if name in names]
        return notes + [
            caveat for model, caveat in self._style.encoder_caveats.items() if any(model in note for note in earlier)
        ]


def _entry(cell: CellResults, score: Score | None) -> str:
    if score is None:
        return MISSING if cell.cell.seeds else ""
    return f"{score}{'†' if cell.is_stale else ''}{'‡' if cell.missing_seeds else ''}"


def _whole_sets(datasets: list[DatasetDefinition]) -> list[str]:
    parts = [dataset for dataset in datasets if dataset.published_as]
    return [f"Quoted numbers under {dataset.title} are for all of {dataset.published_as}." for dataset in parts]


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
