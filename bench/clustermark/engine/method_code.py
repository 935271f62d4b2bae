"""Importing a method's file."""

import dataclasses
import importlib
import sys
from pathlib import Path
from types import ModuleType

from clustermark import methods
from clustermark.engine.faults import locating_faults
from clustermark.errors import ClustermarkError
from clustermark.sources.tree import METHODS_PACKAGE, SourceTree
from clustermark.sources.watching import forget_reads, noting_reads


@dataclasses.dataclass(frozen=True)
class NoSettings:
    pass


def import_method(file: Path) -> ModuleType:
    """The module, which has `fit` and a dataclass `Settings`."""
    if list(methods.__path__) != [str(file.parent)]:
        methods.__path__ = [str(file.parent)]
        forget_reads()
        for name in [name for name in sys.modules if name.startswith(f"{METHODS_PACKAGE}.")]:
            del sys.modules[name]
    importlib.invalidate_caches()
    with locating_faults(file), noting_reads(SourceTree.around(file)):
        module = importlib.import_module(f"{METHODS_PACKAGE}.{file.stem}")
    if not callable(getattr(module, "fit", None)):
        raise ClustermarkError(f"methods/{file.name} has no function fit(task, settings)")
    if not dataclasses.is_dataclass(vars(module).setdefault("Settings", NoSettings)):
        raise ClustermarkError(f"methods/{file.name}: Settings must be a dataclass")
    return module
