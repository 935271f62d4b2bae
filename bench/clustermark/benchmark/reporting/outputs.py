"""Everything under `results/<profile>/` apart from the records, which it is all made from."""

from dataclasses import dataclass
from pathlib import Path

from clustermark.benchmark.reporting import figures
from clustermark.benchmark.reporting.published import read_published, read_study_quotes
from clustermark.benchmark.reporting.score_tables import ScoreTables
from clustermark.benchmark.reporting.summaries import write_summaries
from clustermark.benchmark.reporting.table import Table
from clustermark.benchmark.results import Results, load_results
from clustermark.benchmark.targets import Target, figure_rows, targets
from clustermark.data.definition import DatasetDefinition, Modality
from clustermark.data.inputs import MANIFEST, Dataset, Images
from clustermark.evaluation.records import Record
from clustermark.files import write_text
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import Cell


@dataclass(frozen=True)
class Outputs:
    catalogue: Catalogue
    profile: str
    results: Results

    @classmethod
    def load(cls, catalogue: Catalogue, profile: str, cells: list[Cell] | None = None) -> "Outputs":
        return cls(catalogue, profile, load_results(catalogue, profile, cells))

    @property
    def folder(self) -> Path:
        return self.catalogue.workspace.results(self.profile)

    @property
    def modalities(self) -> list[Modality]:
        return list(dict.fromkeys(target.modality for target in targets(self.catalogue, self.profile)))

    def table(self, target: Target) -> Table:
        root, study = self.catalogue.workspace.root, self.catalogue.studies.get(target.name)
        quotes = read_study_quotes(root, study) if study else read_published(root)
        maker = ScoreTables(self.catalogue, self.profile, target.modality, self.results, quotes)
        return maker.study(target.name) if study else maker.main()

    def tables(self, modality: Modality) -> dict[str, Table]:
        """By the name of their study. The main table has that of the modality."""
        found = [target for target in targets(self.catalogue, self.profile) if target.kind == "table"]
        return {target.name: self.table(target) for target in found if target.modality == modality}

    def write_summaries(self) -> None:
        write_summaries(self.results, self.folder)

    def write(self, target: Target) -> None:
        if target.kind == "table":
            table = self.table(target)
            for file, text in zip(target.files, (table.markdown(), table.latex()), strict=True):
                write_text(self.folder / file, text)
            return
        dataset = self.catalogue.dataset(self.catalogue.profile(self.profile).figures[target.modality])
        titles, folder = figure_rows(self.catalogue, self.profile, target.modality), self.folder / target.modality
        self._draw_curves(titles, dataset, folder)
        draw = self._draw_text_figures if target.modality == "text" else self._draw_image_figures
        draw(titles, dataset, folder)

    def _records(self, method: str, dataset: DatasetDefinition) -> list[Record]:
        cell = self.results.get((method, dataset.name))
        return cell.records if cell else []

    def _first(self, method: str, dataset: DatasetDefinition) -> Record | None:
        return next(iter(self._records(method, dataset)), None)

    def _draw_curves(self, titles: dict[str, str], dataset: DatasetDefinition, folder: Path) -> None:
        curves = {method: figures.mean_curve(self._records(method, dataset)) for method in titles}
        curves = {method: curve for method, curve in curves.items() if not curve.empty}
        (folder / "curves").mkdir(parents=True, exist_ok=True)
        for method, curve in curves.items():
            write_text(folder / "curves" / f"{method}.csv", curve.to_csv(float_format="%.3f", lineterminator="\n"))
        titled = {titles[method]: curve for method, curve in curves.items()}
        title = f"{dataset.title} during training, on a fixed sample ({self.profile} profile)"
        figures.draw_curves(titled, figures.SCORE_PANELS, title, folder / "scores.png")
        figures.draw_curves(titled, figures.DISTANCE_PANELS, title, folder / "distances.png")

    def _draw_text_figures(self, titles: dict[str, str], dataset: DatasetDefinition, folder: Path) -> None:
        methods = [method for method in self.catalogue.presentation["text"].figure_methods if method in titles]
        panels = {titles[method]: self._first(method, dataset) for method in methods or titles}
        title = f"t-SNE of {dataset.title}, coloured by class ({self.profile} profile)"
        figures.draw_scatter(panels, title, folder / "tsne.png")

    def _draw_image_figures(self, titles: dict[str, str], dataset: DatasetDefinition, folder: Path) -> None:
        place = f"on {dataset.title} ({self.profile} profile)"
        records = {title: self._first(method, dataset) for method, title in titles.items()}
        confident = {title: record for title, record in records.items() if record and "calibration" in record.figures}
        figures.draw_calibration(confident, f"Confidence and accuracy {place}", folder / "confidence.png")

        method = next(iter(self.catalogue.presentation["image"].figure_methods or titles))
        record, name = self._first(method, dataset), titles.get(method, method)
        figures.draw_confusion(record, dataset.class_names, f"{name} {place}", folder / "confusion.png")
        # The sheet shows the data set's own images, which may not be passed on, so Git ignores its folder.
        prepared = self.catalogue.workspace.data / dataset.name
        if record and "exemplars" in record.figures and (prepared / MANIFEST).exists():
            images = Dataset.open(prepared).inputs()
            if isinstance(images, Images) and images.sha256 == record.hashes["data"]:
                file = self.folder / "sheets" / f"{dataset.name}.png"
                figures.draw_sheet(record, images.pixels, f"The most confident images of {name} {place}", file)
