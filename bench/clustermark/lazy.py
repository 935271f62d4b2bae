"""Packages that offer their modules' names without importing those modules in advance."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any


def lazy_names(package: str, names_by_module: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """A `__getattr__` for `package`. It must also import the names under TYPE_CHECKING, where hashing finds them."""

    def find(name: str) -> Any:
        for module, names in names_by_module.items():
            if name in names:
                return getattr(import_module(f"clustermark.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
