"""Everything under `results/<profile>/` apart from the records, which it is all made from."""

from dataclasses import dataclass
from pathlib import Path

from clustermark.benchmark.reporting import figures
from clustermark.benchmark.reporting.published import read_published
from clustermark.benchmark.reporting.score_tables import ScoreTables
from clustermark.benchmark.reporting.summaries import write_summaries
from clustermark.benchmark.reporting.table import Table
from clustermark.benchmark.results import Results, load_results
from clustermark.data.definition import DatasetDefinition, Modality
from clustermark.data.inputs import MANIFEST, Dataset, Images
from clustermark.evaluation.records import Record
from clustermark.files import write_text
from clustermark.workspace.catalogue import MODALITIES, Catalogue
from clustermark.workspace.grid import FIGURE_STUDY, main_methods

_SCATTER_PANELS = ("encoder-kmeans", "cluster-only", "instance-cl", "sccl")
_IMAGE_FIGURE_METHOD = "tcl"


@dataclass(frozen=True)
class Outputs:
    catalogue: Catalogue
    profile: str
    results: Results

    @classmethod
    def load(cls, catalogue: Catalogue, profile: str) -> "Outputs":
        return cls(catalogue, profile, load_results(catalogue, profile))

    @property
    def folder(self) -> Path:
        return self.catalogue.workspace.results(self.profile)

    @property
    def modalities(self) -> list[Modality]:
        present = {self.catalogue.dataset(dataset).inputs for _, dataset in self.results}
        return [inputs for inputs in MODALITIES if inputs in present]

    def tables(self, inputs: Modality) -> dict[str, Table]:
        quotes = read_published(self.catalogue.workspace.root)
        maker = ScoreTables(self.catalogue, self.profile, inputs, self.results, quotes)
        studies = [
            name
            for name in self.catalogue.profile(self.profile).studies
            if self.catalogue.studies[name].inputs == inputs
        ]
        return {"main": maker.main(), **{name: maker.study(name) for name in studies}}

    def write_summaries(self) -> None:
        write_summaries(self.results, self.folder)

    def write(self, inputs: Modality) -> None:
        folder = self.folder / inputs
        for name, table in self.tables(inputs).items():
            write_text(folder / f"{name}.md", table.markdown())
            write_text(folder / f"{name}.tex", table.latex())
        if name := self.catalogue.profile(self.profile).figures.get(inputs, ""):
            draw = self._draw_text_figures if inputs == "text" else self._draw_image_figures
            draw(self.catalogue.dataset(name), folder)

    def _records(self, method: str, dataset: DatasetDefinition) -> list[Record]:
        cell = self.results.get((method, dataset.name))
        return cell.records if cell else []

    def _first(self, method: str, dataset: DatasetDefinition) -> Record | None:
        return next(iter(self._records(method, dataset)), None)

    def _draw_curves(self, titles: dict[str, str], dataset: DatasetDefinition, folder: Path) -> None:
        curves = {method: figures.mean_curve(self._records(method, dataset)) for method in titles}
        curves = {method: curve for method, curve in curves.items() if not curve.empty}
        for method, curve in curves.items():
            write_text(folder / "curves" / f"{method}.csv", curve.to_csv(float_format="%.3f", lineterminator="\n"))
        titled = {titles[method]: curve for method, curve in curves.items()}
        title = f"{dataset.title} during training, on a fixed sample ({self.profile} profile)"
        figures.draw_curves(titled, figures.SCORE_PANELS, title, folder / "scores.png")
        figures.draw_curves(titled, figures.DISTANCE_PANELS, title, folder / "distances.png")

    def _draw_text_figures(self, dataset: DatasetDefinition, folder: Path) -> None:
        study = self.catalogue.studies.get(FIGURE_STUDY)
        titles = {row.name: row.title for row in (study.rows if study else ()) if not row.readout}
        self._draw_curves(titles, dataset, folder)
        if panels := {titles[method]: self._first(method, dataset) for method in _SCATTER_PANELS if method in titles}:
            title = f"t-SNE of {dataset.title}, coloured by class ({self.profile} profile)"
            figures.draw_scatter(panels, title, folder / "tsne.png")

    def _draw_image_figures(self, dataset: DatasetDefinition, folder: Path) -> None:
        titles = {method.name: method.title for method in main_methods(self.catalogue, self.profile, "image")}
        self._draw_curves(titles, dataset, folder)
        place = f"on {dataset.title} ({self.profile} profile)"
        records = {title: self._first(method, dataset) for method, title in titles.items()}
        confident = {title: record for title, record in records.items() if record and "calibration" in record.figures}
        figures.draw_calibration(confident, f"Confidence and accuracy {place}", folder / "confidence.png")

        record = self._first(_IMAGE_FIGURE_METHOD, dataset)
        name = titles.get(_IMAGE_FIGURE_METHOD, _IMAGE_FIGURE_METHOD)
        figures.draw_confusion(record, dataset.class_names, f"{name} {place}", folder / "confusion.png")
        # The sheet shows the data set's own images, which may not be passed on, so Git ignores its folder.
        prepared = self.catalogue.workspace.data / dataset.name
        if record and "exemplars" in record.figures and (prepared / MANIFEST).exists():
            images = Dataset.open(prepared).inputs()
            if isinstance(images, Images) and images.sha256 == record.hashes["data"]:
                file = self.folder / "sheets" / f"{dataset.name}.png"
                figures.draw_sheet(record, images.pixels, f"The most confident images of {name} {place}", file)
