"""How sequences of different lengths meet in one attention call: one way for the CPU, and one for a GPU."""

import math
from bisect import bisect_right

import torch
from torch import Tensor
from torch.nn import functional

from clustermark.runtime.tensor_helpers import Ragged, dropout, send

_ROW_TOKENS = 64  # A GPU's attention kernel works in tiles of this size, so a shorter row costs as much.


class GroupedLayout:
    """Attention and pooling over runs of sequences of equal length. With no padding at all, it suits the CPU."""

    def __init__(self, batch: Ragged) -> None:
        lengths, counts = batch.lengths.unique_consecutive(return_counts=True)
        self._shapes = list(zip(counts.tolist(), lengths.tolist(), strict=True))

    def arrange(self, states: Tensor) -> Tensor:
        return states

    def places(self, keep: Tensor | None) -> Tensor | None:
        return keep

    def _groups(self, values: Tensor) -> list[Tensor]:
        parts = values.split([count * length for count, length in self._shapes])
        return [part.unflatten(0, shape) for part, shape in zip(parts, self._shapes, strict=True)]

    @torch.autocast("cpu", enabled=False)
    def attend(self, projections: Tensor, rate: float) -> Tensor:
        """In float32: these products are small, and bfloat16 would compile a kernel for each of their many shapes."""
        mixed = []
        for group in self._groups(projections):
            query, key, value = _copy_as(group.permute(2, 0, 3, 1, 4), torch.float32)
            weights = (query @ key.mT).mul_(query.shape[-1] ** -0.5).softmax(-1)
            by_head = dropout(weights, rate, training=True) @ value
            mixed.append(_copy_as(by_head.transpose(1, 2), projections.dtype).flatten(2).flatten(0, 1))
        return torch.cat(mixed)

    def mean(self, states: Tensor) -> Tensor:
        return torch.cat([group.mean(1) for group in self._groups(states)])


def _copy_as(values: Tensor, dtype: torch.dtype) -> Tensor:
    """Contiguous and of this type, in one copy and not two."""
    return values.to(dtype, memory_format=torch.contiguous_format, copy=True)


class RowLayout:
    """Several sequences share a row, and a mask keeps them apart. With few, large kernels, it suits a GPU."""

    def __init__(self, batch: Ragged) -> None:
        device, tokens = batch.values.device, len(batch.values)
        self._width = _ROW_TOKENS * math.ceil(int(batch.lengths.max()) / _ROW_TOKENS)
        starts, rows = _fit_into_rows(batch.lengths, self._width)
        sequences = torch.arange(len(batch)).repeat_interleave(batch.lengths)
        places = starts[sequences] + batch.positions()
        # A place that is left over holds a copy of some token, which no sequence attends to.
        sources, owners = torch.arange(rows * self._width) % tokens, torch.full((rows * self._width,), -1)
        sources[places], owners[places] = torch.arange(tokens), sequences
        self._sources, self._places = send(sources, device), send(places, device)
        owners = send(owners, device).view(rows, 1, 1, self._width)
        self._mask = owners == owners.mT

    def arrange(self, states: Tensor) -> Tensor:
        """From the batch's order to the rows, laid end to end."""
        return states.index_select(0, self._sources)

    def places(self, keep: Tensor | None) -> Tensor | None:
        """Where `arrange` puts the tokens that `keep` marks, or all tokens."""
        return self._places if keep is None else self._places[keep]

    def attend(self, projections: Tensor, rate: float) -> Tensor:
        query, key, value = (part.transpose(1, 2) for part in projections.unflatten(0, (-1, self._width)).unbind(2))
        mixed = functional.scaled_dot_product_attention(query, key, value, self._mask, dropout_p=rate)
        return mixed.transpose(1, 2).flatten(2).flatten(0, 1)


def _fit_into_rows(lengths: Tensor, width: int) -> tuple[Tensor, int]:
    """Each sequence's first place, and the number of rows. A row takes the longest sequence that still fits."""
    waiting, sequences = (part.tolist() for part in lengths.sort(stable=True))
    starts, rows = [0] * len(lengths), 0
    while waiting:
        room, rows = width, rows + 1
        while fitting := bisect_right(waiting, room):
            starts[sequences.pop(fitting - 1)] = rows * width - room
            room -= waiting.pop(fitting - 1)
    return torch.tensor(starts), rows


Layout = GroupedLayout | RowLayout


def layout_for(batch: Ragged) -> Layout:
    return GroupedLayout(batch) if batch.values.device.type == "cpu" else RowLayout(batch)
