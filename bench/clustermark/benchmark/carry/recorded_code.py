"""Finding the code that a record was made with, by its hashes. The record's own commit may have been a dirty tree."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from clustermark.benchmark.git import git, read_files
from clustermark.errors import ClustermarkError
from clustermark.freshness.recipe import KnownRecipe
from clustermark.sources.tree import ABSENT, PACKAGE, SourceTree, digest_content

_PREFIX = "clustermark/"
_FORMAT_1_RUNNER = "clustermark.pipeline.runner"
# The code that wrote records of format 1 knows how it hashed itself, so it is asked.
_FORMAT_1_HASHES = f"""
import json, pathlib
from clustermark.sources import hash_code
methods = pathlib.Path("methods")
print(json.dumps({{
    hash_code(f"clustermark.methods.{{file.stem}}", "{_FORMAT_1_RUNNER}", methods=methods): file.name
    for file in methods.glob("[!_]*.py")
}}))
"""


@dataclass(frozen=True)
class Code:
    """A method's code as it lies on disk, now or unpacked from Git."""

    tree: SourceTree
    sources: dict[str, str]  # The method's own file comes first.

    @property
    def method_file(self) -> Path:
        return self.tree.path(next(iter(self.sources)))


class CodeFinder:
    """Unpacks commits into `scratch`. `package` is another copy of clustermark to try, such as an earlier release."""

    def __init__(self, workspace: Path, scratch: Path, package: Path | None = None) -> None:
        self._workspace, self._scratch, self._packages = workspace, scratch, [PACKAGE]
        if package:
            self._packages.append(_package_in(package))
        self._format_1_hashes = cache(_format_1_hashes)

    def find(self, recipe: KnownRecipe, commit: str | None) -> Code:
        if not recipe.sources:
            return self._find_format_1(recipe.code, commit)
        ours = {
            name.removeprefix(_PREFIX): digest for name, digest in recipe.sources.items() if name.startswith(_PREFIX)
        }
        theirs = {name: digest for name, digest in recipe.sources.items() if not name.startswith(_PREFIX)}
        package, workspace = self._folder_with(ours, self._packages), self._folder_with(theirs, [self._workspace])
        if not package:
            raise ClustermarkError("no commit has the clustermark that made it; name a copy of that with --package")
        if not workspace:
            raise ClustermarkError("no commit has the code that made it")
        return Code(SourceTree(workspace, package), recipe.sources)

    def _folder_with(self, digests: Mapping[str, str], folders: list[Path]) -> Path | None:
        """One of `folders`, or else the first as it was in some commit, whose files have these digests."""
        for folder in folders:
            if not SourceTree(folder).have_changed(digests):
                return folder
        present = SourceTree(folders[0])
        # A data file that Git ignores will do as it is, if it has not changed.
        data = {
            name: present.path(name).read_bytes()
            for name, digest in digests.items()
            if not name.endswith(".py") and present.digest(name) == digest != ABSENT
        }
        for commit in _commits(folders[0], "--all", "--", *digests):
            contents = read_files(folders[0], commit, list(digests)) | data
            found = {name: digest_content(name, contents[name]) if name in contents else ABSENT for name in digests}
            if found == digests:
                folder = self._unpack(folders[0], commit)
                for name, content in data.items():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(content)
                return folder
        return None

    def _find_format_1(self, code: str, commit: str | None) -> Code:
        """That hash was blind to some files, so the commits nearest to the run are tried first."""
        later = _commits(self._workspace, "--reverse", f"{commit}..HEAD") if commit else []
        first = _commits(self._workspace, "-1", commit) if commit else []
        for candidate in dict.fromkeys([*first, *later, *_commits(self._workspace, "--all")]):
            workspace = self._unpack(self._workspace, candidate)
            inside = (
                [workspace / PACKAGE.relative_to(self._workspace)] if PACKAGE.is_relative_to(self._workspace) else []
            )
            for package in [*inside, *self._packages[1:]]:
                tree = SourceTree(workspace, package)
                if file := self._format_1_hashes(tree).get(code):
                    return Code(tree, tree.digests(workspace / "methods" / file, tree.module_file(_FORMAT_1_RUNNER)))
        raise ClustermarkError(
            "no commit has the code that made it; after an upgrade, name a copy of the old clustermark with --package"
        )

    def _unpack(self, folder: Path, commit: str) -> Path:
        target = self._scratch / commit / ("clustermark" if folder == PACKAGE else "workspace")
        if not target.exists():
            with tarfile.open(
                fileobj=BytesIO(git(folder, "archive", commit, "--", ".", ":(exclude)results"))
            ) as archive:
                archive.extractall(target, filter="tar")
        return target


def _package_in(folder: Path) -> Path:
    for candidate in (folder / "bench" / "clustermark", folder / "clustermark", folder):
        if candidate.name == "clustermark" and (candidate / "__init__.py").exists():
            return candidate.resolve()
    raise ClustermarkError(f"{folder} holds no copy of clustermark")


def _commits(folder: Path, *arguments: str) -> list[str]:
    with suppress(ClustermarkError):  # It is in no repository, or the history lacks that commit.
        return git(folder, "rev-list", "--full-history", *arguments).decode().split()
    return []


def _format_1_hashes(tree: SourceTree) -> dict[str, str]:
    """For each hash of code, the method's file that has it."""
    if not (tree.package / "sources.py").exists():
        return {}
    environment = {**os.environ, "PYTHONPATH": str(tree.package.parent)}
    command = [sys.executable, "-P", "-c", _FORMAT_1_HASHES]
    done = subprocess.run(command, cwd=tree.workspace, env=environment, capture_output=True)
    return {} if done.returncode else json.loads(done.stdout)
