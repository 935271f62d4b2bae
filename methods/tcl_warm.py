"""A control for TCL's random start: the cluster head first learns the clusters of k-means, then TCL's stage 1 runs."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from clustermark.errors import ClustermarkError
from clustermark.settings import Count, Whole
from clustermark.toolkit.backbone import View
from clustermark.toolkit.loop import Batches, Stage, Step, adam, train
from clustermark.toolkit.task import Clustering, Task

from . import tcl


@dataclass(frozen=True, kw_only=True)
class Settings(tcl.Settings):
    start_epochs: Count = 3
    boost_epochs: Whole = 0

    def check(self, inputs: str) -> None:
        super().check(inputs)
        if (self.boost_epochs, self.over_clustering, self.heads) != (0, 1, "both"):
            raise ClustermarkError("tcl-warm needs boost_epochs=0, over_clustering=1 and heads=both")


def fit(task: Task, settings: Settings) -> Clustering:
    network = tcl.Tcl(task, settings)
    embeddings = torch.as_tensor(network.read_out().embeddings)
    targets = task.kmeans(functional.normalize(embeddings)).assignments

    def imitation_loss(step: Step) -> Tensor:
        logits = network.cluster_head(network.backbone(step, View.PLAIN).detach())
        return functional.cross_entropy(logits, targets[step.rows])

    batches = Batches(len(targets), settings.batch_size)
    optimiser = adam((network.cluster_head.parameters(), settings.head_rate))
    steps = settings.start_epochs * batches.per_epoch
    train(task, network, Stage("start", steps, batches, imitation_loss, [optimiser]))
    start = network.read_out()
    train(task, network, network.contrast_stage())
    return network.read_out(start=start.assignments)
