"""What stands beneath a table: a short legend, and notes on how its numbers were made."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from clustermark.data.definition import DatasetDefinition
from clustermark.report.measured_rows import INCOMPLETE, MARKS, STALE, MeasuredRow
from clustermark.report.summaries import describe_hardware
from clustermark.report.table import MISSING, Credits, listed
from clustermark.results.answers import coverage

MEANINGS = {
    "guided": "has settings that were chosen with scores in view",
    "told": "is told something about the classes besides their number",
    "best_step": "is the best step on the curve, chosen with labels, so it is never bold",
    "outside": "was run outside the suite, which only scored it",
}
_CONDITIONS = {
    "task.k": "K is {}",
    "task.k_times": "K is {:g} times the number of classes",
    "task.size": "each seed clusters a sample of about {:,} inputs",
    "task.imbalance": "the largest class is sampled {:g} times as often as the smallest",
}


def legend(rows: Sequence[MeasuredRow]) -> list[str]:
    runs = [one for row in rows for one in row.runs.values()]
    counts = sorted({len(one.cell.cell.seeds) for one in runs if one.cell} or {len(one.answers) for one in runs} or {1})
    seeds = " or ".join(map(str, counts))
    sentences = {
        "Scores are in percent, from one seed.": counts == [1],
        f"Scores are in percent: the mean ± the standard deviation of {seeds} seeds.": counts != [1],
        "Bold is the best measured mean of a column, and underlined is the second.": len(rows) > 1,
        "Noise is one more cluster, which ACC matches to no class.": any(
            coverage(answer) < 1 for one in runs for answer in one.answers.values()
        ),
        "A majority vote joins clusters by their labels before scoring, which flatters a larger K.": any(
            one.by_majority for one in runs
        ),
        f"{MISSING} is missing: not run, or failed.": any(not one.answers for one in runs),
        f"{INCOMPLETE} lacks some of its seeds.": any(one.lacks_seeds for one in runs),
    }
    return [sentence for sentence, applies in sentences.items() if applies] + marks(rows)


def marks(rows: Sequence[MeasuredRow]) -> list[str]:
    found = [f"{mark} {MEANINGS[kind]}." for kind, mark in MARKS.items() if any(mark in row.marks for row in rows)]
    if any(runs.is_stale for row in rows for runs in row.runs.values()):
        found.append(f"{STALE} is stale: code, settings or data have changed since the run.")
    return found


def credits(rows: Sequence[MeasuredRow], datasets: Sequence[DatasetDefinition]) -> Credits:
    cited = {PurePath(name).name: keys for row in rows for name, keys in row.encoders.items()}
    return {
        "Data": {dataset.title: dataset.cite for dataset in datasets},
        "Encoders" if len(cited) > 1 else "Encoder": cited,
    }


def provenance(rows: Sequence[MeasuredRow]) -> list[str]:
    records = [(row.title, record) for row in rows for runs in row.runs.values() for record in runs.records]
    notes = _disclosures(rows) + encoders(rows) + _conditions(rows)
    if machines := distinct(describe_hardware(record.hardware) for _, record in records):
        notes.append(f"Hardware: {'; '.join(machines)}.")
    for remark in distinct(record.notes["remark"] for _, record in records if "remark" in record.notes):
        notes.append(f"{listed(title for title, one in records if one.notes.get('remark') == remark)}: {remark}.")
    if warned := [f"{title} on {record.dataset}" for title, record in records if record.warnings]:
        notes.append(f"The records of these cells hold warnings: {listed(warned)}.")
    return notes + _packages_and_failures(rows)


def encoders(rows: Sequence[MeasuredRow]) -> list[str]:
    names = distinct(name for row in rows for name in row.encoders)
    if len(names) == 1:
        return [f"The encoder is {names[0]}."]
    if names and all("encoder" in row.swept for row in rows if row.encoders):  # Their titles name them.
        return [f"The encoders are {listed(names)}."]
    users = {name: listed(row.title for row in rows if name in row.encoders) for name in names}
    return [f"{name} is the encoder of {titles}." for name, titles in users.items()]


def _conditions(rows: Sequence[MeasuredRow]) -> list[str]:
    """Samples and numbers of clusters that differ from the data set's, unless a row's title gives them."""
    titles = defaultdict(list)
    for row in rows:
        for record in (record for runs in row.runs.values() for record in runs.records):
            for key in _CONDITIONS.keys() & record.settings.keys() - row.swept.keys():
                titles[_CONDITIONS[key].format(record.settings[key])].append(row.title)
    everyone = {row.title for row in rows}
    return [f"{'All rows' if set(own) == everyone else listed(own)}: {text}." for text, own in sorted(titles.items())]


def _disclosures(rows: Sequence[MeasuredRow]) -> list[str]:
    titles = defaultdict(list)
    for kind in MARKS:
        for row in rows:
            for text in row.disclosures.get(kind, ()):
                titles[MARKS[kind], text].append(row.unswept_title)
    return [f"{listed(title + mark for title in own)}: {text}." for (mark, text), own in titles.items()]


def _packages_and_failures(rows: Sequence[MeasuredRow]) -> list[str]:
    cells = [(f"{row.title} on {name}", runs.cell) for row in rows for name, runs in row.runs.items() if runs.cell]
    differing, shown = defaultdict(list), [(title, cell) for title, cell in cells if cell.records]
    for title, cell in shown:
        for difference in cell.package_differences:
            differing[difference].append(title)
    by_cells = defaultdict(list)
    for difference, names in differing.items():
        by_cells["all cells" if len(names) == len(shown) else listed(names)].append(difference)
    notes = [f"Packages of {names}: {'; '.join(differences)}." for names, differences in by_cells.items()]
    if failed := distinct(title for title, cell in cells if cell.failure):
        notes.append(f"The last run of these cells failed: {listed(failed)}.")
    return notes


def distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
