"""A profile's records, set against its grid: what is there, and what is missing, failed or stale."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, stdev

from clustermark.data.inputs import Dataset
from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record, record_file
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import Cell, cells, make_job


@dataclass(frozen=True)
class Score:
    """In percent. The deviation is that of a sample, so one seed has none."""

    mean: float
    deviation: float | None

    def __str__(self) -> str:
        return f"{self.mean:.1f}" + ("" if self.deviation is None else f" ± {self.deviation:.1f}")

    @classmethod
    def of(cls, fractions: list[float]) -> "Score":
        return cls(100 * fmean(fractions), 100 * stdev(fractions) if len(fractions) > 1 else None)


@dataclass(frozen=True)
class CellResults:
    cell: Cell
    records: list[Record]
    is_stale: bool  # A record was made with other code, settings or data than the workspace now has.
    failure: str | None

    @property
    def missing_seeds(self) -> list[int]:
        return sorted(set(self.cell.seeds) - {record.seed for record in self.records})

    def only(self, seeds: Sequence[int]) -> "CellResults":
        """Cut down to these seeds, so that all rows of a study stand on the same ones."""
        records = [record for record in self.records if record.seed in seeds]
        return replace(self, cell=replace(self.cell, seeds=tuple(seeds)), records=records)

    def score(self, metric: str, readout: str | None = None) -> Score | None:
        """Over the seeds that finished: a failed seed is missing, never zero."""
        if readout:
            values = [
                record.readouts[readout]["metrics"][metric] for record in self.records if readout in record.readouts
            ]
        else:
            values = [record.metrics[metric] for record in self.records]
        return Score.of(values) if values else None


Results = dict[tuple[str, str], CellResults]


def failure_file(workspace: Workspace, profile: str, cell: Cell) -> Path:
    return workspace.work / "failures" / profile / f"{cell.name}.txt"


def raise_failures(heading: str, failures: Mapping[Cell, str]) -> None:
    if failures:
        lines = "".join(f"\n  {cell.method} on {cell.dataset}: {reason}" for cell, reason in failures.items())
        raise ClustermarkError(f"{heading}:{lines}")


def load_results(catalogue: Catalogue, profile: str) -> Results:
    """Keyed by (method, data set), in the order of the grid."""
    results = {}
    for cell in cells(catalogue, profile):
        folder = catalogue.workspace.records(profile, cell.method, cell.dataset)
        records = [Record.read(file) for seed in cell.seeds if (file := record_file(folder, seed)).exists()]
        note = failure_file(catalogue.workspace, profile, cell)
        failure = note.read_text().strip() if note.exists() else None
        results[cell.method, cell.dataset] = CellResults(
            cell, records, _is_stale(catalogue, profile, cell, records), failure
        )
    return results


def orphans(catalogue: Catalogue, profile: str) -> list[Path]:
    """Folders of records whose cell has left the grid."""
    kept = {catalogue.workspace.records(profile, cell.method, cell.dataset) for cell in cells(catalogue, profile)}
    return sorted({file.parent for file in catalogue.workspace.results(profile).glob("records/*/*/seed-*.json")} - kept)


def _is_stale(catalogue: Catalogue, profile: str, cell: Cell, records: list[Record]) -> bool:
    if not records:
        return False
    try:
        recipe = make_job(catalogue, cell.method, cell.dataset, profile, {}).hashes()["recipe"]
    except ClustermarkError:
        return True
    with suppress(OSError, KeyError, ValueError):  # Where the data is prepared, it can be compared too.
        data = Dataset.open(catalogue.workspace.data / cell.dataset).sha256
        if any(record.hashes["data"] != data for record in records):
            return True
    return any(record.hashes["recipe"] != recipe for record in records)
