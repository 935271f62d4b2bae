"""What a user gets back for their own inputs: their table with clusters, and a description of each cluster."""

import csv
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from clustermark.data.user_files.inputs import UserInputs
from clustermark.data.user_files.layout import UserTable
from clustermark.escaping import for_spreadsheet, for_terminal
from clustermark.evaluation.metrics import contingency, scores
from clustermark.files import replacing

_KEYWORDS = 6
_EXAMPLES = 3
_EXAMPLE_CHARACTERS = 110


def write_clusters(table: UserTable, clusters: np.ndarray, confidence: np.ndarray | None, file: Path) -> None:
    """The user's rows and columns as they were, then ours. A row without a cluster has empty cells there."""
    added = {"cluster": [str(cluster) if cluster >= 0 else "" for cluster in clusters]}
    if confidence is not None:
        added["confidence"] = ["" if np.isnan(value) else f"{value:.4f}" for value in confidence]
    header = [*table.columns, *(_unused(name, table.columns) for name in added)]
    with replacing(file) as scratch, scratch.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter="\t" if file.suffix.lower() == ".tsv" else ",")
        writer.writerow(map(for_spreadsheet, header))
        for row, *ours in zip(table.rows, *added.values(), strict=True):
            writer.writerow([*map(for_spreadsheet, row), *ours])


def _unused(name: str, columns: list[str]) -> str:
    taken = {column.strip().casefold() for column in columns}
    return next(
        free for free in (name, *(f"{name}_{number}" for number in range(2, len(columns) + 3))) if free not in taken
    )


def describe_clusters(found: UserInputs, clusters: np.ndarray, confidence: np.ndarray | None) -> str:
    """From the largest down: size, the words that set it apart, and typical members."""
    is_text = found.modality == "text"
    names = [" ".join(str(item)[:2000].split()) for item in found.items] if is_text else found.table.column("file")
    vectoriser = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    try:
        vectors = vectoriser.fit_transform(names) if is_text else None
    except ValueError:  # No text has a word.
        vectors = None
    if vectors is not None:
        words, usual = vectoriser.get_feature_names_out(), np.asarray(vectors[clusters >= 0].mean(0)).ravel()

    numbers, sizes = np.unique(clusters[clusters >= 0], return_counts=True)
    lines = []
    for at in (-sizes).argsort(kind="stable"):
        members = np.flatnonzero(clusters == numbers[at])
        typicality, keywords = np.zeros(len(members)) if confidence is None else confidence[members], ""
        if vectors is not None:
            centre = np.asarray(vectors[members].mean(0)).ravel()
            best = (usual - centre).argsort(kind="stable")[:_KEYWORDS]
            typicality, keywords = vectors[members] @ centre, ", ".join(words[best[centre[best] > usual[best]]])
        lines.append(
            f"Cluster {numbers[at]}: {sizes[at]} {found.modality}{'' if sizes[at] == 1 else 's'}  {keywords}".rstrip()
        )
        examples = dict.fromkeys(names[row] for row in members[(-typicality).argsort(kind="stable")[:100]])
        lines += [f"    {_shortened(example)}" for example in list(examples)[:_EXAMPLES]]
    if empty := int((clusters < 0).sum()):
        lines.append(f"Empty, so in no cluster: {empty}")
    return "\n".join(map(for_terminal, lines))


def _shortened(text: str) -> str:
    return text if len(text) <= _EXAMPLE_CHARACTERS else f"{text[: _EXAMPLE_CHARACTERS - 1]}…"


def describe_scores(labels: list[str], clusters: np.ndarray) -> str:
    scored = np.array([bool(label) for label in labels]) & (clusters >= 0)
    if not scored.any():
        return "No row has both a label and a cluster, so there are no scores."
    classes = np.unique(np.array(labels, dtype=object)[scored], return_inverse=True)[1]
    found = scores(contingency(classes, clusters[scored]))
    return (
        "  ".join(f"{name.upper()} {100 * value:.1f}" for name, value in found.items())
        + f"  (on {scored.sum()} labelled rows)"
    )
