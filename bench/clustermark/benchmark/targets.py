"""A profile's tables and figures: the cells that each is made from, and the files that it is."""

from dataclasses import dataclass
from typing import Literal

from clustermark.data.definition import Modality
from clustermark.workspace.catalogue import MODALITIES, Catalogue
from clustermark.workspace.grid import Cell, cells, main_methods


@dataclass(frozen=True)
class Target:
    kind: Literal["table", "figures"]
    name: str  # A study's, or else the modality.
    modality: Modality
    cells: list[Cell]
    files: list[str]  # Under results/<profile>/.

    @property
    def stage(self) -> str:
        return f"{self.kind}-{self.name}"


def targets(catalogue: Catalogue, profile_name: str) -> list[Target]:
    profile, grid = catalogue.profile(profile_name), cells(catalogue, profile_name)

    def among(methods: list[str], datasets: tuple[str, ...]) -> list[Cell]:
        return [cell for cell in grid if cell.method in methods and cell.dataset in datasets]

    found = []
    for modality in MODALITIES:
        own = tuple(name for name in profile.datasets if catalogue.dataset(name).modality == modality)
        main = [method.name for method in main_methods(catalogue, profile_name, modality)]
        tables: dict[str, list[Cell]] = {modality: among(main, own)}
        for name, plan in profile.studies.items():
            if catalogue.studies[name].inputs == modality:
                tables[name] = among([row.name for row in catalogue.studies[name].rows], plan.datasets)
        for name, chosen in tables.items():
            stem = f"{modality}/{'main' if name == modality else name}"
            found.append(Target("table", name, modality, chosen, [f"{stem}.md", f"{stem}.tex"]))
        if dataset := profile.figures.get(modality):
            chosen = among(list(figure_rows(catalogue, profile_name, modality)), (dataset,))
            own_files = ["tsne.png"] if modality == "text" else ["confidence.png", "confusion.png"]
            files = [f"{modality}/{name}" for name in ("scores.png", "distances.png", *own_files, "curves")]
            found.append(Target("figures", modality, modality, chosen, files))
    return [target for target in found if target.cells]


def figure_rows(catalogue: Catalogue, profile: str, modality: str) -> dict[str, str]:
    """The methods that the figures show, with their titles: a study's rows, or else those of the main table."""
    if study := catalogue.studies.get(catalogue.presentation[modality].figure_study):
        return {row.name: row.title for row in study.rows if not row.readout}
    return {method.name: method.title for method in main_methods(catalogue, profile, modality)}
