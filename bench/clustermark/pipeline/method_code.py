"""Importing a method's file, and telling its faults by file and line."""

import dataclasses
import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from clustermark import methods
from clustermark.errors import ClustermarkError, first_line
from clustermark.sources import METHODS_PACKAGE


@dataclasses.dataclass(frozen=True)
class NoSettings:
    pass


def module_name(file: Path) -> str:
    return f"{METHODS_PACKAGE}.{file.stem}"


def import_method(file: Path) -> ModuleType:
    """The module, which has `fit` and a dataclass `Settings`."""
    if list(methods.__path__) != [str(file.parent)]:
        methods.__path__ = [str(file.parent)]
        for name in [name for name in sys.modules if name.startswith(f"{METHODS_PACKAGE}.")]:
            del sys.modules[name]
    importlib.invalidate_caches()
    with locating_faults(file):
        module = importlib.import_module(module_name(file))
    if not callable(getattr(module, "fit", None)):
        raise ClustermarkError(f"methods/{file.name} has no function fit(task, settings)")
    if not dataclasses.is_dataclass(vars(module).setdefault("Settings", NoSettings)):
        raise ClustermarkError(f"methods/{file.name}: Settings must be a dataclass")
    return module


@contextmanager
def locating_faults(file: Path) -> Iterator[None]:
    """Turn an unexpected error into one line that names the last place in methods/ that it passed."""
    try:
        yield
    except ClustermarkError:
        raise
    except Exception as error:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        inside = [f"{Path(name).name}, line {line}" for name, line in places if Path(name).parent == file.parent]
        message = error.msg if isinstance(error, SyntaxError) else first_line(error)
        raise ClustermarkError(
            f"methods/{inside[-1] if inside else file.name}: {type(error).__name__}: {message}"
        ) from error
