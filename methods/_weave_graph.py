"""Weave's graph: neighbours by embedding, ranked again by the words that they share."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

_ROWS_AT_ONCE = 1024
_WORDS_AT_ONCE = 2**22
_LEAST_TOPICALITY = 0.05
_COMMON_RARITY = 4.0  # Rarity is −log(share of texts with the word). Dividing by this gives one in 55 the weight 1.


def random_walk(similarities: Tensor, shortlist: Tensor, links: int) -> sparse.csr_matrix:
    """One random step on the graph that links each row, both ways, to the best of its shortlist."""
    best = similarities.topk(min(links, shortlist.shape[1]))
    weights, columns = best.values.clamp_min(1e-3).square(), shortlist.gather(1, best.indices)
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    graph = sparse.csr_matrix((weights.flatten().numpy(), columns.flatten().numpy(), starts), (len(columns),) * 2)
    graph = graph + graph.T
    return sparse.diags(1 / np.asarray(graph.sum(1)).ravel()) @ graph


def word_weights(presence: sparse.csr_matrix, walk: sparse.csr_matrix | None) -> Tensor:
    """Topicality times the root of rarity; with no `walk`, the latter alone.

    A word is topical if the neighbours of a text that holds it hold it too, more often than by chance.
    """
    holders = np.asarray(presence.sum(0)).ravel()
    chance = holders / presence.shape[0]
    weights = np.sqrt(-np.log(chance) / _COMMON_RARITY)
    if walk is not None:
        blocks = [slice(start, start + _ROWS_AT_ONCE) for start in range(0, presence.shape[0], _ROWS_AT_ONCE)]
        shared = sum(np.asarray(presence[block].multiply(walk[block] @ presence).sum(0)).ravel() for block in blocks)
        weights *= ((shared / holders - chance) / (1 - chance).clip(1e-6)).clip(0, 1) + _LEAST_TOPICALITY
    return torch.from_numpy(weights)


def word_similarities(words: sparse.csr_matrix, shortlist: Tensor) -> Tensor:
    """The product of each row's words with those of each row on its shortlist."""
    own = torch.arange(len(shortlist)).repeat_interleave(shortlist.shape[1])
    size = _WORDS_AT_ONCE // (1 + words.nnz // len(shortlist))
    pairs = zip(own.split(size), shortlist.flatten().split(size), strict=True)
    products = [np.asarray(words[first.numpy()].multiply(words[second.numpy()]).sum(1)) for first, second in pairs]
    return torch.from_numpy(np.concatenate(products)).view(shortlist.shape)
