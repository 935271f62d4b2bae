"""The places where whatever runs a method may look on or step in."""

import os
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from clustermark.errors import ClustermarkError
from clustermark.runtime.checkpoints import Progress


class Supervisor:
    """This one only saves at intervals. The conformance test and `plan` have their own."""

    def __init__(self) -> None:
        text = os.environ.get("CLUSTERMARK_CHECKPOINT_SECONDS", "30")
        try:
            self._interval = float(text)
        except ValueError:
            raise ClustermarkError(f"CLUSTERMARK_CHECKPOINT_SECONDS must be a number, not {text!r}") from None

    def fitting(self) -> AbstractContextManager[Any]:
        """Entered around the method's `fit`."""
        return nullcontext()

    def takes_over(self, task: Any, stage: Any) -> bool:
        """Whether it has dealt with this stage of training itself, so that the loop takes no step."""
        return False

    def wants_checkpoint(self, progress: Progress, unsaved_seconds: float) -> bool:
        return unsaved_seconds >= self._interval

    def after_checkpoint(self, progress: Progress) -> None:
        pass
