"""Faults that the user can mend, each told in one line."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class ClustermarkError(Exception):
    """A fault whose message names its cause. The command line prints it without a traceback."""


def unknown(kind: str, name: str, valid: Iterable[str]) -> ClustermarkError:
    """The error for a name that does not exist, with the nearest names that do."""
    names = sorted(valid)
    if nearest := get_close_matches(name.lower(), names, n=3, cutoff=0.5):
        return ClustermarkError(f"unknown {kind} {name!r}; did you mean {' or '.join(nearest)}?")
    return ClustermarkError(f"unknown {kind} {name!r}; choose from: {', '.join(names) or '(none)'}")


def first_line(error: BaseException) -> str:
    """Another library's error, cut down to fit inside one of ours."""
    lines = str(error).strip().splitlines()
    return lines[0] if lines else type(error).__name__


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """A module that only one of clustermark's extras installs."""
    try:
        return import_module(module)
    except ImportError as error:
        command = f"pip install '.[{extra}]'"
        raise ClustermarkError(f"{purpose} needs the extra {extra}: run `{command}` in clustermark's clone") from error
