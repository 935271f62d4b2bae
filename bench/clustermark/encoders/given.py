"""Embeddings that a user made elsewhere, in the place of an encoder's."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from clustermark.encoders.base import Encoder
from clustermark.errors import ClustermarkError


class EmbeddedText(str):
    """A text, which may be empty, with its `vector`. Methods can sample and reorder these as they do any texts."""

    vector: np.ndarray

    @classmethod
    def of(cls, text: str, vector: np.ndarray) -> Self:
        embedded = cls(text)
        embedded.vector = vector
        return embedded


class GivenEmbeddings(Encoder):
    """Passes on the vectors that it is given, bare or in an `EmbeddedText`."""

    reads_texts = False
    anchor: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.register_buffer("anchor", torch.empty(0), persistent=False)  # It follows the model to its device.

    def encode(self, inputs: Sequence[Any]) -> Tensor:
        vectors = [item.vector if isinstance(item, EmbeddedText) else item for item in inputs]
        if any(np.shape(vector) != (self.width,) for vector in vectors):
            raise ClustermarkError(f"this model needs an embedding of {self.width} numbers for each input")
        return torch.from_numpy(np.array(vectors, dtype=np.float32)).to(self.anchor.device)
