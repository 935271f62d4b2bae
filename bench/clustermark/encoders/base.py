"""What all encoders have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn


class Encoder(nn.Module, ABC):
    width: int
    reads_texts: bool
    allows_bfloat16 = True  # False in a model that was saved in float32.

    @abstractmethod
    def encode(self, inputs: Sequence[Any]) -> Tensor:
        """Embeddings of raw inputs, preprocessing included, with no dropout, batch statistics or gradients."""
