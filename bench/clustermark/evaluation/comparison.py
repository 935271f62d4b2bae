"""Two sets of records, cell by cell: what changed, whether that is more than noise, and what differed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from clustermark.evaluation.records import METRICS, Record
from clustermark.evaluation.statistics import difference_interval

Key = tuple[str, str, str]
Verdict = Literal["worse", "better", "within noise", "cannot tell", "identical"]
# In points. Seeds that all agree would otherwise make a verdict of one moved row.
_LEAST_REACH = 0.1
_PRECEDENCE: tuple[Verdict, ...] = ("worse", "better", "cannot tell", "within noise", "identical")
_ASPECTS: dict[str, Callable[[Record], Mapping[str, Any]]] = {
    "code": lambda record: {"": record.hashes["code"]},
    "settings": lambda record: record.settings,
    "data": lambda record: {"": record.hashes["data"]},
    "model": lambda record: record.models,
    "packages": lambda record: record.packages,
    "hardware": lambda record: record.hardware,
}


@dataclass(frozen=True)
class MetricChange:
    """In percent."""

    before: float
    after: float
    change: float
    interval: tuple[float, float] | None
    verdict: Verdict


@dataclass(frozen=True)
class CellChange:
    profile: str
    method: str
    dataset: str
    seeds: tuple[int, int]
    verdict: Verdict
    metrics: dict[str, MetricChange]
    differences: dict[str, list[str]]
    throughput_ratio: float | None  # After over before; None unless hardware and the use of caches are equal.


@dataclass(frozen=True)
class Comparison:
    cells: list[CellChange]
    added: list[Key]
    removed: list[Key]
    comparisons: int  # How many intervals hold together.


def compare(before: Mapping[Key, list[Record]], after: Mapping[Key, list[Record]]) -> Comparison:
    shared = [key for key in before if key in after]
    # Identical cells cannot raise a false alarm, so they do not widen the others' intervals.
    tested = [
        key for key in shared if not _identical(before[key], after[key]) and min(len(before[key]), len(after[key])) > 1
    ]
    comparisons = len(METRICS) * len(tested)
    cells = [_compare_cell(key, before[key], after[key], max(1, comparisons)) for key in shared]
    return Comparison(
        cells, [key for key in after if key not in before], [key for key in before if key not in after], comparisons
    )


def differences(before: Sequence[Record], after: Sequence[Record]) -> dict[str, list[str]]:
    """The aspects that differ, each with its `name: old → new` details."""
    found = {}
    for aspect, describe in _ASPECTS.items():
        sides = [list(map(describe, records)) for records in (before, after)]
        names = sorted({name for side in sides for entry in side for name in entry})
        values = {name: [_joined(entry.get(name, "absent") for entry in side) for side in sides] for name in names}
        if changed := {name: pair for name, pair in values.items() if pair[0] != pair[1]}:
            found[aspect] = [f"{name}: {old} → {new}" for name, (old, new) in changed.items() if name]
    return found


def _joined(values: Iterable[Any]) -> str:
    return " and ".join(sorted(set(map(str, values))))


def _identical(before: Sequence[Record], after: Sequence[Record]) -> bool:
    old, new = (
        [(record.seed, record.assignments_sha256, record.metrics) for record in side] for side in (before, after)
    )
    return old == new


def _compare_cell(key: Key, before: list[Record], after: list[Record], comparisons: int) -> CellChange:
    metrics, is_identical = {}, _identical(before, after)
    for metric in METRICS:
        old, new = ([100 * record.metrics[metric] for record in side] for side in (before, after))
        interval = None if is_identical else difference_interval(old, new, comparisons, _LEAST_REACH)
        verdict = "identical" if is_identical else _judge(interval)
        metrics[metric] = MetricChange(fmean(old), fmean(new), fmean(new) - fmean(old), interval, verdict)
    verdict = min((change.verdict for change in metrics.values()), key=_PRECEDENCE.index)
    differing = differences(before, after)
    ratio = None if "hardware" in differing else _throughput_ratio(before, after)
    return CellChange(*key, (len(before), len(after)), verdict, metrics, differing, ratio)


def _judge(interval: tuple[float, float] | None) -> Verdict:
    if interval is None:
        return "cannot tell"
    return "better" if interval[0] > 0 else "worse" if interval[1] < 0 else "within noise"


def _throughput_ratio(before: list[Record], after: list[Record]) -> float | None:
    # A method with no training steps is timed whole, so a cache that served one side only would pass for speed.
    served = [
        [use["served"] for record in side if not record.cost["steps"] for use in record.cost["caches"]]
        for side in (before, after)
    ]
    old, new = (fmean(record.cost["samples_per_second"] for record in side) for side in (before, after))
    return new / old if old and served[0] == served[1] else None
