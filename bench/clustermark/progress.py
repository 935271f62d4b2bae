"""What a run shows while it works."""

import logging
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


def progress_bar(name: str, unit: str, items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """Work that ends within a second shows none. A log file gets a line now and then, not ten a second."""
    interval = 0.1 if sys.stderr.isatty() else 15
    return tqdm(items, name, unit=unit, delay=1, leave=False, mininterval=interval, maxinterval=30, **options)


@contextmanager
def without_warnings() -> Iterator[None]:
    """Silences our own warnings, which are logged, and those of libraries."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
