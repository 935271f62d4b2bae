"""STC² (Xu et al., 2017): a dynamic CNN learns to predict binary codes of the texts; k-means runs on its features."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy.linalg
import torch
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from torch import Tensor, nn
from torch.nn import functional

from clustermark.toolkit import BatchSize, Count, Positive
from clustermark.toolkit.graphs import laplacian_eigenmap, symmetric_graph
from clustermark.toolkit.loop import Batches, Stage, Step, train
from clustermark.toolkit.neighbours import nearest_neighbours
from clustermark.toolkit.task import Clustering, Task
from clustermark.toolkit.tensors import send
from clustermark.toolkit.words import Words, WordSettings, read_words

_MAPS = (12, 8)
_TOP = 5
_LPI_RANK = 500


@dataclass(frozen=True, kw_only=True)
class Settings(WordSettings):
    substitute_width: Count = 48
    """Principal components that are kept of substitute word vectors."""
    codes: Literal["le", "lpi", "lsa", "ae"] = "le"
    """Laplacian eigenmaps, locality-preserving indexing, latent semantic analysis, or average embeddings."""
    bits: Count | None = None
    """The length of a code. none takes K, and at least 20. `ae` has one bit for each dimension of a word vector."""
    neighbours: Count = 15
    """Links of each text in the graph of `le` and `lpi`."""
    max_words: Count = 32
    """Texts are cut to this many words."""
    epochs: Count = 15
    """Epochs of the CNN."""
    batch_size: BatchSize = 200
    """Inputs in a batch."""
    rate: Positive = 0.01
    """Adagrad's learning rate."""


def binary_codes(words: Words, settings: Settings, bits: int, seed: int) -> Tensor:
    """Reduce the texts to a few dimensions, and set a bit wherever a value is above its dimension's median."""
    if settings.codes == "ae":
        reduced = functional.normalize(words.sums()).numpy()
    else:
        weights = words.counts.copy()
        weights.data = 1 + np.log(weights.data)
        weights = normalize(weights @ sparse.diags(np.log(weights.shape[0] / weights.getnnz(0)).astype(np.float32)))
        reduced = _reduce(weights, settings, bits, seed)
    # On a graph in several pieces most values equal the median. Rounding must not decide their bits, and since an
    # eigenvector's sign is arbitrary, the bit marks the side that holds the others.
    offsets, margin = reduced - np.median(reduced, axis=0), 1e-6 * np.abs(reduced).max(0)
    above, below = offsets > margin, offsets < -margin
    return torch.from_numpy(np.where(above.sum(0) >= below.sum(0), above, below)).float()


def _reduce(weights: sparse.csr_matrix, settings: Settings, bits: int, seed: int) -> np.ndarray:
    if settings.codes == "lsa":
        return randomized_svd(weights, bits, random_state=seed)[0]
    distances, neighbours = nearest_neighbours(weights, settings.neighbours)
    graph = symmetric_graph(neighbours, (-distances / 2).exp())
    if settings.codes == "le":
        return laplacian_eigenmap(graph, bits + 1, seed)[:, 1:]
    # LPI, solved in the leading singular directions, where its matrices are small and have full rank.
    left = randomized_svd(weights, min(max(_LPI_RANK, bits), weights.shape[0] // 2), random_state=seed)[0].astype(float)
    basis = scipy.linalg.orth(left - left.mean(0))
    _, directions = scipy.linalg.eigh(basis.T @ (graph @ basis), basis.T @ (np.asarray(graph.sum(1)) * basis))
    return basis @ directions[:, -bits:]


def k_max_pool(values: Tensor, lengths: Tensor, kept: Tensor, most: int) -> Tensor:
    """The `kept` largest of the first `lengths` values of each (text, channel), in their order, padded with zeros."""
    values = functional.pad(values, (0, max(1, most + 1 - values.shape[2])))
    places = torch.arange(values.shape[2], device=values.device)
    best = values.masked_fill(places >= lengths[:, None, None], -torch.inf).topk(most).indices
    best = best.masked_fill(places[:most] >= torch.minimum(kept, lengths)[:, None, None], values.shape[2] - 1)
    return values.gather(2, best.sort().values)


class DynamicCnn(nn.Module):
    """Each dimension of the word vectors has filters of its own; folding then adds the dimensions in pairs."""

    def __init__(self, words: Words, bits: int, max_words: int) -> None:
        super().__init__()
        vectors = torch.where(words.known[:, None], words.vectors, torch.rand(words.vectors.shape) / 2 - 0.25)
        vectors = functional.pad(vectors, (0, -vectors.shape[1] % 4, 1, 0))  # Two folds; word 0 is padding.
        width = vectors.shape[1]
        self.embedding = nn.Embedding.from_pretrained(vectors, freeze=False, padding_idx=0)
        self.first = nn.Conv1d(width, width * _MAPS[0], 3, padding=2, groups=width, bias=False)
        self.second = nn.Conv1d(
            width // 2 * _MAPS[0], width // 2 * _MAPS[1], 3, padding=2, groups=width // 2, bias=False
        )
        self.output = nn.Linear(width // 4 * _MAPS[1] * _TOP, bits, bias=False)
        for layer in (self.first, self.second, self.output):
            nn.init.normal_(layer.weight, std=0.05)
        sequences = [torch.tensor(sequence[:max_words], dtype=torch.long) + 1 for sequence in words.sequences]
        self.texts = nn.utils.rnn.pad_sequence(sequences, batch_first=True)

    def features(self, rows: Tensor) -> Tensor:
        device, lengths = self.output.weight.device, self.texts[rows].count_nonzero(1)
        kept = ((lengths + 1) // 2).clamp_min(_TOP)
        texts, most = send(self.texts[rows, : max(1, int(lengths.max()))], device), int(kept.max())
        lengths, kept = send(lengths + 2, device), send(kept, device)
        hidden = k_max_pool(_fold(self.first(self.embedding(texts).mT)), lengths, kept, most).tanh()
        lengths = torch.minimum(kept, lengths) + 2
        return k_max_pool(_fold(self.second(hidden)), lengths, torch.full_like(kept, _TOP), _TOP).tanh().flatten(1)


def _fold(values: Tensor) -> Tensor:
    return values.unflatten(1, (2, -1)).sum(1)


def fit(task: Task, settings: Settings) -> Clustering:
    words = read_words(task, settings, settings.substitute_width)
    with task.phase("codes"):
        codes = binary_codes(words, settings, settings.bits or max(20, task.clusters), task.seed_for("codes"))
    network = DynamicCnn(words, codes.shape[1], settings.max_words).to(task.device)
    decays = {network.embedding: 1e-4, network.first: 3e-5, network.second: 3e-6, network.output: 1e-4}
    groups = [{"params": layer.parameters(), "weight_decay": decay} for layer, decay in decays.items()]
    optimiser = torch.optim.Adagrad(groups, settings.rate, eps=1e-6, fused=task.device.type == "cpu")
    batches = Batches(len(codes), settings.batch_size)

    def loss(step: Step) -> Tensor:
        if step.number % batches.per_epoch == 0:
            for state in optimiser.state.values():
                state["sum"].zero_()
        features = functional.dropout(network.features(step.rows), 0.5) * 0.5  # Dropout without rescaling.
        logits = network.output(features)
        targets = send(codes[step.rows], task.device)
        return functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum") / len(targets)

    train(task, network, Stage("cnn", settings.epochs * batches.per_epoch, batches, loss, [optimiser]))
    with torch.no_grad():
        features = torch.cat([network.features(rows) for rows in torch.arange(len(codes)).split(settings.batch_size)])
    return Clustering(task.kmeans(features).assignments, embeddings=features)
