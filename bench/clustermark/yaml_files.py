"""Reading the YAML files that define data sets, methods, studies and profiles."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from clustermark.errors import ClustermarkError, first_line


def read_yaml(file: Path) -> dict[str, Any]:
    try:
        content = yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except OSError as error:
        raise ClustermarkError(f"cannot read {file}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ClustermarkError(f"{_short(file)}{line}: {error.problem}") from error
    except yaml.YAMLError as error:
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
