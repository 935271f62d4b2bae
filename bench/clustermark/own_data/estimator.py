"""Any method of the benchmark on a user's own inputs, as a scikit-learn estimator."""

import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from filelock import FileLock
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import silhouette_score
from sklearn.utils.validation import check_is_fitted

from clustermark.data.definition import Modality
from clustermark.data.inputs import Images, shuffled_order
from clustermark.data.tidying import tidy_text
from clustermark.data.user_files.inputs import squares
from clustermark.engine import runner
from clustermark.engine.job import Job
from clustermark.errors import ClustermarkError
from clustermark.files import hash_value
from clustermark.own_data.saved_model import load_model, read_description, save_model
from clustermark.progress import progress_bar
from clustermark.runtime.devices import choose_device
from clustermark.toolkit.features import EncoderSettings, frozen_features
from clustermark.toolkit.kmeans import kmeans
from clustermark.toolkit.model import Model
from clustermark.toolkit.task import Task, to_numpy
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import resolve_settings

_log = logging.getLogger(__name__)
DEFAULT_METHOD = "weave"
NO_CLUSTER = -1
_MOST_CANDIDATES = 25
_SCORED_ROWS = 5000


class Clusterer(ClusterMixin, BaseEstimator):
    """Clusters texts (strings) or images (paths, Pillow images or uint8 arrays).

    `n_clusters` is a number, or (least, most) to choose among by the silhouette. `settings` changes those that
    `profile` gives the method. After `fit` there are `labels_`, `n_clusters_`, and `confidence_` (None if the method
    has none). An empty text gets the cluster -1.
    """

    labels_: np.ndarray
    confidence_: np.ndarray | None
    n_clusters_: int
    _trained: Model | None
    _has_confidence: bool

    def __init__(
        self,
        n_clusters: int | tuple[int, int] = 8,
        *,
        method: str = DEFAULT_METHOD,
        settings: Mapping[str, Any] | None = None,
        profile: str = "cpu",
        random_state: int = 0,
        device: str = "auto",
    ) -> None:
        self.n_clusters = n_clusters
        self.method = method
        self.settings = settings
        self.profile = profile
        self.random_state = random_state
        self.device = device

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """`y` is ignored: no method sees labels."""
        items, modality = _tidy(X)
        if not isinstance(self.random_state, Integral) or not 0 <= self.random_state < 2**32:
            raise ClustermarkError(f"the seed must be a whole number from 0, not {self.random_state!r}")
        catalogue, device = Catalogue(Workspace.find()), choose_device(self.device)
        job, work = self._job(catalogue, modality), catalogue.workspace.work
        rows = np.flatnonzero([modality == "image" or bool(item) for item in items])
        rows = rows[shuffled_order(len(rows))]
        self._candidates(len(rows))

        (work / "own").mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=work / "own") as spool:
            chosen = [items[row] for row in rows]
            data, digests = (chosen, chosen) if modality == "text" else _spool_images(chosen, spool)
            candidates = self._candidates(len(set(digests)))
            # Keyed by all that decides the run, so that an interrupted one resumes.
            key = hash_value([job.recipe().digest, digests, candidates, int(self.random_state), device.type])[:16]

            def task_for(clusters: int) -> Task:
                return runner.make_task(
                    data, clusters, int(self.random_state), device, work / "cache", work / "own" / key
                )

            with FileLock(work / "own" / f"{key}.lock"):
                self.n_clusters_ = candidates[0]
                if len(candidates) > 1:
                    self.n_clusters_ = _best_count(
                        task_for(0), self._encoder_settings(catalogue, job, modality), candidates
                    )
                task = task_for(self.n_clusters_)
                result = runner.fit(job, task)
                shutil.rmtree(task.folder, ignore_errors=True)

        self.labels_ = _spread(to_numpy(result.assignments), rows, len(items), NO_CLUSTER)
        self.confidence_ = (
            None if result.confidence is None else _spread(to_numpy(result.confidence), rows, len(items), np.nan)
        )
        self._trained, self._has_confidence = result.model, result.confidence is not None
        return self

    def predict(self, X: Iterable[Any]) -> np.ndarray:
        return self.assign(X)[0]

    def assign(self, X: Iterable[Any]) -> tuple[np.ndarray, np.ndarray | None]:
        """Clusters as from `predict`, and the confidence in each if the method has one."""
        model, (items, modality) = self._model(), _tidy(X)
        if items and (modality == "text") != model.encoder.reads_texts:
            raise ClustermarkError(f"this model does not read {modality}s")
        rows = np.flatnonzero([modality == "image" or bool(item) for item in items])
        found = list(
            model.stream(progress_bar("assigning", "input", (items[row] for row in rows), total=len(rows)), 256)
        )
        clusters = _spread(np.array([one.cluster for one in found], int), rows, len(items), NO_CLUSTER)
        confidence = _spread(np.array([one.confidence for one in found]), rows, len(items), np.nan)
        return clusters, confidence if self._has_confidence else None

    def save(self, folder: str | Path) -> None:
        """As JSON and safetensors files, which `load` and `clustermark predict` read."""
        model = self._model()
        details = {"parameters": self.get_params(), "has_confidence": self._has_confidence}
        save_model(model, folder, json.loads(json.dumps(details, default=_for_json)))

    @classmethod
    def load(cls, folder: str | Path, device: str = "auto") -> Self:
        """An estimator that predicts. The labels of the inputs that it was fitted on are not saved."""
        description = read_description(Path(folder))
        details = description.get("estimator") or {}
        parameters = {
            name: value for name, value in details.get("parameters", {}).items() if name in cls._get_param_names()
        }
        if isinstance(parameters.get("n_clusters"), list):
            parameters["n_clusters"] = tuple(parameters["n_clusters"])
        estimator = cls(**{**parameters, "device": device})
        estimator._trained = load_model(folder, device)
        estimator.n_clusters_ = description["head"][-1]["config"]["outputs"]
        estimator._has_confidence = details.get("has_confidence", True)
        return estimator

    def _model(self) -> Model:
        check_is_fitted(self, "_trained")
        if self._trained is None:
            raise ClustermarkError(f"{self.method} cannot assign new inputs; {DEFAULT_METHOD}, sccl and tcl can")
        return self._trained

    def _job(self, catalogue: Catalogue, modality: Modality) -> Job:
        method = catalogue.method(self.method)
        settings = resolve_settings(catalogue, method, self.profile, modality, "", self.settings or {})
        return Job(
            method=method.name, dataset="", profile=self.profile, modality=modality, file=method.file, settings=settings
        )

    def _encoder_settings(self, catalogue: Catalogue, job: Job, modality: Modality) -> EncoderSettings:
        """The method's frozen encoder. If it has none: the profile's, or for texts the one that the user chose."""
        if isinstance(job.settings, EncoderSettings):
            return job.settings
        names = {field.name for field in fields(EncoderSettings)} if modality == "text" else set()
        changes = {name: value for name, value in (self.settings or {}).items() if name in names}
        return resolve_settings(catalogue, catalogue.method("encoder-kmeans"), self.profile, modality, "", changes)

    def _candidates(self, distinct: int) -> list[int]:
        bounds = list(self.n_clusters) if isinstance(self.n_clusters, Sequence) else [self.n_clusters] * 2
        if len(bounds) != 2 or not all(isinstance(bound, Integral) for bound in bounds) or bounds[0] > bounds[1]:
            raise ClustermarkError(f"K must be a whole number or a range from least to most, not {self.n_clusters!r}")
        if bounds[0] < 2:
            raise ClustermarkError(f"K must be at least 2, not {bounds[0]}")
        if bounds[1] > distinct:
            raise ClustermarkError(
                f"K is {bounds[1]}, but there are only {distinct} distinct inputs that are not empty"
            )
        if bounds[1] - bounds[0] < _MOST_CANDIDATES:
            return list(range(bounds[0], bounds[1] + 1))
        return sorted({round(count) for count in np.geomspace(bounds[0], bounds[1], _MOST_CANDIDATES).tolist()})


def _tidy(X: Iterable[Any]) -> tuple[list[Any], Modality]:
    """The inputs as a list, and whether they are texts or images."""
    if isinstance(X, str | Path) or getattr(X, "ndim", 1) in (0, 2):
        raise ClustermarkError("give a list or one column of texts, or a list of images")
    items = list(X)
    is_image = [isinstance(item, Path) or getattr(item, "ndim", 0) >= 2 or hasattr(item, "getbands") for item in items]
    if items and all(is_image):
        return items, "image"
    texts = ["" if not isinstance(item, str) and str(item) in ("None", "nan", "<NA>") else item for item in items]
    if odd := [type(text).__name__ for text in texts if not isinstance(text, str)]:
        raise ClustermarkError(f"inputs must be all texts or all images, but one is of type {odd[0]}")
    return list(map(tidy_text, texts)), "text"


def _spool_images(pictures: list[Any], spool: Any) -> tuple[Images, list[str]]:
    digests = []
    for pixels in progress_bar("images", "image", squares(pictures), total=len(pictures)):
        content = pixels.tobytes()
        spool.write(content)
        digests.append(hashlib.sha256(content).hexdigest())
    spool.flush()
    return Images(np.memmap(spool, np.uint8, "r", shape=(len(pictures), *pixels.shape)), hash_value(digests)), digests


def _best_count(task: Task, settings: EncoderSettings, candidates: list[int]) -> int:
    """The K whose k-means clusters of the frozen embeddings have the highest mean silhouette."""
    rows = max(_SCORED_ROWS, 4 * candidates[-1])
    points = torch.nn.functional.normalize(frozen_features(task, settings)[1][:rows])
    scores = {}
    for count in progress_bar("choosing K", "K", candidates):
        clusters = to_numpy(kmeans(points, count, task.seed_for("count"), starts=3).assignments)
        scores[count] = silhouette_score(to_numpy(points), clusters) if 1 < len(set(clusters)) < len(clusters) else -1.0
    best = max(scores, key=scores.__getitem__)
    _log.info(
        "chose K = %d by silhouette: %s", best, ", ".join(f"{count}: {score:.3f}" for count, score in scores.items())
    )
    return best


def _spread(values: np.ndarray, rows: np.ndarray, count: int, missing: float) -> np.ndarray:
    spread = np.full(count, missing)
    spread[rows] = values
    return spread


def _for_json(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else str(value)
