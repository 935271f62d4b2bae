"""Several processes under torchrun that train one seed together. With one process, all of this does nothing.

Each process encodes its share of a batch, and all then hold the embeddings of the whole of it. Heads, losses and
memories so see exactly what one process would show them. The first process alone writes files.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import torch
from torch import Tensor, distributed, nn

T = TypeVar("T")
_PATIENCE = timedelta(hours=12)  # One process may fill a cache or wait for a lock while the others wait for it.


def count() -> int:
    return distributed.get_world_size() if distributed.is_available() and distributed.is_initialized() else 1


def rank() -> int:
    return distributed.get_rank() if count() > 1 else 0


@contextmanager
def joining(device: torch.device) -> Iterator[None]:
    """Join the other processes that torchrun started, if it started any."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1 or "TORCHELASTIC_RUN_ID" not in os.environ:
        yield
        return
    if device.type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=_PATIENCE)
    yield
    distributed.destroy_process_group()  # Not after a fault, when it could wait for ever: torchrun ends the others.


def from_first(value: T) -> T:
    """The first process's `value`, in every process under torchrun. Use it where they might round differently."""
    values = [value]
    if count() > 1:
        distributed.broadcast_object_list(values)
    return values[0]


def wait_for_all() -> None:
    if count() > 1:
        distributed.barrier()


class Gather(torch.autograd.Function):
    """Joins each process's (rows, ...) tensor, where process n has `sizes[n]` rows."""

    @staticmethod
    def forward(context: Any, share: Tensor, sizes: list[int]) -> Tensor:
        context.sizes = sizes
        padded = torch.cat([share, share.new_zeros(max(sizes) - len(share), *share.shape[1:])])
        shares = [torch.empty_like(padded) for _ in sizes]
        distributed.all_gather(shares, padded)
        return torch.cat([part[:size] for part, size in zip(shares, sizes, strict=True)])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        # All processes computed the same loss, so none needs another's gradient. DistributedDataParallel will take
        # the mean over them, where the encoder's shares should add up.
        return gradient.split(context.sizes)[rank()] * count(), None


def sharing_batch_statistics(network: nn.Module, device: torch.device) -> nn.Module:
    """`network`, with its BatchNorm2d layers normalising over the images of all processes."""
    if count() > 1 and device.type == "cuda":
        return nn.SyncBatchNorm.convert_sync_batchnorm(network)
    for layer in network.modules():
        if count() > 1 and type(layer) is nn.BatchNorm2d:
            layer.__class__ = _HostSyncBatchNorm
    return network


class _Sum(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor) -> Tensor:
        total = values.clone()
        distributed.all_reduce(total)
        return total

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        return _Sum.apply(gradient)


class _HostSyncBatchNorm(nn.BatchNorm2d):
    """PyTorch's SyncBatchNorm runs on GPUs only."""

    running_mean: Tensor
    running_var: Tensor
    num_batches_tracked: Tensor
    momentum: float

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return super().forward(input)
        size = _Sum.apply(input.new_tensor(input[:, 0].numel()))
        mean = _Sum.apply(input.sum((0, 2, 3), keepdim=True)) / size
        variance = _Sum.apply((input - mean).square().sum((0, 2, 3), keepdim=True)) / size
        self.num_batches_tracked += 1
        self.running_mean.lerp_(mean.detach().flatten(), self.momentum)
        self.running_var.lerp_(variance.detach().flatten() * size / (size - 1), self.momentum)
        return (input - mean) * (variance + self.eps).rsqrt() * self.weight[:, None, None] + self.bias[:, None, None]
