"""k-means on counts of the commonest words, or on their TF-IDF weights."""

from dataclasses import dataclass
from typing import Literal

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from threadpoolctl import threadpool_limits

from clustermark.toolkit import ClustermarkError, Count
from clustermark.toolkit.scripts import tokenizer_for
from clustermark.toolkit.task import Clustering, Task


@dataclass(frozen=True, kw_only=True)
class Settings:
    weighting: Literal["counts", "tfidf"] = "counts"
    """What a text's vector holds."""
    features: Count = 1500
    """How many of the commonest words count."""
    drop_stop_words: bool = True
    """Leave out English stop words."""
    starts: Count = 10
    """k-means keeps the best of this many starts."""


def fit(task: Task, settings: Settings) -> Clustering:
    kind = TfidfVectorizer if settings.weighting == "tfidf" else CountVectorizer
    stop_words = "english" if settings.drop_stop_words else None
    vectoriser = kind(max_features=settings.features, stop_words=stop_words, **tokenizer_for(task.texts))
    try:
        vectors = vectoriser.fit_transform(task.texts)
    except ValueError:
        raise ClustermarkError("these texts hold no words to count") from None
    # scikit-learn's threads add their sums in the order in which they finish, which no seed controls.
    with task.phase("k-means"), threadpool_limits(1):
        means = KMeans(task.clusters, n_init=settings.starts, random_state=task.seed_for("k-means"))
        return Clustering(means.fit_predict(vectors))
