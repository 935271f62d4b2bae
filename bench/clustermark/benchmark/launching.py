"""Running a profile's unfinished seeds side by side, each in a process of its own, here or on Slurm."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import torch

from clustermark.errors import ClustermarkError, first_line, import_extra
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import Cell

_log = logging.getLogger(__name__)
_CORES_PER_JOB = 4
_POLL_SECONDS = 0.1
_LOG_HEADING = "=== started"
_ARRAY_SIZE = 1000  # Slurm refuses larger job arrays by default.
_SLURM_MINUTES, _MOST_TIMEOUTS = 720, 100


@dataclass(frozen=True)
class SeedRun:
    """One seed of one cell, as a command. `processes` above 1 share it under torchrun."""

    workspace: Workspace
    profile: str
    cell: Cell
    seed: int
    processes: int = 1

    def __str__(self) -> str:
        return f"{self.cell.method} on {self.cell.dataset}, seed {self.seed}"

    @property
    def log(self) -> Path:
        return self.workspace.work / "logs" / self.profile / f"{self.cell.name}-seed-{self.seed}.log"

    def start(self, environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
        python = [sys.executable]
        if self.processes > 1:
            python += ["-m", "torch.distributed.run", "--standalone", f"--nproc-per-node={self.processes}"]
        stage = ["stage", self.profile, "seed", self.cell.method, self.cell.dataset, str(self.seed)]
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            log.write(f"{_LOG_HEADING} {time.ctime()}\n".encode())
            log.flush()
            return subprocess.Popen(
                [*python, "-m", "clustermark", *stage],
                cwd=self.workspace.root,
                env={**os.environ, "CLUSTERMARK_WORK": str(self.workspace.work), **environment},
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def failure(self, status: int) -> str | None:
        if status == 0:
            return None
        if status == -signal.SIGKILL:
            return "killed, which usually means that the machine ran out of memory"
        with suppress(OSError):
            for line in self.log.read_text(errors="replace").rpartition(_LOG_HEADING)[2].splitlines():
                if line.startswith("error: "):
                    return line.removeprefix("error: ")
        return f"ended with status {status}; see {self.log}"

    def __call__(self) -> str | None:
        """As a Slurm job. Pre-emption sends SIGTERM to all its processes, and must not pass for a failure."""
        signals: list[int] = []
        signal.signal(signal.SIGTERM, lambda number, _: signals.append(number))
        while True:
            process = self.start({"OMP_NUM_THREADS": str(max(1, cores() // self.processes))})
            with ending([process]):
                status = process.wait()
            if status == 0 or not signals:
                return self.failure(status)
            signals.clear()

    def checkpoint(self) -> Any:
        """What submitit queues after pre-emption or a timeout: the same command, which resumes."""
        from submitit.helpers import DelayedSubmission

        return DelayedSubmission(self)


Ending = tuple[SeedRun, str | None]  # With the reason if it failed.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def local_slots(jobs: int | None, processes: int) -> list[dict[str, str]]:
    """The environment of each job that may run at once: its GPUs, taken in turn, and its share of the cores."""
    core_count, names = cores(), os.environ.get("CUDA_VISIBLE_DEVICES")
    gpus = [names.split(",")[number] if names else str(number) for number in range(torch.cuda.device_count())]
    if gpus and processes > len(gpus):
        raise ClustermarkError(f"{processes} processes need a GPU each, but this machine has {len(gpus)}")
    jobs = jobs or max(1, (len(gpus) or core_count // _CORES_PER_JOB) // processes)
    slots: list[dict[str, str]] = [{} for _ in range(jobs)]
    for number, slot in enumerate(slots):
        if jobs * processes > 1:
            slot["OMP_NUM_THREADS"] = str(max(1, core_count // (jobs * processes)))
        if gpus:
            first = number % (len(gpus) // processes) * processes
            slot["CUDA_VISIBLE_DEVICES"] = ",".join(gpus[first : first + processes])
    return slots


def run_here(runs: Sequence[SeedRun], slots: Sequence[Mapping[str, str]]) -> Iterator[Ending]:
    waiting, free = deque(runs), list(slots)
    running: dict[subprocess.Popen[bytes], tuple[SeedRun, Mapping[str, str]]] = {}
    with ending(running):
        while waiting or running:
            while waiting and free:
                run, slot = waiting.popleft(), free.pop(0)
                running[run.start(slot)] = run, slot
            time.sleep(_POLL_SECONDS)
            for process in [process for process in running if process.poll() is not None]:
                run, slot = running.pop(process)
                free.append(slot)
                yield run, run.failure(process.returncode)


def run_on_slurm(
    runs: Sequence[SeedRun], jobs: int | None, gpus: int, parameters: Mapping[str, Any], cluster: str = "slurm"
) -> Iterator[Ending]:
    """As job arrays. `parameters` are submitit's; `cluster` may also be its stand-in for Slurm, `local`."""
    submitit = import_extra("submitit", "slurm", "--slurm")

    try:
        executor = submitit.AutoExecutor(runs[0].log.parent / "slurm", cluster, slurm_max_num_timeout=_MOST_TIMEOUTS)
        defaults = {
            "name": "clustermark",
            "timeout_min": _SLURM_MINUTES,
            "cpus_per_task": _CORES_PER_JOB * runs[0].processes,
        }
        defaults |= {"gpus_per_node": gpus} if gpus else {}
        defaults |= {"slurm_array_parallelism": jobs} if jobs else {}
        executor.update_parameters(**{**defaults, **parameters})
        arrays = [executor.submit_array(runs[at : at + _ARRAY_SIZE]) for at in range(0, len(runs), _ARRAY_SIZE)]
        submitted = dict(zip(chain(*arrays), runs, strict=True))
    except (AssertionError, NameError, RuntimeError, TypeError, ValueError) as error:
        reason = " ".join(str(error).split())
        raise ClustermarkError(f"cannot submit to Slurm: {reason}") from error
    _log.info("submitted %d jobs, which go on if this command is interrupted", len(submitted))
    for job in submitit.helpers.as_completed(list(submitted), poll_frequency=2):
        try:
            yield submitted[job], job.result()
        except (submitit.core.utils.UncompletedJobError, submitit.core.utils.FailedJobError) as error:
            yield submitted[job], first_line(error)


@contextmanager
def ending(processes: Collection[subprocess.Popen[bytes]]) -> Iterator[None]:
    """Leave none of `processes` behind, however the block ends."""
    try:
        yield
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.wait()
