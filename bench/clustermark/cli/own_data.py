"""The commands for a user's own files."""

import argparse
import re
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from clustermark.cli import options as shared
from clustermark.errors import ClustermarkError

if TYPE_CHECKING:
    import numpy as np

    from clustermark.data.user_files.inputs import UserInputs


def add_commands(commands: shared.Commands) -> None:
    parser = shared.add_command(commands, "cluster", cluster)
    _add_input(parser)
    parser.add_argument(
        "-k", required=True, type=_cluster_count, metavar="K", help="how many clusters, or MIN:MAX to choose"
    )
    parser.add_argument("--method", metavar="M", help="default: weave")
    parser.add_argument("--save", type=Path, metavar="DIR", help="save the model, for `clustermark predict`")
    parser.add_argument("--profile", default="cpu", metavar="P", help="whose settings to use; default: cpu")
    parser.add_argument("--seed", type=shared.seed, default=0, metavar="N")
    shared.add_changes(parser)

    parser = shared.add_command(commands, "predict", predict)
    parser.add_argument("model", type=Path, metavar="DIR", help="a saved model")
    _add_input(parser)


def _add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=Path,
        metavar="INPUT",
        help="text lines, CSV, TSV, JSON Lines, Parquet, xlsx, or a folder of images",
    )
    parser.add_argument(
        "-o", "--out", type=Path, metavar="OUT.csv", help="default: the input's name with .clusters.csv, in this folder"
    )
    parser.add_argument("--text-column", metavar="C", help="default: text")
    parser.add_argument("--label-column", metavar="C", help="score the clusters against it; for images, `folder`")
    parser.add_argument("--encoding", metavar="NAME", help="of a text file that is not UTF-8, UTF-16 or Windows-1252")
    parser.add_argument("--delimiter", metavar="CHARACTER", help="one character, or `tab`")
    parser.add_argument("--sheet", metavar="NAME", help="of an xlsx file that has several")
    parser.add_argument("--no-header", action="store_true", help="the first row is data; columns are named 1, 2, ...")
    shared.add_device(parser)


def _cluster_count(text: str) -> int | tuple[int, int]:
    if not (match := re.fullmatch(r"(-?\d+)(?::(\d+))?", text)):
        raise argparse.ArgumentTypeError(f"expected a whole number or MIN:MAX, not {text!r}")
    return (int(match[1]), int(match[2])) if match[2] else int(match[1])


def cluster(options: Namespace) -> None:
    """Cluster your own texts or images."""
    out, found = _output_file(options), _read(options)

    from clustermark.own_data.estimator import DEFAULT_METHOD, Clusterer
    from clustermark.own_data.saved_model import require_room

    if options.save:
        shared.require_writable(options.save)
        require_room(options.save)
        if out.resolve().is_relative_to(options.save.resolve()):
            raise ClustermarkError(f"{options.save} is for the model alone; choose another folder for it or for {out}")
    clusterer = Clusterer(
        options.k,
        method=options.method or DEFAULT_METHOD,
        settings=dict(options.changes),
        profile=options.profile,
        random_state=options.seed,
        device=options.device,
    ).fit(found.items)
    _finish(found, clusterer.labels_, clusterer.confidence_, out)
    if options.save:
        clusterer.save(options.save)
        print(f"Saved the model in {options.save}")


def predict(options: Namespace) -> None:
    """Assign new texts or images with a saved model."""
    out, found = _output_file(options), _read(options)

    from clustermark.own_data.estimator import Clusterer

    _finish(found, *Clusterer.load(options.model, options.device).assign(found.items), out)


def _output_file(options: Namespace) -> Path:
    out = options.out or Path(f"{options.input.resolve().stem}.clusters.csv")
    if out.exists() and options.input.exists() and out.samefile(options.input):
        raise ClustermarkError(f"{out} is the input; choose another file with -o")
    if out.suffix.lower() not in (".csv", ".tsv") or out.is_dir():
        raise ClustermarkError(f"the output is a .csv or .tsv file, which {out} is not")
    shared.require_writable(out.parent)
    return out


def _read(options: Namespace) -> "UserInputs":
    from clustermark.data.user_files.inputs import read_user_inputs
    from clustermark.data.user_files.layout import TableOptions

    chosen = {field.name: getattr(options, field.name) for field in fields(TableOptions)}
    return read_user_inputs(options.input, TableOptions(**chosen))


def _finish(found: "UserInputs", clusters: "np.ndarray", confidence: "np.ndarray | None", out: Path) -> None:
    from clustermark.own_data.output import describe_clusters, describe_scores, write_clusters

    write_clusters(found.table, clusters, confidence, out)
    print(describe_clusters(found, clusters, confidence), end="\n\n")
    if found.labels is not None:
        print(describe_scores(found.labels, clusters))
    print(f"Wrote {out}")
