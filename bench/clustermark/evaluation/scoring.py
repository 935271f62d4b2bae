"""From a method's result and the labels to the scored parts of a record."""

from pathlib import Path
from typing import Any

import numpy as np

from clustermark.errors import ClustermarkError
from clustermark.evaluation import diagnostics
from clustermark.evaluation.metrics import NOISE, contingency, noise_counts, scores
from clustermark.evaluation.records import to_triples
from clustermark.toolkit.task import Array, Clustering, Task, to_numpy

_FAR_FROM_CHANCE, _ROWS_OF_LUCK = 0.02, 20


def checked_assignments(values: Array, task: Task, name: str = "assignments", finds_k: bool = False) -> np.ndarray:
    """A method's cluster numbers as an array, with a warning if they have collapsed."""
    assignments, rows = to_numpy(values), len(task.inputs)
    if assignments.shape != (rows,) or assignments.dtype.kind not in "iu":
        raise ClustermarkError(
            f"{name} must be {rows} whole numbers, not {assignments.dtype} of shape {assignments.shape}"
        )
    if assignments.min() < NOISE or assignments.max() >= max(rows, task.clusters):
        raise ClustermarkError(
            f"{name} must number the clusters from 0, and noise as -1, not from {assignments.min()} to {assignments.max()}"
        )
    assignments = assignments.astype(np.int64)
    if collapse := diagnostics.collapse(assignments, 1 if finds_k else task.clusters):
        task.warn(f"the clusters of {name} have collapsed: {collapse}")
    return assignments


def score(assignments: np.ndarray, labels: np.ndarray) -> dict[str, Any]:
    table, noise = contingency(labels, assignments), noise_counts(labels, assignments)
    return {"metrics": scores(table, noise), "contingency": to_triples(table, noise)}


def refuse_source_order(assignments: np.ndarray, labels: np.ndarray, order: np.ndarray, method: str) -> None:
    """`order` has the source's row at each place of the task. Clusters in the source's order would score by chance."""
    as_given = scores(contingency(labels, assignments + 1))["ari"]
    if_reordered = scores(contingency(labels, assignments[order] + 1))["ari"]
    if if_reordered > max(5 * as_given, _FAR_FROM_CHANCE, _ROWS_OF_LUCK / len(labels)):
        raise ClustermarkError(
            f"the clusters of {method} are in the order of the source file, but task.texts is shuffled. Return them in "
            "the task's order, or use `clustermark export` and `clustermark score`, which match rows by their ids"
        )


def curves(task: Task, reports: Path, labels: np.ndarray) -> dict[str, list[Any]]:
    losses = [{"step": step, "loss": float(f"{loss:.5g}")} for step, loss in task.journal.losses]
    found: dict[str, list[Any]] = {"loss": losses, "probe": diagnostics.curve(reports, labels, task.warn)}
    return {name: points for name, points in found.items() if points}


def figures(task: Task, result: Clustering, labels: np.ndarray, with_scatter: bool) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if with_scatter and result.embeddings is not None:
        found["scatter"] = diagnostics.scatter(to_numpy(result.embeddings), labels)
    if result.confidence is not None:
        confidence, assignments = to_numpy(result.confidence), to_numpy(result.assignments)
        if confidence.shape != labels.shape or not np.isfinite(confidence).all():
            raise ClustermarkError(f"confidence must be {len(labels)} finite numbers")
        found["calibration"] = diagnostics.calibration(confidence, assignments, labels)
        if not task.has_texts:
            found["exemplars"] = diagnostics.exemplars(confidence, assignments)
    return found
