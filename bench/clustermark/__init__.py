"""A reproducibility benchmark suite for deep clustering.

The names here are the public Python interface. They are imported on first use, so that the command line starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clustermark.errors import ClustermarkError
    from clustermark.evaluation.records import Record
    from clustermark.own_data.estimator import Clusterer
    from clustermark.own_data.saved_model import load_model

__all__ = ["Clusterer", "ClustermarkError", "Record", "load_model"]
_MODULES = {
    "Clusterer": "pipeline.estimator",
    "ClustermarkError": "errors",
    "Record": "evaluation.records",
    "load_model": "pipeline.saved_model",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
