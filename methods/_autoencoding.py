"""The autoencoder and the clustering stage of DEC (Xie et al., ICML 2016), which Self-Train takes over."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn

from clustermark.toolkit import BatchSize, Count, Fraction, Positive, Whole
from clustermark.toolkit.heads import Centres
from clustermark.toolkit.hooks import Churn
from clustermark.toolkit.loop import Batches, Hook, Stage, Step, sgd, train
from clustermark.toolkit.losses import cluster_kl, sharpened_target
from clustermark.toolkit.task import Clustering, Task
from clustermark.toolkit.tensors import send

_PASS_ROWS = 4096


@dataclass(frozen=True, kw_only=True)
class DecSettings:
    hidden_widths: tuple[Count, ...] = (500, 500, 2000)
    """The encoder's hidden layers, which the decoder mirrors."""
    code_width: Count = 10
    """The length of a code."""
    batch_size: BatchSize = 256
    """Inputs in a batch."""
    starts: Count = 20
    """k-means keeps the best of this many starts."""
    cluster_steps: Whole = 20000
    """The most steps of clustering. With 0, the result is k-means on the codes."""
    cluster_rate: Positive = 0.01
    """SGD's learning rate while clustering."""
    refresh_every: Count = 160
    """Steps between refreshes of the target."""
    stop_below: Fraction = 1e-3
    """Stop when a smaller share of assignments changes between refreshes."""


class Autoencoder(nn.Module):
    """`decoder[-1 - n]` undoes `encoder[n]`. The code and the output have no activation."""

    def __init__(self, features: Tensor, settings: DecSettings, activation: Callable[[], nn.Module]) -> None:
        super().__init__()
        self.features = features
        widths = [features.shape[1], *settings.hidden_widths, settings.code_width]
        self.encoder, self.decoder = _stack(widths, activation), _stack(widths[::-1], activation)
        self.to(features.device)

    def batch(self, step: Step) -> Tensor:
        return self.features[send(step.rows, self.features.device)]

    def reconstruction_loss(self, step: Step) -> Tensor:
        inputs = self.batch(step)
        return nn.functional.mse_loss(self.decoder(self.encoder(inputs)), inputs)

    @torch.no_grad()
    def codes(self) -> Tensor:
        return torch.cat([self.encoder(part) for part in self.features.split(_PASS_ROWS)])


def _stack(widths: list[int], activation: Callable[[], nn.Module]) -> nn.Sequential:
    layers = [nn.Linear(inputs, outputs) for inputs, outputs in pairwise(widths)]
    for layer in layers:
        nn.init.xavier_uniform_(layer.weight)
        nn.init.zeros_(layer.bias)
    return nn.Sequential(*(nn.Sequential(layer, activation()) for layer in layers[:-1]), layers[-1])


def cluster_codes(task: Task, autoencoder: Autoencoder, settings: DecSettings) -> Clustering:
    """Start centres from k-means, then pull codes towards a target that is sharpened over the whole set."""
    codes = autoencoder.codes()
    start = task.kmeans(codes, settings.starts)
    if not settings.cluster_steps:
        return Clustering(start.assignments, embeddings=codes)

    head, churn = Centres.at(start.centres), Churn(len(codes))
    network = nn.ModuleList([autoencoder.encoder, head, churn])
    network.register_buffer("target", torch.zeros(len(codes), task.clusters))
    target = network.to(task.device).get_buffer("target")

    def refresh(steps: int) -> bool:
        log_assignments = head(autoencoder.codes())
        target.copy_(sharpened_target(log_assignments))
        return churn(log_assignments.argmax(1)) < settings.stop_below

    def loss(step: Step) -> Tensor:
        return cluster_kl(head(autoencoder.encoder(autoencoder.batch(step))), target[send(step.rows, task.device)])

    optimiser = sgd((network.parameters(), settings.cluster_rate), momentum=0.9)
    batches, hook = Batches(len(codes), settings.batch_size), Hook(settings.refresh_every, refresh)
    train(task, network, Stage("cluster", settings.cluster_steps, batches, loss, [optimiser], [hook]))
    codes = autoencoder.codes()
    confidence, assignments = head(codes).softmax(1).max(1)
    return Clustering(assignments, {"autoencoder": start.assignments}, codes, confidence)
