"""Records as they were in any commit, read from Git's objects with no checkout."""

import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from io import BytesIO
from pathlib import Path

from clustermark.errors import ClustermarkError
from clustermark.evaluation.records import Record

# Keyed by (profile, method, data set), each with its records in the order of their seeds.
RecordSet = dict[tuple[str, str, str], list[Record]]
_PATTERN = "results/*/records/*/*/seed-*.json"


@dataclass(frozen=True)
class Commit:
    hash: str
    date: str
    subject: str


def working_records(root: Path, folder: str = "results") -> RecordSet:
    paths = [file.relative_to(root) for file in root.glob(_PATTERN)]
    return _by_cell((path.as_posix(), Record.read(root / path)) for path in paths if path.is_relative_to(folder))


def unignored(root: Path, records: RecordSet) -> RecordSet:
    """Without the cells that Git ignores, which no commit will ever have."""
    listed = _git(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", "results").decode()
    ignored = {
        (parts[1], *parts[3:5]) for path in listed.split("\0") if fnmatch(path, _PATTERN) and (parts := path.split("/"))
    }
    return {key: cell for key, cell in records.items() if key not in ignored}


def committed_records(root: Path, revision: str, folder: str = "results") -> RecordSet:
    _git(root, "rev-parse", "--git-dir")
    try:
        commit = _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}").decode().strip()
    except ClustermarkError:
        raise ClustermarkError(f"Git knows no commit {revision!r}") from None
    entries = [
        entry.split("\t", 1)
        for entry in _git(root, "ls-tree", "-rz", commit, "--", folder).decode().split("\0")
        if entry
    ]
    blobs = {path: details.split()[2] for details, path in entries if fnmatch(path, _PATTERN)}
    stream = BytesIO(_git(root, "cat-file", "--batch", request="".join(f"{blob}\n" for blob in blobs.values())))
    contents = {path: stream.read(int(stream.readline().split()[2]) + 1) for path in blobs}
    return _by_cell((path, Record.parse(content, f"{revision}:{path}")) for path, content in contents.items())


def has_commits(root: Path) -> bool:
    try:
        return bool(_git(root, "rev-parse", "--verify", "HEAD"))
    except ClustermarkError:
        return False


def commits_touching(root: Path, folder: str) -> list[Commit]:
    """Oldest first."""
    log = _git(root, "log", "--reverse", "--format=%h %cs %s", "--", folder).decode(errors="replace")
    return [Commit(*line.split(" ", 2)) for line in log.split("\n") if line]


def _by_cell(records: Iterable[tuple[str, Record]]) -> RecordSet:
    cells = defaultdict(list)
    for path, record in sorted(records, key=lambda entry: entry[1].seed):
        _, profile, _, method, dataset, _ = path.split("/")
        cells[profile, method, dataset].append(record)
    return dict(sorted(cells.items()))


def _git(root: Path, *arguments: str, request: str = "") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=root, input=request.encode(), capture_output=True)
    except FileNotFoundError:
        raise ClustermarkError("this command needs git, which is not installed") from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise ClustermarkError(f"cannot read the history of {root}: {reason}")
    return done.stdout
