"""The test that every method must pass, on a small made-up data set."""

import logging
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import torch

from clustermark.data.definition import DatasetDefinition, Modality
from clustermark.data.inputs import LABELS, Dataset
from clustermark.data.prepare import write_prepared
from clustermark.engine import runner
from clustermark.engine.job import Job
from clustermark.engine.method_code import import_method
from clustermark.errors import ClustermarkError
from clustermark.runtime.checkpoints import Checkpoint, Progress
from clustermark.workspace.catalogue import Catalogue, select
from clustermark.workspace.grid import resolve_settings

_PROFILE = "cpu"
_ROWS, _CLASSES = 48, 3
_TOPICS = (
    "football match goal referee striker league stadium penalty coach tournament",
    "python compiler function variable debugger syntax library thread array pointer",
    "soup garlic oven recipe butter onion pasta sauce flour pepper",
)
_opened_while_fitting: list[list[str]] = []


class _Killed(BaseException):
    pass


def check_method(
    catalogue: Catalogue, name: str, inputs: Modality, device: torch.device, scratch: Path, encoder: str | None = None
) -> list[str]:
    """What is wrong with a method under the `conformance` settings of its YAML, and with `encoder` if it takes one."""
    method = catalogue.method(name)
    takes_encoder = encoder and "encoder" in {field.name for field in fields(import_method(method.file).Settings)}
    changes: dict[str, Any] = {"encoder": encoder} if takes_encoder else {}
    for definition in method.lineage:
        changes |= select(definition.conformance, inputs)
    settings = resolve_settings(catalogue, method, _PROFILE, inputs, "", changes)
    job = Job(method=name, dataset="made-up", profile=_PROFILE, file=method.file, settings=settings)

    def run(work: str) -> runner.Outcome:
        return runner.Runner(job, device, scratch / work).run(_made_up(inputs, scratch / work), seed=0, reuse=False)

    logging.disable(logging.WARNING)  # Such short runs collapse and resume, which says nothing about the method.
    try:
        with _watching_files() as opened:
            first = run("unbroken")
        faults = []
        if max(map(int, first.assignments.split())) >= _CLASSES:
            faults.append("its cluster numbers must be below K")
        if any(Path(file).name == LABELS for file in opened):
            faults.append("it reads the labels")
        if _essence(run("unbroken")) != _essence(first):
            return [*faults, "the same seed gives different results"]
        with _killed_at_checkpoints():
            resumed = None
            while resumed is None:
                with suppress(_Killed):
                    resumed = run("broken")
        if _essence(resumed) != _essence(first):
            faults.append("a run that resumes from checkpoints ends differently from an unbroken one")
        return faults
    except ClustermarkError as error:
        return [str(error)]
    finally:
        logging.disable(logging.NOTSET)


def _essence(outcome: runner.Outcome) -> Any:
    assert outcome.result is not None
    embeddings, record = outcome.result.embeddings, outcome.record
    exact = None if embeddings is None else embeddings.tolist()
    return outcome.assignments, exact, record.readouts, record.curves.get("probe"), record.cost["steps"]


def _made_up(inputs: Modality, work: Path) -> Dataset:
    if not (folder := work / "made-up").exists():
        labels, draw = [row % _CLASSES for row in range(_ROWS)], random.Random(0)
        content: Any = [" ".join(draw.sample(_TOPICS[label].split(), draw.randint(1, 8))) for label in labels], labels
        if inputs == "image":
            noise = np.random.default_rng(0).integers(0, 100, (_ROWS, 16, 16, 3), dtype=np.uint8)
            content = zip(noise + 150 * np.eye(3, dtype=np.uint8)[labels][:, None, None], labels, strict=True)
        folder.mkdir(parents=True)
        write_prepared(DatasetDefinition(name="made-up", title="", inputs=inputs, reader=""), content, folder, "")
    return Dataset.open(folder)


@contextmanager
def _watching_files() -> Iterator[list[str]]:
    """Collect the files that are opened while a method's `fit` runs."""
    opened: list[str] = []
    fit = runner.fit

    def watched_fit(*arguments: Any) -> Any:
        _opened_while_fitting.append(opened)
        try:
            return fit(*arguments)
        finally:
            _opened_while_fitting.pop()

    with mock.patch.object(runner, "fit", watched_fit):
        yield opened


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _opened_while_fitting:
        _opened_while_fitting[-1].append(str(arguments[0]))


sys.addaudithook(_audit)


@contextmanager
def _killed_at_checkpoints() -> Iterator[None]:
    """Stop dead after saving steps 1, 2 and 4 of each stage, and after its end."""
    save = Checkpoint.save

    def save_and_die(checkpoint: Checkpoint, progress: Progress) -> None:
        if progress.steps in (1, 2, 4) or progress.finished:
            save(checkpoint, progress)
            raise _Killed

    with (
        mock.patch.object(Checkpoint, "save", save_and_die),
        mock.patch.dict(os.environ, CLUSTERMARK_CHECKPOINT_SECONDS="0"),
    ):
        yield
