"""Readers of the text sets. Each has a dataclass for the `source` of its YAML, and returns texts and labels."""

import importlib
import inspect
from dataclasses import dataclass
from pathlib import Path

from clustermark.data.download import fetch
from clustermark.errors import ClustermarkError
from clustermark.settings import Count


@dataclass(frozen=True)
class LabelledLines:
    """A pinned file whose lines are a class number, a tab and a text."""

    url: str
    mirror: str
    sha256: str

    def read(self, downloads: Path) -> tuple[list[str], list[int]]:
        return parse_labelled_lines(fetch(self.url, self.mirror, self.sha256, downloads).read_bytes(), self.mirror)


def parse_labelled_lines(content: bytes, name: str) -> tuple[list[str], list[int]]:
    """Quotes mean nothing here, and duplicates are kept, so no CSV reader is used."""
    texts, labels = [], []
    for number, line in enumerate(content.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if not line.strip():
            continue
        label, tab, text = line.partition(b"\t")
        if not (tab and label.strip().isdigit()):
            raise ClustermarkError(f"{name}, line {number}: expected a class number, a tab and a text")
        try:
            texts.append(text.decode().strip())
        except UnicodeDecodeError:
            raise ClustermarkError(f"{name}, line {number}: not UTF-8") from None
        labels.append(int(label))
    return texts, labels


@dataclass(frozen=True)
class Docstrings:
    """The summary lines of installed modules' public functions, labelled by module."""

    modules: tuple[str, ...]
    most_per_module: Count

    def read(self, downloads: Path) -> tuple[list[str], list[int]]:
        texts, labels = [], []
        for label, name in enumerate(self.modules):
            module = importlib.import_module(name)
            members = [vars(module).get(member) for member in sorted(module.__all__)]
            functions = [member for member in members if inspect.isfunction(member)]
            summaries = list(dict.fromkeys(filter(None, map(_summary, functions))))[: self.most_per_module]
            texts += summaries
            labels += [label] * len(summaries)
        return texts, labels


def _summary(function: object) -> str:
    return " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
