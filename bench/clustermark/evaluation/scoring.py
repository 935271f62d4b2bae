"""From a method's result and the labels to the scored parts of a record."""

from pathlib import Path
from typing import Any

import numpy as np

from clustermark.errors import ClustermarkError
from clustermark.evaluation import diagnostics
from clustermark.evaluation.metrics import contingency, scores
from clustermark.evaluation.records import to_triples
from clustermark.toolkit.task import Array, Clustering, Task, to_numpy


def checked_assignments(values: Array, task: Task, name: str = "assignments") -> np.ndarray:
    """A method's cluster numbers as an array, with a warning if they have collapsed."""
    assignments, rows = to_numpy(values), len(task.inputs)
    if assignments.shape != (rows,) or assignments.dtype.kind not in "iu":
        raise ClustermarkError(
            f"{name} must be {rows} whole numbers, not {assignments.dtype} of shape {assignments.shape}"
        )
    if assignments.min() < 0 or assignments.max() >= max(rows, task.clusters):
        raise ClustermarkError(
            f"{name} must number the clusters from 0, not from {assignments.min()} to {assignments.max()}"
        )
    assignments = assignments.astype(np.int64)
    if collapse := diagnostics.collapse(assignments, task.clusters):
        task.warn(f"the clusters of {name} have collapsed: {collapse}")
    return assignments


def score(assignments: np.ndarray, labels: np.ndarray) -> dict[str, Any]:
    table = contingency(labels, assignments)
    return {"metrics": scores(table), "contingency": to_triples(table)}


def curves(task: Task, reports: Path, labels: np.ndarray) -> dict[str, list[Any]]:
    losses = [{"step": step, "loss": float(f"{loss:.5g}")} for step, loss in task.journal.losses]
    found: dict[str, list[Any]] = {"loss": losses, "probe": diagnostics.curve(reports, labels)}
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
