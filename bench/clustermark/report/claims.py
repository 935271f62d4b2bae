"""What reference/claims.yaml may say: the scores that papers report, and the claims that they make."""

from dataclasses import dataclass, field
from pathlib import Path

from clustermark.settings import build
from clustermark.yaml_files import naming_file, read_yaml


@dataclass(frozen=True, kw_only=True)
class PublishedScore:
    title: str
    profile: str
    method: str
    datasets: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Trial(PublishedScore):
    """A run that stands beside the published score, set by set. Its settings may depart from the paper's."""

    published_as: str  # Its name in published.csv.
    note: str  # How the run's settings compare with the paper's.


@dataclass(frozen=True)
class Side:
    method: str
    readout: str | None = None


@dataclass(frozen=True, kw_only=True)
class Claim:
    title: str
    profile: str
    better: Side
    worse: Side
    datasets: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Claims:
    scores: tuple[PublishedScore, ...] = ()
    trials: dict[str, Trial] = field(default_factory=dict)
    claims: tuple[Claim, ...] = ()

    @classmethod
    def read(cls, root: Path) -> "Claims":
        """A workspace without the file has none."""
        file = root / "reference" / "claims.yaml"
        values = read_yaml(file) if file.exists() else {}
        with naming_file(file):
            return build(cls, values, "key")

    def cells(self) -> set[tuple[str, str, str]]:
        """The profile, method and data set of each cell that an entry names."""
        runs = [(one.profile, one.method, one.datasets) for one in (*self.scores, *self.trials.values())]
        runs += [(one.profile, side.method, one.datasets) for one in self.claims for side in (one.better, one.worse)]
        return {(profile, method, name) for profile, method, datasets in runs for name in datasets}
