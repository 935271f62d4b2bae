"""`carry`: which stale records the present code can stand behind, and the ledger's entry for them."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

import torch

from clustermark.benchmark.carry.probes import Answer, Probe, Prober, settings_for, write_sample
from clustermark.benchmark.carry.recorded_code import Code, CodeFinder
from clustermark.benchmark.carry.statements import Evidence
from clustermark.benchmark.carry.unproven import unproven_changes
from clustermark.benchmark.receipts import prepare_with_receipt
from clustermark.benchmark.results import load_results, read_ledger
from clustermark.data.inputs import Dataset
from clustermark.engine import provenance
from clustermark.engine.job import Job
from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record
from clustermark.files import hash_value
from clustermark.freshness.ledger import Crossing, Entry
from clustermark.freshness.recipe import KnownRecipe
from clustermark.runtime.precision import keeping_float32
from clustermark.settings import is_condition
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import Cell, make_job


@dataclass
class Carrying:
    """What came of it."""

    carried: set[Cell] = field(default_factory=set)
    refused: dict[Cell, str] = field(default_factory=dict)
    held: set[Cell] = field(default_factory=set)  # Their probes agree, but `unproven` has not been accepted.
    unproven: list[str] = field(default_factory=list)
    entry: Path | None = None


@dataclass(frozen=True)
class _Case:
    """A cell's stale records of one recipe."""

    cell: Cell
    job: Job
    known: KnownRecipe
    old: Code
    new: Code
    old_settings: dict[str, Any]  # As shown, with the present pins.
    used_bfloat16: bool

    @property
    def added(self) -> dict[str, Any]:
        return {name: value for name, value in self.job.shown_settings().items() if name not in self.known.settings}


def carry(
    catalogue: Catalogue,
    profile: str,
    cells: Sequence[Cell],
    *,
    reason: str | None,
    package: Path | None,
    device: torch.device,
    scratch: Path,
) -> Carrying:
    outcome, datasets = Carrying(), _prepare(catalogue, profile, cells)
    cases = _find_cases(
        catalogue, profile, cells, datasets, CodeFinder(catalogue.workspace.root, scratch, package), outcome
    )
    groups, old, new = _plan_probes(catalogue, cases, datasets, scratch)
    agreeing: list[tuple[_Case, Answer]] = []
    evidence: dict[str, Evidence] = {}
    with keeping_float32(not any(case.used_bfloat16 for case in cases)):
        answers = Prober(catalogue.workspace, scratch, device).run_side_by_side(old, new)
    for group, before, after in zip(groups, *answers, strict=True):
        if refusal := _disagreement(before, after):
            outcome.refused |= {case.cell: refusal for case in group}
        else:
            agreeing += [(case, after) for case in group]
            _pool(evidence, [before.evidence, after.evidence])

    unproven: dict[str, list[str]] = {}
    crossings, sources = [], {}
    for case, answer in agreeing:
        key = hash_value([case.old.sources, case.new.sources, case.added, answer.reads])
        if key not in unproven:
            unproven[key] = [
                *_unproven_inputs(case, answer),
                *unproven_changes(case.old, case.new, evidence, case.added),
            ]
        if unproven[key] and not reason:
            outcome.held.add(case.cell)
            continue
        reads = sorted({*answer.reads, *(name for name in case.known.reads if case.new.tree.path(name).exists())})
        recipe = case.job.recipe(reads)
        sources[recipe.code] = recipe.sources
        crossings.append(
            Crossing(
                method=case.cell.method,
                dataset=case.cell.dataset,
                old=case.known.digest,
                new=recipe.digest,
                code=recipe.code,
                reads=reads,
                probe=hash_value(answer.digests)[:16],
                settings={
                    name: value
                    for name, value in recipe.settings.items()
                    if case.known.settings.get(name, ...) != value
                },
                dropped=[name for name in case.known.settings if name not in recipe.settings],
            )
        )
        outcome.carried.add(case.cell)
    outcome.unproven = list(dict.fromkeys(line for lines in unproven.values() for line in lines))
    if crossings:
        entry = Entry(
            date=datetime.date.today().isoformat(),
            hardware=agreeing[0][1].hardware,
            packages=provenance.packages(),
            reason=reason,
            unproven=outcome.unproven if reason else [],
            crossings=crossings,
            sources=sources,
        )
        outcome.entry = entry.write(catalogue.workspace.ledger(profile))
    return outcome


def _prepare(catalogue: Catalogue, profile: str, cells: Sequence[Cell]) -> dict[str, Dataset | str]:
    """The data of the stale cells, or else why it cannot be had."""
    datasets: dict[str, Dataset | str] = {}
    for name in {dataset for (_, dataset), cell in load_results(catalogue, profile, cells).items() if cell.changes}:
        try:
            datasets[name] = prepare_with_receipt(catalogue, profile, name)
        except ClustermarkError as error:
            datasets[name] = str(error)
    return datasets


def _find_cases(
    catalogue: Catalogue,
    profile: str,
    cells: Sequence[Cell],
    datasets: Mapping[str, Dataset | str],
    finder: CodeFinder,
    outcome: Carrying,
) -> list[_Case]:
    ledger, cases = read_ledger(catalogue, profile), {}
    for results in load_results(catalogue, profile, cells).values():
        cell, data = results.cell, datasets.get(results.cell.dataset)
        for record, verdict in results.judged:
            try:
                if verdict.changes and (isinstance(data, str) or verdict.input_changes):
                    raise ClustermarkError(data if isinstance(data, str) else verdict.input_changes[0])
                if verdict.changes and (cell, record.hashes["recipe"]) not in cases:
                    job = make_job(catalogue, cell.method, cell.dataset, profile, {})
                    cases[cell, record.hashes["recipe"]] = _case(cell, job, record, ledger.lineage(record), finder)
            except ClustermarkError as error:
                outcome.refused[cell] = str(error)
    return list(cases.values())


def _case(cell: Cell, job: Job, record: Record, lineage: list[KnownRecipe], finder: CodeFinder) -> _Case:
    """From the latest recipe in the lineage whose code can be found."""
    for known in reversed(lineage):
        present = job.recipe(known.reads)
        old_settings = _same_settings(known.settings, present.settings, record.models)
        for name in known.reads:
            if (
                not name.endswith(".py")
                and known.sources[name] != present.sources[name]
                and job.tree.path(name).exists()
            ):
                raise ClustermarkError(f"{name} changed, and a sample cannot vouch for all of a data file")
        if job.with_scatter and "scatter" not in record.figures:
            raise ClustermarkError("it now gets a t-SNE panel, which its records lack")
        try:
            old = finder.find(known, record.commit)
        except ClustermarkError:
            if known is lineage[0]:
                raise
        else:
            break
    return _Case(cell, job, known, old, Code(job.tree, present.sources), old_settings, "precision" in record.hardware)


def _same_settings(old: Mapping[str, Any], new: Mapping[str, Any], models: Mapping[str, str]) -> dict[str, Any]:
    """The old settings with the new pins. A setting may come or go, and a model be pinned to the revision that ran."""

    def is_same(before: Any, after: Any) -> bool:
        if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
            return all(map(is_same, before, after))
        if isinstance(before, str) and isinstance(after, str) and after.startswith(f"{before}@"):
            return after == f"{before}@{models[before]}" if before in models else "/" in before
        return before == after

    if changed := sorted(filter(is_condition, old.keys() ^ new.keys())):
        raise ClustermarkError(f"{changed[0]} came or went, and a changed task is never carried")
    for name in old.keys() & new.keys():
        if not is_same(old[name], new[name]):
            raise ClustermarkError(
                f"{name} changed from {old[name]} to {new[name]}, and a changed value is never carried"
            )
    return {name: new.get(name, value) for name, value in old.items()}


def _plan_probes(
    catalogue: Catalogue, cases: Sequence[_Case], datasets: Mapping[str, Any], scratch: Path
) -> tuple[list[list[_Case]], list[Probe], list[Probe]]:
    """One probe serves the cases that differ only in their data. It takes the set with the most classes."""
    groups = defaultdict(list)
    for case in cases:
        same = [case.cell.method, case.old.sources, case.new.sources, case.old_settings, case.job.shown_settings()]
        groups[hash_value([same, case.job.modality, case.job.with_scatter])].append(case)
    sample_of = cache(lambda name: write_sample(datasets[name], scratch / "samples" / name))
    old: list[Probe] = []
    new: list[Probe] = []
    for group in groups.values():
        case = max(group, key=lambda case: datasets[case.cell.dataset].classes)
        job = case.job
        limits: dict[str, float] = {}
        for definition in catalogue.method(job.method).lineage:
            limits |= catalogue.select(definition.probe, job.profile, job.modality, job.dataset)
        for probes, code, shown in ((old, case.old, case.old_settings), (new, case.new, job.shown_settings())):
            probes.append(Probe(code, job, _cut(settings_for(job, shown), limits), sample_of(job.dataset)))
    return list(groups.values()), old, new


def _cut(settings: dict[str, Any], limits: Mapping[str, Any]) -> dict[str, Any]:
    numbers = {name: value for name, value in settings.items() if type(value) in (int, float) and name in limits}
    return settings | {name: type(value)(min(value, limits[name])) for name, value in numbers.items()}


def _unproven_inputs(case: _Case, answer: Answer) -> Iterator[str]:
    """New settings and data files, whose effect a sample may not show."""
    defaults = {one.name: one.default for one in fields(case.job.settings) if one.default is not MISSING}
    for name, value in case.added.items():
        if name not in defaults or json.dumps(defaults[name]) != json.dumps(value):
            yield f"{case.cell.method}: the new setting {name} is not at its default, but {value}"
    for name, digest in answer.reads.items():
        if not name.endswith(".py") and digest not in (case.old.tree.digest(name), *case.old.sources.values()):
            yield f"{name}: the old code read no file with these contents"


def _disagreement(before: Answer, after: Answer) -> str | None:
    if before.error or after.error:
        return f"the {'old' if before.error else 'new'} code fails on the probe: {before.error or after.error}"
    differing = [name for name, digest in before.digests.items() if after.digests[name] != digest]
    return f"old and new code give other {', '.join(differing)}" if differing else None


def _pool(pooled: dict[str, Evidence], found: Iterable[Mapping[str, Evidence]]) -> None:
    for evidence in found:
        for digest, more in evidence.items():
            known = pooled.setdefault(digest, Evidence(ran=[], entered=[], skipped=[]))
            for kind in ("ran", "entered", "skipped"):
                known[kind] = sorted({*known[kind], *more[kind]})
