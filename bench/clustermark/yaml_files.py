"""Reading the YAML files that define data sets, methods, studies and profiles."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from clustermark.errors import ClustermarkError, first_line

_TAG = "tag:yaml.org,2002:"
# YAML 1.1 reads 050 as octal and 1:30 in base 60.
_MISREAD_NUMBER = re.compile(r"[+-]?0[\d_]+|.*:.*")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Refuses a repeated key. Dates and oddly written numbers stay text, which each setting reads by its own type."""

    def resolve(self, kind: type, value: str, implicit: Any) -> str:
        tag = super().resolve(kind, value, implicit)
        name = tag.removeprefix(_TAG)
        if name in ("timestamp", "value") or (name in ("int", "float") and _MISREAD_NUMBER.fullmatch(value)):
            return f"{_TAG}str"
        return tag

    def construct_document(self, node: yaml.Node) -> Any:
        _refuse_repeated_keys(node, set())  # Before merging, after which a key may rightly be there twice.
        return super().construct_document(node)


def _refuse_repeated_keys(node: yaml.Node, visited: set[yaml.Node]) -> None:
    if isinstance(node, yaml.ScalarNode) or node in visited:
        return
    visited.add(node)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _refuse_repeated_keys(item, visited)
        return
    names = set()
    for key, value in node.value:
        if isinstance(key, yaml.ScalarNode) and key.tag != f"{_TAG}merge":
            if key.value in names:
                raise yaml.MarkedYAMLError(problem=f"the key {key.value!r} is repeated", problem_mark=key.start_mark)
            names.add(key.value)
        _refuse_repeated_keys(value, visited)


def read_yaml(file: Path) -> dict[str, Any]:
    try:
        content = yaml.load(file.read_bytes(), _Loader)
    except OSError as error:
        raise ClustermarkError(f"cannot read {file}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ClustermarkError(f"{_short(file)}{line}: {error.problem}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise ClustermarkError(f"{_short(file)}: {first_line(error)}") from error
    if not isinstance(content, dict | None):
        raise ClustermarkError(f"{_short(file)} must hold `key: value` lines")
    return content or {}


@contextmanager
def naming_file(file: Path) -> Iterator[None]:
    """Name `file` in any error that the block raises."""
    try:
        yield
    except ClustermarkError as error:
        raise ClustermarkError(f"{_short(file)}: {error}") from error


def _short(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
