"""BERT-family encoders run on real tokens only, with the Hugging Face model's own parameters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from clustermark.encoders.layouts import Layout
from clustermark.runtime.precision import row_by_row
from clustermark.runtime.tensor_helpers import Ragged, dropout, send

_COUNTS_FROM_PADDING = ("roberta", "xlm-roberta")


def supports(config: Any) -> bool:
    return (
        config.model_type in ("bert", "distilbert", *_COUNTS_FROM_PADDING)
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def _joined(*linears: nn.Linear) -> Callable[[Tensor], Tensor]:
    """Linear layers as one, whose weights are cast to autocast's type now and not at every call."""
    device = linears[0].weight.device.type
    dtype = torch.get_autocast_dtype(device) if _is_autocasting(device) else torch.float32

    def join(parts: list[Tensor]) -> Tensor:
        return torch.cat([part.to(dtype) for part in parts]) if len(parts) > 1 else parts[0].to(dtype)

    weight, bias = join([one.weight for one in linears]), join([one.bias for one in linears])
    return partial(functional.linear, weight=weight, bias=bias)


def _is_autocasting(device: str) -> bool:
    return torch.amp.is_autocast_available(device) and torch.is_autocast_enabled(device)


@dataclass(frozen=True)
class Block:
    """One layer's parts under common names. It may hold copies of the weights, so it serves until they change."""

    heads: int
    project: Callable[[Tensor], Tensor]
    attention_dropout: nn.Dropout
    mix: Callable[[Tensor], Tensor]
    mix_dropout: nn.Dropout | None
    mix_norm: nn.Module
    expand: Callable[[Tensor], Tensor]
    activation: nn.Module
    contract: Callable[[Tensor], Tensor]
    contract_dropout: nn.Dropout
    contract_norm: nn.Module

    @classmethod
    def of_bert(cls, layer: Any, heads: int) -> "Block":
        attention, mix, out = layer.attention.self, layer.attention.output, layer.output
        return cls(
            heads=heads,
            project=_joined(attention.query, attention.key, attention.value),
            attention_dropout=attention.dropout,
            mix=_joined(mix.dense),
            mix_dropout=mix.dropout,
            mix_norm=mix.LayerNorm,
            expand=_joined(layer.intermediate.dense),
            activation=layer.intermediate.intermediate_act_fn,
            contract=_joined(out.dense),
            contract_dropout=out.dropout,
            contract_norm=out.LayerNorm,
        )

    @classmethod
    def of_distilbert(cls, layer: Any, heads: int) -> "Block":
        attention, ffn = layer.attention, layer.ffn
        return cls(
            heads=heads,
            project=_joined(attention.q_lin, attention.k_lin, attention.v_lin),
            attention_dropout=attention.dropout,
            mix=_joined(attention.out_lin),
            mix_dropout=None,
            mix_norm=layer.sa_layer_norm,
            expand=_joined(ffn.lin1),
            activation=ffn.activation,
            contract=_joined(ffn.lin2),
            contract_dropout=ffn.dropout,
            contract_norm=layer.output_layer_norm,
        )

    def __call__(self, states: Tensor, layout: Layout, keep: Tensor | None) -> Tensor:
        rate = self.attention_dropout.p if self.attention_dropout.training else 0.0
        mixed = layout.attend(row_by_row(self.project, states).unflatten(1, (3, self.heads, -1)), rate)
        if keep is not None:
            states, mixed = states[keep], mixed[keep]
        return row_by_row(self._feed_forward, states, mixed)

    def _feed_forward(self, states: Tensor, mixed: Tensor) -> Tensor:
        states = self.mix_norm(states + _drop(self.mix(mixed), self.mix_dropout))
        change = self.contract(self.activation(self.expand(states)))
        return self.contract_norm(states + _drop(change, self.contract_dropout))


def _drop(values: Tensor, module: nn.Dropout | None) -> Tensor:
    return values if module is None else dropout(values, module.p, module.training)


class PackedTransformer:
    """Runs `model` on sequences laid end to end. It is fastest when they are sorted by length."""

    def __init__(self, model: Any) -> None:
        self._config, self._embeddings = model.config, model.embeddings
        is_distilled = model.config.model_type == "distilbert"
        self._layers = model.transformer.layer if is_distilled else model.encoder.layer
        self._block_of = Block.of_distilbert if is_distilled else Block.of_bert

    def blocks(self, layers: slice) -> list[Block]:
        """These layers with their present weights, in the present precision."""
        return [self._block_of(layer, self._config.num_attention_heads) for layer in self._layers[layers]]

    def embed(self, tokens: Ragged) -> Tensor:
        tables = self._embeddings
        first = self._config.pad_token_id + 1 if self._config.model_type in _COUNTS_FROM_PADDING else 0
        positions = send(tokens.positions() + first, tokens.values.device)
        states = tables.word_embeddings(tokens.values) + tables.position_embeddings(positions)
        if hasattr(tables, "token_type_embeddings"):
            states = states + tables.token_type_embeddings.weight[0]
        return _drop(tables.LayerNorm(states), tables.dropout)


def transform(states: Tensor, layout: Layout, blocks: Sequence[Block], keep: Tensor | None = None) -> Tensor:
    """Apply the blocks. With `keep`, the last of them computes the output of those tokens only."""
    states = layout.arrange(states)
    for block in blocks[:-1]:
        states = block(states, layout, None)
    return blocks[-1](states, layout, layout.places(keep))
