"""The places where whatever runs a method may look on or step in."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from clustermark.errors import ClustermarkError

if TYPE_CHECKING:  # So that a method with no training does not depend on these.
    from clustermark.runtime.checkpoints import Progress
    from clustermark.toolkit.loop import Stage
    from clustermark.toolkit.task import Task

_LEAST_SECONDS = 60
_MOST_SHARE = 0.01  # Of the time, for saving. Large models are so saved less often.


class Supervisor:
    """This one only saves at intervals. The conformance test and `plan` have their own."""

    def __init__(self) -> None:
        text = os.environ.get("CLUSTERMARK_CHECKPOINT_SECONDS")
        try:
            self._interval = float(text) if text else None
        except ValueError:
            raise ClustermarkError(f"CLUSTERMARK_CHECKPOINT_SECONDS must be a number, not {text!r}") from None

    def fitting(self) -> AbstractContextManager[Any]:
        """Entered around the method's `fit`."""
        return nullcontext()

    def takes_over(self, task: Task, stage: Stage) -> bool:
        """Whether it has dealt with this stage of training itself, so that the loop takes no step."""
        return False

    def wants_checkpoint(self, progress: Progress, unsaved_seconds: float, saving_seconds: float) -> bool:
        if self._interval is not None:
            return unsaved_seconds >= self._interval
        return unsaved_seconds >= max(_LEAST_SECONDS, saving_seconds / _MOST_SHARE)

    def after_checkpoint(self, progress: Progress) -> None:
        pass
