"""Counting words in any script."""

from collections.abc import Sequence
from typing import Any

from clustermark.encoders.word_cutting import CUTTINGS, cutting_for

__all__ = ["tokenizer_for"]


def tokenizer_for(texts: Sequence[str]) -> dict[str, Any]:
    """Options for scikit-learn's vectorisers, if the script of `texts` is one that they would cut wrongly."""
    return {"tokenizer": CUTTINGS["unicode"], "token_pattern": None} if cutting_for(texts) == "unicode" else {}
