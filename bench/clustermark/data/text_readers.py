"""Readers of the text sets. Each has a dataclass for the `source` of its YAML, and returns texts and labels."""

import importlib
import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from clustermark.data.download import PinnedFile
from clustermark.errors import ClustermarkError
from clustermark.settings import Count


@dataclass(frozen=True)
class LabelledLines(PinnedFile):
    """A pinned file whose lines are a class number, a separator and a text."""

    separator: Literal["tab", "space"] = "tab"
    encoding: str = "UTF-8"

    def read(self, downloads: Path) -> tuple[list[str], list[int]]:
        content = self.path(downloads).read_bytes()
        return parse_labelled_lines(content, self.mirror, self.separator, self.encoding)


def parse_labelled_lines(
    content: bytes, name: str, separator: str = "tab", encoding: str = "UTF-8"
) -> tuple[list[str], list[int]]:
    """Quotes mean nothing here, and duplicates are kept, so no CSV reader is used."""
    texts, labels = [], []
    for number, line in enumerate(content.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if not line.strip():
            continue
        label, found, text = line.partition(b"\t" if separator == "tab" else b" ")
        if not (found and label.strip().isdigit()):
            raise ClustermarkError(f"{name}, line {number}: expected a class number, a {separator} and a text")
        try:
            texts.append(text.decode(encoding).strip())
        except UnicodeDecodeError:
            raise ClustermarkError(f"{name}, line {number}: not {encoding}") from None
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
