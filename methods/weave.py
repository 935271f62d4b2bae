"""Weave: partitions of a graph of frozen embeddings and topical words, under an estimated prior on their sizes."""

from dataclasses import dataclass
from statistics import fmean
from typing import Annotated, Literal

import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from clustermark.toolkit import Count, Fraction, NonNegative, Positive, Range, Whole
from clustermark.toolkit.counting import find_count
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.kmeans import kmeans
from clustermark.toolkit.merging import merge_groups
from clustermark.toolkit.model import Model
from clustermark.toolkit.task import Clustering, Task
from clustermark.toolkit.word_graph import WordGraph, distinct_rows, random_walk, times

from ._ridge import Ridge, hinge_targets
from ._weave_consensus import consensus, diffusion_map, group_count, most_typical, quick_partitions
from ._weave_head import learn_head, logits_of
from ._weave_sizes import evened, evenness_for, spread

_MOST_ROWS, _ROWS_PER_CLUSTER = 60_000, 20
_FEWEST_LINKS, _MOST_LINKS = 8, 40
_LEAST_SIZE_FOR_A_GRAPH = 5
_MOST_SINGLE_ROWS = 3000  # Merging holds a number for every pair of groups.
_SKETCH_WEIGHT = 0.5  # Of the words beside embeddings that are not centred, and so differ less.
_MERGE_STARTS = 3
_VOTE_WEIGHT = 0.15  # Of the neighbours' labels, which hold a border that no linear classifier can draw.
_SCORE_TEMPERATURE = 0.05


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    max_tokens: Count = 64
    find_k: bool = False
    """Ignore the given K and find one, as `cluster` does without `-k`."""
    words: Literal["topical", "rare", "none"] = "topical"
    """What gives a word its weight: neighbours that share it, its rarity alone, or nothing."""
    word_share: Annotated[float, Range(at_least=0, below=1)] = 0.3
    """The words' share of a similarity; the embeddings give the rest."""
    smoothing_steps: Whole = 2
    """Steps of averaging over the graph."""
    repeats: Count = 4
    """How often each of the four kinds of partition is drawn for the consensus."""
    evenness: Fraction | None = None
    """1 favours clusters of equal size, 0 any sizes. none estimates it, and puts it into the record's notes."""
    rounds: Whole = 30
    """Rounds of self-training."""
    sure_share: Annotated[float, Range(above=0, at_most=1)] = 0.8
    """The share of each cluster that a round learns from."""
    penalty: Positive = 0.6
    """The ridge penalty, times the root of the mean cluster size."""
    neighbour_share: Fraction = 0.85
    """The neighbours' share of an input's score in a round."""
    size_prior: NonNegative = 0.3
    """The strength of the pull towards equal sizes in self-training."""


@dataclass(frozen=True)
class _Views:
    """What the partitions are made from."""

    graph: WordGraph
    clusters: int
    near_walk: sparse.csr_matrix  # Few links, with the words' whole share.
    voting_walk: sparse.csr_matrix  # Fewer still, so that a large cluster cannot outvote a small one.
    smoothed: Tensor


@dataclass(frozen=True)
class _Partition:
    name: str
    labels: Tensor
    before_self_training: Tensor


def fit(task: Task, settings: Settings) -> Clustering:
    frozen, embeddings = frozen_features(task, settings)
    texts = task.texts if task.has_texts and settings.words != "none" else [""] * len(embeddings)
    clusters = task.clusters
    if settings.find_k:
        with task.phase("finding K"):
            clusters = find_count(frozen, embeddings, texts, task.seed_for("count")).best
        task.note("found_k", clusters)

    with task.phase("graph"):
        rows = distinct_rows(embeddings.cpu(), texts, task.seed_for("order"))
        rows = rows[: max(_MOST_ROWS, _ROWS_PER_CLUSTER * clusters)]
        if len(rows) == 1:
            rows = rows.repeat(2)  # A graph needs two.
        sample = embeddings[rows.to(task.device)], [texts[row] for row in rows.tolist()]
        graph = WordGraph.build(frozen, *sample, task.seed_for("sketch"), topical=settings.words == "topical")

    partition = _partition(task, graph, min(clusters, len(rows)), settings)
    task.note("partition", partition.name)

    with task.phase("head"):
        encoder = graph.encoder
        centred, words = encoder.centred(embeddings).cpu(), encoder.lexicon.weigh(encoder.lexicon.presence(texts))
        head = learn_head(graph.centred, graph.words, partition.labels, clusters)
        confidence, assignments = logits_of(head, centred, words).softmax(1).max(1)
        untrained = assignments
        if partition.before_self_training is not partition.labels:
            first_head = learn_head(graph.centred, graph.words, partition.before_self_training, clusters)
            untrained = logits_of(first_head, centred, words).argmax(1)
    if len(head.bias) < clusters:
        task.warn(f"K is {clusters}, but the encoder tells only {len(head.bias)} of the inputs apart")
    model = Model(encoder, head.to(task.device))
    return Clustering(assignments, {"before_self_training": untrained}, centred, confidence, model)


def _partition(task: Task, graph: WordGraph, clusters: int, settings: Settings) -> _Partition:
    rows = len(graph.unit)
    if rows < _LEAST_SIZE_FOR_A_GRAPH * clusters:
        # In such small clusters most of an input's neighbours belong to others.
        points = _plain_points(graph)
        groups = _small_groups(task, points, max(clusters, _MOST_SINGLE_ROWS))
        labels = merge_groups(points, groups, clusters, 1.0 if settings.evenness is None else settings.evenness)
        return _Partition("merged directly", labels, labels)

    with task.phase("partitions"):
        views = _views(graph, clusters, settings)
        # Near 1, smoothing has washed the inputs' differences out.
        task.note("smoothed_concentration", round(float(views.smoothed.mean(0).norm()), 6))
        evenness, partitions = settings.evenness, []
        if evenness in (None, 1):
            for points in (views.smoothed, diffusion_map(_wide_links(graph, clusters, settings), clusters)):
                partitions += quick_partitions(points, clusters, settings.repeats)
        if evenness is None:
            size_spread = fmean(spread(labels, clusters) for labels in partitions)
            evenness = evenness_for(size_spread)
            task.note("size_spread", round(size_spread, 3))
            task.note("evenness", round(evenness, 3))
        if evenness < 1:
            labels = _uneven_labels(task, views, evenness)
            return _Partition("uneven", labels, labels)
        labels = consensus(partitions, clusters)

    with task.phase("self-training"):
        return _Partition("self-trained", _self_train(views, labels, settings), labels)


def _views(graph: WordGraph, clusters: int, settings: Settings) -> _Views:
    size = len(graph.unit) // clusters
    near_links = min(max(size // 6, _FEWEST_LINKS), _MOST_LINKS, size // 2)
    near_walk = random_walk(graph.by_similarity(near_links, settings.word_share))
    voting_walk = random_walk(graph.by_similarity(min(near_links, _FEWEST_LINKS), settings.word_share))
    smoothed = graph.smoothed(near_walk, settings.word_share, settings.smoothing_steps)
    return _Views(graph, clusters, near_walk, voting_walk, smoothed)


def _wide_links(graph: WordGraph, clusters: int, settings: Settings) -> sparse.csr_matrix:
    """Many links, mostly by embedding: words mislead where classes share them."""
    rows = len(graph.unit)
    return graph.by_rank(min(_MOST_LINKS, 2 * (rows // clusters), rows // 3), settings.word_share / 3)


def _plain_points(graph: WordGraph) -> Tensor:
    """Not centred: the mean lies inside a cluster that dwarfs the rest, and taking it away would scatter that one."""
    return functional.normalize(torch.cat([graph.unit, _SKETCH_WEIGHT * graph.sketch], 1))


def _uneven_labels(task: Task, views: _Views, evenness: float) -> Tensor:
    """The most typical of several merges that leave large clusters whole, on little to much smoothed points."""
    plain, merges = _plain_points(views.graph), []
    spaces = plain, functional.normalize(times(views.near_walk, plain)), views.smoothed
    for start in range(_MERGE_STARTS):
        groups = _small_groups(task, views.smoothed, group_count(len(plain), views.clusters), start)
        merges += [_tidied(views, merge_groups(points, groups, views.clusters, evenness)) for points in spaces]
    return most_typical(merges)


def _small_groups(task: Task, points: Tensor, count: int, start: int = 0) -> Tensor:
    if count >= len(points):
        return torch.arange(len(points))
    return kmeans(points.to(task.device), count, task.seed_for("groups", start), starts=1).assignments.cpu()


def _tidied(views: _Views, labels: Tensor) -> Tensor:
    """Each row takes its neighbours' label, except in a cluster that would vanish by that."""
    voted = times(views.voting_walk, functional.one_hot(labels, views.clusters).float()).argmax(1)
    vanishes = voted.bincount(minlength=views.clusters) == 0
    return torch.where(vanishes[labels], labels, voted)


def _self_train(views: _Views, labels: Tensor, settings: Settings) -> Tensor:
    """Learn from each cluster's surest members, relabel all by their own and their neighbours' scores, and repeat."""
    clusters, walk = views.clusters, views.near_walk
    classifier = Ridge(views.graph.centred, views.graph.words, clusters)
    margins = times(walk, functional.one_hot(labels, clusters).float()).gather(1, labels[:, None])[:, 0]
    mean_size, scores = len(labels) / clusters, classifier.scores()
    for _ in range(settings.rounds):
        sizes, members = labels.bincount()[labels], functional.one_hot(labels, clusters).float()
        row_weights = (_ranks(labels, margins) < settings.sure_share * sizes) * (mean_size / sizes).sqrt()
        classifier.fit(hinge_targets(members, scores), row_weights, settings.penalty * mean_size**0.5, steps=3)
        scores, share = classifier.scores(), settings.neighbour_share
        logits = ((1 - share) * scores + times(walk, share * scores + _VOTE_WEIGHT * members)) / _SCORE_TEMPERATURE
        logits = evened(logits, settings.size_prior / spread(logits.argmax(1), clusters) ** 2)
        best = logits.topk(min(2, clusters))
        labels, margins = best.indices[:, 0], best.values[:, 0] - best.values[:, -1]
    return labels


def _ranks(labels: Tensor, margins: Tensor) -> Tensor:
    """Each row's place in its cluster, from the widest margin down."""
    order = margins.argsort(descending=True, stable=True)
    order = order[labels[order].argsort(stable=True)]
    sizes = labels.bincount()
    return order.argsort() - (sizes.cumsum(0) - sizes)[labels]
