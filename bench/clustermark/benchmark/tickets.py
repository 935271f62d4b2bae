"""The first stage of a pipeline. It changes the ticket of each stage with work left, so that DVC runs just those."""

import logging
from contextlib import suppress

from clustermark.benchmark.cells import has_work
from clustermark.benchmark.dvc_files import locked_tickets, require_synced, write_tickets
from clustermark.benchmark.receipts import has_current_receipt, prepare_with_receipt, present_data
from clustermark.benchmark.results import load_results
from clustermark.benchmark.targets import targets
from clustermark.engine import provenance
from clustermark.errors import ClustermarkError
from clustermark.files import hash_value
from clustermark.freshness.verdict import release
from clustermark.sources.tree import SourceTree
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.definitions import MethodDefinition
from clustermark.workspace.grid import cells

_log = logging.getLogger(__name__)
_LENGTH = 12


def issue_tickets(catalogue: Catalogue, profile: str) -> None:
    require_synced(catalogue, profile)
    datasets = {cell.dataset for cell in cells(catalogue, profile)}
    _settle_data_in_doubt(catalogue, profile, datasets)
    results, locked = load_results(catalogue, profile), locked_tickets(catalogue, profile)
    left = [cell for cell in results.values() if has_work(catalogue, profile, cell)]
    _log.info(
        "%d of %d cells have seeds to train; the others' records are reused unless forced", len(left), len(results)
    )

    def ticket(key: str, recipe: str, is_due: bool) -> str:
        fresh = recipe[:_LENGTH] or "broken"
        if not is_due:
            return locked.get(key, fresh)
        return f"{fresh} again" if locked.get(key) == fresh else fresh

    tickets = {}
    for name in datasets:
        preparation = present_data(catalogue, profile, name).preparation
        tickets[f"data.{name}"] = ticket(f"data.{name}", preparation, not has_current_receipt(catalogue, profile, name))
    for cell in results.values():
        tickets[f"cell.{cell.cell.name}"] = ticket(
            f"cell.{cell.cell.name}", cell.recipe, has_work(catalogue, profile, cell)
        )
    shown = _how_results_are_shown(catalogue, profile)
    made_from = {target.stage: target.cells for target in targets(catalogue, profile)}
    for stage, own in {**made_from, "summary": cells(catalogue, profile)}.items():
        parts = [[tickets[f"cell.{cell.name}"], results[cell.method, cell.dataset].recipe, cell.seeds] for cell in own]
        tickets[stage] = hash_value([shown, parts])[:_LENGTH]
    write_tickets(catalogue, profile, tickets)


def _settle_data_in_doubt(catalogue: Catalogue, profile: str, datasets: set[str]) -> None:
    """After an edit of a reader, preparing the data again shows whether its cells have anything to do."""
    for name in sorted(datasets):
        has_records = any(catalogue.workspace.results(profile).glob(f"records/*/{name}/seed-*.json"))
        if has_records and not present_data(catalogue, profile, name).sha256:
            with suppress(ClustermarkError):  # The data set's own stage reports it.
                prepare_with_receipt(catalogue, profile, name)


def _how_results_are_shown(catalogue: Catalogue, profile: str) -> list[object]:
    """What reaches the tables without touching any cell: their code, titles, scores from elsewhere and versions."""
    workspace = catalogue.workspace
    root, tree = workspace.root, SourceTree(workspace.root)
    files = [file for pattern in ("profiles.yaml", "studies.yaml", "reference/*.*") for file in root.glob(pattern)]
    files += [
        file for folder in (workspace.outside(profile), workspace.timings(profile)) for file in folder.glob("*/*.json")
    ]
    methods = [[name, *(_shown_keys(one) for one in method.lineage)] for name, method in catalogue.methods.items()]
    datasets = [[one.title, one.published_as, one.class_names, one.table] for one in catalogue.datasets.values()]
    packages = {name: release(name, version) for name, version in provenance.packages().items()}
    code = tree.digests(tree.module_file("clustermark.benchmark.reporting.outputs"), *sorted(files))
    return [code, methods, datasets, packages]


def _shown_keys(method: MethodDefinition) -> list[object]:
    return [method.title, method.published_as, method.as_published, method.disclosures, method.cite, method.citation]
