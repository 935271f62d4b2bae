"""The loss and the speed of a stage, measured without making each step wait for the device."""

import math

import torch
from torch import Tensor

from clustermark.errors import ClustermarkError
from clustermark.runtime.checkpoints import Progress
from clustermark.runtime.journal import Journal

_WARM_UP_STEPS = 3


class Meter:
    """Sums losses on the device, and moves them and the time spent into `progress` when it is read."""

    def __init__(self, journal: Journal, stage: str, progress: Progress) -> None:
        self._journal, self._stage, self._progress = journal, stage, progress
        self._loss = torch.zeros((), device=journal.device)
        self._samples = self._steps = 0
        self._seconds = journal.seconds["train"]

    def add(self, loss: Tensor | None, samples: int) -> None:
        if loss is not None:
            self._loss += loss
            self._progress.loss_count += 1
        self._samples += samples
        self._steps += 1
        if self._steps == _WARM_UP_STEPS:
            self._read_clock()

    def read(self) -> None:
        self._read_clock()
        total = self._loss.item()
        if not math.isfinite(total):
            raise ClustermarkError(
                f"the loss of {self._stage} is {total} by step {self._progress.steps}; try a lower learning rate"
            )
        self._progress.loss_sum += total
        self._loss.zero_()

    def plot(self) -> None:
        """Add the mean loss since the last point to the curve."""
        self.read()
        progress = self._progress
        if progress.loss_count:
            progress.losses.append((progress.steps, progress.loss_sum / progress.loss_count))
            progress.loss_sum, progress.loss_count = 0.0, 0

    def _read_clock(self) -> None:
        self._journal.tally()
        seconds = self._journal.seconds["train"] - self._seconds
        self._progress.seconds += seconds
        if self._steps > _WARM_UP_STEPS:
            self._progress.timed_seconds += seconds
            self._progress.timed_samples += self._samples
        self._seconds += seconds
        self._samples = 0
