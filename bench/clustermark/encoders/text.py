"""Any Hugging Face text encoder, pooled as its own files say, or else by the mean over real tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import torch
from torch import Tensor

from clustermark.encoders import layouts, packed
from clustermark.encoders.base import Encoder
from clustermark.encoders.pretrained import Pretrained, freeze_below
from clustermark.encoders.sentence_modules import SentenceModules, read_modules
from clustermark.runtime.precision import reduced_precision
from clustermark.runtime.tensor_helpers import Ragged, evaluating, send

# Tokens in one pass without gradients. Small passes stay in the CPU's cache; a GPU needs large ones to be busy.
_PASS_TOKENS = {"cpu": 2048}
_PASS_TOKENS_ELSEWHERE = 65536
_PART_TOKENS = 4096
_LENGTH_BUCKETS = 8
_PLAIN_MEAN = SentenceModules()


def passes(batch: Ragged, most_tokens: int | None = None) -> tuple[Tensor, ...]:
    """The rows of `batch` from short to long, cut into parts of a size that suits its device."""
    order = batch.lengths.argsort(stable=True)
    budget = _PASS_TOKENS.get(batch.values.device.type, _PASS_TOKENS_ELSEWHERE)
    return order.split(_counts(batch.lengths[order], min(budget, most_tokens or budget)))


def _counts(lengths: Tensor, tokens: int) -> list[int]:
    """How many sequences go into each part of about this many tokens."""
    return (lengths.cumsum(0) // tokens).unique_consecutive(return_counts=True)[1].tolist()


def _most_positions(model: Any) -> int | None:
    """RoBERTa and MPNet number their positions from after the padding's."""
    positions = getattr(model.config, "max_position_embeddings", None)
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return positions if positions is None or padding is None else positions - padding - 1


class TextEncoder(Encoder):
    """BERT, DistilBERT and RoBERTa models run packed; any other runs its own forward pass in length buckets."""

    reads_texts = True

    def __init__(self, model: Any, tokenizer: Any, max_tokens: int, around: SentenceModules = _PLAIN_MEAN) -> None:
        super().__init__()
        # A T5 that was saved without its decoder says that it has none, but loads with one.
        has_decoder = model.config.is_encoder_decoder or hasattr(model, "decoder")
        self.model = model.get_encoder() if has_decoder else model
        self.tokenizer, self.around = tokenizer, around
        limits = (max_tokens, tokenizer.model_max_length, around.most_tokens, _most_positions(self.model))
        self.max_tokens = min(limit for limit in limits if limit)
        self.last_layers, self.width = around.build_layers(model.config.hidden_size)
        self.frozen_layers = 0
        self._packed = packed.PackedTransformer(model) if packed.supports(model.config) else None
        prompt = tokenizer(around.prompt)["input_ids"] if around.prompt else []
        self._prompt_tokens = len(prompt) - (bool(prompt) and prompt[-1] in tokenizer.all_special_ids)

    @classmethod
    def load(cls, pretrained: Pretrained, max_tokens: int, prompt: str | None = None) -> "TextEncoder":
        around, weights = read_modules(pretrained)
        around = around if prompt is None else replace(around, prompt=prompt)
        encoder = cls(pretrained.model(), pretrained.tokenizer(), max_tokens, around)
        encoder.last_layers.load_state_dict(weights)
        return encoder

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @property
    def has_cacheable_layers(self) -> bool:
        return self._packed is not None and self.frozen_layers > 0

    def train_top(self, layers: int) -> None:
        """Freeze the embeddings and all but this many layers at the top."""
        self.frozen_layers = freeze_below(self.model, layers)
        self.last_layers.requires_grad_(layers > 0)

    def tokenise(self, texts: Sequence[str]) -> Ragged:
        prompted = [self.around.prompt + text for text in texts]
        cased = [text.lower() for text in prompted] if self.around.lower_case else prompted
        rows = self.tokenizer(cased, truncation=True, max_length=self.max_tokens)["input_ids"]
        rows = [row or [self.tokenizer.pad_token_id] for row in rows]  # Some tokenizers add nothing to an empty text.
        lengths = torch.tensor([len(row) for row in rows])
        return Ragged(torch.tensor(list(chain.from_iterable(rows))), lengths).to(self.device)

    def forward(self, batch: Ragged, blocks: Sequence[packed.Block] | None = None) -> Tensor:
        """One float32 vector a sequence, from token ids or from the output of `frozen_states`."""
        order = batch.lengths.argsort(stable=True)
        # A model's own forward pass has shapes that follow the batch, so on the CPU it gives its answers in float32.
        is_steady = self._packed is not None or torch.is_grad_enabled() or self.device.type != "cpu"
        with reduced_precision(self.device, self.allows_bfloat16 and is_steady):
            if self._packed is None:
                pooled = torch.cat([self._pool_padded(batch.take(rows)) for rows in order.chunk(_LENGTH_BUCKETS)])
            else:
                pooled = self._pool_packed(self._packed, batch.take(order), blocks or self._blocks_for(batch))
        return self.last_layers(pooled.float()).index_select(0, send(order.argsort(), self.device))

    def embed(self, batch: Ragged, most_rows: int | None = None) -> Tensor:
        """`forward` for any number of sequences, with no dropout and no gradients.

        A pass has no more tokens than `most_rows` sequences of full length.
        """
        embeddings = torch.empty(len(batch), self.width, device=self.device)
        with evaluating(self):
            blocks = self._blocks_for(batch)  # Once for all passes, because it copies the weights.
            for rows in passes(batch, most_rows and most_rows * self.max_tokens):
                embeddings[send(rows, self.device)] = self(batch.take(rows), blocks)
        return embeddings

    def encode(self, inputs: Sequence[str]) -> Tensor:
        return self.embed(self.tokenise(inputs))

    def frozen_states(self, tokens: Ragged) -> Ragged:
        """What the frozen layers make of each token, in float16. Needs `has_cacheable_layers`."""
        assert self._packed is not None
        parts, order = [], passes(tokens)
        with evaluating(self), reduced_precision(self.device, self.allows_bfloat16):
            blocks = self._packed.blocks(slice(self.frozen_layers))
            for rows in order:
                part = tokens.take(rows)
                states = packed.transform(self._packed.embed(part), layouts.layout_for(part), blocks)
                parts.append(Ragged(states.half(), part.lengths))
        return Ragged.join(parts).take(torch.cat(order).argsort())

    def _blocks_for(self, batch: Ragged) -> list[packed.Block]:
        """The packed layers that `batch` has still to pass."""
        first = self.frozen_layers if batch.values.is_floating_point() else 0
        with reduced_precision(self.device, self.allows_bfloat16):
            return self._packed.blocks(slice(first, None)) if self._packed else []

    def _pool_packed(
        self, transformer: packed.PackedTransformer, batch: Ragged, blocks: Sequence[packed.Block]
    ) -> Tensor:
        states = batch.values.float() if batch.values.is_floating_point() else transformer.embed(batch)
        pooled = []
        # On the CPU, very large tensors are mapped afresh at every step and pay a page fault for every 4 KiB.
        parts = batch.lengths.split(_counts(batch.lengths, _PART_TOKENS) if states.is_cpu else len(batch))
        for lengths, values in zip(parts, states.split([int(part.sum()) for part in parts]), strict=True):
            layout = layouts.layout_for(Ragged(values, lengths))
            outputs = packed.transform(values, layout, blocks)
            if self.around.is_plain_mean and isinstance(layout, layouts.GroupedLayout):
                pooled.append(layout.mean(outputs))
            else:
                index, real = (send(tensor, self.device) for tensor in Ragged(values, lengths).padding())
                padded = outputs.index_select(0, index.flatten()).unflatten(0, index.shape)
                pooled.append(self.around.pool(padded, real, self._prompt_tokens))
        return torch.cat(pooled)

    def _pool_padded(self, batch: Ragged) -> Tensor:
        index, real = (send(tensor, self.device) for tensor in batch.padding())
        ids = batch.values[index].masked_fill(~real, self.tokenizer.pad_token_id)
        states = self.model(input_ids=ids, attention_mask=real.long()).last_hidden_state
        return self.around.pool(states, real, self._prompt_tokens)
