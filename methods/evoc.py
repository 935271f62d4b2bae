"""EVoC at its own defaults, on a frozen encoder's embeddings. It finds K itself and leaves some inputs out as noise."""

from dataclasses import dataclass

from clustermark.toolkit import Clustering, EncoderSettings, Task, embed


@dataclass(frozen=True, kw_only=True)
class Settings(EncoderSettings):
    find_k = True


def fit(task: Task, settings: Settings) -> Clustering:
    evoc, points = task.library("evoc").EVoC(random_state=task.seed_for("evoc") // 2), embed(task, settings)
    with task.phase("evoc"):
        return Clustering(evoc.fit_predict(points), embeddings=points)
