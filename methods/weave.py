"""Weave: a neighbour graph of frozen embeddings and topical words, cut into clusters and refined by self-training."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from clustermark.toolkit import Count, Fraction, NonNegative, Positive, Range, Whole
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.heads import Linear
from clustermark.toolkit.kmeans import kmeans, nearest_centre
from clustermark.toolkit.model import Model
from clustermark.toolkit.neighbours import nearest_neighbours
from clustermark.toolkit.task import Clustering, Task
from clustermark.toolkit.words import LexicalEncoder, shared_words

from ._merging import merge_groups
from ._ridge import Ridge, times
from ._weave_graph import random_walk, word_similarities, word_weights

_SHORTLIST = 100
_FEWEST_LINKS, _MOST_LINKS = 8, 40
_SKETCH_WIDTH = 128
_GROUPS_PER_CLUSTER, _FEWEST_GROUPS = 4, 100
_GROUPED_ROWS = 20_000
# Spreads of cluster sizes (standard deviation over mean): the least believed, a usual one, and that of a long tail.
_LEAST_SPREAD, _USUAL_SPREAD, _LONG_TAIL_SPREAD = 0.1, 0.55, 0.72
_SCORE_TEMPERATURE, _CONFIDENCE_TEMPERATURE = 0.05, 0.1
_FINAL_PENALTY = 0.2


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    max_tokens: Count = 64
    words: Literal["topical", "rare", "none"] = "topical"
    """What gives a word its weight: neighbours that share it, its rarity alone, or nothing."""
    word_share: Annotated[float, Range(at_least=0, below=1)] = 0.3
    """The words' share of a similarity; the embeddings give the rest."""
    smoothing_steps: Whole = 2
    """Steps of averaging over the graph."""
    evenness: Fraction | None = None
    """1 favours clusters of equal size, 0 any sizes. none estimates it, into the record's notes."""
    rounds: Whole = 40
    """Rounds of self-training."""
    sure_share: Annotated[float, Range(above=0, at_most=1)] = 0.8
    """The share of each cluster that a round learns from."""
    penalty: Positive = 0.6
    """The ridge penalty, times the root of the mean cluster size."""
    early_penalty: NonNegative = 0.1
    """The least penalty in the first half of the rounds, times the mean cluster size."""
    neighbour_share: Fraction = 0.85
    """The neighbours' share of an input's score in a round."""
    size_prior: NonNegative = 0.8
    """The pull towards equal sizes, over the square of their spread."""


def fit(task: Task, settings: Settings) -> Clustering:
    frozen, embeddings = frozen_features(task, settings)
    texts = task.texts if task.has_texts and settings.words != "none" else [""] * len(embeddings)
    encoder = LexicalEncoder(frozen, shared_words(texts)).to(task.device)
    encoder.centre.copy_(functional.normalize(embeddings).mean(0))
    embeddings = encoder.centred(embeddings)

    with task.phase("graph"):
        size = len(embeddings) // task.clusters
        links = max(1, min(max(size // 6, _FEWEST_LINKS), _MOST_LINKS, size // 2))
        distances, shortlist = nearest_neighbours(embeddings, _SHORTLIST, exact=False)
        cosines = 1 - distances / 2
        presence = encoder.lexicon.presence(texts)
        plain_walk = random_walk(cosines, shortlist, links) if settings.words == "topical" else None
        encoder.lexicon.weights.copy_(word_weights(presence, plain_walk))
        embeddings, words = embeddings.cpu(), encoder.lexicon.weigh(presence)
        walk = random_walk(cosines.lerp(word_similarities(words, shortlist), settings.word_share), shortlist, links)
        points = _smoothed(embeddings, words, walk, settings)

    with task.phase("merging"):
        groups = _small_groups(task, points)
        # Ward's linkage evens sizes out. If they stay very uneven all the same, the classes have a long tail.
        spread = _spread(merge_groups(points, groups, task.clusters, evenness=1.0), task.clusters)
        estimate = float(np.interp(spread, [_USUAL_SPREAD, _LONG_TAIL_SPREAD], [1, 0]))
        evenness = estimate if settings.evenness is None else settings.evenness
        merged = merge_groups(points, groups, task.clusters, evenness)
        task.note("sizes", {"spread": round(spread, 3), "evenness": round(evenness, 3)})

    with task.phase("self-training"):
        classifier = Ridge(embeddings, words, task.clusters)
        targets = _self_train(classifier, walk, merged, evenness, settings)
        # The last classifier learns every input's answer, so that it can give the same ones without the graph.
        classifier.fit(targets, torch.ones(len(targets)), _FINAL_PENALTY, steps=15)

    head = Linear(encoder.width, task.clusters).requires_grad_(False)
    head.weight.copy_(classifier.weights.T / _CONFIDENCE_TEMPERATURE)
    head.bias.zero_()
    confidence, assignments = (classifier.scores() / _CONFIDENCE_TEMPERATURE).softmax(1).max(1)
    model = Model(encoder, head.to(task.device))
    return Clustering(assignments, {"before_self_training": merged}, points, confidence, model)


def _smoothed(embeddings: Tensor, words: sparse.csr_matrix, walk: sparse.csr_matrix, settings: Settings) -> Tensor:
    """Unit points: the embeddings and a random sketch of the words, averaged over steps of the walk."""
    scale = (settings.word_share / (1 - settings.word_share) / _SKETCH_WIDTH) ** 0.5
    sketch = [times(words, torch.randn(words.shape[1], _SKETCH_WIDTH) * scale)] if words.nnz else []
    points = torch.cat([embeddings, *sketch], 1)
    for _ in range(settings.smoothing_steps):
        points = times(walk, points)
    return functional.normalize(points)


def _small_groups(task: Task, points: Tensor) -> Tensor:
    """k-means with several centres for each cluster. Rows come shuffled, so the first ones can place the centres."""
    count = max(task.clusters, min(len(points) // 4, max(_GROUPS_PER_CLUSTER * task.clusters, _FEWEST_GROUPS)))
    sample = points[: max(_GROUPED_ROWS, 10 * count)].to(task.device)
    centres = kmeans(sample, min(count, len(sample)), task.seed_for("groups"), starts=1).centres.cpu()
    return torch.cat([nearest_centre(part, centres) for part in points.split(_GROUPED_ROWS)])


def _self_train(
    classifier: Ridge, walk: sparse.csr_matrix, labels: Tensor, evenness: float, settings: Settings
) -> Tensor:
    """Learn from each cluster's surest members, relabel all by their own and their neighbours' scores, and repeat."""
    clusters = classifier.weights.shape[1]
    probabilities = functional.one_hot(labels, clusters).float()
    margins = (times(walk, probabilities) * probabilities).sum(1)
    for number in range(settings.rounds):
        sizes, mean_size = labels.bincount()[labels], len(labels) / clusters
        row_weights = (_ranks(labels, margins) < settings.sure_share * sizes) * (mean_size / sizes).sqrt()
        # Large clusters give a classifier enough examples to learn their mistakes too, so it starts out stiffer.
        early = settings.early_penalty * mean_size if 2 * number < settings.rounds else 0.0
        penalty = max(settings.penalty * mean_size**0.5, early)
        classifier.fit(functional.one_hot(labels, clusters).float(), row_weights, penalty, steps=4)
        scores = classifier.scores()
        logits = scores.lerp(times(walk, scores), settings.neighbour_share) / _SCORE_TEMPERATURE
        logits = _evened(logits, settings.size_prior * evenness / _spread(logits.argmax(1), clusters) ** 2)
        best, probabilities = logits.topk(min(2, clusters)), logits.softmax(1)
        labels, margins = best.indices[:, 0], best.values[:, 0] - best.values[:, -1]
    return probabilities


def _spread(labels: Tensor, clusters: int) -> float:
    sizes = labels.bincount(minlength=clusters).double()
    return max(_LEAST_SPREAD, float(sizes.std(correction=0) / sizes.mean()))


def _ranks(labels: Tensor, margins: Tensor) -> Tensor:
    """Each row's place in its cluster, from the widest margin down."""
    order = margins.argsort(descending=True, stable=True)
    order = order[labels[order].argsort(stable=True)]
    sizes = labels.bincount()
    return order.argsort() - (sizes.cumsum(0) - sizes)[labels]


def _evened(logits: Tensor, pull: float) -> Tensor:
    """Unbalanced optimal transport: a cluster's logits shift by `pull` · log(mean size / its size afterwards)."""
    kernel, mean_size = logits.softmax(1).clamp_min(1e-20), len(logits) / logits.shape[1]
    scale = torch.ones(logits.shape[1])
    for _ in range(30):
        scale = (mean_size / (kernel.T @ (kernel @ scale).reciprocal())) ** (pull / (1 + pull))
    return logits + scale.log()
