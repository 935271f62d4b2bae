"""What a trained method sees of its inputs, whether they are texts or images."""

from abc import ABC, abstractmethod
from enum import IntEnum

from torch import Tensor, nn

from clustermark.nn.model import Encoder
from clustermark.training.loop import Step


class View(IntEnum):
    PLAIN = 0
    FIRST = 1
    SECOND = 2


class Backbone(nn.Module, ABC):
    """An encoder together with a task's inputs and their views."""

    encoder: Encoder
    extra_rows = 0  # Inputs that are for training only, such as STL-10's unlabelled images.

    @property
    def width(self) -> int:
        return self.encoder.width

    @abstractmethod
    def forward(self, step: Step, *views: View) -> Tensor:
        """Embeddings of the step's rows under each view, one view after another, from a single pass."""

    @abstractmethod
    def embed(self, first: int | None = None) -> Tensor:
        """Embeddings of all plain inputs, or of the first so many, with no dropout and no gradients."""
