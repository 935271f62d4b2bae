"""Contextual substitution: a masked language model refills a share of each text's words."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Any

import torch
from torch import Tensor

from clustermark.encoders import layouts, packed
from clustermark.encoders.pretrained import Pretrained
from clustermark.encoders.text import passes
from clustermark.errors import ClustermarkError
from clustermark.runtime.precision import reduced_precision
from clustermark.runtime.tensor_helpers import Ragged
from clustermark.views.edits import MOST_EDITS

# Encoders read only the start of a text, so that is where substitutes go. Later words are kept.
_WINDOW_WORDS = 64
_MAX_TOKENS = 256
_CANDIDATES = 100
# The attributes that hold a packed model's vocabulary head, in the order in which they are applied.
_HEADS = {
    "bert": ("cls",),
    "distilbert": ("vocab_transform", "activation", "vocab_layer_norm", "vocab_projector"),
    "roberta": ("lm_head",),
    "xlm-roberta": ("lm_head",),
}


class ContextualSubstitution:
    """All of a text's chosen words are masked at once, and the vocabulary is scored at the masks only."""

    def __init__(self, pretrained: Pretrained, device: torch.device) -> None:
        self.tokenizer = pretrained.tokenizer()
        if self.tokenizer.mask_token is None:
            raise ClustermarkError(f"{pretrained.name!r} is not a masked language model: it has no mask token")
        self.model, report = pretrained.load("AutoModelForMaskedLM", dtype=torch.float32, output_loading_info=True)
        if report["missing_keys"]:
            raise ClustermarkError(f"{pretrained.name!r} is not a masked language model: it has no trained word head")
        self.model.to(device).eval()
        self._words = _whole_words(self.tokenizer)
        self._word_ids = torch.tensor(list(self._words), device=device)

    def __call__(self, texts: Sequence[str], rate: float, seed: int) -> list[str]:
        random, generator = Random(seed), torch.Generator().manual_seed(seed)
        mask = self.tokenizer.mask_token
        words = [text.replace(mask, " ").split() for text in texts]
        windows = [text[:_WINDOW_WORDS] for text in words]
        chosen = [self._choose_places(window, rate, random) for window in windows]
        masked = [
            " ".join(mask if place in places else word for place, word in enumerate(window))
            for window, places in zip(windows, chosen, strict=True)
        ]
        limit = min(_MAX_TOKENS, self.tokenizer.model_max_length)
        ids = self.tokenizer(masked, truncation=True, max_length=limit)["input_ids"]
        tokens = Ragged(torch.tensor(list(chain(*ids))), torch.tensor([len(row) for row in ids])).to(self.model.device)

        for rows in passes(tokens):
            # Truncation can drop a text's last masks; those words stay as they were.
            slots = [
                (row, at) for row in rows.tolist() for at in chosen[row][: ids[row].count(self.tokenizer.mask_token_id)]
            ]
            if slots:
                draws = self._draw_two(self.logits_at_masks(tokens.take(rows)), generator)
                for (row, at), (first, second) in zip(slots, draws, strict=True):
                    words[row][at] = second if first.lower() == words[row][at].lower() else first
        return [" ".join(text) for text in words]

    def _choose_places(self, words: list[str], rate: float, random: Random) -> list[int]:
        """As nlpaug did for the papers: `rate` of the number of subword tokens, rounded down, and no punctuation."""
        count = min(MOST_EDITS, max(1, int(rate * len(self.tokenizer.tokenize(" ".join(words))))))
        places = [place for place, word in enumerate(words) if any(map(str.isalnum, word))]
        return sorted(random.sample(places, min(count, len(places))))

    @torch.no_grad()
    def logits_at_masks(self, batch: Ragged) -> Tensor:
        """(masks, vocabulary), in reading order."""
        is_mask = batch.values == self.tokenizer.mask_token_id
        with reduced_precision(self.model.device):
            if not packed.supports(self.model.config):
                return self._padded_logits(batch, is_mask)
            transformer = packed.PackedTransformer(self.model.base_model)
            blocks = transformer.blocks(slice(None))
            states = packed.transform(transformer.embed(batch), layouts.layout_for(batch), blocks, keep=is_mask)
            for name in _HEADS[self.model.config.model_type]:
                states = getattr(self.model, name)(states)
            return states

    def _padded_logits(self, batch: Ragged, is_mask: Tensor) -> Tensor:
        index, real = (tensor.to(self.model.device) for tensor in batch.padding())
        ids = batch.values[index].masked_fill(~real, self.tokenizer.pad_token_id)
        return self.model(input_ids=ids, attention_mask=real.long()).logits[is_mask[index] & real]

    def _draw_two(self, logits: Tensor, generator: torch.Generator) -> list[list[str]]:
        """Two different words a mask, so that one of them is not the original."""
        best = logits.index_select(1, self._word_ids).float().topk(min(_CANDIDATES, len(self._words)))
        picks = best.values.softmax(1).cpu().clamp_min(1e-20).multinomial(2, generator=generator)
        return [
            [self._words[token] for token in pair]
            for pair in self._word_ids[best.indices].cpu().gather(1, picks).tolist()
        ]


def _whole_words(tokenizer: Any) -> dict[int, str]:
    """The tokens that start a word and hold only letters and digits, whatever the tokenizer's notation."""
    anchor = tokenizer.tokenize("a")[0]
    special = set(tokenizer.all_special_ids)
    words = {}
    for token, token_id in sorted(tokenizer.get_vocab().items(), key=lambda item: item[1]):
        pieces = tokenizer.convert_tokens_to_string([anchor, token]).split()
        if len(pieces) == 2 and pieces[1].isalnum() and token_id not in special:
            words[token_id] = pieces[1]
    return words
