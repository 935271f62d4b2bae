"""Heads on top of an encoder. `config` holds the arguments that rebuild one when a saved model is loaded."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from clustermark.toolkit.losses import student_t_log_assignments

__all__ = ["Centres", "DropoutMlp", "Linear", "Mlp"]


class Mlp(nn.Sequential):
    """Linear, ReLU, Linear: from (N, d) to (N, K).

    Args:
        width: d.
        outputs: K.
        batch_norm: TCL's form, with BatchNorm and ReLU before each Linear.
    """

    def __init__(self, width: int, outputs: int, batch_norm: bool = False) -> None:
        if batch_norm:
            layers = [nn.BatchNorm1d(width), nn.ReLU(), nn.Linear(width, width), nn.BatchNorm1d(width)]
        else:
            layers = [nn.Linear(width, width)]
        super().__init__(*layers, nn.ReLU(), nn.Linear(width, outputs))
        self.config = {"width": width, "outputs": outputs, "batch_norm": batch_norm}


class DropoutMlp(nn.Sequential):
    """RSTC's cluster head, from (N, d) to (N, K): twice Dropout, Linear and ReLU, then Linear.

    Args:
        width: d.
        outputs: K.
    """

    def __init__(self, width: int, outputs: int) -> None:
        hidden = [layer for _ in range(2) for layer in (nn.Dropout(0.5), nn.Linear(width, width), nn.ReLU())]
        super().__init__(*hidden, nn.Linear(width, outputs))
        self.config = {"width": width, "outputs": outputs}


class Linear(nn.Linear):
    """A linear layer from (N, d) to (N, K) that a saved model can hold.

    Args:
        width: d.
        outputs: K.
    """

    def __init__(self, width: int, outputs: int) -> None:
        super().__init__(width, outputs)
        self.config = {"width": width, "outputs": outputs}


class Centres(nn.Module):
    """From (N, d) embeddings to (N, K) log-probabilities, by a Student's t kernel around each of K trainable
    centres.

    Args:
        width: d.
        outputs: K.
        alpha: The kernel's degrees of freedom.
        normalise: Scale embeddings to unit length first.
    """

    def __init__(self, width: int, outputs: int, alpha: float = 1.0, normalise: bool = False) -> None:
        super().__init__()
        self.centres = nn.Parameter(torch.zeros(outputs, width))
        self.alpha, self.normalise = alpha, normalise
        self.config = {"width": width, "outputs": outputs, "alpha": alpha, "normalise": normalise}

    @classmethod
    def at(cls, centres: Tensor, alpha: float = 1.0, normalise: bool = False) -> "Centres":
        """A head with these (K, d) `centres`. `alpha` and `normalise` are as above."""
        head = cls(centres.shape[1], len(centres), alpha, normalise).to(centres.device)
        head.move_to(centres)
        return head

    @torch.no_grad()
    def move_to(self, centres: Tensor) -> None:
        """Replace the (K, d) `centres`."""
        self.centres.copy_(centres)

    def forward(self, embeddings: Tensor) -> Tensor:
        embeddings = functional.normalize(embeddings) if self.normalise else embeddings
        return student_t_log_assignments(embeddings, self.centres, self.alpha)
