"""Progress bars, which show the time left."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress_bar(name: str, unit: str, items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """Work that ends within a second shows none. A log file gets a line now and then, not ten a second."""
    interval = 0.1 if sys.stderr.isatty() else 15
    return tqdm(items, name, unit=unit, delay=1, leave=False, mininterval=interval, maxinterval=30, **options)
