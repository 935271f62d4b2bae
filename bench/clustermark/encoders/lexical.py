"""Weighted words beside a frozen encoder's embeddings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from clustermark.encoders.base import Encoder
from clustermark.encoders.word_cutting import CUTTINGS, cutting_for
from clustermark.errors import ClustermarkError

_MOST_WORDS = 30_000
_FORMAT_1_CUTTING = "alphanumeric"
# Rows shorter than this stay short, so that a text of weak words alone is not drawn to others by them.
_LENGTH_FLOOR = 0.4


class Vocabulary(list[str]):
    """Words, with the name of the way in which they were cut from their texts."""

    def __init__(self, words: Iterable[str], cutting: str) -> None:
        super().__init__(words)
        self.cutting = cutting


def shared_words(texts: Sequence[str]) -> Vocabulary:
    """The commonest words among those that occur in at least two of `texts`, in any script."""
    cutting = cutting_for(texts)
    counts = Counter(word for text in texts for word in dict.fromkeys(CUTTINGS[cutting](text)))
    return Vocabulary((word for word, count in counts.most_common(_MOST_WORDS) if count > 1), cutting)


class Lexicon(nn.Module):
    weights: Tensor

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        self.cutting = words.cutting if isinstance(words, Vocabulary) else "unicode"
        self._cut = CUTTINGS[self.cutting]
        self.columns = {word: column for column, word in enumerate(words)}
        self.register_buffer("weights", torch.ones(len(words)))

    def presence(self, texts: Sequence[str]) -> sparse.csr_matrix:
        """(texts, words), with a one where the text holds the word."""
        rows = [sorted({self.columns[word] for word in self._cut(text) if word in self.columns}) for text in texts]
        columns, starts = [column for row in rows for column in row], np.cumsum([0, *map(len, rows)])
        return sparse.csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(rows), len(self.columns)))

    def weigh(self, presence: sparse.csr_matrix) -> sparse.csr_matrix:
        """Weighted rows of nearly unit length."""
        vectors = presence.copy()
        vectors.data *= self.weights.cpu().numpy()[vectors.indices]
        lengths = np.sqrt(np.asarray(vectors.power(2).sum(1)).ravel() + _LENGTH_FLOOR**2)
        vectors.data /= lengths.repeat(np.diff(vectors.indptr))
        return vectors


class LexicalEncoder(Encoder):
    """Gives (N, d + W): centred unit embeddings, then weighted words. Set its `centre` and `lexicon.weights`.

    Args:
        encoder: Gives the (N, d) embeddings.
        words: The W words that get a column. Images have none.
    """

    centre: Tensor

    def __init__(self, encoder: Encoder, words: Sequence[str]) -> None:
        super().__init__()
        self.encoder, self.lexicon = encoder, Lexicon(words)
        self.width, self.reads_texts = encoder.width + len(words), encoder.reads_texts
        self.register_buffer("centre", torch.zeros(encoder.width))

    @property
    def config(self) -> dict[str, Any]:
        """What a saved model keeps beside the weights."""
        return {"words": list(self.lexicon.columns), "word_cutting": self.lexicon.cutting}

    @classmethod
    def from_config(cls, encoder: Encoder, config: Mapping[str, Any]) -> "LexicalEncoder":
        """Around `encoder`, with the `config` of a saved one."""
        return cls(encoder, Vocabulary(config["words"], config.get("word_cutting", _FORMAT_1_CUTTING)))

    def centred(self, embeddings: Tensor) -> Tensor:
        """(N, d) `embeddings` at unit length, less the `centre`, at unit length again."""
        return functional.normalize(functional.normalize(embeddings) - self.centre)

    def encode(self, inputs: Sequence[Any]) -> Tensor:
        embeddings = self.centred(self.encoder.encode(inputs))
        if not self.lexicon.columns:
            return embeddings
        if not all(isinstance(item, str) for item in inputs):
            raise ClustermarkError("this model was fitted on texts with their embeddings, so it needs both")
        words = self.lexicon.weigh(self.lexicon.presence(inputs)).toarray()
        return torch.cat([embeddings, torch.from_numpy(words).to(embeddings.device)], 1)
