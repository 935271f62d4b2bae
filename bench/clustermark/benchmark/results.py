"""A profile's records, set against its grid: what is current, and what is missing, failed or stale."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from statistics import fmean, stdev
from typing import Literal

from clustermark.benchmark.receipts import present_data
from clustermark.engine import provenance
from clustermark.engine.method_code import source_digests
from clustermark.errors import ClustermarkError
from clustermark.evaluation.metrics import joined_by_majority, scores
from clustermark.evaluation.records import Record, from_triples, parse_filed, record_file
from clustermark.files import write_text
from clustermark.freshness.ledger import Ledger
from clustermark.freshness.verdict import PresentData, Verdict, judge, mixed_models, package_differences
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import Cell, cells, make_job

State = Literal["failed", "stale", "missing", "incomplete", "carried", "current"]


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
    judged: list[tuple[Record, Verdict]]
    failure: str | None
    recipe: str  # The present one's digest; empty if the method cannot be loaded.

    @property
    def current(self) -> list[Record]:
        return [record for record, verdict in self.judged if not verdict.changes]

    @property
    def records(self) -> list[Record]:
        """Those that may be shown together: the current ones, or else the stale ones that share their models."""
        stale = [record for record, _ in self.judged]
        return self.current or [record for record in stale if not mixed_models([stale[0], record])]

    @property
    def is_stale(self) -> bool:
        """Whether `records` are."""
        return bool(self.judged) and not self.current

    @property
    def missing_seeds(self) -> list[int]:
        return sorted(set(self.cell.seeds) - {record.seed for record in self.records})

    @property
    def unfinished_seeds(self) -> list[int]:
        return sorted(set(self.cell.seeds) - {record.seed for record in self.current})

    @property
    def changes(self) -> list[str]:
        return list(dict.fromkeys(change for _, verdict in self.judged for change in verdict.changes))

    @property
    def carried_in(self) -> list[str]:
        """The ledger's entries that make its records current."""
        return sorted({verdict.carried_in for _, verdict in self.judged if verdict.carried_in and not verdict.changes})

    @property
    def package_differences(self) -> list[str]:
        names = dict.fromkeys(name for record in self.records for name in record.packages)
        return package_differences(self.records, provenance.installed(names))

    @property
    def state(self) -> State:
        states: dict[State, object] = {
            "failed": self.failure,
            "stale": self.changes,
            "missing": not self.judged,
            "incomplete": self.unfinished_seeds,
            "carried": self.carried_in,
        }
        return next((state for state, holds in states.items() if holds), "current")

    @property
    def explanation(self) -> str:
        seeds = f"seeds {', '.join(map(str, self.unfinished_seeds))}" if self.unfinished_seeds else ""
        return self.failure or "; ".join(self.changes) or seeds

    def only(self, seeds: Sequence[int]) -> "CellResults":
        """Cut down to these seeds, so that all rows of a study stand on the same ones."""
        judged = [(record, verdict) for record, verdict in self.judged if record.seed in seeds]
        return replace(self, cell=replace(self.cell, seeds=tuple(seeds)), judged=judged)

    def score(self, metric: str, readout: str | None = None, by_majority: bool = False) -> Score | None:
        """Over the seeds that finished: a failed seed is missing, never zero."""
        answers = [record.readouts.get(readout) if readout else vars(record) for record in self.records]
        values = [
            scores(joined_by_majority(from_triples(answer["contingency"])))[metric]
            if by_majority
            else answer["metrics"][metric]
            for answer in answers
            if answer
        ]
        return Score.of(values) if values else None


Results = dict[tuple[str, str], CellResults]


def read_ledger(catalogue: Catalogue, profile: str) -> Ledger:
    return Ledger(catalogue.workspace.ledger(profile).glob("[!.]*.json"))


def load_results(catalogue: Catalogue, profile: str, chosen: Iterable[Cell] | None = None) -> Results:
    """Keyed by (method, data set). By default for all cells, in the order of the grid."""
    ledger, data_of = read_ledger(catalogue, profile), cache(partial(present_data, catalogue, profile))
    digests = cache(source_digests)
    return {
        (cell.method, cell.dataset): _load_cell(catalogue, profile, cell, data_of(cell.dataset), ledger, digests)
        for cell in (cells(catalogue, profile) if chosen is None else chosen)
    }


def _load_cell(
    catalogue: Catalogue,
    profile: str,
    cell: Cell,
    data: PresentData,
    ledger: Ledger,
    digests: Callable[..., dict[str, str]],
) -> CellResults:
    folder = catalogue.workspace.records(profile, cell.method, cell.dataset)
    files = [file for seed in cell.seeds if (file := record_file(folder, seed)).exists()]
    records = [parse_filed(file.read_bytes(), file.relative_to(catalogue.workspace.root).as_posix()) for file in files]
    try:
        recipe_with = partial(make_job(catalogue, cell.method, cell.dataset, profile, {}).recipe, digests=digests)
        recipe = recipe_with(()).digest
        verdicts = [judge(record, recipe_with, data, ledger) for record in records]
    except ClustermarkError as error:
        recipe, verdicts = "", [Verdict([], [str(error)])] * len(records)
    current = [record for record, verdict in zip(records, verdicts, strict=True) if not verdict.changes]
    if mixed := [f"its seeds used different revisions of {name}" for name in mixed_models(current)]:
        verdicts = [replace(verdict, input_changes=verdict.input_changes + mixed) for verdict in verdicts]
    # A failure counts for the recipe that failed, and not after an edit.
    note = _failure_file(catalogue, profile, cell)
    failed_recipe, _, failure = note.read_text("utf-8").partition("\n") if note.exists() else (None, "", "")
    return CellResults(
        cell, list(zip(records, verdicts, strict=True)), failure if failed_recipe == recipe else None, recipe
    )


def note_failure(catalogue: Catalogue, profile: str, results: CellResults, failure: str | None) -> None:
    """None clears the note."""
    file = _failure_file(catalogue, profile, results.cell)
    if failure:
        write_text(file, f"{results.recipe}\n{failure}")
    else:
        file.unlink(missing_ok=True)


def _failure_file(catalogue: Catalogue, profile: str, cell: Cell) -> Path:
    return catalogue.workspace.work / "failures" / profile / f"{cell.name}.txt"


def raise_failures(heading: str, failures: Mapping[Cell, str]) -> None:
    if failures:
        lines = "".join(f"\n  {cell.method} on {cell.dataset}: {reason}" for cell, reason in failures.items())
        raise ClustermarkError(f"{heading}:{lines}")


def orphans(catalogue: Catalogue, profile: str) -> list[Path]:
    """Folders of records whose cell has left the grid."""
    kept = {catalogue.workspace.records(profile, cell.method, cell.dataset) for cell in cells(catalogue, profile)}
    return sorted({file.parent for file in catalogue.workspace.results(profile).glob("records/*/*/seed-*.json")} - kept)
