"""Running probes: each version of the code in a process of its own, on this machine, from empty caches."""

import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch

from clustermark.benchmark.carry.recorded_code import Code
from clustermark.benchmark.carry.statements import Evidence, evidence_from
from clustermark.benchmark.launching import cores, ending
from clustermark.data.definition import DatasetDefinition
from clustermark.data.inputs import Dataset
from clustermark.data.prepare import write_prepared
from clustermark.engine import provenance
from clustermark.engine.job import Job
from clustermark.files import hash_path, hash_value, write_json
from clustermark.progress import progress_bar
from clustermark.settings import local_path, locations
from clustermark.sources.tree import SourceTree
from clustermark.workspace.folders import Workspace

_log = logging.getLogger(__name__)
SAMPLE_ROWS = 256
_SAMPLE_CLASSES = 24
_SCRIPT = Path(__file__).with_name("probe_process.py")
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Probe:
    code: Code
    job: Job
    settings: dict[str, Any]  # As that code takes them, which may differ from the job's.
    dataset: Dataset
    seed: int = 7919  # Not 0, which code that has lost its seed would also use.


@dataclass(frozen=True)
class Answer:
    error: str | None = None
    digests: dict[str, str] = field(default_factory=dict)  # Of the assignments, the losses and so on.
    assignments: str = ""
    metrics: dict[str, float] = field(default_factory=dict)
    reads: dict[str, str] = field(default_factory=dict)
    hardware: dict[str, Any] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)  # By the digest of each source file.


def settings_for(job: Job, shown: Mapping[str, Any]) -> dict[str, Any]:
    """A record's `shown` settings as values to run with. Only the job knows where a local file lies."""
    present, real = job.shown_settings(), json.dumps(asdict(job.settings))
    for location in set(locations(job.settings)):
        if path := local_path(location):
            real = real.replace(json.dumps(location), json.dumps(str(path.resolve())))
    values = json.loads(real) | job.conditions.shown()
    return {name: values[name] if present.get(name, ...) == value else value for name, value in shown.items()}


def write_sample(dataset: Dataset, folder: Path) -> Dataset:
    """The first rows of a limited number of classes, so that a cluster still has several members."""
    inputs, labels = dataset.inputs(), dataset.labels()
    classes = list(dict.fromkeys(labels.tolist()))[:_SAMPLE_CLASSES]
    rows = np.flatnonzero(np.isin(labels, classes))[:SAMPLE_ROWS]
    content: Any
    if isinstance(inputs, list):
        content = [inputs[row] for row in rows], labels[rows]
    else:
        extra = inputs.pixels[:0] if inputs.extra is None else inputs.extra[:SAMPLE_ROWS]
        content = [*zip(inputs.pixels[rows], labels[rows].tolist(), strict=True), *((image, None) for image in extra)]
    definition = DatasetDefinition(name=dataset.name, title="", inputs="text" if isinstance(inputs, list) else "image")
    folder.mkdir(parents=True)
    write_prepared(definition, content, folder, "")
    return Dataset.open(folder)


class Prober:
    def __init__(self, workspace: Workspace, scratch: Path, device: torch.device) -> None:
        self._workspace, self._scratch, self._device = workspace, scratch, device

    def run_alone(self, probe: Probe, environment: dict[str, str]) -> Answer:
        """With the threads that a run in `environment` has, so that it can be held against one."""
        ((answer,),) = self._run([[probe]], environment, is_traced=False)
        return answer

    def run_side_by_side(self, old: Sequence[Probe], new: Sequence[Probe]) -> tuple[list[Answer], list[Answer]]:
        """Answers are kept in the work folder, so that accepting a change does not run them all again."""
        threads = str(max(1, cores() // 2))
        sides = [[probe for probe in side if not self._recall(probe, threads)] for side in (old, new)]
        if reused := len(old) + len(new) - sum(map(len, sides)):
            _log.info(
                "%d of the %d runs were made earlier on this machine, and are reused", reused, len(old) + len(new)
            )
        found = {}
        for side, answers in zip(sides, self._run(sides, {"OMP_NUM_THREADS": threads}, is_traced=True), strict=True):
            for probe, answer in zip(side, answers, strict=True):
                found[id(probe)] = answer
                if not answer.error:
                    write_json(self._kept_file(probe, threads), asdict(answer))
        first, second = (
            [found.get(id(probe)) or self._recall(probe, threads) or Answer("lost") for probe in side]
            for side in (old, new)
        )
        return first, second

    def _kept_file(self, probe: Probe, threads: str) -> Path:
        machine = [provenance.hardware(self._device), provenance.packages(), threads, hash_path(_SCRIPT)]
        run = [list(probe.code.sources.items()), probe.settings, probe.job.shown_settings(), probe.job.with_scatter]
        return (
            self._workspace.work
            / "probes"
            / f"{hash_value([machine, run, probe.dataset.sha256, probe.seed])[:24]}.json"
        )

    def _recall(self, probe: Probe, threads: str) -> Answer | None:
        with suppress(OSError, TypeError, ValueError):
            answer = Answer(**json.loads(self._kept_file(probe, threads).read_bytes()))
            return None if probe.code.tree.have_changed(answer.reads) else answer
        return None

    def _run(
        self, sides: Sequence[Sequence[Probe]], environment: Mapping[str, str], is_traced: bool
    ) -> list[list[Answer]]:
        """The sides run at once. Within one, each version of the code has its turn."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        files = {
            id(probe): folder / f"answer-{at}.json" for at, probe in enumerate(one for side in sides for one in side)
        }
        queues = [self._processes(side, files, environment, is_traced) for side in sides]
        running: dict[subprocess.Popen[bytes], Iterator[subprocess.Popen[bytes]]] = {}
        with ending(running), progress_bar("probing", "run", total=len(files)) as progress:
            while queues or running:
                running |= {process: queue for queue in queues if (process := next(queue, None))}
                time.sleep(_POLL_SECONDS)
                queues = [running.pop(process) for process in list(running) if process.poll() is not None]
                progress.update(sum(file.exists() for file in files.values()) - progress.n)
        return [[_read_answer(probe, files[id(probe)]) for probe in side] for side in sides]

    def _processes(
        self, probes: Sequence[Probe], files: Mapping[int, Path], environment: Mapping[str, str], is_traced: bool
    ) -> Iterator[subprocess.Popen[bytes]]:
        requests: dict[SourceTree, list[dict[str, Any]]] = defaultdict(list)
        for probe in probes:
            job, code = probe.job, probe.code
            request = {
                "job": {name: getattr(job, name) for name in ("method", "dataset", "profile", "with_scatter")},
                "modality": job.modality,
                "file": str(code.method_file),
                "settings": probe.settings,
                "data": str(probe.dataset.folder),
                "seed": probe.seed,
                "device": str(self._device),
                "traced": [str(code.tree.path(name)) for name in code.sources if is_traced and name.endswith(".py")],
                "answer": str(files[id(probe)]),
            }
            requests[code.tree].append(request)
        for tree, own in requests.items():
            work = Path(tempfile.mkdtemp(dir=self._scratch))
            places = {
                "package": tree.package,
                "workspace": tree.workspace,
                "present": self._workspace.root,
                "work": work,
            }
            write_json(work / "order.json", {**{name: str(path) for name, path in places.items()}, "requests": own})
            with Path(own[0]["answer"]).with_name("log").open("ab") as log:
                command = [sys.executable, "-P", str(_SCRIPT), str(work / "order.json")]
                yield subprocess.Popen(
                    command, cwd=tree.workspace, env={**os.environ, **environment}, stdout=log, stderr=log
                )


def _read_answer(probe: Probe, file: Path) -> Answer:
    if not file.exists():
        last_lines = file.with_name("log").read_text(errors="replace").strip().splitlines()[-1:]
        return Answer(f"its process ended early ({''.join(last_lines)})")
    content, tree = json.loads(file.read_bytes()), probe.code.tree
    if tree.have_changed(probe.code.sources):
        return Answer("it was edited while the probe ran")
    arcs = content.pop("arcs", {})
    evidence = {
        digest: evidence_from(tree.path(name).read_bytes(), arcs[str(tree.path(name))])
        for name, digest in probe.code.sources.items()
        if arcs.get(str(tree.path(name)))
    }
    return Answer(**content, evidence=evidence)
