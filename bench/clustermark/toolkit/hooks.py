"""Hooks that several methods share: points for the curves, and a stopping rule that needs no labels."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn

from clustermark.toolkit.loop import Hook
from clustermark.toolkit.task import Array, Task


def curve_hooks(task: Task, steps: int, points: int, probe: Callable[[], tuple[Array, Array]]) -> list[Hook]:
    """Report the (assignments, embeddings) of `probe` at the start of a stage and about `points` times in it."""
    earlier_steps = task.journal.steps

    def report(done: int) -> None:
        if done or not earlier_steps:
            task.report(earlier_steps + done, *probe())

    return [Hook(math.ceil(steps / points), report)] if points and steps else []


class Churn(nn.Module):
    """The share of inputs whose cluster changed since the last call. A module, so that checkpoints hold its memory."""

    previous: Tensor

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.register_buffer("previous", torch.full((rows,), -1))

    def forward(self, assignments: Tensor) -> float:
        changed = float((assignments != self.previous).float().mean())
        self.previous.copy_(assignments)
        return changed
