"""A trained encoder and head, which assign inputs that they have not seen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from torch import Tensor, nn

from clustermark.runtime.tensors import evaluating


class Encoder(nn.Module, ABC):
    width: int

    @abstractmethod
    def encode(self, inputs: Sequence[Any]) -> Tensor:
        """Embeddings of raw inputs, preprocessing included, with no dropout, batch statistics or gradients."""


class Assignment(NamedTuple):
    cluster: int
    confidence: float


class Model(nn.Module):
    """`head` turns embeddings into logits. An input's cluster does not depend on the others in its batch."""

    def __init__(self, encoder: Encoder, head: nn.Module) -> None:
        super().__init__()
        self.encoder, self.head = encoder, head

    def assign(self, item: Any) -> Assignment:
        """The cluster of one text or image."""
        return next(self.stream([item]))

    def stream(self, inputs: Iterable[Any], batch_size: int = 64) -> Iterator[Assignment]:
        """The cluster of each input in turn, holding one batch in memory at a time."""
        remaining = iter(inputs)
        while batch := list(islice(remaining, batch_size)):
            with evaluating(self):
                confidence, clusters = self.head(self.encoder.encode(batch)).softmax(1).max(1)
            yield from map(Assignment, clusters.tolist(), confidence.tolist())
